#pragma once

#include <array>
#include <span>
#include <string_view>

#include "sim/base/finding.hpp"
#include "sim/read/values/codes.hpp"

/// The kinds of finding that lint reports on top of the reader's, each with its text for --explain.
/// A new code also goes into `of_lint` below, and into the table in docs/lint.md.
namespace perksim::codes {

inline constexpr Code impossible_rank{
    "impossible-rank", Severity::error, "a requirement asks for more than exists",
    R"(A requirement asks for a rank above the entry's max_rank, for the top rank of an entry that
has no limit, or for more entries with a tag than there are besides the one that asks.

    {"id": "dash", "max_rank": 2},
    {"id": "blink", "requires": ["dash:3"]}

Ask for less, raise the max_rank, or give the tag to more entries.)"};

inline constexpr Code cycle{
    "cycle", Severity::error, "entries require each other in a loop",
    R"(Each entry of a loop needs the next one first, so none of them can ever be taken. An entry
that needs itself is the shortest case. Loops that share entries are reported together.

    {"id": "hen", "requires": ["egg"]},
    {"id": "egg", "requires": ["hen"]}

Remove one of the requirements, give one of the entries a requires_any with an option outside the
loop, or put one of them in "start".)"};

inline constexpr Code exclusion_conflict{
    "exclusion-conflict", Severity::error, "it needs things that cannot be owned together",
    R"(Every path to an entry or a build needs entries that exclude each other, an entry that excludes
this one, or more entries than a slot holds. What the player starts with counts too, and an
exclusion applies in both directions.

    {"id": "vow"},
    {"id": "monk", "requires": ["vow"]},
    {"id": "duelist", "requires": ["monk"], "excludes": ["vow"]}

Remove the exclusion or a requirement, turn a requirement into a requires_any, or make the slot
larger. If one entry takes the other's place in your game, write "replaces" and no exclusion.
Simulations go on despite this error.)"};

inline constexpr Code unreachable{
    "unreachable", Severity::error, "it can never be owned",
    R"(An entry or a build needs or replaces an upgrade that is never offered, or needs a higher rank
of one that is offered only while it is new, or whose own change takes its weight to 0. Or a skill's
min_spent is more than can be spent in its branch without it.

    {"id": "map", "weight": 0},
    {"id": "treasure", "requires": ["map"]}

Give the upgrade a weight and odds. If the player gets it some other way, put it in "start", in a
variant's "start", or move its id to "external". For a min_spent, lower it or add ranks to the
branch. Simulations go on despite this error.

In a web, where any owned neighbour opens an entry, it is also a group that no root leads to. Link
the group to the rest. Entries that have no link at all are only a warning.)"};

inline constexpr Code dead_alternative{
    "dead-alternative", Severity::warning, "one option of an any-of can never be met",
    R"(The entry can still be owned, but one of the options in its requirement can never be met. That
option is never offered, or cannot be owned together with the entry.

    {"id": "key", "weight": 0},
    {"id": "vault", "requires_any": ["key", "crowbar"]}

Remove the option, or make it possible.)"};

inline constexpr Code out_of_budget{
    "out-of-budget", Severity::warning, "there are too few levels to reach it",
    R"(Even with perfect luck, the cheapest path to an entry or a build takes more skill points, more
picks or a higher level than a run has, or than there are by an until_level on that path. Extra
choices and the points that entries pay are counted. The length of a run is checked only if the
design states "levels".

    "levels": 4,
    "skills": [{"id": "squire", "cost": 2}, {"id": "knight", "cost": 3, "requires": ["squire"]}]

Lower a cost, a rank or a min_level on that path, or raise levels, points_per_level or the
until_level. If it is meant for a longer game, add "out-of-budget:ID" to "ignore".)"};

inline constexpr Code owed_choice{
    "owed-choice", Severity::warning, "it can be had only by putting off a choice",
    R"(Every path to an entry or a build has a card that cannot be taken yet at the level that offers it.
A player can get it only by keeping that choice owed until a later level. `perksim play` allows that,
but many games do not, and no simulated player does it. Nor does one buy a skill in the level of the
card that it needs, since it spends its points before it sees the hand. It also takes an owed choice
to get the cards of more sources than their slot has places. A card that needs a skill which
multiplies its weight by 0 is reported too: only a hand that was open at the purchase can hold it.

    "sources": [{"id": "chest", "levels": [3]}],
    "upgrades": [{"id": "crown", "sources": ["chest"], "min_level": 6}]

Offer the card at a later level too, or let it open sooner. If players are meant to wait, add
"owed-choice:ID" to "ignore".)"};

inline constexpr Code empty_rarity{
    "empty-rarity", Severity::warning, "a rarity has odds but no upgrade",
    R"(The design gives a rarity odds, but no upgrade is of that rarity. Its share goes to the other
rarities, so players do not see the odds that are written down.

    "rarities": {"common": 70, "epic": 30},
    "upgrades": [{"id": "boots", "rarity": "common"}]

Add upgrades of that rarity, or set its odds to 0.)"};

inline constexpr Code rarity_order{
    "rarity-order", Severity::warning, "the rarities seem to be written rarest first",
    R"(perksim cannot tell from a game's own rarity names which is the rarest, so it takes them as
written, most common first. These odds rise from first to last, so pity, the rare metrics and the
default values probably treat the most common cards as the rare ones.

    "rarities": {"diamond": 2, "iron": 28, "wood": 70}

Write them the other way round. If the order is right, add "rarity-order" to "ignore".)"};

inline constexpr Code thin_rarity{
    "thin-rarity", Severity::warning, "too few upgrades for a source or a guarantee",
    R"(A source gives odds only to rarities that together have fewer upgrades than a hand has cards,
so its hands always come up short. Or a guarantee promises more rares in a run than there are
ranks of rare upgrades to take.

    "sources": [{"id": "shrine", "every": 5, "rarities": {"rare": 1}}],
    "upgrades": [{"id": "crown", "rarity": "rare"}, {"id": "cap"}, {"id": "hood"}]

Add upgrades or ranks, give the source odds for another rarity or a smaller offer_size, or make
the guarantee longer.)"};

inline constexpr Code pool_runs_dry{
    "pool-runs-dry", Severity::warning, "the pool cannot supply a pick at every level",
    R"(Given the slots and exclusions, one player can take fewer ranks in total than every run has
choices, or "once" and "picks" use the cards up sooner, and there is no fallback. A player who takes
every pick will get a choice with no cards in it. It is checked only if the design states "levels".

    "levels": 10,
    "upgrades": [{"id": "sword", "max_rank": 5}, {"id": "shield", "max_rank": 3}]

Add a fallback such as {"id": "heal", "fallback": true}, or more upgrades or ranks.)"};

inline constexpr Code never_offered{
    "never-offered", Severity::warning, "this upgrade is never in a hand",
    R"(The upgrade's rarity has odds of 0 wherever the upgrade could come up, or the sources that offer
it are not used at any level up to its until_level. An upgrade or a skill whose min_level is above
its until_level is reported here too. A weight of 0 is taken as deliberate, so it only gets a note.
An entry that players start with is not reported.

It may also fit no place of the "hand", or wait for a change that adds to its weight or its odds
from an entry that cannot be owned first, or need an upgrade that multiplies its weight by 0.

    "rarities": {"common": 100, "epic": 0},
    "upgrades": [{"id": "boots"}, {"id": "wings", "rarity": "epic"}]

Give the rarity odds, in the design or in a source, or make sure that the source is used at some
level. Where several sources cover the same level, the last one listed is used.)"};

inline constexpr Code unused_source{
    "unused-source", Severity::warning, "a source never gives a choice",
    R"(What the source requires cannot be owned before its last level, or its slot is always full, or
its chance or weight is 0 and nothing that a player can own adds to it. Or it is extra, and covers
no level or has 0 choices. The upgrades that only it offers are listed with it.

    "sources": [{"id": "vault", "extra": true, "requires": ["key"]}],
    "upgrades": [{"id": "key", "sources": ["vault"]}, {"id": "boots"}]

Offer what it needs in another source, or correct its levels, chance or choices. If it is switched
off on purpose, add "unused-source:ID" to "ignore".)"};

inline constexpr Code no_effect{
    "no-effect", Severity::warning, "a change or a part of a rule can do nothing",
    R"(Whatever a player owns, this makes no difference. It may be a change to a rule that cannot move,
such as a factor on a weight of 0 or an addition to a chance of 1. It may be a filter of a "hand"
that no card passes, more places or "picks" than a hand has cards, or a guarantee that is longer
than a run. A change of "+0" or "*1" is taken as deliberate, so it only gets a note.

    {"id": "comet", "weight": 0},
    {"id": "lens", "changes": {"upgrades.comet.weight": "*2"}}

Correct it or remove it. Here "+1" would let the comet be offered.)"};

inline constexpr Code self_exclusion{
    "self-exclusion", Severity::warning, "an entry excludes its own id",
    R"(An entry never shuts itself out, so this exclusion does nothing. Another entry was probably
meant.

    {"id": "dawn", "excludes": ["dawn"]},
    {"id": "dusk"}

Name the entry that was meant. If the entry may be taken only once, give it "max_rank": 1.)"};

inline constexpr Code level_inversion{
    "level-inversion", Severity::warning, "its min_level is below that of something it needs",
    R"(The entry states a min_level above 1, but every way to meet its requirement needs an entry with
a higher one. So players cannot have it at the level that it states.

    {"id": "canter", "min_level": 12},
    {"id": "gallop", "min_level": 8, "requires": ["canter"]}

Correct one of the two levels, or the requirement.)"};

inline constexpr Code rarity_inversion{
    "rarity-inversion", Severity::note, "a card is likelier than every card of a commoner rarity",
    R"(The cards of a rarity share its odds, so with few of them each comes up often. Here players see
a rarer card more often than any one card of a commoner rarity. The chances are those of an
ordinary level with every upgrade in the pool, before pity and synergy.

    "rarities": {"common": 60, "rare": 40},
    "upgrades": [{"id": "cap"}, {"id": "hood"}, {"id": "crown", "rarity": "rare"}]

Add cards to the rarer rarity, or lower its odds or the card's weight.)"};

inline constexpr Code flat_value{
    "flat-value", Severity::note, "an upgrade is worth the same at every rarity that it rolls",
    R"(Without a "value", a card is worth more the rarer it is. One number, or a list by rank, replaces
that, so a rare roll is worth no more than a common one. The greedy player and every figure of value
then ignore the rarity.

    "upgrades": [{"id": "spark", "rarity": ["common", "rare"], "value": 5}]

Give each rarity its value, as in "value": {"common": 5, "rare": 8}. That needs "format": 2.)"};

inline constexpr Code series_gap{
    "series-gap", Severity::note, "one step of a series does not need the step before",
    R"(The ids or names of these entries differ only in a number at the end. Each step needs the one
before it, except for this one, so a player can skip ahead.

    {"id": "aim_1"},
    {"id": "aim_2", "requires": ["aim_1"]},
    {"id": "aim_3", "requires": ["aim_1"]},
    {"id": "aim_4", "requires": ["aim_3"]}

Add the step before to its requirement, unless the shortcut is meant.)"};

inline constexpr Code same_position{
    "same-position", Severity::note, "two skills of one branch have the same coordinates",
    R"(The game's file says where each skill is drawn, and puts these in one spot, so one may hide the
other. Skills that cannot be owned together may share a spot.

    {"id": "parry", "row": 2, "column": 1},
    {"id": "feint", "row": 2, "column": 1}

Move one of them. perksim plays the tree the same either way.)"};

inline constexpr Code redundant_requirement{
    "redundant-requirement", Severity::note, "a requirement is implied by another",
    R"(Whoever meets the entry's other requirements has met this one too, so it changes nothing.

    {"id": "run", "requires": ["walk"]},
    {"id": "leap", "requires": ["run", "walk"]}

Remove it, unless the game draws it as a line in the tree.)"};

inline constexpr Code one_way_exclusion{
    "one-way-exclusion", Severity::note, "only one side states an exclusion",
    R"(perksim applies an exclusion in both directions. If your game only looks at the list of the card
being offered, a player can own both by taking them in the right order.

    {"id": "giant", "excludes": ["tiny"]},
    {"id": "tiny"}

State it on both entries, or make sure that the game checks both.)"};

inline constexpr Code lonely_tag{
    "lonely-tag", Severity::note, "a tag looks like a misspelling of another",
    R"(Only one entry has this tag, and it is one letter away from another tag. If it is a typo, the
entry does not count for that tag's synergy and requirements.

    {"id": "spark", "tags": ["shock"]},
    {"id": "storm", "tags": ["shcok"]}

Correct the spelling.)"};

inline constexpr Code uncapped_streak{
    "uncapped-streak", Severity::note, "pity never makes a rare certain",
    R"(The pity bonus makes a long wait for a rare unlikely, but within one run it never lifts the
chance to 100%. With enough players, some see no rare for a very long time.

    "pity": {"step": 1}

Add a guarantee, such as "pity": {"step": 1, "guarantee": 10}. `perksim run` shows the streaks.)"};

inline constexpr Code tree_budget{
    "tree-budget", Severity::note, "the cost of all skills, compared with a run's points",
    R"(This note compares the cost of every rank of every skill with the points of a run, which
are levels times points_per_level. What entries can pay on top is given apart. Ranks in "start"
are free, and exclusions are not taken into account.

    "levels": 10,
    "skills": [{"id": "aim", "max_rank": 5, "cost": 3}]

There is nothing to fix. But if a run can buy the whole tree, the player only chooses the order.)"};

inline constexpr Code search_cut_short{
    "search-cut-short", Severity::note, "lint gave up on a search, so it may have missed a problem",
    R"(Finding a path that fits all exclusions, slots and costs can take very long, so lint stops after
a fixed number of steps and assumes that a path exists. What it did report is still certain. The
usual cause is a long list of options with many exclusions among them:

    {"id": "master", "requires": [{"any": ["a1", "a2", "...", "a60"], "count": 31}]}

Check the named entries another way: `perksim run` shows how often each is taken.)"};

/// Within a severity, `--explain all` lists them in this order.
inline constexpr std::array of_lint{&impossible_rank,
                                    &cycle,
                                    &exclusion_conflict,
                                    &unreachable,
                                    &dead_alternative,
                                    &out_of_budget,
                                    &owed_choice,
                                    &empty_rarity,
                                    &rarity_order,
                                    &thin_rarity,
                                    &pool_runs_dry,
                                    &never_offered,
                                    &unused_source,
                                    &no_effect,
                                    &self_exclusion,
                                    &level_inversion,
                                    &rarity_inversion,
                                    &flat_value,
                                    &series_gap,
                                    &same_position,
                                    &redundant_requirement,
                                    &one_way_exclusion,
                                    &lonely_tag,
                                    &uncapped_streak,
                                    &tree_budget,
                                    &search_cut_short};

/// The errors that CODE:ID can ignore. The requirement then simply stays unmet.
inline constexpr std::array acceptable_errors{&unknown_reference, &impossible_rank, &cycle,
                                              &exclusion_conflict, &unreachable};

/// The errors that only leave some content unused, so that a simulation can go on.
inline constexpr std::array non_stopping_errors{&exclusion_conflict, &unreachable};

}  // namespace perksim::codes

namespace perksim {

/// The reader's codes and lint's own: errors, then warnings, then notes.
std::span<const Code* const> all_codes();
/// Throws an Error that suggests the nearest name if there is no such code.
const Code& code_named(std::string_view name);

/// "error", "warning" or "note".
std::string_view severity_name(Severity severity);

}  // namespace perksim
