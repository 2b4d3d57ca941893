#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "cli/formats/pictures.hpp"
#include "cli/formats/table.hpp"
#include "cli/formats/text.hpp"
#include "cli/formats/verbosity.hpp"

// cli/formats turns what a command has to say into bytes: terminal text, Markdown, HTML, CSV and
// diagrams. It knows nothing of games, and includes only sim/base and cli/platform. Views hand it
// raw text, users' names included, and each format does all of its own escaping.
//
// This file has the view model. A view builds one Page, whatever the format, and each format draws
// the blocks that it can and skips the rest. The page is told its Verbosity first, so that nothing
// is computed that will not be shown.

namespace perksim::cli {

/// A heading in a terminal or in Markdown. HTML skips it, and is divided by Section.
struct Heading {
  Text text;
};

/// Wrapped to the width of the page.
struct Paragraph {
  Text text;
};

/// A line to paste into a shell, never wrapped. Its words have been through `shell_word`.
struct CommandLine {
  std::string line;
};

struct List {
  struct Item {
    Text text;
    std::string command;                   ///< shown as a CommandLine under the text; may be empty
    Span label;                            ///< for HTML, above the text
    std::string place;                     ///< for HTML, beside the label
    std::vector<std::string> small_print;  ///< for HTML, under the text
  };
  std::vector<Item> items;
};

/// Lines that keep their spaces and are never wrapped, such as a source excerpt.
struct Preformatted {
  std::vector<Text> lines;
};

/// Puts the blocks after it into a section of the HTML page; other formats skip it. A name that was
/// used before continues that section, and a section that stays empty is left out.
struct Section {
  /// A terminal is read from its last line and a web page from its first, so HTML sorts sections by
  /// this. Those with the same placement keep their order.
  enum class Placement : std::uint8_t { top, early, middle, late, appendix };

  std::string name;  ///< a word or two, for the menu
  std::string title;
  Text introduction;
  Placement placement = Placement::middle;
};

/// Small pictures and tables, as many to a row as fit. Text formats show only the tables.
struct Gallery {
  std::vector<std::variant<Chart, Gauges, Table>> items;
};

using Block = std::variant<Heading, Paragraph, CommandLine, List, Table, Preformatted, Section,
                           Gallery, Comparison, SvgImage>;

/// Words that a reader may not know, with their meanings. HTML explains one wherever it labels a
/// column, a row or a curve, alone or in a list such as "plain, greedy" or "levels=5, pity=false".
using Glossary = std::map<std::string, std::string, std::less<>>;

/// What HTML shows above and below the sections.
struct Frame {
  /// One of the few large numbers at the top, perhaps beside the one that it is compared with.
  struct Tile {
    std::string label;
    Figure figure;
    std::string other_label;
    Figure other;
  };

  std::string kind;  ///< above the title: "perksim report"
  std::string title;
  std::string subtitle;
  std::vector<Text> summary;  ///< the main results, in a few sentences
  std::vector<Tile> tiles;
  Text footer;
  Glossary glossary;
};

struct Page {
  std::vector<Block> blocks;
  Verbosity verbosity = Verbosity::brief;
  Frame frame;

  void add(Block block) { blocks.push_back(std::move(block)); }
  void heading(Text text) { add(Heading{std::move(text)}); }
  void paragraph(Text text) { add(Paragraph{std::move(text)}); }
  void section(Section start) { add(std::move(start)); }
  void append(const Page& more) {
    blocks.insert(blocks.end(), more.blocks.begin(), more.blocks.end());
  }

  /// Adds the block that `make()` returns to a full page. For a brief page `make` is never called.
  template <class Make>
  void add_detail(Make make) {
    if (is_full()) add(make());
  }
  /// Adds a block to a brief page only, for what a full page shows in another way.
  void add_stand_in(Block block) {
    if (!is_full()) add(std::move(block));
  }
  /// The value that suits this page, such as the most rows that a table may have.
  template <class Value>
  Value choose(Value if_brief, Value if_full) const {
    return is_full() ? if_full : if_brief;
  }
  bool is_full() const { return verbosity == Verbosity::full; }
};

}  // namespace perksim::cli
