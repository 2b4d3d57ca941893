#include "sim/lint/closures.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "sim/base/text.hpp"
#include "sim/lint/checks.hpp"

namespace perksim {
namespace {

/// "4 skills", or "1 upgrade and 1 build".
std::string count_by_kind(const Facts& facts, std::span<const Subject> subjects) {
  constexpr std::array<std::string_view, 3> nouns{"upgrade", "skill", "build"};
  std::array<std::size_t, 3> counts{};
  for (const Subject subject : subjects) {
    const bool is_upgrade = subject < facts.design().upgrade_count;
    ++counts.at(facts.is_build(subject) ? 2 : (is_upgrade ? 0 : 1));
  }
  std::vector<std::string> parts;
  for (std::size_t kind = 0; kind < nouns.size(); ++kind) {
    if (counts.at(kind) > 0) parts.push_back(count_of(counts.at(kind), nouns.at(kind)));
  }
  return join(parts, " and ");
}

}  // namespace

void list_what_they_close(Inquiry& inquiry, std::span<Flaw* const> flaws, Flow flow,
                          Verdict verdict, const Flow::Admit& admit) {
  const Facts& facts = inquiry.facts();
  std::vector<bool> has_own_fault(facts.subject_count());
  for (const Flaw* flaw : flaws) {
    for (const Subject culprit : flaw->culprits) has_own_fault[culprit] = true;
  }
  for (Flaw* flaw : flaws) {
    for (const Subject culprit : flaw->culprits) {
      if (facts.is_on_offer(culprit)) flow.force(culprit);
    }
    flow.run([&](Subject gate) {
      if (has_own_fault[gate] || !admit(gate)) return false;
      if (inquiry.is_proved(verdict, gate)) flaw->closes.push_back(gate);
      return true;
    });
    if (flaw->closes.empty()) continue;
    std::ranges::sort(flaw->closes);
    std::vector<std::string>& hints = flaw->finding.hints;
    hints.insert(hints.begin(),
                 fmt::format("this also closes {} behind it: {}",
                             count_by_kind(facts, flaw->closes), listed(facts, flaw->closes)));
  }
}

Flow close_off(Inquiry& inquiry, const std::vector<bool>& conflicted) {
  const auto admit = [&](Subject gate) {
    return inquiry.facts().is_on_offer(gate) && !conflicted[gate];
  };
  Flow open(inquiry.network());
  open.run(admit);
  inquiry.record_shut(Verdict::closed, open);

  std::vector<Flaw*> errors;
  for (Flaw& flaw : inquiry.flaws()) {
    if (flaw.finding.severity == Severity::error) errors.push_back(&flaw);
  }
  if (!errors.empty()) list_what_they_close(inquiry, errors, open, Verdict::closed, admit);
  return open;
}

}  // namespace perksim
