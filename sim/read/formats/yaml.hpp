#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "sim/read/formats/parsed_file.hpp"
#include "sim/read/formats/value_graph.hpp"

namespace perksim {

/// Reads YAML with the core types of version 1.2, aliases and `<<` merges. Several documents are a
/// list.
FileContent parse_yaml(const ParserInput& input);

/// Whether a text has keys inside keys or list items, and no line that could be a table's row.
bool looks_like_yaml(std::string_view text);

// The rest is for formats that are built on YAML.

/// YAML that was made from a part of a file.
struct YamlExcerpt {
  std::shared_ptr<const SourceFile> file;
  std::string_view text;
  /// The span of the file for a span of `text`.
  std::function<TextSpan(TextSpan)> locate = [](TextSpan span) { return span; };
};

/// Adds the value of an excerpt to a graph. Every scalar is text, and no value is shared.
ValueId read_untyped_yaml(const YamlExcerpt& excerpt, ValueGraph& graph);

/// A number like `+1`, `.5` or `2e3` as DocumentBuilder asks for it. `007` is none.
std::optional<std::string> yaml_decimal(std::string_view text);

}  // namespace perksim
