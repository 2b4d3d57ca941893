#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>

#include "sim/read/formats/document_builder.hpp"

// Splits a script into lexemes, one at a time.

namespace perksim::script {

enum class Language : std::uint8_t { javascript, gdscript, lua };

struct Lexeme {
  enum class Kind : std::uint8_t {
    end,
    name,  ///< keywords too
    number,
    string,
    mark,      ///< a bracket or an operator; `>` always stands alone, as it may close a type
    code,      ///< a regular expression, a template with ${} or a JSX element
    unclosed,  ///< a string whose line ends before it does
  };

  bool is(std::string_view word) const {
    // The first byte nearly always decides, which saves a call.
    return text.size() == word.size() && !text.empty() && text[0] == word[0] &&
           (text.size() == 1 || text == word);
  }
  bool is_any(std::initializer_list<std::string_view> words) const {
    return std::ranges::any_of(words, [this](std::string_view word) { return is(word); });
  }
  bool is_name() const { return kind == Kind::name; }
  bool is_string() const { return kind == Kind::string; }
  bool is_end() const { return kind == Kind::end; }
  bool is_opener() const { return is_one_of('(', '[', '{'); }
  bool is_closer() const { return is_one_of(')', ']', '}'); }
  TextSpan span() const { return {offset, text.size()}; }
  std::size_t end() const { return offset + text.size(); }

  Kind kind = Kind::end;
  std::string_view text;  ///< as it is written, so a string has its quotes
  std::size_t offset = 0;
  bool starts_line = false;  ///< false on a line that a backslash joins to the one before
  std::size_t indent = 0;    ///< of its line, in bytes

 private:
  bool is_one_of(char a, char b, char c) const {
    return kind == Kind::mark && (text[0] == a || text[0] == b || text[0] == c);
  }
};

/// A copy is cheap, and is the way to look ahead or go back. Throws a ParseError at a comment
/// or a string of several lines that never ends.
class Lexer {
 public:
  Lexer(std::shared_ptr<const SourceFile> file, Language language, std::size_t offset = 0);

  const Lexeme& current() const { return current_; }
  const Lexeme& previous() const { return previous_; }
  Lexeme peek() const;
  /// Moves on, and returns the lexeme that was current.
  Lexeme take();
  /// Moves on if the current lexeme is this one.
  bool accept(std::string_view word);

  Language language() const { return language_; }
  const std::shared_ptr<const SourceFile>& file() const { return file_; }
  /// From an offset to the end of the previous lexeme.
  TextSpan span_from(std::size_t offset) const {
    return {offset, std::max(previous_.end(), offset) - offset};
  }

  [[noreturn]] void refuse(TextSpan span, const std::string& message,
                           const std::string& hint) const;
  /// The current lexeme is the end of the file or a wrong bracket, and `opener` is still open.
  [[noreturn]] void refuse_unclosed(const Lexeme& opener) const;
  [[noreturn]] void refuse_nesting() const;

 private:
  char at(std::size_t offset) const { return offset < text_.size() ? text_[offset] : '\0'; }
  bool has(std::string_view word) const {
    return at(at_) == word[0] && text_.substr(at_).starts_with(word);
  }
  std::size_t line_end() const;
  void skip_past(std::string_view closer, std::size_t opener_length, const char* what);
  bool skip_long_bracket(const char* what);
  bool skip_comment();
  void skip_blanks();
  void scan();
  Lexeme::Kind scan_kind();
  Lexeme::Kind scan_quoted();
  Lexeme::Kind scan_template();
  void scan_number();
  void scan_mark();
  bool scan_regex();
  bool scan_element();
  bool skip_tags();
  void skip_embedded_code();

  std::shared_ptr<const SourceFile> file_;
  std::string_view text_;
  Language language_;
  std::size_t at_;
  Lexeme current_;
  Lexeme previous_;
  bool is_in_element_ = false;
  bool follows_operand_ = false;  ///< so that / divides and < compares
  std::size_t embedding_ = 0;     ///< the depth of code in templates and elements
  // A guess that failed is not made again in the same text, which keeps the time linear.
  std::size_t no_regex_before_ = 0;
  std::size_t no_element_before_ = 0;
};

/// What closes a bracket, or a block of Lua.
std::string_view closer_of(const Lexeme& opener);

}  // namespace perksim::script
