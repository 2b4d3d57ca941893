#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/place.hpp"
#include "sim/design/entry.hpp"
#include "sim/design/requirement.hpp"
#include "sim/design/tricks.hpp"
#include "sim/design/types.hpp"

namespace perksim {

struct Rarity {
  std::string id;
  double weight = 0;  ///< its odds at level `from`, relative to the other rarities
  Level from = 1;
  double per_level = 0;
  std::optional<double> max;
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

enum class DrawRule : std::uint8_t { tiers, weights };
enum class EmptyRarityRule : std::uint8_t { reweigh, downgrade };

/// Raises the odds of the design's rare tier.
struct Pity {
  double step = 1;   ///< percentage points a miss; may be negative, as may start and cap
  double start = 0;  ///< percentage points
  double cap = 100;  ///< percentage points
  int after = 0;     ///< misses that earn nothing
  std::vector<RarityIndex> counts{0};  ///< ascending: rarities whose cards are misses
  std::optional<int> guarantee;        ///< a rare at least every so many choices
  Place place;
};

struct Source {
  std::string id;
  std::vector<Level> levels;  ///< ascending; if empty, from, to and every decide
  Level from = 1;
  std::optional<Level> to;
  Level every = 1;
  std::vector<double> odds;  ///< one a rarity; empty for the design's own
  std::optional<int> offer_size;
  bool pity = true;
  std::optional<double> weight;  ///< makes it one of several that a level may draw
  Place place;
};

/// An id, or something that entries provide.
struct Name {
  std::string text;
  std::vector<EntryIndex> holders;  ///< ascending: the entry with this id and all that provide it
};

struct Tag {
  std::string text;                 ///< as first written
  std::vector<EntryIndex> holders;  ///< ascending
  Place place;                      ///< its first use
};

struct Slot {
  std::string id;
  int capacity = 1;  ///< different entries
  Place place;
};

struct StartingRank {
  EntryIndex entry = none;
  Rank rank = 1;
};

struct Build {
  std::string id;
  Requirement requirement;          ///< a group that needs all its parts, one an item of the list
  std::vector<std::string> labels;  ///< for each part, its text, or an object's position from 1
  Place place;
};

struct Policy {
  enum class Kind : std::uint8_t { random, synergy, greedy, build };
  Kind kind = Kind::random;
  BuildIndex build = none;

  bool operator==(const Policy&) const = default;
};

/// An item of `expect`, as written; `check` gives it meaning.
struct WrittenExpectation {
  std::string that;
  std::string scenario;  ///< empty where not given, as are the next two
  std::string policy;
  std::string variant;
  Place place;
};

/// An item of `ignore`, as written: CODE or CODE:ID.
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
  int starting_rerolls = 2;
  int starting_banishes = 2;
  int skip_rerolls = 1;
  double synergy_multiplier = 2;
  double owned_chance = 0;
  Points points_per_level = 1;
  Tricks tricks;
  Policy policy;

  std::vector<Rarity> rarities;  ///< commonest first; at least one
  OddsOrigin odds_origin = OddsOrigin::single;
  RarityIndex rare_tier = none;  ///< also the pity rarity; `none` with only one rarity
  DrawRule draw = DrawRule::tiers;
  EmptyRarityRule empty_rarity = EmptyRarityRule::reweigh;
  std::optional<Pity> pity;     ///< only with a rare tier
  std::vector<Source> sources;  ///< the first is `level-up`, which covers every level

  std::vector<Entry> entries;  ///< the upgrades, then the skills, each in file order
  EntryIndex upgrade_count = 0;
  std::vector<Name> names;  ///< name i is the id of entry i; names that are only provided follow
  std::vector<Tag> tags;
  std::vector<Slot> slots;
  std::vector<std::string> branches;
  std::vector<StartingRank> start;  ///< no entry twice
  std::vector<std::string> external;
  std::vector<Build> builds;

  std::vector<std::string> variants;  ///< their names; the Draft knows what they change
  std::vector<WrittenExpectation> expect;
  std::vector<Ignored> ignore;
  Place place;  ///< the top of the first file

  EntryIndex entry_count() const { return static_cast<EntryIndex>(entries.size()); }
  EntryIndex skill_count() const { return entry_count() - upgrade_count; }
  bool is_rare(RarityIndex rarity) const { return rarity != none && rarity >= rare_tier; }
  /// The rank that a requirement on a name asks of one of its holders.
  Rank rank_asked(const Requirement& leaf, EntryIndex holder) const {
    return leaf.count == Requirement::top_rank ? entries[holder].max_rank : leaf.count;
  }
};

/// By linear search; `none` if no entry has the id.
EntryIndex find_entry(const Design& design, std::string_view id);
std::vector<std::string> entry_ids(const Design& design);

/// `random`, `synergy`, `greedy` or `build:ID`.
std::string policy_name(const Design& design, Policy policy);
/// Throws an Error with the nearest name if the design has no such policy.
Policy policy_named(const Design& design, std::string_view name);

}  // namespace perksim
