#include "sim/reach/pathfinder.hpp"

namespace perksim {
namespace {

void drop_latest(Basket& basket, std::int64_t purchases) {
  for (; purchases > 0 && !basket.is_empty(); --purchases) {
    basket.undo_finish();
    basket.undo_begin();
  }
}

}  // namespace

Answer Pathfinder::search(Basket& basket, const Question& question, std::int64_t most_steps) {
  const Answer answer = search_path(atlas_, basket, question, most_steps);
  effort_.spend(answer.steps);
  return answer;
}

Answer Pathfinder::search_afresh(const Question& question, std::int64_t most_steps) {
  const Answer answer = search(empty_, question, most_steps);
  drop_latest(empty_, answer.steps);
  return answer;
}

Answer Pathfinder::ask(const Question& question) {
  // Only a fresh start can prove a `no`, and only the kept path makes a deep `yes` cheap. So the
  // two take turns, each time with more steps and less of the kept path in the way.
  const std::int64_t allowance = effort_.allowance();
  for (std::int64_t round = 32;; round *= 4) {
    const std::int64_t most_steps = std::min(round, allowance);
    const bool is_fresh = kept_.is_empty();
    Answer answer = search(kept_, question, most_steps);
    if (answer.kind != Answer::Kind::yes && !is_fresh) {
      drop_latest(kept_, most_steps / 16);
      answer = search(kept_, question, most_steps);
      if (answer.kind != Answer::Kind::yes) answer = search_afresh(question, most_steps);
    }
    if (answer.kind != Answer::Kind::unknown || most_steps == allowance) return answer;
  }
}

Points Pathfinder::least(Subject subject, Points Spend::*measure) {
  Points low = atlas_.least[subject].*measure;
  Points high = Question::unbounded;
  Question question{subject};
  while (low < high) {
    const Answer answer = search_afresh(question, effort_.allowance());
    if (answer.kind == Answer::Kind::yes) {
      high = answer.spent.*measure;
    } else if (answer.kind == Answer::Kind::no && high != Question::unbounded) {
      low = question.most.*measure + 1;
    } else {
      break;
    }
    question.most.*measure = low + (high - low) / 2;
  }
  return low;
}

}  // namespace perksim
