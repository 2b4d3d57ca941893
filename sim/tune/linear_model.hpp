#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "sim/tune/standing.hpp"
#include "sim/tune/tunable_rule.hpp"

// One Gauss-Newton step of the search for several rules: measures how each metric responds to each
// rule around one setting, and solves for the values that would meet the targets if that held.

namespace perksim {

/// A value for each rule.
using Setting = std::vector<double>;

/// Measures the first `runs` runs at each setting.
using JointProbe =
    std::function<std::vector<Standings>(std::span<const Setting>, std::uint64_t runs)>;

struct JointTrial {
  Setting setting;
  Standings standings;
};

class LinearModel {
 public:
  /// Takes the slopes from trials of `runs` runs. The rule `fixed` keeps its value.
  LinearModel(std::span<const TunableRule> rules, JointTrial centre,
              std::optional<std::size_t> fixed, const JointProbe& probe, std::uint64_t runs);

  /// Of the values that should meet the targets or come nearest, those nearest to `preferred`.
  /// `start` is as for `misfit`.
  Setting solve(const Setting& preferred, const Standings& start) const;
  /// A share of the way from the centre to `goal`, in numbers as round as the noise allows.
  Setting on_the_way(const Setting& goal, double share) const;

 private:
  void measure_slopes(double size, const JointProbe& probe, std::uint64_t runs);
  bool lacks_slopes(std::size_t rule) const;
  double scale_of(std::size_t rule) const;

  std::span<const TunableRule> rules_;
  JointTrial centre_;
  std::optional<std::size_t> fixed_;
  std::vector<std::vector<double>> slopes_;  ///< by target, then by rule; 0 if within luck
};

}  // namespace perksim
