#pragma once

#include <string>
#include <vector>

#include "cli/formats/page.hpp"

// An HTML page is sent to other people. The sender's folders mean nothing to them, and may tell
// them the sender's name or that of a secret project.

namespace perksim::cli {

struct PrivatePaths {
  std::vector<std::string> operands;  ///< the files and folders on the command line
  std::vector<std::string> files;     ///< all that were read, as messages name them
  std::vector<std::string> places;    ///< absolute paths, such as that of the current folder
};

/// Takes the folders out of every path on the page, and says so in the footer if that changes a
/// command. Only the folders that lead from one relative operand down to another stay, so that the
/// commands work in the first one's folder. Any other path that starts in a folder above one of the
/// `places` is cut down to its last name.
void hide_paths(Page& page, const PrivatePaths& paths);

}  // namespace perksim::cli
