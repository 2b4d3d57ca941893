#include "sim/lint/wording.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "sim/base/text.hpp"

namespace perksim {

std::string label_of(const OptimisticModel& model, GoalIndex goal) {
  return (model.is_build(goal) ? "build " : "") + in_quotes(model.id(goal));
}

std::string labels_of(const OptimisticModel& model, std::span<const GoalIndex> goals) {
  constexpr std::size_t most_shown = 12;
  std::vector<std::string> labels;
  for (const GoalIndex goal : goals.first(std::min(goals.size(), most_shown))) {
    labels.push_back(label_of(model, goal));
  }
  const std::size_t more = goals.size() - labels.size();
  return join(labels, ", ") + (more > 0 ? fmt::format(" and {} more", with_commas(more)) : "");
}

std::string quote(const Requirement& requirement) { return in_quotes(describe(requirement)); }

std::string need_for(const Requirement& leaf) {
  return (leaf.is_implied ? "replaces " : "needs ") + quote(leaf);
}

std::string_view cannot_open(const OptimisticModel& model, GoalIndex goal) {
  const std::vector<Requirement>& parts = model.requirement(goal).parts;
  const auto implied = std::ranges::count_if(parts, &Requirement::is_implied);
  if (implied == 0) return "its requirement cannot be met";
  return implied == std::ssize(parts) ? "what it replaces cannot be owned"
                                      : "what it needs and replaces cannot be owned";
}

std::string dead_option_message(const OptimisticModel& model, GoalIndex owner,
                                std::string_view reason) {
  return fmt::format("one option of {} can never be met: {}", label_of(model, owner), reason);
}

std::string describe(const OwedChoice& owed) {
  if (owed.cause == OwedChoice::Cause::purchase) {
    return fmt::format(
        "comes in time only if points are spent after the pick of level {}, which no simulated "
        "player does",
        owed.taken);
  }
  const char* const verb = owed.cause == OwedChoice::Cause::crowding ? "comes in time" : "shows";
  const char* const until =
      owed.cause == OwedChoice::Cause::min_level ? "" : "a later level, such as ";
  return fmt::format(
      "{} only if a choice is kept owed until {}level {}, which no simulated player does", verb,
      until, owed.taken);
}

}  // namespace perksim
