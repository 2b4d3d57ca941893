#include "sim/read/formats/yaml/errors.hpp"

#include <optional>

#include <fmt/format.h>

#include "sim/read/formats/parse_error.hpp"

namespace perksim {
namespace {

/// Where the line at `offset` has a no-break space in its indentation, or after a dash or a colon.
std::optional<std::size_t> misplaced_no_break_space(std::string_view text, std::size_t offset) {
  const std::size_t start = text.substr(0, offset).find_last_of("\r\n") + 1;
  const std::string_view line = text.substr(start, text.find_first_of("\r\n", start) - start);
  const std::size_t at = line.find(no_break_space);
  if (at == std::string_view::npos) return std::nullopt;
  const bool is_misplaced = line.find_first_not_of(" -") == at || line[at - 1] == ':';
  return is_misplaced ? std::optional(start + at) : std::nullopt;
}

}  // namespace

void refuse_yaml(const YamlExcerpt& excerpt, TextSpan span, const std::string& message,
                 const std::string& hint) {
  throw ParseError(place_of(excerpt.file, excerpt.locate(span)), message, hint);
}

void refuse_no_break_space(const YamlExcerpt& excerpt, std::size_t at) {
  refuse_yaml(
      excerpt, {at, no_break_space.size()},
      "this is a no-break space, which YAML takes for a letter",
      "replace each with an ordinary space; they come with text that is copied from a web page");
}

void refuse_yaml_syntax(const YamlExcerpt& excerpt, std::string_view problem, std::size_t at,
                        std::size_t start) {
  const std::string_view text = excerpt.text;
  const auto has = [&](std::string_view words) { return problem.find(words) != problem.npos; };
  const auto refuse = [&](std::size_t offset, const std::string& message, const std::string& hint) {
    const std::size_t length = offset < text.size() && (text[offset] & 0x80) == 0 ? 1 : 0;
    refuse_yaml(excerpt, {offset, length}, message, hint);
  };
  for (const std::size_t offset : {start, at}) {
    if (const auto space = misplaced_no_break_space(text, offset))
      refuse_no_break_space(excerpt, *space);
  }
  if (has("tab character") || text.substr(at).starts_with('\t')) {
    refuse(at, "YAML does not allow a tab here", "indent with spaces");
  } else if (has("mapping values are not allowed")) {
    refuse(at, "this colon is inside a value",
           "put the text in quotes; if this is a key, line it up with the keys above it");
  } else if (has("unexpected end of stream") || has("unexpected document indicator")) {
    refuse(start, "this text has no closing quote", "add one");
  } else if (has("escape") || has("hexdecimal")) {
    refuse(at, "YAML does not know this use of a backslash",
           "write it twice, or put the text in single quotes");
  } else if (has("expected ',' or")) {
    refuse(start, "this bracket is not closed, or a comma is missing inside it",
           fmt::format("look at line {}; text that starts with a bracket needs quotes",
                       excerpt.file->line_of(excerpt.locate({at, 0}).offset)));
  } else if (has("expected ':'")) {
    refuse(start, "this line has no key", "write it as `key: value`, with a space after the colon");
  } else if (has("expected key") || has("expected '-'") || has("<document start>")) {
    refuse(at, "this does not fit with what comes before it",
           "line it up with the keys or dashes above it, and put quotes around all of a text");
  } else if (has("cannot start any token") || has("alphabetic") || has("entries are not allowed")) {
    refuse(start, "a value cannot start with this character", "put the text in quotes");
  }
  refuse_yaml(excerpt, {at, 0}, fmt::format("this is not valid YAML: {}", problem),
              "check the indentation, and put text with punctuation in quotes");
}

}  // namespace perksim
