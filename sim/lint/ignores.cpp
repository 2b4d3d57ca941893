#include "sim/lint/ignores.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/lint/codes.hpp"
#include "sim/read/values/codes.hpp"

namespace perksim {
namespace {

/// A code's name and an id. An empty id stands for every finding with that code.
using IgnoreItem = std::pair<std::string_view, std::string>;

IgnoreItem parse_ignore(std::string_view text) {
  const std::size_t colon = text.find(':');  // the id may contain more colons
  const std::string_view id = colon == std::string_view::npos ? "" : text.substr(colon + 1);
  return {code_named(trim(text.substr(0, colon))).name, std::string(trim(id))};
}

std::string why_not_ignored(const Finding& error) {
  if (!can_be_accepted(*error.code) || error.id.empty()) return "this error cannot be ignored";
  return fmt::format("an error can only be ignored together with its id: {}",
                     in_quotes(fmt::format("{}:{}", error.code->name, error.id)));
}

}  // namespace

bool can_be_accepted(const Code& code) {
  return std::ranges::count(codes::acceptable_errors, &code) > 0;
}

void apply_ignores(std::vector<Finding>& findings, const Design& design,
                   std::span<const std::string> extra) {
  std::set<IgnoreItem> items;
  for (const std::string& text : extra) items.insert(parse_ignore(text));
  for (const Ignored& written : design.ignore) {
    try {
      items.insert(parse_ignore(written.text));
    } catch (const Error& unknown) {
      findings.push_back({&codes::bad_value, written.place, {}, unknown.what(), {unknown.hint()}});
    }
  }
  if (items.empty()) return;

  std::vector<Finding> kept;
  for (Finding& finding : findings) {
    // An island of a web is a loop too, and may be accepted as one.
    const bool is_island = finding.code == &codes::unreachable && finding.culprits.size() > 1;
    const bool is_named =
        !finding.id.empty() && (items.contains({finding.code->name, finding.id}) ||
                                (is_island && items.contains({codes::cycle.name, finding.id})));
    if (is_named || items.contains({finding.code->name, ""})) {
      if (finding.severity != Severity::error || (is_named && can_be_accepted(*finding.code)))
        continue;
      finding.hints.push_back(why_not_ignored(finding));
    }
    kept.push_back(std::move(finding));
  }
  findings = std::move(kept);
}

}  // namespace perksim
