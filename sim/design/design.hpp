#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/place.hpp"
#include "sim/design/entry.hpp"
#include "sim/design/recipe.hpp"
#include "sim/design/requirement.hpp"
#include "sim/design/tricks.hpp"
#include "sim/design/types.hpp"

// sim/design says what a design is: one game's level-up system, with its rules, its pool of
// upgrades and its tree of skills. The types are plain data in which every name is already an
// index. sim/read builds a Design, and everything after it only reads one, so threads can share it.
// The folder includes only sim/base, and knows nothing of file formats or of the state of a run.
// docs/design.md describes each rule.

namespace perksim {

/// A tier of upgrades, such as common or rare, with odds that may change from level to level.
struct Rarity {
  std::string id;
  double weight = 0;  ///< its odds at level `from`, relative to the other rarities
  Level from = 1;
  double per_level = 0;       ///< added to the odds with each level after `from`
  std::optional<double> max;  ///< where the odds stop growing
  std::optional<double> min;  ///< where they stop falling
  Place place;
};

/// Where the rarities' odds came from.
enum class OddsOrigin : std::uint8_t {
  stated,
  by_weight,     ///< every drawn upgrade states a weight: all odds equal, rarities are labels
  single,        ///< no upgrade states a rarity
  conventional,  ///< only common, uncommon and rare are used: 60, 37 and 3
  missing,       ///< odds are never invented, so this design can be linted but not played
};

/// `tiers` rolls a rarity and then a card of it; `weights` draws once, by odds times weight.
enum class DrawRule : std::uint8_t { tiers, weights };
/// Where the odds of a rarity with no card left go: to all the others, or to the next commoner one.
enum class EmptyRarityRule : std::uint8_t { reweigh, downgrade };

/// A card of this rarity or a rarer one, at least once in so many choices.
struct Guarantee {
  RarityIndex rarity = none;  ///< never the commonest
  int choices = 1;
  Place place;
};

/// Bad-luck protection: each miss raises the odds of the design's rare tier.
struct Pity {
  double step = 1;   ///< percentage points per miss; may be negative, as may start and cap
  double start = 0;  ///< percentage points
  double cap = 100;  ///< percentage points
  int after = 0;     ///< misses that earn nothing
  std::vector<RarityIndex> counts{
      RarityIndex{0}};                ///< the rarities whose cards are misses, ascending
  std::optional<int> guarantee;       ///< a rare card at least once in this many choices
  std::vector<Guarantee> guarantees;  ///< in place of `guarantee`, by rarity, the commonest first
  Place place;
};

/// One outcome of a source's `choices`.
struct ChoiceCount {
  int count = 1;
  double odds = 1;
};

/// A kind of offer with its own levels and odds, such as an elite, a boss or a chest.
struct Source {
  std::string id;
  std::vector<Level> levels;  ///< ascending; if empty, from, to and every decide
  Level from = 1;
  std::optional<Level> to;
  Level every = 1;
  std::vector<double> odds;  ///< one for each rarity; empty to use the design's odds
  std::optional<int> offer_size;
  bool pity = true;
  std::optional<double> weight;      ///< its chance against the other weighted sources of a level
  bool extra = false;                ///< it does not compete for its levels, but comes on top
  std::optional<double> chance;      ///< that an extra source occurs; 1 where not stated
  Requirement requirement;           ///< it covers its levels only while this holds
  SlotIndex slot = none;             ///< it takes a place there at the first pick from it
  std::vector<ChoiceCount> choices;  ///< ascending, and not all of odds 0; empty for one choice
  // Where these four are not stated, the design's apply.
  std::optional<int> picks;
  std::optional<int> free_rerolls;
  std::optional<bool> once;
  Recipe recipe;
  bool is_changed = false;  ///< some entry changes its weight or its chance
  Place place;
};

/// Every design's first source, which covers all levels.
inline constexpr SourceIndex level_up_source{0};

/// What a requirement or an exclusion can refer to: an id, or a name that entries provide.
struct Name {
  std::string text;
  std::vector<EntryIndex> holders;  ///< ascending: the entry with this id and all that provide it
  /// It stands for one entry alone, whose id others provide too. `replaces` needs such a name, and
  /// it is never written out.
  bool is_implied = false;
};

/// A label that entries share, for synergy and for requirements such as `#fire`.
struct Tag {
  std::string text;                 ///< as first written
  std::vector<EntryIndex> holders;  ///< ascending
  Place place;                      ///< its first use
};

/// A limit on how many different entries of one kind a player can own, such as six weapons.
struct Slot {
  std::string id;
  int capacity = 1;
  Place place;
};

/// An entry that the player owns before level 1.
struct StartingRank {
  EntryIndex entry = none;
  Rank rank = 1;
};

/// A named goal that a player may aim for.
struct Build {
  std::string id;
  Requirement requirement;          ///< a group that needs all its parts, one for each listed item
  std::vector<std::string> labels;  ///< for each part, its text, or an object's position from 1
  Place place;
};

/// How much a player likes one entry or one tag. 1 is indifference, and 0 is refusal.
template <class Index>
struct Liking {
  Index of = none;
  double appeal = 1;
};

/// A named player with a taste, who chooses in proportion to appeal (`appeal_of` in appeal.hpp).
struct Player {
  std::string id;
  std::vector<Liking<EntryIndex>> entries;  ///< ascending
  std::vector<Liking<TagIndex>> tags;       ///< ascending
  double skip = 0;                          ///< the appeal of skipping a hand
  Place place;
};

/// How the simulated player chooses.
struct Policy {
  enum class Kind : std::uint8_t { random, synergy, greedy, build, taste };
  Kind kind = Kind::random;
  BuildIndex build = none;    ///< for Kind::build
  PlayerIndex player = none;  ///< for Kind::taste

  bool operator==(const Policy&) const = default;
};

/// An item of the rule `expect`, as written. The `check` command parses it.
struct WrittenExpectation {
  std::string that;
  std::string scenario;  ///< empty where not given, as are the next two
  std::string policy;
  std::string variant;
  Place place;
};

/// An item of the rule `ignore`, as written: CODE or CODE:ID. Lint parses it.
struct Ignored {
  std::string text;
  Place place;
};

/// One game's level-up system, with every name resolved to an index.
struct Design {
  std::string name;
  Level levels = 30;
  bool levels_stated = false;
  int offer_size = 3;
  int picks = 1;         ///< cards taken from one hand
  int free_rerolls = 0;  ///< for each choice
  bool once = false;     ///< what a choice shows and is not picked leaves the pool
  Recipe recipe;
  int starting_rerolls = 2;
  int starting_banishes = 2;
  int skip_rerolls = 1;
  double synergy_multiplier = 2;
  double owned_chance = 0;
  Points points_per_level = 1;
  Tricks tricks;
  Policy policy;

  IndexedVector<RarityIndex, Rarity> rarities;  ///< commonest first; at least one
  OddsOrigin odds_origin = OddsOrigin::single;
  RarityIndex rare_tier = none;  ///< also the pity rarity; `none` with only one rarity
  DrawRule draw = DrawRule::tiers;
  EmptyRarityRule empty_rarity = EmptyRarityRule::reweigh;
  std::optional<Pity> pity;  ///< only with a rare tier
  IndexedVector<SourceIndex, Source>
      sources;  ///< the first is `level-up`, which covers every level

  IndexedVector<EntryIndex, Entry> entries;  ///< the upgrades, then the skills, each in file order
  EntryIndex upgrade_count{0};
  IndexedVector<NameIndex, Name>
      names;  ///< name i is the id of entry i; names that are only provided follow
  IndexedVector<TagIndex, Tag> tags;
  IndexedVector<SlotIndex, Slot> slots;
  IndexedVector<BranchIndex, std::string> branches;
  std::vector<StartingRank> start;  ///< no entry twice
  std::vector<std::string> external;
  IndexedVector<BuildIndex, Build> builds;
  IndexedVector<PlayerIndex, Player> players;

  std::vector<std::string> variants;  ///< their names; the Draft knows what they change
  std::vector<WrittenExpectation> expect;
  std::vector<Ignored> ignore;
  Place place;  ///< the start of the first file

  EntryIndex entry_count() const { return entries.end_index(); }
  std::uint32_t skill_count() const { return entry_count() - upgrade_count; }
  bool is_rare(RarityIndex rarity) const { return rarity != none && rarity >= rare_tier; }
  /// The skill points that arrive after an entry's `until_level`, too late to pay for it.
  Points points_too_late_for(const Entry& entry) const {
    return entry.until_level < levels ? points_per_level * (levels - entry.until_level) : 0;
  }
  /// The rank that a requirement on a name asks of one of its holders.
  Rank rank_asked(const Requirement& leaf, EntryIndex holder) const {
    return leaf.count == Requirement::top_rank ? entries[holder].max_rank : leaf.count;
  }
};

/// The name that is an entry's own id.
constexpr NameIndex name_of(EntryIndex entry) { return NameIndex{std::uint32_t{entry}}; }

/// The entry whose own id a name is. A name that is only provided gives `entry_count()` or more.
constexpr EntryIndex entry_of(NameIndex name) { return EntryIndex{std::uint32_t{name}}; }

/// Finds an entry by linear search; `none` if no entry has the id.
EntryIndex find_entry(const Design& design, std::string_view id);
std::vector<std::string> entry_ids(const Design& design);

/// The name that a user writes: `random`, `synergy`, `greedy`, `build:ID` or `player:NAME`.
std::string policy_name(const Design& design, Policy policy);
/// The same from the id of a build or the name of a player, where there is no design at hand.
std::string policy_name(Policy::Kind kind, std::string_view id);
/// The three policies of any design, then one for each of its builds and each of its players.
std::vector<Policy> all_policies(const Design& design);
/// Throws an Error with the nearest name if the design has no such policy.
Policy policy_named(const Design& design, std::string_view name);

}  // namespace perksim
