#include "sim/read/formats/formats.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/read/files/storage.hpp"
#include "sim/read/formats/csv.hpp"
#include "sim/read/formats/encoding.hpp"
#include "sim/read/formats/godot.hpp"
#include "sim/read/formats/json.hpp"
#include "sim/read/formats/merge_conflict.hpp"
#include "sim/read/formats/parse_error.hpp"
#include "sim/read/formats/script.hpp"
#include "sim/read/formats/toml.hpp"
#include "sim/read/formats/unity.hpp"
#include "sim/read/formats/xlsx.hpp"
#include "sim/read/formats/xml.hpp"
#include "sim/read/formats/yaml.hpp"

namespace perksim {

std::span<const FileFormat> file_formats() {
  static const std::vector<FileFormat> formats{
      // These two start with a bracket, so they must be tried before JSON.
      {"Godot's .tres", {".tres"}, "", looks_like_godot, parse_godot, is_scripted_resource},
      {"TOML", {".toml"}, "", looks_like_toml, parse_toml},
      {"JSON", {".json*"}, "", looks_like_json, parse_json_file},
      {"Unity's .asset and .prefab",
       {".asset", ".prefab"},
       "",
       looks_like_unity,
       parse_unity,
       has_script_data},
      {"XML", {".xml"}, "", looks_like_xml, parse_xml},
      {"YAML", {".yaml", ".yml"}, "", looks_like_yaml, parse_yaml},
      {"JavaScript and TypeScript",
       {".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx"},
       "",
       nullptr,
       parse_javascript},
      {"GDScript", {".gd"}, "", nullptr, parse_gdscript},
      {"Lua", {".lua", ".luau"}, "", nullptr, parse_lua},
      // Any text is valid CSV, so a format that is recognised by its content must stand above this.
      {"CSV", {".csv", ".tsv"}, "", [](std::string_view /*text*/) { return true; }, parse_csv},
      // It lists no extension, so that text which was saved under the name .xlsx is read as text.
      {".xlsx", {}, "PK\x03\x04", nullptr, parse_xlsx},
  };
  return formats;
}

namespace {

/// The first format that passes the test, or null.
template <class Test>
const FileFormat* find_format(Test test) {
  const auto found = std::ranges::find_if(file_formats(), test);
  return found == file_formats().end() ? nullptr : &*found;
}

const FileFormat* format_by_signature(std::string_view bytes) {
  return find_format([&](const FileFormat& format) {
    return !format.signature.empty() && bytes.starts_with(format.signature);
  });
}

const FileFormat* format_by_extension(const std::string& extension) {
  return find_format([&](const FileFormat& format) {
    return std::ranges::any_of(format.extensions, [&](std::string_view pattern) {
      return glob_matches(pattern, extension);
    });
  });
}

const FileFormat* format_by_content(std::string_view text) {
  return find_format([&](const FileFormat& format) {
    return format.looks_like != nullptr && format.looks_like(text);
  });
}

/// Names the well-known formats that have no parser, which would otherwise be misread as CSV.
void refuse_unsupported(const Place& place, const std::string& extension, std::string_view bytes) {
  if (bytes.starts_with("\xD0\xCF\x11\xE0")) {
    throw ParseError(place, "this is an old .xls workbook, or one with a password",
                     "save it as .xlsx without a password, or as CSV");
  }
  // Some programs save a table of text, or a newer workbook, under the name .xls.
  if (const auto way = extension == ".xls" ? std::nullopt : way_to_export(extension)) {
    throw ParseError(place, "perksim does not read " + extension + " files", *way);
  }
}

/// People mark a table's sections with such signs too, so there it takes the divider as well.
void refuse_merge_conflict(const FileFormat& format,
                           const std::shared_ptr<const SourceFile>& file) {
  const auto marker = find_conflict_marker(file->text());
  if (!marker || (format.parse == parse_csv && !has_conflict_divider(file->text()))) return;
  throw ParseError({file, static_cast<std::uint32_t>(*marker), 7},
                   "the file has a merge conflict that is not resolved",
                   "keep one side, and delete the lines with <<<<<<<, ======= and >>>>>>>");
}

/// JSON is JSON under the name of any other format of trees, as in a `data.js`.
FileContent parse_text(const FileFormat& format, const ParserInput& input) {
  if (format.parse != parse_json_file && format.parse != parse_csv &&
      looks_like_json(input.file->text())) {
    try {
      return parse_json_file(input);
    } catch (const ParseError&) {
      return format.parse(input);
    }
  }
  return format.parse(input);
}

/// Shows the first word that is not plain ASCII, by which its author sees at once if it was
/// misread.
std::string encoding_note(const ParsedFile& file) {
  const std::string_view text = file.top.file->text();
  const auto is_foreign = [](char c) { return (c & 0x80) != 0; };
  const auto is_letter = [&](char c) { return is_foreign(c) || is_plain_word({&c, 1}, ""); };
  auto start = static_cast<std::size_t>(std::ranges::find_if(text, is_foreign) - text.begin());
  std::size_t end = start;
  while (start > 0 && is_letter(text[start - 1])) --start;
  while (end < text.size() && is_letter(text[end])) ++end;
  return fmt::format(
      "read as Windows-1252, as it is not UTF-8; if {} on line {} is wrong, save the file as {}",
      in_quotes(text.substr(start, end - start)), file.top.file->line_of(start),
      file.tree ? "UTF-8" : "\"CSV UTF-8\"");
}

}  // namespace

std::string format_names() {
  std::vector<std::string> names;
  for (const FileFormat& format : file_formats()) names.emplace_back(format.name);
  return join(std::span(names).first(names.size() - 1), ", ") + " or " + names.back();
}

bool has_known_extension(const std::string& path) {
  const std::string extension = extension_of(path);
  return extension == ".xlsx" || format_by_extension(extension) != nullptr;
}

bool have_one_format(const std::string& path, const std::string& other) {
  if (extension_of(path) == extension_of(other)) return true;
  const FileFormat* format = format_by_extension(extension_of(path));
  // A prefab is no asset, and JavaScript beside TypeScript is mostly made from it.
  return format != nullptr && format == format_by_extension(extension_of(other)) &&
         format->parse != parse_unity && format->parse != parse_javascript;
}

std::optional<std::string> way_to_export(const std::string& extension) {
  static const std::map<std::string, std::string> ways{
      {".uasset",
       "in Unreal, right-click the data table and choose Export as CSV or Export as JSON"},
      {".res", "in Godot, open the resource and save it as .tres"},
      {".ods", "save it as .xlsx or CSV"},
      {".xls", "save it as .xlsx or CSV"},
      {".cs",
       "keep the data in ScriptableObjects or Godot resources, or have the game write it as JSON"},
      {".ini", "export the data as JSON or CSV"}};
  const auto way = ways.find(extension);
  return way == ways.end() ? std::nullopt : std::optional(way->second);
}

bool may_hold_data(const std::string& path, std::string_view bytes, bool may_be_table) {
  if (format_by_signature(bytes) != nullptr) return may_be_table && has_known_extension(path);
  if (const FileFormat* format = format_by_extension(extension_of(path))) {
    return format->may_hold_data == nullptr || format->may_hold_data(bytes);
  }
  constexpr std::size_t start_size = 4096;
  const std::string start = decode_text(std::string(bytes.substr(0, start_size))).text;
  return start.find('\0') == std::string::npos &&
         (may_be_table || format_by_content(start)->parse != parse_csv);
}

ParsedFile parse_file(const std::string& path, std::string bytes, const ParseOptions& options) {
  const std::string name = path == "-" ? "<stdin>" : path;
  const std::string extension = extension_of(path);
  Place top{std::make_shared<SourceFile>(name, "")};
  if (bytes.size() > limits::file_bytes) refuse_size(top, "the file");
  refuse_lfs_pointer(top, bytes);
  refuse_unsupported(top, extension, bytes);
  if (const FileFormat* binary = format_by_signature(bytes)) {
    return {binary->parse({top.file, bytes, options}), path, top};
  }

  DecodedText decoded = decode_text(std::move(bytes));
  top.file = std::make_shared<SourceFile>(name, std::move(decoded.text));
  const FileFormat* format = format_by_extension(extension);
  if (format == nullptr) format = format_by_content(top.file->text());
  refuse_merge_conflict(*format, top.file);
  ParsedFile parsed{parse_text(*format, {top.file, {}, options}), path, top};
  if (decoded.is_windows_1252) parsed.notes.push_back(encoding_note(parsed));
  return parsed;
}

}  // namespace perksim
