#include "sim/tune/tunable_rule.hpp"

#include <algorithm>
#include <cmath>

#include "sim/tune/target_search.hpp"

namespace perksim {

double TunableRule::edit_size(double value) const {
  const double smaller = value * present > 0 ? std::min(std::abs(value), std::abs(present)) : 0;
  return std::abs(value - present) / std::max(smaller, unit);
}

double TunableRule::value_at(double signed_size) const {
  const double size = std::abs(signed_size);
  const double shrunk = std::abs(present) / (1 + size);
  const bool is_toward_zero = signed_size * present < 0;
  double distance = size * std::max(is_toward_zero ? shrunk : std::abs(present), unit);
  if (is_whole) distance = std::max(distance, 1.0);
  const double value = signed_size < 0 ? present - distance : present + distance;
  return std::clamp(roundest(value, std::min(distance, std::abs(value)) / 10, is_whole), low, high);
}

std::vector<double> TunableRule::steps(bool upward) const {
  std::vector<double> values;
  const auto add = [&](double value) {
    const double last = values.empty() ? present : values.back();
    if (upward ? value > last : value < last) values.push_back(value);
  };
  for (const double size : {0.5, 1.5, 4.0, 15.0}) add(value_at(upward ? size : -size));
  add(upward ? high : low);
  return values;
}

TunableRule TunableRule::from(double value) const {
  TunableRule moved = *this;
  moved.present = value;
  return moved;
}

}  // namespace perksim
