#include "sim/read/formats/parsed_file.hpp"

#include <algorithm>
#include <array>

#include "sim/read/formats/encoding.hpp"
#include "sim/read/formats/json.hpp"
#include "sim/read/formats/storage.hpp"
#include "sim/read/schema/past_limits.hpp"

namespace perksim {
namespace {

bool is_json(const std::string& extension, std::string_view text) {
  if (extension.starts_with(".json")) return true;
  if (extension == ".csv" || extension == ".tsv") return false;
  text = without_padding(text);
  return text.find_first_of("{[") == 0 || text.starts_with("//") || text.starts_with("/*");
}

void refuse_other_formats(const Place& place, const std::string& extension,
                          std::string_view bytes) {
  static constexpr std::array<std::string_view, 8> others{".yaml", ".yml", ".toml", ".xml",
                                                          ".lua",  ".ini", ".tres", ".ods"};
  if (bytes.starts_with("\xD0\xCF\x11\xE0")) {
    throw FatalFinding(codes::syntax, place, "this is an old .xls workbook, or one with a password",
                       "save it as .xlsx without a password, or as CSV");
  }
  if (std::ranges::count(others, extension) > 0) {
    throw FatalFinding(codes::syntax, place, "perksim does not read " + extension + " files",
                       "export the data as JSON, CSV or .xlsx");
  }
}

}  // namespace

ParsedFile parse_file(const std::string& path, std::string bytes) {
  const std::string name = path == "-" ? "<stdin>" : path;
  const std::string extension = extension_of(path);
  ParsedFile parsed{.path = path, .top = {std::make_shared<SourceFile>(name, "")}};
  if (bytes.size() > limits::file_bytes) refuse_size(parsed.top, "the file");
  refuse_other_formats(parsed.top, extension, bytes);
  if (bytes.starts_with("PK\x03\x04")) {
    parsed.tables = parse_xlsx(name, bytes);
    parsed.is_workbook = true;
    return parsed;
  }
  DecodedText decoded = decode_text(std::move(bytes));
  parsed.is_windows_1252 = decoded.is_windows_1252;
  parsed.top.file = std::make_shared<SourceFile>(name, std::move(decoded.text));
  if (is_json(extension, parsed.top.file->text())) {
    parsed.json = parse_json(parsed.top.file);
  } else {
    parsed.tables.push_back(parse_csv(parsed.top.file));
  }
  return parsed;
}

}  // namespace perksim
