#include "cli/formats/markdown.hpp"

#include <algorithm>

#include "cli/formats/text_blocks.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

bool is_letter_or_digit(char c) { return is_plain_word({&c, 1}, ""); }

bool could_be_markup(std::string_view text, std::size_t at) {
  const auto before = text.substr(0, at);
  const auto after = text.substr(at + 1);
  switch (text[at]) {
    case '_':  // inside a word it is literal, and `dead_offer_rate` should read well unrendered
      return before.empty() || after.empty() || !is_letter_or_digit(before.back()) ||
             !is_letter_or_digit(after.front());
    case ':': return after.starts_with("//");  // a bare address would become a link
    case '.': return before.ends_with("www");
    default: return std::string_view("\\`*[]<>|&~#$@").find(text[at]) != std::string_view::npos;
  }
}

std::string escape_markup(std::string_view text) {
  std::string escaped;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (could_be_markup(text, at)) escaped += '\\';
    escaped += text[at];
  }
  return escaped;
}

/// A run of backticks longer than any in the text.
std::string fence_for(std::string_view text, std::size_t least) {
  std::size_t row = 0;
  for (const char c : text) {
    row = c == '`' ? row + 1 : 0;
    least = std::max(least, row + 1);
  }
  std::string fence(least, '`');
  return fence;
}

std::string code_span(std::string_view text, bool in_table) {
  const std::string fence = fence_for(text, 1);
  const std::string padding = fence.size() > 1 ? " " : "";
  std::string span = fence + padding;
  for (const char c : text) span += c == '|' && in_table ? "\\|" : std::string(1, c);
  return span + padding + fence;
}

std::string inline_markdown(const Text& text, bool in_table = false) {
  std::string line;
  for (const auto& span : text.spans) {
    const std::string shown = printable(span.text);
    const std::string_view core = trim(shown);
    if (core.empty()) {
      line += shown;
    } else if (span.style == Style::code) {
      line += code_span(shown, in_table);
    } else {
      const char* mark = span.style == Style::strong || span.style == Style::bad ? "**" : "";
      const std::size_t start = core.data() - shown.data();
      line += shown.substr(0, start) + mark + escape_markup(core) + mark;
      line += shown.substr(start + core.size());
    }
  }
  return std::string(trim(line));
}

/// At the start of a line, "- " and "1. " would open a list.
std::string block_markdown(const Text& text) {
  std::string line = inline_markdown(text);
  const std::size_t digits = std::min(line.find_first_not_of("0123456789"), line.size());
  const bool numbered = digits > 0 && (line[digits] == '.' || line[digits] == ')') &&
                        (digits + 1 == line.size() || line[digits + 1] == ' ');
  if (numbered || line.starts_with('-') || line.starts_with('+')) line.insert(digits, "\\");
  return line + '\n';
}

std::string fenced(const std::vector<Text>& lines, const std::string& indent = {}) {
  std::string body;
  for (const auto& line : lines) body += indent + printable(line.unstyled()) + '\n';
  const std::string fence = indent + fence_for(body, 3) + '\n';
  return fence + body + fence;
}

std::string markdown_of(const Heading& heading) {
  return "### " + inline_markdown(heading.text) + '\n';
}

std::string markdown_of(const Paragraph& paragraph) { return block_markdown(paragraph.text); }
std::string markdown_of(const CommandLine& command) { return fenced({command.line}); }
std::string markdown_of(const Preformatted& block) { return fenced(block.lines); }

std::string markdown_of(const List& list) {
  std::string out;
  for (const auto& item : list.items) {
    out += "- " + block_markdown(item.text);
    if (!item.command.empty()) out += fenced({item.command}, "  ");
  }
  return out;
}

std::string markdown_of(const Table& table) {
  std::string out = "|";
  for (const auto& column : table.columns) out += " " + inline_markdown(column.title, true) + " |";
  out += "\n|";
  for (const auto& column : table.columns) {
    out += column.align == Align::right ? " ---: |" : " --- |";
  }
  for (const auto& row : table.rows) {
    out += "\n|";
    for (std::size_t x = 0; x < table.columns.size(); ++x) {
      out += " " + inline_markdown(x < row.size() ? row[x].text : Text(), true) + " |";
    }
  }
  return out + '\n';
}

}  // namespace

std::string to_markdown(const Page& page) {
  std::string out;
  for (const auto& block : text_blocks(page)) {
    if (!out.empty()) out += '\n';
    out += std::visit([](const auto& content) { return markdown_of(content); }, block);
  }
  if (out.starts_with("###")) out.erase(0, 1);
  return out;
}

}  // namespace perksim::cli
