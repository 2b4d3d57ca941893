#pragma once

#include <cstdint>
#include <span>
#include <string_view>

// This folder knows what the names in games' files can mean. vocabulary.cpp is its one table: which
// words and which values make each reading of a field. meanings.hpp holds a name against it.
//
// A name only suggests a reading. sim/read/import decides, from the values.

namespace perksim {

/// What a field's values must look like for a meaning to fit.
enum class Values : std::uint8_t {
  text,
  unique,       ///< text or a number, different for each entry
  whole,        ///< whole numbers
  small_whole,  ///< those that can count levels, and are no amount of money
  number,       ///< any numbers
  prices,       ///< a whole number, a list of them, or an amount of one currency
  price_list,   ///< a list of whole numbers
  levels,       ///< a list or a map with an item for each rank
  flag,         ///< true or false
  once_flag,    ///< true means a limit of 1
  repeat_flag,  ///< false means a limit of 1
  rare_flag,    ///< true means the rarity in its name
  all_or_any,   ///< whether the entry needs all its requirements or one: `and`, `or` or a flag
  words,        ///< text that is no number
  ids,          ///< ids of entries
  either_way,   ///< ids of entries that come before or after; other fields tell which
  given_names,  ///< names that other entries require
  group,        ///< a name that several entries share
  point,        ///< a pair of coordinates
};

/// How far a name alone can be trusted.
enum class Trust : std::uint8_t {
  firm,     ///< it restricts play, so values that do not fit get a warning
  neutral,  ///< games use it for other things too, so values that do not fit get only a note
  suspect,  ///< it is never read, under this or a later meaning, but gets a warning
};

/// One way to read a field.
struct Meaning {
  /// The field of an entry that it is read as, or a role such as `x` or `edge_from`.
  std::string_view field;
  Values values;
  Trust trust;
  /// The words that a name must have, in any order; `a|b` is either, and `*` any other words.
  std::string_view needs;
  /// The words that it may have as well. With any further word the name does not fit.
  std::string_view allows;
  /// The whole names under which design format 1 reads the field, the likeliest first. They are
  /// part of that format, so they never change.
  std::string_view format_1_names;

  bool has_wildcard() const { return needs.ends_with('*'); }
};

/// Of two meanings that fit, the earlier is the likelier.
std::span<const Meaning> all_meanings();

/// Each line is words that count as its first. Plurals need no mention.
std::span<const std::string_view> synonyms();

/// Words that say nothing, and that any name may have.
inline constexpr std::string_view filler_words =
    "is has b m of the list array data info config properties props attributes settings";

/// Names for things that are found or sold in a shop, and so are upgrades even with a cost.
inline constexpr std::string_view loot_words =
    "relic|augment|artifact|trinket|blessing|loot|weapon";

// By these, the names of a game's folders and files show what is in them.

/// What a level-up offers or sells.
inline constexpr std::string_view level_up_words =
    "upgrade|perk|card|boon|skill|talent|research|tech|technology|skilltree|techtree|powerup|"
    "relic|augment|blessing|passive|levelup";
/// Other things that a game keeps as data, often with costs, limits or links too.
inline constexpr std::string_view other_content_words =
    "enemy|monster|boss|mob|npc|wave|spawner|achievement|quest|mission|dialog|dialogue|tutorial|"
    "sound|audio|sfx|music|locale|localization|lang|language|translation|i18n|save|map|room|tile|"
    "recipe|animation|font|theme|palette|icon|sprite|vfx|particle|projectile|bullet|ui|hud|menu|"
    "setting|volume";
/// Folders whose data is not the game's own, or not its current one.
inline constexpr std::string_view unrelated_folder_words =
    "test|spec|fixture|mock|example|sample|doc|backup|old|archive|deprecated|legacy|unused|addon|"
    "plugin|vendor|third|thirdparty|tutorial";
/// The same by their whole folded names.
inline constexpr std::string_view unrelated_folder_names =
    "libraries|libs|textmeshpro|adaptiveperformance";

}  // namespace perksim
