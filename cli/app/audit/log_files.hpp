#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/app/invocation.hpp"
#include "sim/read/log/log_reader.hpp"

// cli/app/audit handles the files of `audit`: the logs that --log names, and the file of players
// that --learn writes. Both are checked before a log is read, as that may take minutes.

namespace perksim::cli {

inline constexpr Option log_option{
    .name = "--log",
    .value = "LOG...",
    .help = "what the game logged: files, a folder or a glob; - is standard input",
    .repeatable = true,
    .takes_several = true};
inline constexpr Option log_column_option{
    "--log-field", "FIELD=COLUMN", "read a field of the log from this column, as in hand=choices",
    true};

std::vector<LogField> log_fields(const Arguments& arguments);

/// Throws an Error with the line to type if the design or --log is missing, or a log stands where
/// the design should.
void check_design_and_logs(const Invocation& invocation);

struct LogFiles {
  std::vector<std::string> paths;  ///< at least one; no file twice, and no sure copy
  std::vector<LogNote> notes;      ///< on what was left out
};

/// The files that --log names. Those in a folder do not include the design's own. Throws an Error
/// for a folder or a glob with no log.
LogFiles find_logs(const Arguments& arguments, std::span<const std::string> design_files);

}  // namespace perksim::cli
