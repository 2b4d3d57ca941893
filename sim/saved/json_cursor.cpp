#include "sim/saved/json_cursor.hpp"

#include <algorithm>
#include <array>

#include "sim/base/error.hpp"
#include "sim/read/formats/json.hpp"

namespace perksim {
namespace {

/// A set of bytes, which is several times as quick to search for as with `find_first_of`.
class ByteSet {
 public:
  constexpr explicit ByteSet(std::string_view bytes) {
    for (const char byte : bytes) holds_[static_cast<unsigned char>(byte)] = true;
  }

  /// Throws a Fault if there is none from `at` on.
  std::size_t find_in(std::string_view text, std::size_t at) const {
    while (at < text.size() && !holds_[static_cast<unsigned char>(text[at])]) ++at;
    if (at >= text.size()) throw JsonCursor::Fault{true};
    return at;
  }

 private:
  std::array<bool, 256> holds_{};
};

constexpr ByteSet word_ends("{}[],:\"/ \t\r\n");
constexpr ByteSet text_marks(R"("\)");
constexpr ByteSet nesting_marks(R"({}[]"/)");
constexpr ByteSet line_ends("\r\n");

}  // namespace

char JsonCursor::peek() {
  while (at_ < text_.size()) {
    const char next = text_[at_];
    if (next == '/') {
      pass_comment();
    } else if (next == ' ' || next == '\n' || next == '\r' || next == '\t') {
      ++at_;
    } else {
      return next;
    }
  }
  throw Fault{true};
}

void JsonCursor::pass(char mark) {
  if (peek() != mark) throw Fault{};
  ++at_;
}

void JsonCursor::pass_comma_before(char closer) {
  if (peek() != closer) pass(',');
}

std::string_view JsonCursor::value() {
  const char first = peek();
  const std::size_t start = at_;
  if (first == '"') {
    pass_text();
  } else if (first == '{' || first == '[') {
    pass_brackets();
  } else {
    at_ = word_ends.find_in(text_, at_);
    if (at_ == start) throw Fault{};
  }
  return text_.substr(start, at_ - start);
}

std::string_view JsonCursor::key() {
  if (peek() != '"') throw Fault{};
  const std::string_view quoted = value();
  pass(':');
  const auto is_plain = [](unsigned char byte) { return byte != '\\' && byte < 0x80; };
  if (std::ranges::all_of(quoted, is_plain)) return quoted.substr(1, quoted.size() - 2);
  try {
    decoded_key_ = *read_json("", std::string(quoted)).as<std::string>();
  } catch (const Error&) {
    throw Fault{};
  }
  return decoded_key_;
}

void JsonCursor::pass_comment() {
  if (at_ + 1 == text_.size()) throw Fault{true};
  if (text_[at_ + 1] == '/') {
    at_ = line_ends.find_in(text_, at_);
    return;
  }
  if (text_[at_ + 1] != '*') throw Fault{};
  const std::size_t end = text_.find("*/", at_ + 2);
  if (end == std::string_view::npos) throw Fault{true};
  at_ = end + 2;
}

void JsonCursor::pass_text() {
  at_ = text_marks.find_in(text_, at_ + 1);
  while (text_[at_] == '\\') at_ = text_marks.find_in(text_, at_ + 2);
  ++at_;
}

void JsonCursor::pass_brackets() {
  ++at_;
  for (std::size_t depth = 1; depth > 0;) {
    at_ = nesting_marks.find_in(text_, at_);
    const char mark = text_[at_];
    if (mark == '"') {
      pass_text();
    } else if (mark == '/') {
      pass_comment();
    } else {
      depth = mark == '{' || mark == '[' ? depth + 1 : depth - 1;
      ++at_;
      if (depth > limits::nesting) throw Fault{};
    }
  }
}

}  // namespace perksim
