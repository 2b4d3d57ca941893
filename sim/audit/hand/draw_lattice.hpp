#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "sim/audit/hand/hand_plan.hpp"
#include "sim/audit/hand/pity_guess.hpp"
#include "sim/odds/next_card.hpp"

// sim/audit/hand explains one logged hand, given what the player had. hand_plan.hpp sorts its cards
// into those that stayed and those that were drawn, and the lattice below works out how likely the
// draws were. What the rules do not allow comes back as a Fault. The folder knows nothing of a
// log's other rows: sim/audit/follow keeps track of the runs.

namespace perksim {

/// A number that a product of a hundred small chances does not round to 0: digits × 2^exponent.
struct Likelihood {
  double digits = 0;
  int exponent = 0;
};

/// Every way in which the dealer could have drawn a logged hand: from each guess at pity, in each
/// order and at each rarity that the log allows. It is a graph with a layer for each attempt to
/// draw. The forward-backward algorithm gives the hand's likelihood and each step's probability.
class DrawLattice {
 public:
  /// An unordered hand has a node for each subset of its cards.
  static constexpr std::size_t largest_unordered_hand = 10;

  struct Settings {
    bool is_unordered = false;
    bool keeps_places = false;  ///< a banish may follow, which redraws a place of the recipe
    /// Allows steps that break a rule. The ways with the fewest of them are then the explanation.
    bool allows_faults = false;
  };

  /// One card being drawn, in one state.
  struct Step {
    double weight = 0;  ///< the probability that it happened, given the hand
    const HandPlan::Draw* draw = nullptr;
    RarityIndex rarity = none;
    int misses = 0;
    bool is_forced = false;              ///< a guarantee acted, or should have
    bool is_sound = true;                ///< the rules allow this card here
    bool had_card = true;                ///< otherwise every chance is 0
    std::span<const double> rarities;    ///< the chance of each
    std::span<const double> per_weight;  ///< as in CardDistribution, a group after the other
    std::span<const EntryIndex> out;     ///< the candidates that could not be drawn
  };

  /// Returns false if nothing explains the hand. The arguments must outlive the other calls.
  bool build(const Candidates& candidates, const LoggedHand& hand, const HandPlan& plan,
             const PityGuesses& guesses, Settings settings);
  /// After a `build` that failed: it had more ways than can be followed.
  bool is_too_large() const { return is_too_large_; }

  /// Whether it holds so little memory that many may be kept.
  bool is_small() const { return edges_.capacity() <= 8192; }
  Likelihood likelihood() const { return {total_, exponent_}; }
  /// Adds those of the likeliest way. Returns whether it stopped while a card could still be drawn.
  bool add_faults(std::vector<Fault>& faults) const;
  /// How the hand leaves the dealer, with weights that sum to 1.
  PityGuesses endings() const;
  /// The steps, which hold until the next call.
  const std::vector<Step>& steps();

 private:
  struct State {
    std::uint32_t faults = 0;
    std::uint32_t drawn = 0;   ///< a bit for each draw, or in an ordered hand their number
    std::uint32_t memory = 0;  ///< the first guess with the same droughts and old places
    std::uint32_t places = 0;  ///< in `place_lists_`
    PityEnding ending;
    bool knows_misses = true;
    bool stopped_early = false;

    bool operator==(const State&) const = default;
    bool operator<(const State& other) const;
  };
  struct Node {
    State state;
    double forward = 0;
    double backward = 0;
    ForcedRarity forced;        ///< only in the first layer, as is the next
    RarityIndex missed = none;  ///< of a guarantee that did not act
    bool has_card = false;
    std::uint32_t chances = 0;  ///< where its chances start in `chances_`
    std::uint32_t likeliest_edge = none;
  };
  struct Edge {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    std::uint32_t draw = none;  ///< `none` if the attempt gave no card
    RarityIndex rarity = none;
    double chance = 1;
    bool is_fault = false;
    bool is_admitted = true;
    State state;
  };

  void add_roots();
  std::uint32_t memory_of(std::uint32_t guess) const;
  std::size_t place_at(const State& state, std::size_t attempt) const;
  bool is_drawn(const State& state, std::uint32_t draw) const;
  void list_out(const State& state, std::vector<EntryIndex>& out) const;
  void add_edges(NextCardCalculator& calculator, std::uint32_t from, std::size_t attempt);
  void add_draw(std::uint32_t from, std::uint32_t draw, std::size_t place,
                const CardDistribution& next);
  void add_layer(std::size_t first_edge);
  bool choose_ends();
  std::uint32_t places_with(std::uint32_t places, std::uint32_t position, std::size_t place);
  std::uint32_t index_of_places(const std::string& places);

  const Candidates* candidates_ = nullptr;
  const LoggedHand* hand_ = nullptr;
  const HandPlan* plan_ = nullptr;
  const PityGuesses* guesses_ = nullptr;
  Settings settings_;
  std::uint32_t all_drawn_ = 0;
  bool is_too_large_ = false;

  std::vector<Node> nodes_;
  std::vector<Edge> edges_;
  std::vector<double> chances_;
  std::size_t last_layer_ = 0;  ///< its first node
  std::vector<std::uint32_t> ends_;
  double total_ = 0;
  int exponent_ = 0;
  std::vector<std::string> place_lists_;
  std::map<std::string, std::uint32_t> place_indices_;

  // Kept only for their storage.
  std::vector<PossibleForcing> forcings_;
  std::vector<EntryIndex> out_;
  std::vector<std::uint32_t> out_kinds_;
  std::vector<Step> steps_;
};

}  // namespace perksim
