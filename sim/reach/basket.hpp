#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/reach/facts.hpp"

namespace perksim {

/// What a set of ranks takes out of a run.
struct Spend {
  Points points = 0;
  Points picks = 0;
};

/// Why an entry cannot join a basket.
struct Obstacle {
  enum class Kind : std::uint8_t { exclusion, slot, crowded_tag, level, chances };
  Kind kind;
  EntryIndex entry;
  std::uint32_t other = none;  ///< the entry that it excludes or is excluded by, or the tag
  Rank rank = 1;
};

/// The ranks that a search has chosen so far, on top of the design's `start`. Holdings follow a
/// player forward; a search works back from its goal and must undo its steps. So a purchase is
/// first begun, which takes its place and its price, and finished once its requirement is met.
/// Purchases nest, and are undone in reverse.
class Basket {
 public:
  explicit Basket(const Facts& facts);

  /// Counts finished purchases only, as does `meets`.
  Rank rank(EntryIndex entry) const { return ranks_[entry]; }
  bool meets(const Requirement& leaf) const;
  int owned_with_tag(TagIndex tag) const { return tagged_[tag]; }
  bool is_begun(EntryIndex entry) const { return is_begun_[entry]; }
  bool is_empty() const { return finished_.empty(); }

  /// An exclusion or a full slot that keeps an entry out.
  std::optional<Obstacle> obstacle_to(EntryIndex entry) const;
  /// The price of the ranks themselves.
  const Spend& bought() const { return bought_; }
  /// With the points that must go elsewhere to pay each `min_spent`.
  Spend spent() const;
  /// Points in finished purchases of a branch, or with `none` of the whole tree.
  Points finished_in(BranchIndex branch) const;
  /// The part of `bought` that is not finished, so has to wait for what is bought next.
  const Spend& waiting() const { return waiting_; }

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
  struct NameUse {
    int holders = 0;
    int excluders = 0;
    EntryIndex first_holder = none;
    EntryIndex first_excluder = none;
    Rank best_rank = 0;
    int at_top_rank = 0;
  };
  struct Branch {
    Points bought = 0;
    Points waiting = 0;
    Points floor = 0;  ///< the least that its `min_spent` gates make a player spend in it
  };

  void take_place(EntryIndex entry, int sign);
  void pay(const Purchase& purchase, int bought, int waiting);
  void count_owned(const Purchase& purchase, int sign);
  void grant(const Purchase& purchase);
  void set_floor(BranchIndex branch, Points floor);

  const Facts* facts_;
  std::vector<Rank> ranks_;
  std::vector<bool> is_begun_;
  std::vector<NameUse> names_;
  std::vector<int> tagged_;
  std::vector<int> in_slot_;
  std::vector<Branch> branches_;
  Spend bought_;
  Spend waiting_;
  Points shortfall_ = 0;  ///< of all branches, against their floors
  Points tree_floor_ = 0;
  std::vector<Purchase> begun_;
  std::vector<Purchase> finished_;
  std::vector<Rank> best_ranks_before_;
};

}  // namespace perksim
