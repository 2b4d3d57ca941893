#include "sim/lint/closures.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "sim/base/text.hpp"
#include "sim/lint/checks.hpp"
#include "sim/lint/codes.hpp"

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

/// Each check reports what is true of all variants, so none of them sees an entry that one variant
/// starves and another excludes.
void report_closed_in_different_ways(Inquiry& inquiry) {
  const Facts& facts = inquiry.facts();
  Flow flow(inquiry.network());
  for (Subject gate = 0; gate < facts.subject_count(); ++gate) {
    if (!facts.is_on_offer(gate) || !inquiry.is_proved(Verdict::closed, gate)) flow.force(gate);
  }
  flow.run([&](Subject gate) {
    inquiry.report(
        codes::unreachable, gate, {},
        facts.label(gate) +
            " is shut out in the design and in every variant, for different reasons",
        "see that one variant offers all that it needs, and starts with nothing in its way");
    return false;
  });
}

std::vector<Finding*> errors_of(Inquiry& inquiry) {
  std::vector<Finding*> errors;
  for (Finding& finding : inquiry.findings()) {
    if (finding.severity == Severity::error) errors.push_back(&finding);
  }
  return errors;
}

}  // namespace

void list_what_they_close(Inquiry& inquiry, std::span<Finding* const> findings, Flow flow,
                          Verdict verdict, const Flow::Admit& admit) {
  const Facts& facts = inquiry.facts();
  std::vector<bool> has_own_fault(facts.subject_count());
  for (const Finding* finding : findings) {
    for (const Subject culprit : finding->culprits) has_own_fault[culprit] = true;
  }
  for (Finding* finding : findings) {
    for (const Subject culprit : finding->culprits) {
      if (facts.is_on_offer(culprit)) flow.force(culprit);
    }
    flow.run([&](Subject gate) {
      if (has_own_fault[gate] || !admit(gate)) return false;
      if (inquiry.is_proved(verdict, gate)) finding->closes.push_back(gate);
      return true;
    });
    if (finding->closes.empty()) continue;
    std::ranges::sort(finding->closes);
    std::vector<std::string>& hints = finding->hints;
    hints.insert(hints.begin(), fmt::format("this also closes {} behind it: {}",
                                            count_by_kind(facts, finding->closes),
                                            listed(facts, finding->closes)));
  }
}

Flow close_off(Inquiry& inquiry, const std::vector<bool>& conflicted) {
  const auto admit = [&](Subject gate) {
    return inquiry.facts().is_on_offer(gate) && !conflicted[gate];
  };
  Flow open(inquiry.network());
  open.run(admit);
  inquiry.record_shut(Verdict::closed, open);

  if (!inquiry.design().variants.empty() && errors_of(inquiry).empty())
    report_closed_in_different_ways(inquiry);
  const std::vector<Finding*> errors = errors_of(inquiry);
  if (!errors.empty()) list_what_they_close(inquiry, errors, open, Verdict::closed, admit);
  return open;
}

}  // namespace perksim
