#include "sim/reach/search/backtracking.hpp"

#include <algorithm>
#include <vector>

#include "sim/reach/search/lower_bound.hpp"

namespace perksim {

BacktrackingResult backtrack(PartialPath& path, OptionPicker& picker,
                             const BacktrackingOptions& options) {
  using End = BacktrackingResult::End;
  struct ChoicePoint {
    PartialPath::Mark mark;
    PathStep option;
  };
  const PathRules& rules = path.rules();
  const PartialPath::Mark start = path.mark();
  const std::int64_t last_step = rules.steps() + std::min(options.max_steps, rules.steps_left());
  std::vector<ChoicePoint> choices;
  BacktrackingResult result;
  for (std::int64_t dead_ends = 0;
       rules.steps() <= last_step && dead_ends <= options.max_dead_ends;) {
    rules.count_steps(4);
    std::optional<PathStep> option;
    const PathCost bound = quick_lower_bound(path);
    if (bound.is_possible() && options.is_worth_trying(bound)) {
      if (!path.is_complete()) {
        option = picker.next_option(options.random);
      } else if (const NextMove move = options.on_complete(); move == NextMove::stop) {
        return {End::stopped, result.had_choices};
      } else if (move == NextMove::too_late) {
        option = picker.next_shortcut();
      }
    }
    if (option) {
      result.had_choices = true;
      if (!path.is_harmless(*option)) choices.push_back({path.mark(), *option});
      if (path.add(*option)) continue;
    }
    if (choices.empty()) {
      // Whatever failed for want of steps proves nothing.
      if (!rules.is_out_of_steps()) result.end = End::exhausted;
      break;
    }
    ++dead_ends;
    path.undo_to(choices.back().mark);
    path.forbid(choices.back().option);
    choices.pop_back();
  }
  path.undo_to(start);
  return result;
}

}  // namespace perksim
