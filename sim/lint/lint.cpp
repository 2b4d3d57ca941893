#include "sim/lint/lint.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include <fmt/core.h>

#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/lint/codes.hpp"
#include "sim/lint/examine.hpp"
#include "sim/lint/ignores.hpp"
#include "sim/read/schema/codes.hpp"

namespace perksim {
namespace {

/// The first file, then the files of the entries, then any others as they come up.
void sort_by_place(std::vector<Finding>& findings, const Design& design) {
  std::map<const SourceFile*, std::size_t> positions;
  const auto meet = [&](const Place& place) {
    positions.emplace(place.file.get(), positions.size());
  };
  meet(design.place);
  for (const Entry& entry : design.entries) meet(entry.place);
  for (const Finding& finding : findings) meet(finding.place);
  std::ranges::stable_sort(findings, {}, [&](const Finding& finding) {
    return std::pair(positions.at(finding.place.file.get()), finding.place.offset);
  });
}

std::vector<Finding> findings_of(const Draft& draft, const Resolution& resolved,
                                 const LintOptions& options, CheckDepth depth) {
  std::vector<Finding> findings = run_checks(draft, resolved, options, depth);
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
  std::map<decltype(identity_of(joined[0])), std::vector<std::string>> holders;
  for (LintedVariant& variant : variants) {
    for (Finding& finding : variant.findings) {
      std::vector<std::string>& names = holders[identity_of(finding)];
      if (names.empty()) joined.push_back(std::move(finding));
      names.push_back(variant.name);
    }
  }
  for (Finding& finding : joined) {
    const std::vector<std::string>& names = holders[identity_of(finding)];
    if (names.size() >= variants.size()) continue;
    finding.hints.push_back(
        fmt::format("only in the variant{} {}", names.size() == 1 ? "" : "s", quoted_list(names)));
  }
  sort_by_place(joined, design);
  return joined;
}

bool stops_simulation(const Finding& finding) {
  return finding.severity == Severity::error && finding.code != &codes::exclusion_conflict &&
         finding.code != &codes::unreachable;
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

std::span<const Code* const> all_codes() {
  static const std::vector<const Code*> all = [] {
    std::vector<const Code*> list(reader_codes().begin(), reader_codes().end());
    list.insert(list.end(), codes::of_lint.begin(), codes::of_lint.end());
    std::ranges::stable_sort(list, std::greater{}, &Code::severity);
    return list;
  }();
  return all;
}

const Code& code_named(std::string_view name) {
  std::vector<std::string> names;
  for (const Code* code : all_codes()) {
    if (fold(code->name) == fold(name)) return *code;
    names.emplace_back(code->name);
  }
  const bool is_near = nearest(name, names).has_value();
  throw Error("there is no lint code " + in_quotes(name),
              is_near ? suggest(name, names) : "choose from " + join(names, ", "));
}

std::string_view severity_name(Severity severity) {
  constexpr std::array<std::string_view, 3> names{"note", "warning", "error"};
  return names.at(static_cast<std::size_t>(severity));
}

}  // namespace perksim
