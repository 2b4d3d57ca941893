#include "cli/app/findings.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "cli/formats/text.hpp"
#include "sim/base/text.hpp"
#include "sim/lint/lint.hpp"
#include "sim/read/files/storage.hpp"

namespace perksim::cli {
namespace {

/// Columns of a source line that fit beside the gutter of a terminal 100 wide.
constexpr std::size_t excerpt_columns = 84;

/// Tabs become two spaces, so that the caret lines up whatever the tab stops.
std::string shown_source(std::string_view text) {
  std::string spaced;
  for (const char byte : text) spaced += byte == '\t' ? std::string("  ") : std::string(1, byte);
  return printable(spaced);
}

/// The bytes at the start of `text`, in whole characters, that take at most `columns`.
std::size_t fitting_head(std::string_view text, std::size_t columns) {
  std::size_t end = 0;
  for (std::size_t used = 0; end < std::min(text.size(), 4 * columns);) {
    std::size_t next = end + 1;
    while (next < text.size() && next < end + 4 && is_continuation_byte(text[next])) ++next;
    used += display_width(shown_source(text.substr(end, next - end)));
    if (used > columns) break;
    end = next;
  }
  return end;
}

/// The same at the end of `text`.
std::size_t fitting_tail(std::string_view text, std::size_t columns) {
  std::size_t start = text.size();
  for (std::size_t used = 0; start > 0 && text.size() - start < 4 * columns;) {
    std::size_t next = start - 1;
    while (next > 0 && next + 4 > start && is_continuation_byte(text[next])) --next;
    used += display_width(shown_source(text.substr(next, start - next)));
    if (used > columns) break;
    start = next;
  }
  return text.size() - start;
}

std::string head_of(std::string_view text, std::size_t columns) {
  const std::size_t bytes = fitting_head(text, columns);
  return shown_source(text.substr(0, bytes)) + (bytes < text.size() ? "..." : "");
}

std::string tail_of(std::string_view text, std::size_t columns) {
  const std::size_t bytes = fitting_tail(text, columns);
  return (bytes < text.size() ? "..." : "") + shown_source(text.substr(text.size() - bytes));
}

/// A source line, cut down to what surrounds the fault. Its cost does not grow with the line, which
/// may be a whole minified file.
struct Excerpt {
  std::string before;
  std::string fault;
  std::string after;
};

Excerpt excerpt_at(const Place& place) {
  const std::uint32_t number = place.file->line_of(place.offset);
  const std::string_view line = place.file->line_text(number);
  const std::size_t start = std::min(place.offset - place.file->line_start(number), line.size());
  const std::string_view fault = line.substr(start, place.length);
  const std::string_view after = line.substr(start + fault.size());

  Excerpt excerpt;
  excerpt.fault = head_of(fault, excerpt_columns * 2 / 3);
  const std::size_t room = excerpt_columns - display_width(excerpt.fault);
  excerpt.before = tail_of(line.substr(0, start), room - display_width(head_of(after, room / 4)));
  const std::size_t used = std::min(room, display_width(excerpt.before));
  excerpt.after = head_of(after, std::max(room - used, room / 4));
  return excerpt;
}

std::string painted(const std::string& text, std::string_view style, bool colour) {
  return colour ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : text;
}

std::string_view style_of(Severity severity) {
  constexpr std::array<std::string_view, 3> cyan_yellow_red{"1;36", "1;33", "1;31"};
  return cyan_yellow_red.at(static_cast<std::size_t>(severity));
}

std::string source_and_caret(const Finding& finding, bool colour) {
  const Place& place = finding.place;
  const Excerpt excerpt = excerpt_at(place);
  const std::string gutter = fmt::format("{:>5}", place.line());
  const std::size_t width = std::max<std::size_t>(display_width(excerpt.fault), 1);
  std::string caret = "^" + std::string(width - 1, '~');
  if (place.cell > 0) caret += " cell " + cell_name(place.row, place.cell);
  return fmt::format("{} | {}{}{}\n{} | {}{}\n", gutter, excerpt.before, excerpt.fault,
                     excerpt.after, std::string(gutter.size(), ' '),
                     std::string(display_width(excerpt.before), ' '),
                     painted(caret, style_of(finding.severity), colour));
}

std::string one_finding(const Finding& finding, bool colour) {
  const Place& place = finding.place;
  std::string text;
  if (place.known()) {
    std::string where = printable(place.file->name()) + ":";
    const bool is_folder =
        place.file->text().empty() && DiskStorage().is_folder(place.file->path());
    if (!is_folder) where += fmt::format("{}:{}:", place.line(), place.column());
    text += painted(where, "1", colour) + " ";
  }
  const std::string label =
      fmt::format("{}[{}]", severity_name(finding.severity), finding.code->name);
  text += painted(label, style_of(finding.severity), colour);
  text += fmt::format(": {}\n", printable(finding.message));
  if (place.known() && !place.file->text().empty()) text += source_and_caret(finding, colour);
  for (const std::string& hint : finding.hints) text += fmt::format("  = {}\n", printable(hint));
  return text;
}

}  // namespace

std::string format_findings(std::span<const Finding> findings, bool colour) {
  std::string text;
  for (const Finding& finding : findings) text += one_finding(finding, colour) + "\n";
  return text;
}

std::string count_by_severity(std::span<const Finding> findings) {
  std::vector<std::string> counts;
  for (const Severity severity : {Severity::error, Severity::warning, Severity::note}) {
    const auto count = std::ranges::count(findings, severity, &Finding::severity);
    if (count > 0) counts.push_back(count_of(count, severity_name(severity)));
  }
  return join_with_and(counts);
}

std::vector<Finding> findings_from(Severity least, std::span<const Finding> findings) {
  std::vector<Finding> kept;
  for (const Finding& finding : findings) {
    if (finding.severity >= least) kept.push_back(finding);
  }
  return kept;
}

}  // namespace perksim::cli
