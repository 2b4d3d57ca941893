#pragma once

#include "cli/formats/document.hpp"
#include "cli/views/diff_report.hpp"

namespace perksim::cli {

Document diff_document(const Diff& diff, const DiffView& view);

}  // namespace perksim::cli
