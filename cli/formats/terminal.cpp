#include "cli/formats/terminal.hpp"

#include <fmt/format.h>

#include "cli/formats/text_blocks.hpp"
#include "cli/formats/text_layout.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

/// The ANSI code of a style. It uses only the terminal's own palette, which its user chose to suit
/// the background.
std::string_view escape_code(Style style) {
  switch (style) {
    case Style::plain: break;
    case Style::strong: return "1";
    case Style::faint: return "2";
    case Style::good: return "32";
    case Style::warning: return "33";
    case Style::bad: return "1;31";
    case Style::blue: return "34";
    case Style::magenta: return "35";
    case Style::code:
    case Style::cyan: return "36";
  }
  return {};
}

class TerminalWriter {
 public:
  explicit TerminalWriter(const Screen& screen) : screen_(screen) {}

  std::string write(const Page& page) {
    bool after_heading = false;
    for (const auto& block : text_blocks(page, screen_.width)) {
      const bool is_heading = std::holds_alternative<Heading>(block);
      const bool attached =
          std::holds_alternative<CommandLine>(block) || (after_heading && !is_heading);
      if (!out_.empty() && !attached) out_ += '\n';
      std::visit([this](const auto& content) { add(content); }, block);
      after_heading = is_heading;
    }
    return std::move(out_);
  }

 private:
  void add(const Heading& heading) {
    Text text = heading.text;
    for (auto& span : text.spans) {
      if (span.style == Style::plain) span.style = Style::strong;
    }
    margin_.clear();
    add(Paragraph{text});
    margin_ = "  ";
  }

  void add(const Paragraph& paragraph) { add_lines(wrap(paragraph.text, room())); }
  void add(const CommandLine& command) { add_line("  " + code(command.line)); }
  void add(const Table& table) { add_lines(lay_out(table, room())); }
  void add(const Preformatted& block) { add_lines(block.lines); }

  void add(const List& list) {
    for (const auto& item : list.items) {
      const char* bullet = "- ";
      for (const auto& line : wrap(item.text, room() - 2)) {
        add_line(std::exchange(bullet, "  ") + line);
      }
      if (!item.command.empty()) add_line("    " + code(item.command));
    }
  }

  void add_lines(const std::vector<Text>& lines) {
    for (const auto& line : lines) add_line(line);
  }

  void add_line(const Text& line) {
    if (!line.empty()) out_ += margin_ + to_terminal(line, screen_);
    out_ += '\n';
  }

  std::size_t room() const { return screen_.width - margin_.size(); }

  Screen screen_;
  std::string margin_;
  std::string out_;
};

}  // namespace

std::string to_terminal(const Page& page, const Screen& screen) {
  return TerminalWriter(screen).write(page);
}

std::string to_terminal(const Text& text, const Screen& screen) {
  std::string line;
  for (const auto& span : text.spans) {
    const std::string shown = printable(span.text);
    const bool styled = screen.colour && span.style != Style::plain && !shown.empty();
    line += styled ? fmt::format("\x1b[{}m{}\x1b[0m", escape_code(span.style), shown) : shown;
  }
  return line;
}

}  // namespace perksim::cli
