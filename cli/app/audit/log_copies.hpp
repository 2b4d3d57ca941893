#pragma once

#include <span>
#include <string>
#include <vector>

// A run that is counted twice makes luck look like a fault, so the audit looks for logs that are
// copies of others.

namespace perksim::cli {

struct LogCopy {
  std::string path;
  std::string original;  ///< it has the same bytes, or starts with them and has grown since
  /// The two are equal, but so short that two runs of a small game may simply have gone alike.
  /// Leaving out such runs would bias the audit as well.
  bool may_be_luck = false;
};

/// The copies among the logs, in their order. Of equal logs the first is the original. Only
/// ordinary files are looked at, since a pipe can be read just once.
std::vector<LogCopy> find_log_copies(std::span<const std::string> paths);

}  // namespace perksim::cli
