#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/rules/holdings.hpp"

// What the `changes` of the owned entries do to the rules of offers. The classes follow the
// holdings' list of gains, so their work is in proportion to what has been gained, and they change
// only when they are told to catch up.

namespace perksim {

/// All that the owned ranks do to one rule.
class Modifier {
 public:
  /// Ten additions of 0.1 should make 1, and 0.3 less three of them 0, as they do on paper.
  static constexpr double rounding_share = 1e-12;

  void add(const RuleChange& change, Rank ranks);
  /// The stated value plus the additions, times the factors, from 0 to `most`.
  double applied_to(double stated, double most) const {
    if (!is_used_) return stated;
    const double sum = stated + addition_;
    if (sum <= subtracted_ * rounding_share || factor_.digits == 0) return 0;
    return std::clamp(factor_.times(sum), 1 / limits::weight, most);
  }
  bool is_used() const { return is_used_; }

 private:
  /// A number of any size, digits × 2^exponent, so that huge and tiny factors still cancel out.
  struct Factor {
    double digits = 1;
    std::int64_t exponent = 0;

    void multiply_by(Factor other);
    double times(double number) const {
      if (exponent == 0) return number * digits;
      return std::ldexp(number * digits,
                        static_cast<int>(std::clamp<std::int64_t>(exponent, -4000, 4000)));
    }
  };

  bool is_used_ = false;
  double addition_ = 0;
  double subtracted_ = 0;  ///< the size of the additions below 0, which says what is only rounding
  Factor factor_;
};

/// A Modifier for each of a list of rules.
class Modifiers {
 public:
  explicit Modifiers(std::size_t rules) : modifiers_(rules) {}

  /// The gains that are new since the last call. If the holdings have restarted or jumped, it first
  /// forgets everything.
  std::span<const Holdings::RuleGain> new_gains(const Holdings& holdings);
  bool is_current(const Holdings& holdings) const {
    return epoch_ == holdings.epoch() && gains_seen_ == holdings.rule_gains().size();
  }
  void add(std::uint32_t rule, const RuleChange& change, Rank ranks) {
    modifiers_[rule].add(change, ranks);
    changed_.push_back(rule);
  }

  const Modifier& operator[](std::size_t rule) const { return modifiers_[rule]; }
  /// The rules in the order in which they were changed, each as often as it was.
  std::span<const std::uint32_t> changed() const { return changed_; }

 private:
  std::vector<Modifier> modifiers_;
  std::vector<std::uint32_t> changed_;
  std::uint64_t epoch_ = 0;
  std::size_t gains_seen_ = 0;
};

/// The upgrades' weights.
class ChangedWeights {
 public:
  explicit ChangedWeights(const Design& design);

  void catch_up(const Holdings& holdings) {
    if (!modifiers_.is_current(holdings)) apply_gains(holdings);
  }
  /// Whether any gain of this run has touched the weight, even if another has undone that.
  bool is_changed(EntryIndex upgrade) const { return modifiers_[upgrade].is_used(); }
  double of(EntryIndex upgrade) const {
    return modifiers_[upgrade].applied_to(stated_[upgrade], limits::weight);
  }
  /// The upgrades whose weights have changed. Within a run the list only grows.
  std::span<const std::uint32_t> changed() const { return modifiers_.changed(); }

 private:
  void apply_gains(const Holdings& holdings);

  const Design& design_;
  std::vector<double> stated_;
  Modifiers modifiers_;
};

/// The sources' hand sizes, odds, weights and chances.
class ChangedSources {
 public:
  explicit ChangedSources(const Design& design);

  void catch_up(const Holdings& holdings) {
    if (!modifiers_.is_current(holdings)) apply_gains(holdings);
  }
  /// Adds one change, for a caller that follows no holdings.
  void apply(const RuleChange& change, Rank ranks);
  /// Goes up whenever a value below may have changed.
  std::uint64_t version() const { return version_; }

  int offer_size(SourceIndex source) const;
  /// `stated` is the rarity's odds at the level in question.
  double odds(SourceIndex source, RarityIndex rarity, double stated) const;
  /// Only for a source that states a weight.
  double weight(SourceIndex source) const;
  double chance(SourceIndex source) const;

 private:
  /// Each source has a row of modifiers, with the rarities last. That of `level-up` is the
  /// design's.
  enum Column : std::uint8_t { offer_size_column, weight_column, chance_column, first_rarity };
  std::uint32_t rule_at(SourceIndex source, std::uint32_t column) const {
    return source * row_length_ + column;
  }
  void apply_gains(const Holdings& holdings);

  const Design& design_;
  std::uint32_t row_length_;
  Modifiers modifiers_;
  std::uint64_t version_ = 1;
};

}  // namespace perksim
