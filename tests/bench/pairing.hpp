#pragma once

namespace perksim::bench {

/// For some small edits, prints the runs that `diff` needs for its verdict on shared luck and on
/// separate luck, and then how long a whole `diff` of the demo takes.
void print_pairing();

}  // namespace perksim::bench
