#pragma once

namespace perksim::bench {

/// Prints the time and the memory that it takes to read and audit a log, and one ten times as long.
void print_audits();

}  // namespace perksim::bench
