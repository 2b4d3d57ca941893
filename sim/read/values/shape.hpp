#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace perksim {

struct KeyInfo;

/// The type and range of the values that a key of a design may hold. Reading, --set paths, messages
/// and the JSON Schema all follow it.
struct Shape {
  enum class Type : std::uint8_t {
    whole,
    number,
    flag,
    text,
    choice,
    requirement,
    change,  ///< "+N", "-N" or "*N"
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
  /// A copy that also accepts another form.
  Shape or_else(Shape form) const;

  bool is_numeric() const { return type == Type::whole || type == Type::number; }
  /// What a message asks for, such as `a whole number from 1 to 100`.
  std::string in_words() const;
};

enum class EntryKinds : std::uint8_t { both, upgrades, skills };

/// Describes a rule, a key inside one, or a field of an entry, without the code that reads it.
struct KeyInfo {
  std::string name;
  Shape shape;
  std::string help;
  bool decides_results = true;  ///< false for names and the like, which digests leave out
  bool names_entries = false;   ///< it refers to entries by their ids
  bool is_read_late = false;    ///< it is read once all entries, with their tags, are known
  /// A rule that release 0.1 lacked. At its default it is not written, so that a design without it
  /// keeps its digest. A game's own file may have another thing under its name.
  bool is_later_rule = false;
  EntryKinds kinds = EntryKinds::both;
  int first_format = 1;  ///< the first format of a design that has the key

  bool applies_to(bool is_skill) const {
    return kinds != (is_skill ? EntryKinds::upgrades : EntryKinds::skills);
  }
  /// Whether it can hold several values, so that several columns can be joined into it.
  bool takes_list() const { return names_entries || shape.type == Shape::Type::list; }
};

/// Finds a key by name, whatever its letter case and separators; null if there is none.
const KeyInfo* find_key(std::span<const KeyInfo> keys, std::string_view name);
std::vector<std::string> key_names(std::span<const KeyInfo> keys);

/// Whether `typed` is one edit away from `key`, and is not a real word such as "cast" for "cost".
bool is_typo_of(std::string_view typed, std::string_view key);

/// The newest format of a design file.
inline constexpr int design_format = 2;

/// The keys at the top of a design file, without its entries and variants.
const Shape& rules_shape();
/// The fields of an upgrade or a skill.
const Shape& entry_shape();

inline constexpr const char* variants_help =
    "characters, classes or modes: bundles of --set changes";

}  // namespace perksim
