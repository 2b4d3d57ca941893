#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace perksim {

/// A JSON value in memory, mainly for building output. Objects keep their order, and adding a key
/// costs constant time.
class JsonValue {
 public:
  using List = std::vector<JsonValue>;
  using Object = std::vector<std::pair<std::string, JsonValue>>;

  JsonValue() = default;  ///< null
  JsonValue(bool truth) : data_(truth) {}
  template <std::integral Whole>
  JsonValue(Whole number) : data_(static_cast<std::int64_t>(number)) {}
  JsonValue(double number) : data_(number) {}
  JsonValue(std::string text) : data_(std::move(text)) {}
  JsonValue(std::string_view text) : data_(std::string(text)) {}
  JsonValue(const char* text) : data_(std::string(text)) {}
  JsonValue(List items) : data_(std::move(items)) {}
  JsonValue(Object members) : data_(std::move(members)) {}

  static JsonValue object(std::initializer_list<Object::value_type> members = {}) {
    return {Object(members)};
  }
  template <class Items = List>
  static JsonValue list(const Items& items = {}) {
    return {List(items.begin(), items.end())};
  }

  /// Adds to an object; the key must be new.
  void add(std::string key, JsonValue value);
  /// Adds to a list.
  void push(JsonValue value);
  /// An object's member, by linear search; null if it is absent or this is not an object.
  const JsonValue* find(std::string_view key) const;

  /// The content if it is a bool, std::int64_t, double, std::string, List or Object; else null.
  template <class Type>
  const Type* as() const {
    return std::get_if<Type>(&data_);
  }

  bool operator==(const JsonValue& other) const;

 private:
  std::variant<std::monostate, bool, std::int64_t, double, std::string, List, Object> data_;
};

/// Writes JSON text. Lists and objects nested less than `open_depth` deep get a line for each
/// member; deeper ones, and lists of scalars, stay on one line. Invalid UTF-8 becomes U+FFFD.
std::string to_json(const JsonValue& value, int open_depth = 0);

}  // namespace perksim
