#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace perksim {

struct KeyInfo;

/// What a key may hold. Reading, --set paths, messages and the JSON Schema all follow it.
struct Shape {
  enum class Type : std::uint8_t {
    whole,
    number,
    flag,
    text,
    choice,
    requirement,
    null,
    list,    ///< of `item`; one value may stand for a list of one
    map,     ///< from the user's own names to `item`
    record,  ///< an object with `keys`
  };

  Type type = Type::text;
  double low = 0;
  double high = 0;
  std::vector<std::string> choices;
  std::vector<Shape> item;  ///< one, for a list or a map
  std::vector<KeyInfo> keys;
  std::vector<Shape> other_forms;  ///< shorthands that are read too

  static Shape whole(double low, double high);
  static Shape number(double low, double high);
  static Shape of(Type type);
  static Shape choice(std::vector<std::string> choices);
  static Shape list(Shape item);
  static Shape map(Shape item);
  static Shape record(std::vector<KeyInfo> keys);
  Shape or_else(Shape form) const;

  bool is_numeric() const { return type == Type::whole || type == Type::number; }
  /// For a message: `a whole number from 1 to 100`.
  std::string in_words() const;
};

enum class EntryKinds : std::uint8_t { both, upgrades, skills };

/// A rule, a key inside one, or a field of an entry.
struct KeyInfo {
  std::string name;
  Shape shape;
  std::string help;
  bool decides_results = true;
  bool names_entries = false;  ///< so it is read once all entries are known
  EntryKinds kinds = EntryKinds::both;
  std::vector<std::string> other_names;  ///< what games call the field, the likeliest first

  bool applies_to(bool is_skill) const {
    return kinds != (is_skill ? EntryKinds::upgrades : EntryKinds::skills);
  }
};

/// By name, whatever its letter case and separators.
const KeyInfo* find_key(std::span<const KeyInfo> keys, std::string_view name);
/// The own name of the key that a game may call so, for a suggestion; otherwise `name` itself.
std::string own_name_for(std::span<const KeyInfo> keys, std::string_view name);
std::vector<std::string> key_names(std::span<const KeyInfo> keys);

/// The top of a design file, without its entries and variants.
const Shape& rules_shape();
const Shape& entry_shape();

inline constexpr const char* variants_help =
    "characters, classes or modes: bundles of --set changes";

}  // namespace perksim
