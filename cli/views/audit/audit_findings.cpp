#include "cli/views/audit/audit_findings.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <span>
#include <vector>

#include <fmt/format.h>

#include "cli/app/options.hpp"
#include "cli/formats/github.hpp"
#include "cli/views/common/numbers.hpp"
#include "cli/views/common/phrases.hpp"
#include "sim/audit/codes.hpp"
#include "sim/base/command_words.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

using AuditFindings = std::vector<const AuditFinding*>;

/// Splits findings into groups with equal keys, in the order in which the keys first come.
template <class KeyOf>
std::vector<AuditFindings> findings_grouped(const AuditFindings& findings, KeyOf key_of) {
  std::vector<AuditFindings> groups;
  std::map<std::string, std::size_t> positions;
  for (const AuditFinding* finding : findings) {
    const auto found = positions.emplace(key_of(*finding), groups.size());
    if (found.second) groups.emplace_back();
    groups[found.first->second].push_back(finding);
  }
  return groups;
}

/// The auditor's hints are sentences already, and those of the log's reader are not.
Text hint_sentence(const std::string& hint) {
  return hint.ends_with('.') || hint.ends_with('?') ? Text(hint) : sentence(hint);
}

/// The message of a finding by statistics has its own counts, and no one row is at fault.
std::string how_often_and_where(const AuditFinding& finding) {
  if (!audit_code::is_certain(finding.code)) return "";
  const std::string place = place_in_log(finding.place);
  if (finding.count == 1) return "seen once, at " + place;
  return fmt::format("seen {} times, first at {}", with_commas(finding.count), place);
}

/// Empty for a finding without a fit.
Text setting_that_fits(const AuditFinding& finding) {
  if (finding.fit.empty()) return {};
  Text text = "If the game is right, try";
  for (const FittedRule& rule : finding.fit) {
    text +=
        " " + code(shell_option(set_option.name, rule.path + "=" + show_number(rule.fitted, 6)));
  }
  return text + " on the design.";
}

List::Item audit_finding_item(const Page& page, const AuditFinding& finding) {
  const std::string where = how_often_and_where(finding);
  List::Item item{.label = {finding.code->name, Style::bad}, .place = where};
  item.text = sentence(finding.message);
  if (!page.is_full() && !where.empty()) item.text += " " + faint(sentence(where).unstyled());
  if (!finding.fit.empty()) item.text += " " + setting_that_fits(finding);
  return item;
}

/// Names the findings that are not spelled out.
Text findings_in_brief(std::string_view opening, std::span<const AuditFinding* const> rest) {
  constexpr std::size_t most_named = 6;
  std::vector<std::string> names;
  names.reserve(rest.size());
  std::uint64_t times = 0;
  for (const AuditFinding* finding : rest) {
    names.push_back(in_quotes(finding->id));
    if (audit_code::is_certain(finding->code)) times += finding->count;
  }
  return fmt::format("{} {}{}; ", opening, first_few(names, ", ", most_named),
                     times > 0 ? " (" + count_of(times, "time") + " in all)" : "") +
         code("--all") + " lists each.";
}

/// Findings that share a hint, and then the hint.
void add_findings_of_one_cause(List& list, const Page& page, const AuditFindings& group,
                               std::size_t most) {
  const std::size_t shown = group.size() <= most ? group.size() : page.choose<std::size_t>(1, most);
  for (std::size_t i = 0; i < shown; ++i) list.items.push_back(audit_finding_item(page, *group[i]));
  if (shown < group.size())
    list.items.back().text +=
        " " + findings_in_brief("Likewise for", std::span(group).subspan(shown));
  const std::string& hint = group.front()->hint;
  if (hint.empty()) return;
  if (page.is_full()) {
    list.items.back().small_print = {hint_sentence(hint).unstyled()};
  } else if (shown == 1) {
    list.items.back().text += " " + hint_sentence(hint);
  } else {
    list.items.push_back({"For each of these: " + hint_sentence(hint)});
  }
}

List findings_of_one_code(const Page& page, const AuditFindings& findings, bool lists_all) {
  const std::size_t most =
      lists_all ? std::numeric_limits<std::size_t>::max() : page.choose<std::size_t>(3, 10);
  // Each fit is a different cure, and must not be folded away.
  const auto causes = findings_grouped(findings, [](const AuditFinding& finding) {
    return finding.fit.empty() ? finding.hint : finding.message;
  });
  List list;
  AuditFindings rest;
  for (std::size_t i = 0; i < causes.size(); ++i) {
    if (i < most) {
      add_findings_of_one_cause(list, page, causes[i], most);
    } else {
      rest.insert(rest.end(), causes[i].begin(), causes[i].end());
    }
  }
  if (!rest.empty()) list.items.push_back({findings_in_brief("For other reasons, also", rest)});
  return list;
}

/// GitHub logs only the message of all but the first ten, so that holds the place too.
Annotation annotation_on_log(const AuditFinding& finding) {
  const LogPlace& place = finding.place;
  const std::string where = how_often_and_where(finding);
  Annotation annotation{"error",
                        finding.code->name,
                        {finding.message + (where.empty() ? "" : " (" + where + ")")},
                        place.file == "-" ? "" : place.file};
  if (place.sheet.empty() && place.line <= std::numeric_limits<std::uint32_t>::max()) {
    annotation.line = static_cast<std::uint32_t>(place.line);
    annotation.column = 1;
  }
  if (!finding.hint.empty()) annotation.lines.push_back(finding.hint);
  if (!finding.fit.empty()) annotation.lines.push_back(setting_that_fits(finding).unstyled());
  return annotation;
}

}  // namespace

Text with_hint(const Text& message, const std::string& hint) {
  return hint.empty() ? sentence(message) : sentence(message) + " " + hint_sentence(hint);
}

void add_audit_findings(Page& page, const AuditResult& audit) {
  AuditFindings all;
  all.reserve(audit.report.findings.size());
  for (const AuditFinding& finding : audit.report.findings) all.push_back(&finding);
  page.section({"Findings", "Findings",
                "Each with its first place in the log, and what to look for in the game's code."});
  for (const AuditFindings& findings :
       findings_grouped(all, [](const AuditFinding& finding) { return finding.code->name; })) {
    const Code& kind = *findings.front()->code;
    page.heading(Text(kind.name, Style::bad) + ": " + kind.summary);
    page.add(findings_of_one_code(page, findings, audit.lists_all));
  }
}

void add_audit_notes(Page& page, const AuditResult& audit) {
  // With a file for each run, every one may have the same note. The auditor's own come first.
  constexpr std::size_t most_notes = 10;
  const std::span notes(audit.report.notes);
  if (notes.empty()) return;
  const std::size_t shown = audit.lists_all ? notes.size() : std::min(notes.size(), most_notes);
  List list;
  for (const AuditNote& note : notes.first(shown)) {
    const bool starts_with_path = std::ranges::any_of(
        audit.logs, [&](const std::string& path) { return note.message.starts_with(path); });
    list.items.push_back({with_hint((starts_with_path ? "in " : "") + note.message, note.hint)});
  }
  if (shown < notes.size())
    list.items.push_back(
        {code("--all") + " lists " + count_of(notes.size() - shown, "more note") + "."});
  page.section({"Notes", "Notes", "No faults, but they bear on how far to trust this audit."});
  page.heading("Notes");
  page.add(std::move(list));
}

std::string audit_annotations(const AuditReport& report) {
  std::string text;
  for (const AuditFinding& finding : report.findings)
    text += to_workflow_command(annotation_on_log(finding));
  for (const AuditNote& note : report.notes) {
    Annotation annotation{
        report.hands_checked_in_part > 0 ? "warning" : "notice", "audit", {note.message}};
    if (!note.hint.empty()) annotation.lines.push_back(note.hint);
    text += to_workflow_command(annotation);
  }
  return text;
}

}  // namespace perksim::cli
