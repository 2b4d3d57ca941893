#include "sim/lint/lint.hpp"

#include <algorithm>
#include <array>

#include "sim/base/error.hpp"
#include "sim/base/text.hpp"

namespace perksim {

Resolution lint(const Draft& draft, const LintOptions& options) {
  return resolve(draft, options.variant, options.overrides);
}

bool stops_simulation(const Finding& finding) { return finding.severity == Severity::error; }

bool stops_simulation(std::span<const Finding> findings) {
  return std::ranges::any_of(findings, [](const Finding& one) { return stops_simulation(one); });
}

std::vector<Finding> stopping_errors(const Draft& /*draft*/, const Resolution& resolved,
                                     const LintOptions& /*options*/) {
  std::vector<Finding> errors = resolved.findings;
  std::erase_if(errors, [](const Finding& finding) { return !stops_simulation(finding); });
  return errors;
}

std::span<const Code* const> all_codes() { return {}; }

const Code& code_named(std::string_view name) {
  std::vector<std::string> names;
  for (const Code* code : all_codes()) {
    if (fold(code->name) == fold(name)) return *code;
    names.emplace_back(code->name);
  }
  throw Error("there is no lint code " + in_quotes(name), suggest(name, names));
}

std::string_view severity_name(Severity severity) {
  constexpr std::array<std::string_view, 3> names{"note", "warning", "error"};
  return names.at(static_cast<std::size_t>(severity));
}

}  // namespace perksim
