#include "cli/views/sweep/point_sets.hpp"

#include <algorithm>
#include <map>

#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

constexpr std::size_t most_alternatives = 6;

/// Whether the values are numbers in order, so that "2 to 5" cannot mislead.
bool is_ordered(const Axis& axis) {
  std::vector<double> numbers;
  for (const std::string& value : axis.values) {
    const auto number = plain_number(value);
    if (!number) return false;
    numbers.push_back(*number);
  }
  return std::ranges::is_sorted(numbers) || std::ranges::is_sorted(numbers, std::greater());
}

/// "levels=10, 30 to 60 or 80", for ascending positions on the axis.
std::string steps_in_words(const Axis& axis, const std::vector<std::size_t>& steps) {
  const bool has_ranges = is_ordered(axis);
  std::vector<std::string> parts;
  for (std::size_t first = 0, last = 0; first < steps.size(); first = ++last) {
    if (parts.size() == most_alternatives - 1 && steps.size() - first > 1) {
      parts.push_back(count_of(steps.size() - first, "other value"));
      break;
    }
    while (has_ranges && last + 1 < steps.size() && steps[last + 1] == steps[last] + 1) ++last;
    if (last == first + 1) last = first;
    parts.push_back(axis.values[steps[first]] +
                    (last > first ? " to " + axis.values[steps[last]] : ""));
  }
  const std::string final_part = parts.back();
  parts.pop_back();
  return axis.path + "=" + (parts.empty() ? "" : join(parts, ", ") + " or ") + final_part;
}

/// Values of the first axis that have the same points on the other axes are named together, and an
/// axis is left out where all its values are in. `so_far` names the values on earlier axes.
void add_alternatives(std::span<const Axis> axes, const std::vector<bool>& is_in,
                      const std::string& so_far, std::vector<std::string>& found) {
  if (axes.empty()) return found.push_back(so_far);
  const Axis& axis = axes.front();
  const auto size = static_cast<std::ptrdiff_t>(is_in.size() / axis.values.size());
  std::map<std::vector<bool>, std::vector<std::size_t>> steps_with;
  std::vector<const std::vector<bool>*> in_order;
  for (std::size_t step = 0; step < axis.values.size(); ++step) {
    const auto start = is_in.begin() + static_cast<std::ptrdiff_t>(step) * size;
    if (std::find(start, start + size, true) == start + size) continue;
    const auto slice = steps_with.try_emplace(std::vector<bool>(start, start + size));
    slice.first->second.push_back(step);
    if (slice.second) in_order.push_back(&slice.first->first);
  }
  for (const std::vector<bool>* slice : in_order) {
    if (found.size() > most_alternatives) return;
    const std::vector<std::size_t>& steps = steps_with.at(*slice);
    std::string words = so_far;
    if (steps.size() < axis.values.size()) {
      words += (words.empty() ? "" : " with ") + steps_in_words(axis, steps);
    }
    add_alternatives(axes.subspan(1), *slice, words, found);
  }
}

}  // namespace

std::string points_in_words(std::span<const Axis> axes, const std::vector<bool>& is_in) {
  std::vector<std::string> found;
  add_alternatives(axes, is_in, "", found);
  if (found.front().empty()) return "every point";
  if (found.size() > most_alternatives) {
    found.resize(most_alternatives);
    found.back() = "and more";
  }
  return join(found, "; ");
}

}  // namespace perksim::cli
