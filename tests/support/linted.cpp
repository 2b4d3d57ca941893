#include "tests/support/linted.hpp"

#include <fmt/format.h>

#include "sim/base/text.hpp"

namespace perksim {

Resolution linted(std::string_view json, const LintOptions& options) {
  return lint(read_bytes("d.json", std::string(json)), options);
}

std::string problems_in(const Resolution& result) {
  std::vector<std::string> problems;
  for (const Finding& finding : result.findings) {
    if (finding.severity == Severity::note) continue;
    problems.push_back(finding.code->name + (finding.id.empty() ? "" : ":" + finding.id));
  }
  return join(problems, " ");
}

std::string problems_in(std::string_view json, const LintOptions& options) {
  return problems_in(linted(json, options));
}

std::string messages_of(std::string_view code, std::string_view json, const LintOptions& options) {
  std::vector<std::string> lines;
  const Resolution result = linted(json, options);
  for (const Finding& finding : result.findings) {
    if (finding.code->name != code) continue;
    lines.push_back(finding.message);
    lines.insert(lines.end(), finding.hints.begin(), finding.hints.end());
  }
  return join(lines, "\n");
}

std::string tree_of(std::string_view skills, std::string_view rules) {
  return fmt::format(R"({{{}{}"skills": [{}]}})", rules, rules.empty() ? "" : ", ", skills);
}

std::string pool_of(std::string_view upgrades, std::string_view rules) {
  return fmt::format(R"({{{}{}"upgrades": [{}]}})", rules, rules.empty() ? "" : ", ", upgrades);
}

}  // namespace perksim
