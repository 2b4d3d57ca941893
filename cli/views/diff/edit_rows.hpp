#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "cli/formats/text.hpp"
#include "cli/views/diff/diff_view_options.hpp"
#include "sim/diff/diff.hpp"

// The edits of a diff as a person reads them.

namespace perksim::cli {

struct EditRow {
  std::string path;
  std::string scope;  ///< the entry's name, or the one scenario that it is limited to; in brackets
  std::string before;
  std::string after;
  bool adds_or_removes = false;  ///< a whole entry or build

  Text name() const { return code(path) + faint(scope); }
};

/// Those of the rules, then of single scenarios, then of the entries. An entry that was removed and
/// added with the same fields under another id has one row.
std::vector<EditRow> edit_rows(const Diff& diff, const DiffViewOptions& options);

}  // namespace perksim::cli
