#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/read/formats/document.hpp"
#include "sim/read/formats/table.hpp"

namespace perksim {

/// A file in any of the formats: JSON, or else tables.
struct ParsedFile {
  std::string path;
  Place top;
  std::optional<Document> json;
  std::vector<DataTable> tables;
  bool is_workbook = false;
  bool is_windows_1252 = false;
};

/// The extension decides the format, or failing that the first bytes. Throws a FatalFinding.
ParsedFile parse_file(const std::string& path, std::string bytes);

}  // namespace perksim
