#include "cli/formats/markup.hpp"

#include "sim/base/text.hpp"

namespace perksim::cli {

std::string escape_xml(std::string_view text) {
  std::string escaped;
  for (const char byte : printable(text)) {
    switch (byte) {
      case '&': escaped += "&amp;"; break;
      case '<': escaped += "&lt;"; break;
      case '>': escaped += "&gt;"; break;
      case '"': escaped += "&quot;"; break;
      default: escaped += byte;
    }
    // The two characters that UTF-8 allows and XML does not.
    if (escaped.ends_with("\xEF\xBF\xBE") || escaped.ends_with("\xEF\xBF\xBF")) {
      escaped.back() = '\xBD';
    }
  }
  return escaped;
}

Markup Markup::trusted(std::string source) {
  Markup markup;
  markup.source_ = std::move(source);
  return markup;
}

Markup& Markup::operator+=(const Markup& more) {
  source_ += more.source_;
  return *this;
}

Markup operator+(Markup left, const Markup& right) {
  left += right;
  return left;
}

Markup element(std::string_view tag, Attributes attributes, const Markup& content) {
  std::string source = "<";
  source += tag;
  for (const auto& [name, value] : attributes) {
    if (value.empty()) continue;
    source.append(" ").append(name).append("=\"").append(escape_xml(value)).append("\"");
  }
  source.append(">").append(content.source()).append("</").append(tag).append(">");
  return Markup::trusted(std::move(source));
}

Markup element_if_any(std::string_view tag, std::string_view css_class, const Markup& content) {
  return content.empty() ? Markup() : element(tag, {{"class", css_class}}, content);
}

}  // namespace perksim::cli
