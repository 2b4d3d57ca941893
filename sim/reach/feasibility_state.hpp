#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/reach/optimistic_model.hpp"

namespace perksim {

/// What a set of ranks takes out of a run.
struct Resources {
  Points points = 0;
  Points picks = 0;
};

/// Why an entry cannot join a basket.
struct Obstacle {
  enum class Kind : std::uint8_t { exclusion, slot, tag_overflows_slot, min_level, too_few_offers };
  Kind kind;
  EntryIndex entry;
  std::uint32_t other = none;  ///< the entry that it excludes or is excluded by, or the tag
  Rank rank = 1;
};

/// The ranks that a search has chosen so far, on top of the design's `start`. Holdings follow a
/// player forward; a search works back from its goal and must undo its steps. So a purchase is
/// first begun, which takes its place and its price, and finished once its requirement is met.
/// Purchases nest, and are undone in reverse.
class FeasibilityState {
 public:
  explicit FeasibilityState(const OptimisticModel& model);

  /// Counts finished purchases only, as does `is_met`.
  Rank rank(EntryIndex entry) const { return ranks_[entry]; }
  bool is_met(const Requirement& leaf) const;
  int owned_with_tag(TagIndex tag) const { return tagged_[tag]; }
  bool is_pending(EntryIndex entry) const { return is_pending_[entry]; }
  bool is_empty() const { return finished_.empty(); }

  /// An exclusion or a full slot that keeps an entry out.
  std::optional<Obstacle> obstacle_to(EntryIndex entry) const;
  /// The price of the ranks themselves.
  const Resources& bought() const { return bought_; }
  /// With the points that must go elsewhere to pay each `min_spent`.
  Resources total_cost() const;
  /// Points in finished purchases of a branch, or with `none` of the whole tree.
  Points points_finished_in(BranchIndex branch) const;
  /// The part of `bought` that is not finished, so has to wait for what is bought next.
  const Resources& pending() const { return pending_cost_; }

  void begin(EntryIndex entry, Rank rank);
  void finish();
  void undo_finish();
  void undo_begin();

 private:
  struct Purchase {
    EntryIndex entry;
    Rank from;
    Rank to;
    Points floor_before = 0;
  };
  struct NameCounts {
    int holders = 0;
    int excluders = 0;
    EntryIndex first_holder = none;
    EntryIndex first_excluder = none;
    Rank best_rank = 0;
    int at_top_rank = 0;
  };
  struct Branch {
    Points bought = 0;
    Points pending = 0;
    Points floor = 0;  ///< the least that its `min_spent` gates make a player spend in it
  };

  void occupy(EntryIndex entry, int sign);
  void add_cost(const Purchase& purchase, int bought, int pending);
  void count_owned(const Purchase& purchase, int sign);
  void grant(const Purchase& purchase);
  void set_floor(BranchIndex branch, Points floor);

  const OptimisticModel* model_;
  std::vector<Rank> ranks_;
  std::vector<bool> is_pending_;
  std::vector<NameCounts> names_;
  std::vector<int> tagged_;
  std::vector<int> in_slot_;
  std::vector<Branch> branches_;
  Resources bought_;
  Resources pending_cost_;
  Points shortfall_ = 0;  ///< of all branches, against their floors
  Points tree_floor_ = 0;
  std::vector<Purchase> pending_;
  std::vector<Purchase> finished_;
  std::vector<Rank> best_ranks_before_;
};

}  // namespace perksim
