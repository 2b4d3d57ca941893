#pragma once

#include "cli/formats/markup.hpp"
#include "cli/formats/table.hpp"

namespace perksim::cli {

/// A table in a panel of its own, marked so that the page's script can add sorting and search.
Markup html_of(const Table& table);

}  // namespace perksim::cli
