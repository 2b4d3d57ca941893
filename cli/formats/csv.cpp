#include "cli/formats/csv.hpp"

#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

std::string csv_text(std::string_view raw) {
  std::string text = printable(raw);
  if (trim(text).substr(0, 1).find_first_of("=+-@") == 0) text.insert(0, "'");
  // In much of Europe a spreadsheet splits at semicolons, and what follows one could be a formula.
  if (text.find_first_of(",;\"") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::string csv_cell(const JsonValue& value) {
  if (const auto* text = value.as<std::string>()) return csv_text(*text);
  const std::string json = to_json(value);
  if (value.as<JsonValue::List>() || value.as<JsonValue::Object>()) return csv_text(json);
  return json == "null" ? "" : json;
}

}  // namespace

std::string to_csv(const CsvRows& records) {
  std::string out;
  for (const auto& record : records) {
    for (const auto& value : record) {
      if (&value != record.data()) out += ',';
      out += csv_cell(value);
    }
    out += '\n';
  }
  return out;
}

}  // namespace perksim::cli
