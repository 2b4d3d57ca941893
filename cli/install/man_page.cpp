#include "cli/install/man_page.hpp"

#include <fmt/format.h>

#include "cli/app/help.hpp"
#include "cli/app/version.hpp"
#include "cli/formats/text_blocks.hpp"

namespace perksim::cli {
namespace {

/// Left alone, roff would make hyphens and quotes into typographic ones that cannot be pasted.
std::string roff_escaped(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    escaped += c == '\\'   ? "\\e"
               : c == '-'  ? "\\-"
               : c == '\'' ? "\\(aq"
               : c == '`'  ? "\\(ga"
                           : std::string(1, c);
  }
  return escaped;
}

std::string roff_line(const Text& text) {
  std::string line = "\\&";  // so that a leading full stop starts no request
  for (const Span& span : text.spans) {
    const bool is_bold = span.style == Style::code || span.style == Style::strong;
    line += is_bold ? "\\fB" + roff_escaped(span.text) + "\\fR" : roff_escaped(span.text);
  }
  return line + "\n";
}

/// A page of help, which has only these four kinds of block.
std::string to_roff(const Page& page) {
  std::string roff;
  for (const TextBlock& block : text_blocks(page)) {
    if (const auto* heading = std::get_if<Heading>(&block)) {
      roff += ".PP\n" + roff_line(heading->text);
    } else if (const auto* paragraph = std::get_if<Paragraph>(&block)) {
      roff += ".PP\n" + roff_line(paragraph->text);
    } else if (const auto* table = std::get_if<Table>(&block)) {
      for (const auto& row : table->rows) {
        roff += ".TP\n" + roff_line(row.at(0).text) + roff_line(row.at(1).text);
      }
    } else {
      roff += ".RS 2\n.nf\n";
      for (const Text& line : std::get<Preformatted>(block).lines) roff += roff_line(line);
      roff += ".fi\n.RE\n";
    }
  }
  return roff;
}

constexpr std::string_view man_opening = R"(.TH PERKSIM 1 "" "perksim {}" "User Commands"
.nh
.ad l
.SH NAME
perksim \- simulate and lint a game's level-up system
.SH DESCRIPTION
)";

constexpr std::string_view man_ending = R"(.SH EXIT STATUS
0 if all is well; 1 if there is something to report, such as a lint error, a failed expectation or
a change; 2 if the command could not do its job.
.SH ENVIRONMENT
.TP
.B NO_COLOR
If set and not empty, nothing is coloured.
.SH SEE ALSO
The manual and the examples are in
.IR share/perksim ,
beside the
.I bin
folder that holds the program.
)";

}  // namespace

std::string man_page(std::span<const CommandGroup> groups) {
  std::string page = fmt::format(man_opening, program_version());
  page += to_roff(program_help(groups)) + ".SH COMMANDS\n";
  for (const auto& group : groups) {
    for (const auto& command : group.commands) {
      page += fmt::format(".SS {}\n{}", command.name, to_roff(command_help(command)));
    }
  }
  return page.append(man_ending);
}

}  // namespace perksim::cli
