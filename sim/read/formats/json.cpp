#include "sim/read/formats/json.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "sim/base/text.hpp"
#include "sim/read/formats/document_builder.hpp"
#include "sim/read/formats/encoding.hpp"
#include "sim/read/formats/parse_error.hpp"

namespace perksim {
namespace {

constexpr std::string_view json_blanks = " \t\r\n";
constexpr std::string_view json_marks = "{}[],:";

[[noreturn]] void refuse_json(const std::shared_ptr<const SourceFile>& file, std::size_t offset,
                              std::size_t length, const std::string& message,
                              const std::string& hint) {
  const Place place{file, static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(length)};
  throw ParseError(place, message, hint);
}

/// The end of the string, punctuation mark or bare word that starts at `at`. A string that is never
/// closed ends with its line.
std::size_t token_end(std::string_view text, std::size_t at) {
  if (json_marks.find(text[at]) != std::string_view::npos) return at + 1;
  if (text[at] != '"') return std::min(text.find_first_of("{}[],:\"/ \t\r\n", at + 1), text.size());
  for (++at; at < text.size() && text[at] != '\n' && text[at] != '\r'; ++at) {
    if (text[at] == '"') return at + 1;
    if (text[at] == '\\') ++at;
  }
  return std::min(at, text.size());
}

/// A copy in which comments and trailing commas are replaced by spaces, so that it is strict JSON
/// and every offset stays the same.
std::string strict_copy(const std::shared_ptr<const SourceFile>& file) {
  std::string text = file->text();
  std::size_t comma = std::string::npos;  // the last token, if it is a comma after a value
  char last = '[';
  for (std::size_t at = 0; (at = text.find_first_not_of(json_blanks, at)) != std::string::npos;) {
    if (text[at] == '/' && (text[at + 1] == '/' || text[at + 1] == '*')) {
      const bool is_block = text[at + 1] == '*';
      const std::size_t end = is_block ? text.find("*/", at + 2) : text.find_first_of("\r\n", at);
      if (is_block && end == std::string::npos) {
        refuse_json(file, at, 2, "this comment never ends", "close it with */");
      }
      const std::size_t length = is_block ? end + 2 - at : std::min(end, text.size()) - at;
      std::fill_n(&text[at], length, ' ');
      continue;
    }
    if ((text[at] == '}' || text[at] == ']') && comma != std::string::npos) text[comma] = ' ';
    comma = text[at] == ',' && last != '[' && last != '{' ? at : std::string::npos;
    last = text[at];
    at = token_end(text, at);
  }
  return text;
}

/// Receives the events of nlohmann's SAX parser and passes them to a DocumentBuilder. The events
/// carry no positions, so a cursor follows them through the text.
class JsonHandler {
 public:
  /// `text` is the strict copy of the file's.
  JsonHandler(std::shared_ptr<const SourceFile> file, std::string_view text,
              DocumentBuilder& builder)
      : file_(std::move(file)), text_(text), builder_(builder) {}

  bool null() { return literal(NodeKind::null); }
  bool boolean(bool /*value*/) { return literal(NodeKind::flag); }
  bool number_integer(std::int64_t /*value*/) { return literal(NodeKind::number); }
  bool number_unsigned(std::uint64_t /*value*/) { return literal(NodeKind::number); }
  bool number_float(double /*value*/, const std::string& /*text*/) {
    return literal(NodeKind::number);
  }
  bool string(const std::string& text) {
    builder_.scalar(NodeKind::text, text, advance(Last::value));
    return true;
  }
  bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(NodeKind::object); }
  bool start_array(std::size_t /*size*/) { return open(NodeKind::list); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }
  bool key(const std::string& text) {
    builder_.key(text, advance(Last::key));
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const std::exception& /*error*/) {
    std::size_t at = text_.find_first_not_of(json_blanks, cursor_);
    const char separator = last_ == Last::key ? ':' : ',';
    const bool separated =
        last_ == Last::opening || (at != std::string_view::npos && text_[at] == separator);
    if (separated && last_ != Last::opening) at = text_.find_first_not_of(json_blanks, at + 1);
    if (at == std::string_view::npos) refuse_end();
    if (last_ == Last::value && open_.empty()) {
      refuse(at, "there is more text after the end of the JSON",
             "look for a bracket that closes too early, or put several values in one [ ] list");
    }
    if (separated) refuse_token(at);
    refuse_missing_punctuation(at);
  }

 private:
  /// What the last token that was read is.
  enum class Last : std::uint8_t { opening, key, value };

  /// Moves the cursor past the next token, which is of the kind given.
  TextSpan advance(Last token) {
    const std::size_t start = text_.find_first_not_of(" \t\r\n,:", cursor_);
    cursor_ = token_end(text_, start);
    last_ = token;
    return {start, cursor_ - start};
  }

  bool literal(NodeKind kind) {
    const TextSpan span = advance(last_);
    const std::string_view word = text_.substr(span.offset, span.length);
    // The parser takes "1x" or "01" for a value and then more text, but the whole word is wrong.
    if (!is_literal(word)) refuse_token(span.offset);
    builder_.scalar(kind, word, span);
    last_ = Last::value;
    return true;
  }

  static bool is_literal(std::string_view word) {
    const bool is_digits = word.find_first_not_of("0123456789") == std::string_view::npos;
    return (is_digits && (word.size() == 1 || word[0] != '0')) || nlohmann::json::accept(word);
  }

  bool open(NodeKind kind) {
    const TextSpan bracket = advance(Last::opening);
    builder_.open(kind, bracket);
    open_.push_back(bracket.offset);
    return true;
  }

  bool close() {
    cursor_ = text_.find_first_not_of(json_blanks, cursor_) + 1;
    builder_.close();
    open_.pop_back();
    last_ = Last::value;
    return true;
  }

  bool in_object() const { return !open_.empty() && text_[open_.back()] == '{'; }
  char closer() const { return in_object() ? '}' : ']'; }
  std::string_view token_at(std::size_t at) const {
    return text_.substr(at, token_end(text_, at) - at);
  }

  [[noreturn]] void refuse(std::size_t at, const std::string& message,
                           const std::string& hint) const {
    refuse_json(file_, at, token_at(at).size(), message, hint);
  }

  [[noreturn]] void refuse_end() const {
    if (open_.empty()) {
      refuse_json(file_, 0, 0, "the file holds no JSON value",
                  "check that it was saved; `perksim init` writes a starter design");
    }
    throw ParseError(
        place_of(file_, {open_.back(), 1}), "the file ends before this bracket is closed",
        fmt::format("add the missing {}, or check whether the file was cut short", closer()),
        ParseError::Cause::unclosed);
  }

  /// A comma, a colon or a closing bracket should have come.
  [[noreturn]] void refuse_missing_punctuation(std::size_t at) const {
    if (last_ == Last::key) refuse(at, "a colon is missing after the key", "write \"key\": value");
    if (text_[at] == '}' || text_[at] == ']' || text_[at] == ':') {
      const auto opened = file_->line_of(open_.back());
      refuse(at, fmt::format("found {} where a comma or {} belongs", text_[at], closer()),
             fmt::format("check that the bracket opened on line {} is closed", opened));
    }
    refuse(at, "a comma is missing before " + printable(truncate_utf8(token_at(at), 60)),
           "put a comma after the value before it; a quote inside text is written \\\"");
  }

  /// A key or a value should have come.
  [[noreturn]] void refuse_token(std::size_t at) const {
    const std::string_view token = token_at(at);
    if (token[0] == '"' && (token.size() == 1 || token.back() != '"')) {
      refuse(at, "this text has no closing quote on its line",
             "close it with \"; a line break inside text is written \\n");
    }
    if (token[0] == '"') {
      refuse(at, "this text holds a tab, a control character or a backslash that JSON forbids",
             R"(write a tab as \t and a backslash as \\)");
    }
    if (json_marks.find(token[0]) != std::string_view::npos) {
      const char* wanted = in_object() && last_ != Last::key ? "key" : "value";
      refuse(at, fmt::format("found {} where a {} belongs", token, wanted),
             fmt::format("add the {}, or remove what is left over", wanted));
    }
    const bool is_numeric = token.find_first_not_of("0123456789+-.eE") == std::string_view::npos;
    if (is_numeric && (!in_object() || last_ == Last::key)) {
      refuse(at, in_quotes(token) + " is not a number that JSON can hold",
             "write numbers like 7, -0.5 or 1e6, and anything else in double quotes");
    }
    refuse(at, in_quotes(token) + " is not JSON",
           "put keys and text in straight double quotes; true, false and null are lower case");
  }

  std::shared_ptr<const SourceFile> file_;
  std::string_view text_;
  DocumentBuilder& builder_;
  std::size_t cursor_ = 0;  ///< the end of the last good token
  Last last_ = Last::opening;
  std::vector<std::size_t> open_;  ///< the offsets of the brackets that are not yet closed
};

}  // namespace

Document parse_json(std::shared_ptr<const SourceFile> file) {
  if (file->text().size() > limits::document_bytes) {
    refuse_json(file, 0, 0, "the file is past the limit of 1 GiB", "split it into smaller ones");
  }
  refuse_zero_bytes(file);
  const std::string text = strict_copy(file);
  DocumentBuilder builder(file);
  // Every key or value but the first follows one of these marks.
  const auto marks = std::ranges::count_if(
      text, [](char c) { return c == ',' || c == ':' || c == '[' || c == '{'; });
  builder.reserve(std::min<std::size_t>(marks, text.size() / 2) + 1);
  JsonHandler handler(std::move(file), text, builder);
  nlohmann::json::sax_parse(text, &handler);
  return std::move(builder).finish();
}

bool looks_like_json(std::string_view text) {
  text = without_padding(text);
  return text.find_first_of("{[") == 0 || text.starts_with("//") || text.starts_with("/*");
}

FileContent parse_json_file(const ParserInput& input) { return {.tree = parse_json(input.file)}; }

JsonValue read_json(const std::string& name, std::string bytes) {
  refuse_lfs_pointer({std::make_shared<SourceFile>(name, "")}, bytes);
  const Document document =
      parse_json(std::make_shared<SourceFile>(name, decode_text(std::move(bytes)).text));
  return to_value(Node(document));
}

}  // namespace perksim
