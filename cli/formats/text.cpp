#include "cli/formats/text.hpp"

#include <algorithm>

namespace perksim::cli {

Text& Text::operator+=(const Text& more) {
  for (const auto& span : more.spans) {
    if (!spans.empty() && spans.back().style == span.style) {
      spans.back().text += span.text;
    } else if (!span.text.empty()) {
      spans.push_back(span);
    }
  }
  return *this;
}

bool Text::empty() const {
  return std::ranges::all_of(spans, [](const Span& span) { return span.text.empty(); });
}

std::string Text::unstyled() const {
  std::string joined;
  for (const auto& span : spans) joined += span.text;
  return joined;
}

Text operator+(Text left, const Text& right) {
  left += right;
  return left;
}

}  // namespace perksim::cli
