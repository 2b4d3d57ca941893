#pragma once

#include <string>
#include <utility>
#include <vector>

// Builds .xlsx files in memory, for tests and fuzzing.

namespace perksim {

using NamedTexts = std::vector<std::pair<std::string, std::string>>;

/// A zip archive of uncompressed parts.
std::string zip_of(const NamedTexts& parts);

/// An .xlsx file. Each sheet is a name and its `<row>` elements; `shared` is the `<si>` elements.
std::string workbook_of(const NamedTexts& sheets, const std::string& shared = {});

/// `<row>` elements of inline text, from lines of cells between commas.
std::string sheet_rows(const std::vector<std::string>& lines);

}  // namespace perksim
