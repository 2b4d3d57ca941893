#include "sim/tune/least_squares.hpp"

#include <algorithm>
#include <optional>

namespace perksim {
namespace {

class ActiveSetSolver {
 public:
  ActiveSetSolver(const std::vector<LinearEquation>& equations, const std::vector<Limits>& limits)
      : limits_(limits), size_(limits.size()), normal_(size_, {std::vector<double>(size_)}) {
    for (const LinearEquation& equation : equations) {
      for (std::size_t i = 0; i < size_; ++i) {
        for (std::size_t j = 0; j < size_; ++j)
          normal_[i].factors[j] += equation.factors[i] * equation.factors[j];
        normal_[i].value += equation.factors[i] * equation.value;
      }
    }
    for (const Limits& each : limits) {
      x_.push_back(std::clamp(0.0, each.low, each.high));
      is_held_.push_back(each.low == each.high);
    }
  }

  std::vector<double> solve() && {
    // Rounding could make it free and hold one unknown for ever.
    for (std::size_t round = 0; round < 10 * size_; ++round) {
      if (move_toward(best_for_the_free()) && !free_one()) break;
    }
    return std::move(x_);
  }

 private:
  /// Gauss-Jordan elimination. The normal equations are positive definite, and need no pivoting.
  std::vector<double> best_for_the_free() const {
    std::vector<LinearEquation> rows = normal_;
    for (std::size_t i = 0; i < size_; ++i) {
      if (!is_held_[i]) continue;
      rows[i] = {std::vector<double>(size_), x_[i]};
      rows[i].factors[i] = 1;
    }
    for (std::size_t pivot = 0; pivot < size_; ++pivot) {
      if (rows[pivot].factors[pivot] <= 0) return x_;
      for (std::size_t row = 0; row < size_; ++row) {
        if (row == pivot) continue;
        const double share = rows[row].factors[pivot] / rows[pivot].factors[pivot];
        for (std::size_t j = 0; j < size_; ++j)
          rows[row].factors[j] -= share * rows[pivot].factors[j];
        rows[row].value -= share * rows[pivot].value;
      }
    }
    std::vector<double> best(size_);
    for (std::size_t i = 0; i < size_; ++i) best[i] = rows[i].value / rows[i].factors[i];
    return best;
  }

  /// Returns whether it got there. If not, it holds the unknown whose limit stopped it.
  bool move_toward(const std::vector<double>& goal) {
    const auto allowed = [&](std::size_t i) {
      return std::clamp(goal[i], limits_[i].low, limits_[i].high);
    };
    double share = 1;
    std::optional<std::size_t> stopper;
    for (std::size_t i = 0; i < size_; ++i) {
      if (allowed(i) == goal[i]) continue;
      const double possible = (allowed(i) - x_[i]) / (goal[i] - x_[i]);
      if (possible > share) continue;
      share = possible;
      stopper = i;
    }
    for (std::size_t i = 0; i < size_; ++i)
      x_[i] = std::clamp(x_[i] + share * (goal[i] - x_[i]), limits_[i].low, limits_[i].high);
    if (!stopper) return true;
    x_[*stopper] = allowed(*stopper);
    is_held_[*stopper] = true;
    return false;
  }

  /// Frees the held unknown that pulls hardest away from its limit, if any does.
  bool free_one() {
    double hardest = 0;
    std::optional<std::size_t> chosen;
    for (std::size_t i = 0; i < size_; ++i) {
      if (!is_held_[i] || limits_[i].low == limits_[i].high) continue;
      double upward = normal_[i].value;
      for (std::size_t j = 0; j < size_; ++j) upward -= normal_[i].factors[j] * x_[j];
      const double inward = x_[i] == limits_[i].low ? upward : -upward;
      if (inward <= hardest) continue;
      hardest = inward;
      chosen = i;
    }
    if (chosen) is_held_[*chosen] = false;
    return chosen.has_value();
  }

  const std::vector<Limits>& limits_;
  std::size_t size_;
  std::vector<LinearEquation> normal_;
  std::vector<double> x_;
  std::vector<bool> is_held_;
};

}  // namespace

std::vector<double> least_squares(const std::vector<LinearEquation>& equations,
                                  const std::vector<Limits>& limits) {
  return ActiveSetSolver(equations, limits).solve();
}

}  // namespace perksim
