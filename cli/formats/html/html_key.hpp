#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/formats/markup.hpp"
#include "cli/formats/page.hpp"

// Explains labels in print, next to the table or the picture that has them.

namespace perksim::cli {

/// What the glossary says of a label, or of its parts between commas; empty if nothing.
std::string look_up(const Glossary& glossary, std::string_view label);

/// A meaning in small print, for right under its label; nothing if it is empty.
Markup meaning_html(std::string_view meaning);

/// A list of labels with their meanings, for labels that have no room for them.
class LabelKey {
 public:
  /// Does nothing if the meaning is empty or the label is listed already. Labels with the same
  /// meaning share a line.
  void add(std::string_view label, std::string_view meaning);
  /// Adds each part of the label that the glossary has.
  void add_from(const Glossary& glossary, std::string_view label);

  std::size_t size() const { return terms_.size(); }
  Markup html() const;

 private:
  struct Term {
    std::vector<std::string> labels;
    std::string meaning;
  };
  std::vector<Term> terms_;
};

}  // namespace perksim::cli
