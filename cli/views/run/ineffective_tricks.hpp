#pragma once

#include "cli/formats/page.hpp"
#include "cli/views/run/run_results.hpp"

namespace perksim::cli {

/// An item for each trick that the report's scenarios turn on and off although it can make no
/// difference, so that equal figures do not puzzle the reader.
List ineffective_tricks(const RunResults& run);

}  // namespace perksim::cli
