#include "cli/app/outside_references.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include <fmt/format.h>

#include "sim/base/error.hpp"
#include "sim/base/json_value.hpp"
#include "sim/base/slips.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

using Names = std::vector<std::string>;

/// What a name starts with, up to its first separator or digit: `level_` or `Quest`.
std::string family_of(const std::string& name) {
  const std::size_t end = name.find_first_of("_-:./ 0123456789");
  if (end == std::string::npos || end < 2) return {};
  const bool is_digit = name[end] >= '0' && name[end] <= '9';
  return name.substr(0, is_digit ? end : end + 1);
}

/// A glob for each family of names, and the other names as they are; `*` if that is a long list.
Names globs_for(const Names& names) {
  constexpr std::size_t longest_list = 8;
  std::map<std::string, int> sizes;
  for (const std::string& name : names) ++sizes[family_of(name)];
  std::set<std::string> items;
  for (const std::string& name : names) {
    const std::string family = family_of(name);
    items.insert(!family.empty() && sizes[family] > 1 ? family + "*" : name);
  }
  return items.size() > longest_list ? Names{"*"} : Names(items.begin(), items.end());
}

/// The value for --set: `a,b`, or JSON where a name would not survive that.
std::string external_value(const Names& items) {
  const auto is_plain = [](const std::string& item) { return is_plain_word(item, "_-:./*"); };
  return std::ranges::all_of(items, is_plain) ? join(items, ",") : to_json(JsonValue::list(items));
}

class ReferenceJoiner {
 public:
  ReferenceJoiner(const Invocation& invocation, const Draft& draft, const LoadedDesign& loaded)
      : invocation_(invocation), draft_(draft), loaded_(loaded) {}

  /// One finding for those of a field, or nothing if no `external` was found that accepts them.
  std::optional<Finding> joined(const std::vector<const Finding*>& findings) const {
    Names names;
    std::set<std::string> seen;
    std::set<std::string> entries;
    for (const Finding* finding : findings) {
      if (seen.insert(finding->reference).second) names.push_back(finding->reference);
      entries.insert(finding->id);
    }
    const Names items = globs_for(names);
    if (!accepts(items, seen)) return std::nullopt;

    Finding all = *findings.front();
    all.message = fmt::format("{} in the {} of {} name what does not exist: {}",
                              count_of(findings.size(), "reference"), in_quotes(all.field),
                              count_of(entries.size(), "entry", "entries"), quoted_list(names));
    all.hints = {"correct the ids, or add the file that holds them; --format markdown lists each"};
    // --set replaces the whole list, so it suits only a design that has none.
    all.hints.push_back("if they live elsewhere in the game, add " +
                        (loaded_.design->external.empty()
                             ? "--set " + shell_word("external=" + external_value(items))
                             : fmt::format(R"({} to "external")", quoted_list(items))));
    return all;
  }

 private:
  bool accepts(Names items, const std::set<std::string>& names) const {
    items.insert(items.end(), loaded_.design->external.begin(), loaded_.design->external.end());
    std::vector<Override> overrides = invocation_.options.overrides;
    overrides.push_back({"external", external_value(items)});
    try {
      const Resolution tried =
          resolve(draft_, loaded_.resolved_variants.front().variant, overrides);
      return std::ranges::none_of(tried.findings, [&](const Finding& finding) {
        return names.contains(finding.reference);
      });
    } catch (const Error&) {
      return false;
    }
  }

  const Invocation& invocation_;
  const Draft& draft_;
  const LoadedDesign& loaded_;
};

}  // namespace

std::vector<Finding> join_outside_references(const Invocation& invocation, const Draft& draft,
                                             const LoadedDesign& loaded) {
  constexpr std::size_t fewest_joined = 5;
  // A likely typo keeps its own finding, so that the line which accepts the others leaves it out.
  std::optional<SlipIndex> slips;
  const auto is_outside = [&](const Finding& finding) {
    if (finding.reference.empty()) return false;
    if (!slips) slips.emplace(entry_ids(*loaded.design));
    return !slips->find(finding.reference);
  };
  std::map<std::string, std::vector<const Finding*>> by_field;
  for (const Finding& finding : loaded.findings) {
    if (is_outside(finding)) by_field[finding.field].push_back(&finding);
  }
  std::map<std::string, Finding> joined;
  for (const auto& [field, findings] : by_field) {
    if (findings.size() < fewest_joined) continue;
    if (auto one = ReferenceJoiner(invocation, draft, loaded).joined(findings))
      joined.emplace(field, std::move(*one));
  }
  std::vector<Finding> shown;
  for (const Finding& finding : loaded.findings) {
    if (!is_outside(finding) || !joined.contains(finding.field)) {
      shown.push_back(finding);
    } else if (&finding == by_field.at(finding.field).front()) {
      shown.push_back(joined.at(finding.field));
    }
  }
  return shown;
}

}  // namespace perksim::cli
