#pragma once

namespace perksim::bench {

// These run the real program, which must be build/perksim or what PERKSIM names, and print its CPU
// time and memory at a size and at ten times that.

/// For each size of a design, the commands that take one.
void print_growth_of_designs();
/// A sweep of the demo in each format, and `merge` and `diff` of what it wrote.
void print_growth_of_sweeps();

}  // namespace perksim::bench
