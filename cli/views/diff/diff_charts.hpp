#pragma once

#include "cli/formats/document.hpp"
#include "cli/views/diff/diff_view.hpp"

namespace perksim::cli {

Document diff_document(const Diff& diff, const DiffViewOptions& view);

}  // namespace perksim::cli
