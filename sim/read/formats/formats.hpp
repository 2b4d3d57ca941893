#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/read/formats/parsed_file.hpp"

// This folder turns the bytes of a file into Documents: values that remember where they were
// written. Each format is one parser that feeds a DocumentBuilder, and one row of the table in
// formats.cpp. Later steps see only a tree of values or a list of tables, never the format.
//
// The folder knows nothing of games; what a parser needs to know about the expected content
// comes in through ParseOptions. Its input is untrusted, so time and memory
// must stay proportional to the size of the file, which is limited.

namespace perksim {

/// A row of the table of formats.
struct FileFormat {
  /// What messages and the manual call it.
  std::string_view name;
  /// Glob patterns for the extensions that select a text format, in lower case and with the dot.
  std::vector<std::string_view> extensions;
  /// The first bytes of a binary format, which select it whatever the extension. It is empty for a
  /// text format, whose bytes are decoded to UTF-8 before the parser sees them.
  std::string_view signature;
  /// Recognises a text format by its content when the extension selects none. May be null.
  bool (*looks_like)(std::string_view text);
  /// Throws a ParseError.
  FileContent (*parse)(const ParserInput& input);
  /// Spares the search of a folder a file that holds none of the game's own data. May be null.
  bool (*may_hold_data)(std::string_view bytes) = nullptr;
};

/// Every format that can be read.
std::span<const FileFormat> file_formats();

/// "JSON, CSV ... or .xlsx".
std::string format_names();

/// Whether a file's extension is that of a format.
bool has_known_extension(const std::string& path);
/// Whether two files' extensions are the same, or mean the same format.
bool have_one_format(const std::string& path, const std::string& other);
/// For the extension of a well-known format that has no parser, how to get the data out of it.
std::optional<std::string> way_to_export(const std::string& extension);
/// Whether a file in a folder is worth parsing. Any text is a table, so one with an unknown
/// extension counts only if `may_be_table`.
bool may_hold_data(const std::string& path, std::string_view bytes, bool may_be_table);

/// Picks the format by the file's signature, or else its extension, or else its content, and parses
/// it. `path` is `-` for standard input. Throws a ParseError.
ParsedFile parse_file(const std::string& path, std::string bytes, const ParseOptions& options = {});

}  // namespace perksim
