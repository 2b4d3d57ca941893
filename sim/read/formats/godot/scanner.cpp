#include "sim/read/formats/godot/scanner.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/base/utf8.hpp"
#include "sim/read/formats/encoding.hpp"
#include "sim/read/formats/parse_error.hpp"
#include "sim/read/formats/scalars.hpp"

namespace perksim::godot {
namespace {

constexpr const char* restore_hint = "fix it, or restore the file from version control";

bool is_word_byte(char byte) {
  return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
         (byte >= '0' && byte <= '9') || byte == '_' || byte == '.' || byte == '-' || byte == '+' ||
         byte == '#';
}

}  // namespace

Scanner::Scanner(std::shared_ptr<const SourceFile> file)
    : file_(std::move(file)), text_(file_->text()) {
  refuse_zero_bytes(file_, "save the resource from Godot as a .tres file");
}

char Scanner::peek() {
  while (at_ < text_.size()) {
    if (text_[at_] == ';') {
      while (at_ < text_.size() && text_[at_] != '\n' && text_[at_] != '\r') ++at_;
    } else if (static_cast<unsigned char>(text_[at_]) <= ' ') {
      ++at_;
    } else {
      return text_[at_];
    }
  }
  return 0;
}

bool Scanner::accept(char mark) {
  if (peek() != mark) return false;
  move_to(at_ + 1);
  return true;
}

TextSpan Scanner::here() {
  const std::size_t length = peek() == 0 ? 0 : 1;
  return {at_, length};
}

std::string_view Scanner::word() {
  const TextSpan start = here();
  std::size_t end = at_;
  while (end < text_.size() && is_word_byte(text_[end])) ++end;
  if (end == at_) return {};
  move_to(end);
  return text_of(since(start));
}

std::string Scanner::string() {
  const TextSpan quote = here();
  std::string decoded;
  for (++at_; at_ < text_.size();) {
    const char byte = text_[at_++];
    if (byte == '"') {
      move_to(at_);
      // A quote that is lost makes its string end where the next one starts.
      const bool runs_on = at_ < text_.size() && is_word_byte(text_[at_]);
      if (runs_on && text_of(since(quote)).find('\n') != std::string_view::npos) break;
      return decoded;
    }
    if (byte == '\\' && at_ < text_.size()) {
      read_escape(decoded);
    } else if (byte != '\r' || !text_.substr(at_).starts_with('\n')) {
      decoded += byte;
    }
  }
  refuse(quote, "this text has no closing quote",
         "close it with \", or restore the file from version control");
}

void Scanner::read_escape(std::string& decoded) {
  constexpr std::string_view letters = "btnfr";
  constexpr std::string_view meanings = "\b\t\n\f\r";
  const char letter = text_[at_];
  if (letter == '\r') return;  // the line end that follows stands for itself
  ++at_;
  if (letter != 'u' && letter != 'U') {
    const std::size_t known = letters.find(letter);
    decoded += known == std::string_view::npos ? letter : meanings[known];
    return;
  }
  char32_t code = read_hex(letter == 'u' ? 4 : 6);
  if (is_high_surrogate(code) && text_.substr(at_).starts_with("\\u")) {
    at_ += 2;
    code = join_surrogates(code, read_hex(4));
  }
  append_utf8(decoded, code);
}

char32_t Scanner::read_hex(std::size_t digits) {
  const auto code = parse_whole<std::uint32_t>(text_.substr(at_, digits), 16);
  if (!code || at_ + digits > text_.size()) {
    refuse({at_ - 2, 2}, fmt::format("this escape needs {} hexadecimal digits", digits),
           R"(write a backslash itself as \\)");
  }
  at_ += digits;
  return *code;
}

std::string Scanner::key() {
  if (peek() == '"') return string();
  const std::size_t end = std::min(text_.find_first_of("=\";\r\n", at_), text_.size());
  const std::string_view name = trim(text_.substr(at_, end - at_));
  // Godot would take a stray bracket or comma for the start of the next name, and lose its value.
  if (name.empty() || name.find_first_of(",[](){}") != std::string_view::npos) {
    refuse_next("the name of a property");
  }
  move_to(name.data() + name.size() - text_.data());
  return std::string(name);
}

void Scanner::refuse(TextSpan span, const std::string& message, const std::string& hint) const {
  throw ParseError(place(span), message, hint);
}

void Scanner::refuse_next(std::string_view wanted, TextSpan bracket) {
  if (peek() == 0 && bracket.length > 0) {
    refuse(bracket, "the file ends before this bracket is closed", restore_hint);
  }
  if (peek() == 0) {
    refuse({read_to_ - std::min<std::size_t>(read_to_, 1), read_to_ == 0 ? 0U : 1U},
           fmt::format("the file ends where {} belongs", wanted), restore_hint);
  }
  TextSpan found = here();
  found.length = std::max<std::size_t>(word().size(), 1);
  while (found.offset + found.length < text_.size() &&
         is_continuation_byte(text_[found.offset + found.length])) {
    ++found.length;
  }
  const bool is_far =
      bracket.length > 0 && file_->line_of(bracket.offset) != file_->line_of(found.offset);
  refuse(found, fmt::format("found {} where {} belongs", in_quotes(text_of(found)), wanted),
         is_far ? fmt::format("fix it, or close the bracket on line {}",
                              file_->line_of(bracket.offset))
                : restore_hint);
}

}  // namespace perksim::godot
