#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "sim/audit/audit.hpp"

namespace perksim {

/// The decisions of a log, with equal ones counted together. Give `add` to `AuditOptions::on_pick`.
///
/// Once the different decisions hold more than `most_cards` cards, half of the different hands are
/// dropped, as often as needed. A hash of its cards decides which hand stays, and never what was
/// picked from it, so the sample does not favour any card.
class PickCounts {
 public:
  /// About 250,000 different decisions among three cards, which take some 70 MiB with the fit.
  static constexpr std::size_t default_most_cards = 750'000;
  /// The parts into which cross-validation splits the decisions.
  static constexpr std::size_t folds = 5;
  using CountByFold = std::array<std::uint64_t, folds>;

  struct Decision {
    std::vector<EntryIndex> options;  ///< ascending
    bool may_skip = false;
    EntryIndex picked = none;

    bool operator<(const Decision& other) const;
  };
  /// How often a decision was made, split in two ways.
  struct Times {
    CountByFold by_run{};
    CountByFold by_pick{};
  };

  explicit PickCounts(std::size_t most_cards = default_most_cards) : most_cards_(most_cards) {}

  /// Ignores a decision that the rules do not allow, and one among no cards.
  void add(const LoggedPick& pick);

  /// Those of the sample.
  const std::map<Decision, Times>& decisions() const { return decisions_; }

  // These three count all decisions, whether in the sample or not.
  std::uint64_t picks() const { return picks_; }  ///< with the skips
  std::uint64_t skips() const { return skips_; }
  /// For each entry, up to the last that was ever an option, in how many decisions it was one.
  std::span<const std::uint64_t> on_offer() const { return on_offer_; }
  /// The highest number of a run, plus 1.
  std::uint64_t runs() const { return runs_; }

 private:
  bool is_sampled(const Decision& decision) const;
  void halve();

  std::size_t most_cards_;
  std::size_t cards_ = 0;  ///< in `decisions_`
  int halvings_ = 0;
  std::map<Decision, Times> decisions_;
  Decision latest_;  ///< kept for its memory
  std::uint64_t picks_ = 0;
  std::uint64_t skips_ = 0;
  std::uint64_t runs_ = 0;
  std::vector<std::uint64_t> on_offer_;
};

}  // namespace perksim
