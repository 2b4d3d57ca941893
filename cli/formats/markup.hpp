#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

namespace perksim::cli {

/// Makes text safe inside an element or a quoted attribute of HTML and XML, and spells out its
/// control characters.
std::string escape_xml(std::string_view text);

/// A piece of HTML or SVG source. Text is escaped as it becomes Markup, so no caller can forget to.
class Markup {
 public:
  Markup() = default;
  Markup(std::string_view text) : source_(escape_xml(text)) {}
  Markup(const std::string& text) : source_(escape_xml(text)) {}
  Markup(const char* text) : source_(escape_xml(text)) {}

  /// For what is markup already, and holds no user's text.
  static Markup trusted(std::string source);

  Markup& operator+=(const Markup& more);
  const std::string& source() const { return source_; }
  bool empty() const { return source_.empty(); }

 private:
  std::string source_;
};

Markup operator+(Markup left, const Markup& right);

/// Names and values. An attribute with an empty value is left out.
using Attributes = std::initializer_list<std::pair<std::string_view, std::string_view>>;

Markup element(std::string_view tag, Attributes attributes, const Markup& content = {});
/// An element of a class, or nothing if there is no content.
Markup element_if_any(std::string_view tag, std::string_view css_class, const Markup& content);

}  // namespace perksim::cli
