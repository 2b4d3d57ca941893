#include "sim/read/formats/script/lexer.hpp"

#include <array>
#include <utility>

#include <fmt/format.h>

#include "sim/read/formats/parse_error.hpp"

namespace perksim::script {
namespace {

struct Dialect {
  std::string_view line_comment;
  std::string_view string_prefixes;
  std::string_view name_marks;  ///< may start a name, besides letters
};

/// In the order of Language.
constexpr std::array<Dialect, 3> dialects{{{"//", "", "$#"}, {"#", "&^@r", ""}, {"--", "", ""}}};

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_line_break(char c) { return c == '\n' || c == '\r'; }
bool is_quote(char c) { return c == '"' || c == '\''; }
bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (c & 0x80) != 0;
}
bool is_among(char c, std::string_view marks) { return std::ranges::count(marks, c) > 0; }

}  // namespace

std::string_view closer_of(const Lexeme& opener) {
  if (opener.is_name()) return opener.is("repeat") ? "until" : "end";
  return opener.is("(") ? ")" : opener.is("[") ? "]" : "}";
}

Lexer::Lexer(std::shared_ptr<const SourceFile> file, Language language, std::size_t offset)
    : file_(std::move(file)), text_(file_->text()), language_(language), at_(offset) {
  if (at_ == 0 && has("#!")) at_ = line_end();
  scan();
  current_.starts_line = true;
}

Lexeme Lexer::peek() const {
  Lexer ahead = *this;
  ahead.scan();
  return ahead.current_;
}

Lexeme Lexer::take() {
  scan();
  return previous_;
}

bool Lexer::accept(std::string_view word) {
  if (!current_.is(word)) return false;
  scan();
  return true;
}

void Lexer::refuse(TextSpan span, const std::string& message, const std::string& hint) const {
  throw ParseError(place_of(file_, span), message, hint);
}

void Lexer::refuse_unclosed(const Lexeme& opener) const {
  const char* what = opener.is_name() ? "block" : "bracket";
  if (current_.is_end()) {
    refuse(opener.span(), fmt::format("the file ends before this {} is closed", what),
           fmt::format("add the missing {}, or check whether the file was cut short",
                       closer_of(opener)));
  }
  refuse(current_.span(),
         fmt::format("found {} where {} belongs", current_.text, closer_of(opener)),
         fmt::format("check that the {} opened on line {} is closed", what,
                     file_->line_of(opener.offset)));
}

void Lexer::refuse_nesting() const { perksim::refuse_nesting(place_of(file_, current_.span())); }

std::size_t Lexer::line_end() const {
  std::size_t end = at_;
  while (end < text_.size() && !is_line_break(text_[end])) ++end;
  return end;
}

void Lexer::skip_past(std::string_view closer, std::size_t opener_length, const char* what) {
  const std::size_t end = text_.find(closer, at_ + opener_length);
  if (end == std::string_view::npos) {
    refuse({at_, opener_length}, fmt::format("this {} never ends", what),
           fmt::format("close it with {}", closer.substr(0, 60)));
  }
  at_ = end + closer.size();
}

bool Lexer::skip_long_bracket(const char* what) {
  if (language_ != Language::lua || at(at_) != '[') return false;
  std::size_t level = 0;
  while (at(at_ + 1 + level) == '=') ++level;
  if (at(at_ + 1 + level) != '[') return false;
  skip_past("]" + std::string(level, '=') + "]", level + 2, what);
  return true;
}

bool Lexer::skip_comment() {
  const std::string_view mark = dialects[static_cast<std::size_t>(language_)].line_comment;
  if (text_[at_] != mark[0]) return false;
  if (has(mark)) {
    at_ += mark.size();
    if (!skip_long_bracket("comment")) at_ = line_end();
    return true;
  }
  if (!has("/*")) return false;
  skip_past("*/", 2, "comment");
  return true;
}

void Lexer::skip_blanks() {
  current_.starts_line = false;
  while (at_ < text_.size()) {
    const char c = text_[at_];
    if (is_line_break(c)) {
      const std::size_t start = ++at_;
      while (at(at_) == ' ' || at(at_) == '\t') ++at_;
      current_.starts_line = true;
      current_.indent = at_ - start;
    } else if (c == '\\' && is_line_break(at(at_ + 1))) {
      at_ += has("\\\r\n") ? 3 : 2;
    } else if (c == ' ' || c == '\t' || c == '\f' || c == '\v') {
      ++at_;
    } else if (c == '\xC2' && has("\xC2\xA0")) {
      at_ += 2;
    } else if (c == '\xEF' && has("\xEF\xBB\xBF")) {
      at_ += 3;
    } else if (!skip_comment()) {
      return;
    }
  }
}

void Lexer::scan() {
  const Lexeme last = current_;
  skip_blanks();
  Lexeme next = current_;
  next.offset = at_;
  next.kind = scan_kind();
  at_ = std::min(at_, text_.size());
  next.text = text_.substr(next.offset, at_ - next.offset);
  if (next.kind == Lexeme::Kind::mark) {
    const bool may_be_postfix = next.is_any({"!", "++", "--"}) && !next.starts_line;
    follows_operand_ = next.is_closer() || (may_be_postfix && follows_operand_);
  } else if (language_ == Language::javascript) {
    follows_operand_ = last.is(".") || !next.is_any({"return", "typeof", "case", "in", "of", "else",
                                                     "yield", "await", "default", "void"});
  }
  previous_ = last;
  current_ = next;
}

Lexeme::Kind Lexer::scan_kind() {
  if (at_ >= text_.size()) return Lexeme::Kind::end;
  const Dialect& dialect = dialects[static_cast<std::size_t>(language_)];
  const char c = text_[at_];
  if (is_quote(at(at_ + 1)) && is_among(c, dialect.string_prefixes)) ++at_;
  if (is_quote(text_[at_])) return scan_quoted();
  if (is_letter(c) || is_among(c, dialect.name_marks)) {
    ++at_;
    while (is_letter(at(at_)) || is_digit(at(at_)) || at(at_) == '$') ++at_;
    return Lexeme::Kind::name;
  }
  if (is_digit(c) || (c == '.' && is_digit(at(at_ + 1)))) {
    scan_number();
    return Lexeme::Kind::number;
  }
  if (skip_long_bracket("text")) return Lexeme::Kind::string;
  if (language_ == Language::javascript) {
    if (c == '`') return scan_template();
    if (!follows_operand_ && ((c == '/' && scan_regex()) || (c == '<' && scan_element()))) {
      return Lexeme::Kind::code;
    }
  }
  scan_mark();
  return Lexeme::Kind::mark;
}

Lexeme::Kind Lexer::scan_quoted() {
  const std::size_t start = at_;
  const bool may_span_lines = language_ == Language::gdscript;
  const bool is_triple = may_span_lines && (has(R"(""")") || has("'''"));
  const std::string_view quote = text_.substr(at_, is_triple ? 3 : 1);
  for (at_ += quote.size(); at_ < text_.size(); ++at_) {
    const char c = text_[at_];
    if (c == quote[0] && has(quote)) {
      at_ += quote.size();
      return Lexeme::Kind::string;
    }
    if (is_line_break(c) && !may_span_lines) break;
    if (c != '\\') continue;
    at_ += has("\\\r\n") ? 2 : 1;
    if (language_ == Language::lua && at(at_) == 'z') {
      while (is_among(at(at_ + 1), " \t\r\n")) ++at_;
    }
  }
  if (may_span_lines) {
    refuse({start, quote.size()}, "this text never ends",
           fmt::format("close it with {}, or look for a missing quote before it", quote));
  }
  return Lexeme::Kind::unclosed;
}

Lexeme::Kind Lexer::scan_template() {
  const std::size_t start = at_++;
  Lexeme::Kind kind = Lexeme::Kind::string;
  while (at(at_) != '`') {
    if (at_ >= text_.size()) refuse({start, 1}, "this text never ends", "close it with `");
    if (has("${")) {
      kind = Lexeme::Kind::code;
      ++at_;
      skip_embedded_code();
    } else {
      at_ += text_[at_] == '\\' ? 2 : 1;
    }
  }
  ++at_;
  return kind;
}

/// From a { to past its }.
void Lexer::skip_embedded_code() {
  if (++embedding_ > limits::nesting) refuse_nesting();
  std::size_t depth = 0;
  do {
    scan();
    if (current_.is("{")) ++depth;
    if (current_.is("}")) --depth;
  } while (depth > 0 && !current_.is_end());
  --embedding_;
}

void Lexer::scan_number() {
  const std::string_view exponents = has("0x") || has("0X") ? "pP" : "eE";
  bool has_point = false;
  for (;; ++at_) {
    const char c = at(at_);
    if (c == '.' && !has_point && !(language_ == Language::lua && at(at_ + 1) == '.')) {
      has_point = true;
    } else if (!is_letter(c) && !is_digit(c) &&
               !((c == '+' || c == '-') && is_among(text_[at_ - 1], exponents))) {
      return;
    }
  }
}

void Lexer::scan_mark() {
  const char c = text_[at_];
  const char next = at(at_ + 1);
  const bool is_pair =
      (next == '=' && is_among(c, "=!~<+-*/%&|^:")) || (next == c && is_among(c, ".&|?+-:")) ||
      (next == '>' && (c == '=' || c == '-')) || (has("?.") && !is_digit(at(at_ + 2)));
  at_ += has("...") || has("===") || has("!==") ? 3 : is_pair ? 2 : 1;
}

bool Lexer::scan_regex() {
  if (at_ < no_regex_before_) return false;
  bool is_in_class = false;
  std::size_t end = at_ + 1;
  for (; end < text_.size() && !is_line_break(text_[end]); ++end) {
    const char c = text_[end];
    if (c == '\\') ++end;
    if (c == '[' || c == ']') is_in_class = c == '[';
    if (c == '/' && !is_in_class) {
      at_ = end + 1;
      while (is_letter(at(at_))) ++at_;
      return true;
    }
  }
  no_regex_before_ = end;
  return false;
}

/// A < may also start a type, as in `<T>(x: T) => x`. It starts an element if that ends.
bool Lexer::scan_element() {
  if (at_ < no_element_before_ || at(at_ - 1) == '<' || file_->name().ends_with(".ts")) {
    return false;
  }
  if (!is_letter(at(at_ + 1)) && at(at_ + 1) != '>') return false;
  const std::size_t start = at_;
  const std::size_t embedding = embedding_;
  if (is_in_element_) {
    // Only the outermost guess is taken back, or else each would read the same text again.
    if (!skip_tags()) refuse({start, 1}, "this element never ends", "close it");
    return true;
  }
  bool is_element = false;
  is_in_element_ = true;
  try {
    is_element = skip_tags();
  } catch (const ParseError&) {
    at_ = text_.size();
  }
  is_in_element_ = false;
  if (is_element) return true;
  no_element_before_ = std::max(no_element_before_, at_);
  at_ = start;
  embedding_ = embedding;
  return false;
}

bool Lexer::skip_tags() {
  std::size_t depth = 0;
  bool is_in_tag = false;
  bool is_closing = false;
  while (at_ < text_.size()) {
    const char c = text_[at_];
    if (c == '{') {
      skip_embedded_code();
      continue;
    }
    if (is_in_tag && skip_comment()) continue;
    ++at_;
    if (!is_in_tag) {
      is_in_tag = c == '<';
      is_closing = at(at_) == '/';
      if (c == '>' || c == '}') return false;
    } else if (is_quote(c)) {
      at_ = std::min(text_.find(c, at_), text_.size() - 1) + 1;
    } else if (c == ',') {
      return false;
    } else if (c == '>') {
      is_in_tag = false;
      if (is_closing) --depth;
      if (!is_closing && text_[at_ - 2] != '/') ++depth;
      if (depth == 0) return true;
    }
  }
  return false;
}

}  // namespace perksim::script
