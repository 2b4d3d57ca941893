#pragma once

#include <array>

#include "sim/base/finding.hpp"

/// What lint raises on top of the reader's codes.
namespace perksim::codes {

inline constexpr Code impossible_rank{
    "impossible-rank", Severity::error, "a requirement asks for more than exists",
    R"(A requirement asks for a rank above the entry's max_rank, for the top rank of an entry that
has no limit, or for more entries with a tag than there are besides the one that asks.

    {"id": "dash", "max_rank": 2},
    {"id": "blink", "requires": ["dash:3"]}

Ask for less, raise the max_rank, or give the tag to more entries.)"};

inline constexpr Code cycle{
    "cycle", Severity::error, "entries wait for each other",
    R"(Each entry of a loop needs the next one first, so none of them can ever be taken. An entry
that needs itself is the shortest case. Loops that share entries are reported together.

    {"id": "hen", "requires": ["egg"]},
    {"id": "egg", "requires": ["hen"]}

Remove one of the requirements, or give the loop a way in: a requires_any with an option outside
it, or one of its entries in "start".)"};

inline constexpr Code exclusion_conflict{
    "exclusion-conflict", Severity::error, "it needs things that cannot be owned together",
    R"(Every way to an entry or a build leads through entries that exclude each other, through one
that excludes the entry itself, or through more entries than a slot holds. What the player starts
with counts too, and an exclusion binds both ways.

    {"id": "vow"},
    {"id": "monk", "requires": ["vow"]},
    {"id": "duelist", "requires": ["monk"], "excludes": ["vow"]}

Drop the exclusion or a requirement, turn a requirement into a requires_any, or widen the slot. If
the game means one entry to replace the other, leave the exclusion out: perksim never takes an
entry away. Simulations go on despite this error.)"};

inline constexpr Code unreachable{
    "unreachable", Severity::error, "it can never be owned",
    R"(An entry or a build needs an upgrade that is never offered, or a skill's min_spent is more
than can be spent in its branch without it.

    {"id": "map", "weight": 0},
    {"id": "treasure", "requires": ["map"]}

Give the upgrade a weight and odds. If the player gets it some other way, put it in "start", in a
variant's "start", or move its id to "external". For a min_spent, lower it or add ranks to the
branch. Simulations go on despite this error.)"};

inline constexpr Code dead_alternative{
    "dead-alternative", Severity::warning, "an any-of lists a way that can never be taken",
    R"(The entry can still be had, but not in one of the ways that its requirement lists: that option
is never offered, or cannot be owned together with the entry.

    {"id": "key", "weight": 0},
    {"id": "vault", "requires_any": ["key", "crowbar"]}

Remove the option, or make it possible.)"};

inline constexpr Code out_of_budget{
    "out-of-budget", Severity::warning, "a run is too short to reach it",
    R"(Even with perfect luck, the cheapest way to an entry or a build takes more skill points, more
picks or a higher level than a run has. Checked only where the design states "levels".

    "levels": 4,
    "skills": [{"id": "squire", "cost": 2}, {"id": "knight", "cost": 3, "requires": ["squire"]}]

Lower a cost, a rank or a min_level on the way, or raise levels or points_per_level. If it is meant
for a longer game, add "out-of-budget:ID" to "ignore".)"};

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
written, commonest first. These odds only rise, so pity, the rare metrics and the default values
probably treat the commonest cards as the rare ones.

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
    R"(All the ranks that one player can take, given slots and exclusions, are fewer than the levels
of a run, and there is no fallback. A player who picks at every level meets a level-up with
nothing in it. Checked only where the design states "levels".

    "levels": 10,
    "upgrades": [{"id": "sword", "max_rank": 5}, {"id": "shield", "max_rank": 3}]

Add a fallback such as {"id": "heal", "fallback": true}, or more upgrades or ranks.)"};

inline constexpr Code never_offered{
    "never-offered", Severity::warning, "no hand can hold this upgrade",
    R"(The upgrade's rarity has odds 0 wherever the upgrade could come up, or the sources that offer
it win no level. A weight of 0 is taken as deliberate and only earns a note. An upgrade that
players start with is left alone.

    "rarities": {"common": 100, "epic": 0},
    "upgrades": [{"id": "boots"}, {"id": "wings", "rarity": "epic"}]

Give the rarity odds, in the design or in a source, or let the source win a level: where several
cover one, the last of them wins.)"};

inline constexpr Code redundant_requirement{
    "redundant-requirement", Severity::note, "a requirement is implied by another",
    R"(Whoever meets the entry's other requirements has met this one too, so it changes nothing.

    {"id": "run", "requires": ["walk"]},
    {"id": "leap", "requires": ["run", "walk"]}

Remove it, unless the game draws it as a line in the tree.)"};

inline constexpr Code one_way_exclusion{
    "one-way-exclusion", Severity::note, "only one side states an exclusion",
    R"(perksim lets an exclusion bind both ways. A game that only looks at the list of the card being
offered lets a player own both, by taking them in the right order.

    {"id": "giant", "excludes": ["tiny"]},
    {"id": "tiny"}

State it on both entries, or make sure that the game checks both.)"};

inline constexpr Code lonely_tag{
    "lonely-tag", Severity::note, "a tag looks like a slip for another",
    R"(Only one entry has this tag, and it is one letter away from another tag. If it is a slip, the
entry takes no part in that tag's synergy and requirements.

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
    "tree-budget", Severity::note, "the price of all skills, beside a run's points",
    R"(The price of every rank of every skill, beside levels times points_per_level. Ranks in "start"
are free and exclusions are not taken off.

    "levels": 10,
    "skills": [{"id": "aim", "max_rank": 5, "cost": 3}]

There is nothing to mend. A run that can buy the whole tree leaves the player only the order to
choose.)"};

inline constexpr Code search_cut_short{
    "search-cut-short", Severity::note, "lint gave up on a search, so a fault may be missed",
    R"(Whether any path fits all exclusions, slots and costs is a hard question, and lint spends a
fixed number of steps on it. Where those run out it assumes the best. What it did report is still
certain. Long lists of options with many exclusions among them are the usual cause:

    {"id": "master", "requires": [{"any": ["a1", "a2", "...", "a60"], "count": 31}]}

Check the named entries another way: `perksim run` shows how often each is taken.)"};

inline constexpr std::array of_lint{
    &impossible_rank,   &cycle,         &exclusion_conflict, &unreachable,
    &dead_alternative,  &out_of_budget, &empty_rarity,       &rarity_order,
    &thin_rarity,       &pool_runs_dry, &never_offered,      &redundant_requirement,
    &one_way_exclusion, &lonely_tag,    &uncapped_streak,    &tree_budget,
    &search_cut_short};

}  // namespace perksim::codes
