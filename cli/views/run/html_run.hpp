#pragma once

#include <span>

#include "cli/formats/document.hpp"
#include "cli/views/run/run_view.hpp"
#include "sim/base/finding.hpp"

namespace perksim::cli {

/// It plays a few of the runs again for their hands, and runs Graphviz if that is there. Throws an
/// Error for a glob that matches no metric.
Document run_document(const Report& report, const RunViewOptions& view,
                      std::span<const Finding> findings);

}  // namespace perksim::cli
