#pragma once

#include <array>
#include <span>
#include <vector>

#include "sim/audit/follow/ledger.hpp"
#include "sim/audit/hand/draw_lattice.hpp"

namespace perksim {

/// Adds the steps of a hand to the sums of seen and expected.
class DrawRecorder {
 public:
  /// Which tests may use a hand. That must not depend on its cards, or the sums would be biased.
  struct Uses {
    OddsEvidence* evidence = nullptr;
    bool rarities = false;  ///< pity too
    bool cards = false;     ///< synergy too
  };
  struct Hand {
    const Holdings& holdings;
    const Candidates& candidates;
    std::span<const LoggedCard> cards;
    const HandPlan& plan;
    double weight = 1;  ///< the probability that it was dealt in this state and by this source
    int misses_in_all = 0;
  };

  void record(const Hand& hand, std::span<const DrawLattice::Step> steps, Uses uses,
              VariantLedger& variant);

 private:
  /// Whether a card has an owned tag is bit 0, and whether it is owned is bit 1.
  static constexpr std::size_t standings = 4;
  struct Sums {
    SeenAndExpected shown;
    SeenAndExpected in_rarity;
    SeenAndExpected among_like;
  };
  /// The candidates of one kind and one standing.
  struct Peers {
    Candidates::Kind kind;  ///< with their count
    std::size_t standing = 0;
    int out = 0;  ///< of the draw that is being recorded
    Sums each;
  };

  void sort_candidates();
  void set_out(const DrawLattice::Step& step, bool is_out);
  void record_totals(const DrawLattice::Step& step, double weight);
  void record_rarity(const DrawLattice::Step& step, double weight);
  void record_pity(const DrawLattice::Step& step, double weight);
  void record_card(const DrawLattice::Step& step, double weight);
  void add_in_rarity(EntryIndex upgrade, const SeenAndExpected& sums) const;
  void record_cards_not_drawn();

  const Hand* hand_ = nullptr;
  Uses uses_;
  VariantLedger* variant_ = nullptr;
  std::vector<Peers> peers_;
  std::vector<std::uint32_t> peers_of_;       ///< by upgrade; `none` for one that is no candidate
  std::vector<std::uint32_t> peers_of_kind_;  ///< by kind, and then by standing
  std::vector<std::vector<std::uint32_t>> peers_at_rarity_;
};

}  // namespace perksim
