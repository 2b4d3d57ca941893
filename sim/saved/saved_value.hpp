#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/base/error.hpp"
#include "sim/base/json_value.hpp"

namespace perksim {

/// A value inside a saved file. Whatever is missing or of the wrong type throws an Error that names
/// the file and the path to the value.
class SavedValue {
 public:
  SavedValue(const JsonValue& value, std::string_view file, std::string path = {})
      : value_(&value), file_(file), path_(std::move(path)) {}

  const JsonValue& raw() const { return *value_; }
  /// Whether the member is there, and not null.
  bool has(std::string_view key) const;
  SavedValue operator[](std::string_view key) const;
  std::vector<SavedValue> items() const;
  std::vector<std::pair<std::string, SavedValue>> members() const;

  const JsonValue::List& list() const;
  const JsonValue::Object& object() const;
  const std::string& text() const;
  std::vector<std::string> texts() const;
  bool truth() const;
  double number() const;
  std::uint64_t whole(std::uint64_t least, std::uint64_t most) const;
  /// A 64-bit number that is written as text.
  std::uint64_t whole_text() const;

  /// An Error that reads "FILE is damaged: PATH `fault`".
  Error damaged(std::string_view fault) const;

 private:
  template <class Type>
  const Type& as(std::string_view wanted) const;
  std::string path_to(std::string_view key) const;

  const JsonValue* value_;
  std::string_view file_;
  std::string path_;
};

}  // namespace perksim
