#pragma once

#include <string>
#include <vector>

// A number that a search may change, and how the size of an edit to it is measured.

namespace perksim {

struct TunableRule {
  std::string path;  ///< as --set takes it
  double present = 0;
  double low = 0;
  double high = 0;
  bool is_whole = false;
  double unit = 1;  ///< an edit to a number that is smaller than this is measured against this
  /// False if the design does without the rule. `present` is then a value that comes close to that.
  bool is_stated = true;

  /// How far a value is from the present one, as a share of the smaller of the two. Doubling and
  /// halving both have the size 1.
  double edit_size(double value) const;
  /// The value within the range whose edit has about this size, downward for a negative one. A
  /// whole number moves by at least 1.
  double value_at(double signed_size) const;
  /// A few round values from the present one to an end of the range, in ever larger steps.
  std::vector<double> steps(bool upward) const;
  /// The same rule with another present value.
  TunableRule from(double value) const;
};

}  // namespace perksim
