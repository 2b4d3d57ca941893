#pragma once

#include <string>
#include <vector>

#include "sim/read/import/collection.hpp"

namespace perksim {

/// The notes that tell the user how a file was understood, a sentence each: what kind of entries it
/// holds, which column each field was taken from, and what was skipped.
std::vector<std::string> describe_guesses(const Collection& collection);

}  // namespace perksim
