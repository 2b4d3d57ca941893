#pragma once

#include <array>
#include <span>

#include "sim/base/finding.hpp"

/// The kinds of finding that reading a design can report. Those that need reasoning about play are
/// declared in sim/lint.
namespace perksim::codes {

inline constexpr Code syntax{
    "syntax", Severity::error, "the file cannot be parsed",
    "The file breaks the rules of its format, such as JSON or CSV, so nothing in it was read.\n"
    "\n"
    "    {\"id\": \"ember\" \"max_rank\": 3}\n"
    "\n"
    "Here a comma is missing before \"max_rank\". Fix the place that the finding shows and run\n"
    "again. Comments and a comma after the last item are allowed in JSON."};

inline constexpr Code bad_value{
    "bad-value", Severity::error, "a value has the wrong type or is out of range",
    "A rule or a field holds something that cannot work: a word where a number belongs, a\n"
    "negative weight, more ranks than there are costs, odds that add up to 0.\n"
    "\n"
    "    {\"id\": \"grit\", \"max_rank\": 3, \"cost\": [1, 2]}\n"
    "\n"
    "Here the third rank has no price. The finding says what would fit. If the field means\n"
    "something else in your game, leave it unread with --field NAME=null."};

inline constexpr Code duplicate_key{
    "duplicate-key", Severity::error, "one object gives the same key twice",
    "Programs disagree about which of two equal keys counts, so the game and perksim might read\n"
    "different values.\n"
    "\n"
    "    {\"id\": \"ember\", \"weight\": 5, \"weight\": 2}\n"
    "\n"
    "Keep one of them. For a key that perksim does not read this is only a warning."};

inline constexpr Code duplicate_id{
    "duplicate-id", Severity::error, "two entries have the same id",
    "Upgrades and skills share one set of ids, across all files of a design, and a requirement\n"
    "could not tell the two apart.\n"
    "\n"
    "    {\"id\": \"dash\", \"cost\": 1}, {\"id\": \"dash\", \"cost\": 2}\n"
    "\n"
    "Rename or remove one. If they are ranks of one entry, write it once, with \"cost\": [1, 2]."};

inline constexpr Code unknown_reference{
    "unknown-reference", Severity::error, "a reference to something that does not exist",
    "The design refers to something that it does not have. Ids are exact, letter case included.\n"
    "\n"
    "    {\"id\": \"inferno\", \"requires\": [\"embre\"]}\n"
    "\n"
    "Correct the spelling, or add the file that holds it to the command. If it lives elsewhere in\n"
    "the game (a quest, a building), list it in \"external\" and it counts as met. If it is not\n"
    "made yet, \"ignore\": [\"unknown-reference:inferno\"] lets you go on, and it is never met."};

inline constexpr Code unknown_rarity{
    "unknown-rarity", Severity::error, "a rarity that the design does not have",
    "An upgrade, a source or the pity rule names a rarity that is not in \"rarities\".\n"
    "\n"
    "    \"rarities\": {\"common\": 90, \"rare\": 10},\n"
    "    \"upgrades\": [{\"id\": \"comet\", \"rarity\": \"epic\"}]\n"
    "\n"
    "Correct the name, or add the rarity with its odds. Odds of 0 keep its upgrades out of play."};

inline constexpr Code unknown_field{
    "unknown-field", Severity::warning, "a key that looks like a misspelt one",
    "The key is not read, so the default applies in place of the value that you wrote.\n"
    "\n"
    "    {\"id\": \"ember\", \"wieght\": 3}\n"
    "\n"
    "Correct the spelling. Entries may carry any fields of your game's own; beside the rules,\n"
    "start a key of your own with _ or $."};

inline constexpr Code unread_field{
    "unread-field", Severity::warning, "an unread field seems to restrict play",
    "Its name or its values suggest that the field restricts play, and results that leave it out\n"
    "would be too generous.\n"
    "\n"
    "    {\"id\": \"glide\", \"opens_after\": [\"jump\"]}\n"
    "\n"
    "Read it with --field requires=opens_after, or in an import with\n"
    "\"fields\": {\"requires\": \"opens_after\"}. If it means nothing here, list it in the "
    "import's\n"
    "\"ignored\".\n"
    "\n"
    "In a script, a value such as BASE * 2 is not read either, since perksim runs no code. Write\n"
    "the value itself, or a constant of the same file."};

inline constexpr Code ambiguous_reading{
    "ambiguous-reading", Severity::warning, "the file can be read in two ways",
    "The file does not say which of two readings is meant, and the choice changes the results.\n"
    "The finding says which one was used, and gives the option for each.\n"
    "\n"
    "    {\"id\": \"twig\", \"min_level\": 1, \"max_level\": 5}\n"
    "\n"
    "Here 5 may be the number of ranks (--field max_rank=max_level) or the last level at which it\n"
    "is offered (--field until_level=max_level). `perksim init --from FILE` with that option\n"
    "writes a design that keeps the choice.\n"
    "\n"
    "In a folder, several groups of files may look like upgrades or skills. Name the one that you\n"
    "mean; to read two together, name both."};

inline constexpr Code missing_value{
    "missing-value", Severity::warning, "some entries lack a value, such as a weight or a rarity",
    "Most entries give the value and some leave it blank, so a default was assumed. A merged cell\n"
    "leaves such blanks when a sheet is saved as CSV.\n"
    "\n"
    "    id,rarity\n"
    "    comet,rare\n"
    "    meteor,\n"
    "\n"
    "Here meteor was taken to be common. Fill in the cells, or say what a blank means in an\n"
    "import: \"defaults\": {\"rarity\": \"common\"}.\n"
    "\n"
    "A Godot resource leaves out each value that equals its script's default. If the script is "
    "not\n"
    "at hand, or is C#, state those defaults in the same way."};

inline constexpr Code odds_total{
    "odds-total", Severity::warning, "percentages do not add up to 100",
    R"(The odds of the rarities, those of a source, or the weights of all upgrades are written with %,
and their sum is further from 100 than rounding explains. perksim reads them as shares of their
sum, so players do not see the chances that are written down.

    "rarities": {"common": "70%", "rare": "20%"}

Correct them, or leave out the % if they are only weights. The weights of upgrades may also add up
to 100 within each rarity or each source.)"};

inline constexpr Code unknown_slot{
    "unknown-slot", Severity::warning, "a slot looks like a misspelling of a listed one",
    R"(An entry is in a slot that "slots" does not list, and that is one letter away from a slot that
it does list. So the entry gets a slot of its own, which holds one entry.

    "slots": {"trinket": 2},
    "upgrades": [{"id": "bell", "slot": "trinkte"}]

Correct the spelling. If it is another slot, list it in "slots" too.)"};

}  // namespace perksim::codes

namespace perksim {

/// Every code above, in the order of the manual.
inline std::span<const Code* const> reader_codes() {
  static constexpr std::array all{
      &codes::syntax,        &codes::bad_value,         &codes::duplicate_key,
      &codes::duplicate_id,  &codes::unknown_reference, &codes::unknown_rarity,
      &codes::unknown_field, &codes::unread_field,      &codes::ambiguous_reading,
      &codes::missing_value, &codes::odds_total,        &codes::unknown_slot};
  return all;
}

}  // namespace perksim
