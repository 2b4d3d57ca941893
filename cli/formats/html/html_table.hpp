#pragma once

#include "cli/formats/markup.hpp"
#include "cli/formats/page.hpp"

namespace perksim::cli {

/// The table in a panel with its labels explained, or nothing if it has no rows. The page's script
/// adds sorting and search.
Markup html_of(const Table& table, const Glossary& glossary);

}  // namespace perksim::cli
