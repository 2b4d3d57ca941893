#include "sim/lint/lint.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/lint/checks.hpp"
#include "sim/lint/ignores.hpp"
#include "sim/read/values/codes.hpp"

namespace perksim {
namespace {

/// Sorts by file and then by offset. The design's first file comes first, then the files of the
/// entries, then any others in the order in which the findings name them.
void sort_by_place(std::vector<Finding>& findings, const Design& design) {
  std::map<const SourceFile*, std::size_t> positions;
  const auto add_file = [&](const Place& place) {
    positions.emplace(place.file.get(), positions.size());
  };
  add_file(design.place);
  for (const Entry& entry : design.entries) add_file(entry.place);
  for (const Finding& finding : findings) add_file(finding.place);
  std::ranges::stable_sort(findings, {}, [&](const Finding& finding) {
    return std::pair(positions.at(finding.place.file.get()), finding.place.offset);
  });
}

/// The errors and warnings that come from reasoning about play, by their code and entry.
std::set<std::pair<const Code*, std::string>> faults_of_play(const std::vector<Finding>& findings) {
  std::set<std::pair<const Code*, std::string>> faults;
  for (const Finding& finding : findings) {
    if (finding.severity != Severity::note &&
        std::ranges::count(reader_codes(), finding.code) == 0) {
      faults.emplace(finding.code, finding.id);
    }
  }
  return faults;
}

/// A fault that the other reading of a file would not have may be no fault of the game.
void warn_of_other_reading(const Draft& draft, const LintOptions& options,
                           std::vector<Finding>& findings) {
  const auto faults = faults_of_play(findings);
  const auto other = faults.empty() ? std::nullopt : other_reading_of(draft);
  if (!other) return;
  const Resolution resolved = resolve(other->draft, options.variant, options.overrides);
  const auto left = faults_of_play(run_checks(other->draft, resolved, options, CheckDepth::full));
  if (!std::ranges::includes(left, faults)) findings.push_back(other->warning);
}

std::vector<Finding> findings_of(const Draft& draft, const Resolution& resolved,
                                 const LintOptions& options, CheckDepth depth) {
  std::vector<Finding> findings = run_checks(draft, resolved, options, depth);
  if (depth == CheckDepth::full) warn_of_other_reading(draft, options, findings);
  apply_ignores(findings, resolved.design, options.ignore);
  if (findings.size() > 1) sort_by_place(findings, resolved.design);
  return findings;
}

}  // namespace

Resolution lint(const Draft& draft, const LintOptions& options) {
  Resolution resolved = resolve(draft, options.variant, options.overrides);
  resolved.findings = findings_of(draft, resolved, options, CheckDepth::full);
  return resolved;
}

std::vector<Finding> join_findings(std::vector<LintedVariant> variants, const Design& design) {
  if (variants.size() == 1) return std::move(variants.front().findings);
  const auto identity_of = [](const Finding& finding) {
    return std::tuple(file_and_line(finding.place), finding.place.offset, finding.message);
  };
  std::vector<Finding> joined;
  std::map<decltype(identity_of(joined[0])), std::vector<std::string>> variants_with;
  for (LintedVariant& variant : variants) {
    for (Finding& finding : variant.findings) {
      std::vector<std::string>& names = variants_with[identity_of(finding)];
      if (names.empty()) joined.push_back(std::move(finding));
      names.push_back(variant.name);
    }
  }
  for (Finding& finding : joined) {
    const std::vector<std::string>& names = variants_with[identity_of(finding)];
    if (names.size() >= variants.size()) continue;
    finding.hints.push_back(
        fmt::format("only in the variant{} {}", names.size() == 1 ? "" : "s", quoted_list(names)));
  }
  sort_by_place(joined, design);
  return joined;
}

bool stops_simulation(const Finding& finding) {
  return finding.severity == Severity::error &&
         std::ranges::count(codes::non_stopping_errors, finding.code) == 0;
}

bool stops_simulation(std::span<const Finding> findings) {
  return std::ranges::any_of(findings, [](const Finding& one) { return stops_simulation(one); });
}

std::vector<Finding> stopping_errors(const Draft& draft, const Resolution& resolved,
                                     const LintOptions& options) {
  if (!stops_simulation(findings_of(draft, resolved, options, CheckDepth::stopping_only)))
    return {};
  std::vector<Finding> errors = findings_of(draft, resolved, options, CheckDepth::full);
  std::erase_if(errors, [](const Finding& finding) { return !stops_simulation(finding); });
  return errors;
}

}  // namespace perksim
