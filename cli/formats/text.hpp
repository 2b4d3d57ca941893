#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Styled text, from which everything on a Page is made.

namespace perksim::cli {

/// What a piece of text means. Each format decides how to show that.
enum class Style : std::uint8_t {
  plain,
  strong,
  faint,
  code,  ///< something to type, such as an option; never broken across lines
  good,
  warning,
  bad,
  blue,  ///< this and the colours below have no meaning, and only tell things apart
  magenta,
  cyan,
};

/// A piece of text in one style. It is not escaped.
struct Span {
  std::string text;
  Style style = Style::plain;
};

/// Spans on one line, joined with +: `"try " + code("--all")`.
struct Text {
  std::vector<Span> spans;

  Text() = default;
  Text(std::string text, Style style = Style::plain) : spans{{std::move(text), style}} {}
  Text(std::string_view text, Style style = Style::plain) : Text(std::string(text), style) {}
  Text(const char* text, Style style = Style::plain) : Text(std::string(text), style) {}

  Text& operator+=(const Text& more);
  bool empty() const;
  std::string unstyled() const;
};

Text operator+(Text left, const Text& right);
inline Text strong(std::string_view text) { return {text, Style::strong}; }
inline Text faint(std::string_view text) { return {text, Style::faint}; }
inline Text code(std::string_view text) { return {text, Style::code}; }

}  // namespace perksim::cli
