#pragma once

#include <vector>

// Bounded-variable least squares, by the active-set method of Lawson and Hanson. It is meant for a
// handful of unknowns.

namespace perksim {

/// Asks that the sum of `factors[i] * x[i]` be `value`.
struct LinearEquation {
  std::vector<double> factors;
  double value = 0;
};

/// An unknown's bounds, which may be infinite or equal.
struct Limits {
  double low = 0;
  double high = 0;
};

/// The x within the limits that makes the sum of the equations' squared errors least. The equations
/// must determine every unknown.
std::vector<double> least_squares(const std::vector<LinearEquation>& equations,
                                  const std::vector<Limits>& limits);

}  // namespace perksim
