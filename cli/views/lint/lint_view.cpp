#include "cli/views/lint/lint_view.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "cli/app/findings.hpp"
#include "cli/formats/github.hpp"
#include "sim/base/text.hpp"
#include "sim/design/links.hpp"
#include "sim/lint/codes.hpp"
#include "sim/lint/ignores.hpp"
#include "sim/lint/lint.hpp"

namespace perksim::cli {
namespace {

std::string entries_checked(const Design& design) {
  std::vector<std::string> counts;
  if (design.upgrade_count > 0) counts.push_back(count_of(design.upgrade_count, "upgrade"));
  if (design.skill_count() > 0) counts.push_back(count_of(design.skill_count(), "skill"));
  const std::size_t links = count_links(design);
  if (links > 0 || design.skill_count() > 0) counts.push_back(count_of(links, "link"));
  return counts.empty() ? "" : " in " + join_with_and(counts);
}

Text fault_count_text(const LintedDesign& linted, const Finding* worst) {
  const std::string checked = entries_checked(linted.design);
  if (worst == nullptr) return Text("No errors or warnings", Style::good) + checked + ".";
  const bool is_error = worst->severity == Severity::error;
  const std::vector<Finding> faults = findings_from(Severity::warning, linted.findings);
  return Text(count_by_severity(faults), is_error ? Style::bad : Style::warning) + checked + ".";
}

std::string file_of(const Finding& finding) {
  return finding.place.known() ? finding.place.file->name() : "";
}

std::string path_of_place(const Place& place) { return place.known() ? place.file->path() : ""; }

std::string sheet_of_place(const Place& place) { return place.known() ? place.file->sheet() : ""; }

/// Where to look, in the terms of the program that edits the file.
std::string place_in_words(const Place& place) {
  const std::string path = place.file->path();
  std::string words = path.empty() ? place.file->name() : path;
  const std::string& sheet = place.file->sheet();
  if (!sheet.empty()) words += ", sheet " + in_quotes(sheet);
  if (place.cell > 0) return words + ", cell " + cell_name(place.row, place.cell);
  if (!sheet.empty() || path.empty() || place.file->text().empty()) return words;
  return fmt::format("{}:{}:{}", words, place.line(), place.column());
}

/// GitHub shows only ten annotations of a level for each step. Of the others it logs the message
/// and nothing else, so that holds the place too.
Annotation annotation_of(const Finding& finding) {
  constexpr std::array<std::string_view, 3> levels{"notice", "warning", "error"};
  const Place& place = finding.place;
  Annotation annotation{
      levels.at(static_cast<std::size_t>(finding.severity)),
      finding.code->name,
      {place.known() ? place_in_words(place) + ": " + finding.message : finding.message},
      path_of_place(place)};
  if (sheet_of_place(place).empty()) {  // a workbook has no lines
    annotation.line = place.line();
    annotation.column = place.column();
  }
  annotation.lines.insert(annotation.lines.end(), finding.hints.begin(), finding.hints.end());
  return annotation;
}

std::vector<Cell> finding_row(const Finding& finding) {
  const Place& place = finding.place;
  std::string description = finding.message;
  for (const std::string& hint : finding.hints) description += " · " + hint;
  return {severity_name(finding.severity), code(finding.code->name),
          place.known() ? fmt::format("{}:{}", file_and_line(place), place.column()) : "",
          description};
}

JsonValue finding_json(const Finding& finding) {
  const Place& place = finding.place;
  JsonValue json = JsonValue::object({{"code", finding.code->name},
                                      {"level", severity_name(finding.severity)},
                                      {"id", finding.id},
                                      {"message", finding.message},
                                      {"file", file_of(finding)},
                                      {"line", place.line()},
                                      {"column", place.column()}});
  if (place.row > 0) json.add("row", place.row);
  json.add("path", path_of_place(place));
  json.add("sheet", sheet_of_place(place));
  json.add("hints", JsonValue::list(finding.hints));
  return json;
}

/// Indented paragraphs are examples; the others are wrapped anew.
Block explanation_block(const std::vector<std::string_view>& lines) {
  if (lines.front().starts_with(' ')) return Preformatted{{lines.begin(), lines.end()}};
  return Paragraph{join(std::vector<std::string>(lines.begin(), lines.end()), " ")};
}

std::string how_to_ignore(const Code& about) {
  if (about.severity != Severity::error) {
    return fmt::format(R"("{0}" or "{0}:ID" in the design's "ignore", or --ignore, silences it.)",
                       about.name);
  }
  if (!can_be_accepted(about)) return "";
  return fmt::format(
      "To accept it for unfinished content, put \"{}:ID\" in the design's \"ignore\", or give it "
      "to --ignore.",
      about.name);
}

}  // namespace

Page lint_summary(const LintedDesign& linted, bool shows_notes) {
  const std::vector<Finding>& findings = linted.findings;
  const auto notes = std::ranges::count(findings, Severity::note, &Finding::severity);
  const Finding* worst = notes == std::ssize(findings)
                             ? nullptr
                             : &*std::ranges::max_element(findings, {}, &Finding::severity);
  Text text = fault_count_text(linted, worst);
  if (worst != nullptr)
    text += " " + code(fmt::format("--explain {}", worst->code->name)) + " says more.";
  if (notes > 0 && !shows_notes)
    text += " " + code("--notes") + " shows " + count_of(notes, "note") + ".";
  if (std::ranges::count(findings, &codes::search_cut_short, &Finding::code) > 0) {
    text += " A search was cut short, so a fault may be missing; the notes say where.";
  }
  return {{Paragraph{text}}};
}

Page lint_page(const LintedDesign& linted, std::span<const Finding> shown, bool shows_notes) {
  Page page;
  page.heading("Lint: " + linted.design.name);
  page.append(lint_summary(linted, shows_notes));
  Table table{{{"level"}, {"code"}, {"place"}, {"finding"}}};
  for (const Finding& finding : shown) table.rows.push_back(finding_row(finding));
  if (!shown.empty()) page.add(std::move(table));
  return page;
}

JsonValue lint_json(const LintedDesign& linted) {
  JsonValue findings = JsonValue::list();
  for (const Finding& finding : linted.findings) findings.push(finding_json(finding));
  JsonValue json =
      JsonValue::object({{"format", 1},
                         {"kind", "lint"},
                         {"upgrades", std::uint32_t{linted.design.upgrade_count}},
                         {"skills", linted.design.skill_count()},
                         {"links", static_cast<std::uint32_t>(count_links(linted.design))}});
  json.add("findings", std::move(findings));
  return json;
}

std::string lint_annotations(std::span<const Finding> findings) {
  std::string text;
  for (const Finding& finding : findings) text += to_workflow_command(annotation_of(finding));
  return text;
}

Page explanation_page(const Code& code) {
  Page page;
  page.heading(fmt::format("{}[{}]: {}", severity_name(code.severity), code.name, code.summary));
  const std::string text = fmt::format("{}\n\n{}\n\n", code.explanation, how_to_ignore(code));
  std::vector<std::string_view> lines;
  for (std::size_t start = 0; start < text.size(); start = text.find('\n', start) + 1) {
    const auto line = std::string_view(text).substr(start, text.find('\n', start) - start);
    if (!line.empty()) {
      lines.push_back(line);
    } else if (!lines.empty()) {
      page.add(explanation_block(std::exchange(lines, {})));
    }
  }
  return page;
}

Page code_table_page() {
  Table table{{{"code"}, {"level"}, {"when"}}};
  for (const Code* each : all_codes()) {
    table.rows.push_back({code(each->name), severity_name(each->severity), each->summary});
  }
  return {{table}};
}

JsonValue explanation_json(std::span<const Code* const> codes) {
  JsonValue list = JsonValue::list();
  for (const Code* each : codes) {
    list.push(JsonValue::object({{"code", each->name},
                                 {"level", severity_name(each->severity)},
                                 {"summary", each->summary},
                                 {"explanation", each->explanation}}));
  }
  return JsonValue::object({{"format", 1}, {"kind", "lint-codes"}, {"codes", list}});
}

}  // namespace perksim::cli
