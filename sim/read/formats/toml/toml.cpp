#include "sim/read/formats/toml.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/read/formats/document_builder.hpp"
#include "sim/read/formats/parse_error.hpp"
#include "sim/read/formats/toml/library.hpp"
#include "sim/read/formats/toml/survey.hpp"

namespace perksim {
namespace {

/// Turns toml++'s lines and columns, which count characters, into bytes in constant time.
class TomlOffsets {
 public:
  explicit TomlOffsets(const SourceFile& file) : file_(file), text_(file.text()) {
    for (std::size_t at = 0, count = 0; at < text_.size(); at = next(at), ++count) {
      if (count % stride == 0) marks_.push_back(static_cast<std::uint32_t>(at));
    }
  }

  std::size_t of(toml::source_position position) const {
    if (!position) return 0;
    const std::size_t character =
        file_.characters_before(file_.line_start(position.line)) + position.column - 1;
    if (character / stride >= marks_.size()) return text_.size();
    std::size_t at = marks_[character / stride];
    for (std::size_t left = character % stride; left > 0; --left) at = next(at);
    return at;
  }

  TextSpan of(const toml::source_region& region) const {
    const std::size_t start = of(region.begin);
    return {start, of(region.end) - start};
  }

 private:
  static constexpr std::size_t stride = 16;

  std::size_t next(std::size_t at) const {
    if (at < text_.size()) ++at;
    while (at < text_.size() && is_continuation_byte(text_[at])) ++at;
    return at;
  }

  const SourceFile& file_;
  std::string_view text_;
  std::vector<std::uint32_t> marks_;  ///< the offset of every `stride`th character
};

class TomlWriter {
 public:
  TomlWriter(std::string_view text, const TomlOffsets& offsets, DocumentBuilder& builder)
      : text_(text), offsets_(offsets), builder_(builder) {}

  void write(const toml::node& node) {
    if (node.is_value()) return write_scalar(node, offsets_.of(node.source()));
    const std::size_t start = offsets_.of(node.source().begin);
    builder_.open(node.is_array() ? NodeKind::list : NodeKind::object,
                  {start, start < text_.size() ? 1U : 0U});
    if (const toml::array* items = node.as_array()) {
      for (const toml::node& item : *items) write(item);
    } else {
      write_members(*node.as_table());
    }
    builder_.close();
  }

 private:
  void write_members(const toml::table& table) {
    std::vector<std::pair<const toml::key*, const toml::node*>> members;
    for (const auto& [key, value] : table) members.emplace_back(&key, &value);
    std::sort(members.begin(), members.end(), [](const auto& a, const auto& b) {
      return a.first->source().begin < b.first->source().begin;
    });
    for (const auto& [key, value] : members) {
      builder_.key(key->str(), offsets_.of(key->source()));
      write(*value);
    }
  }

  void write_scalar(const toml::node& node, TextSpan span) {
    if (const auto* text = node.as_string()) {
      builder_.scalar(NodeKind::text, text->get(), span);
    } else if (const auto* flag = node.as_boolean()) {
      builder_.scalar(NodeKind::flag, flag->get() ? "true" : "false", span);
    } else if (const auto* whole = node.as_integer()) {
      builder_.scalar(NodeKind::number, std::to_string(whole->get()), span);
    } else if (const auto* real = node.as_floating_point(); real && std::isfinite(real->get())) {
      builder_.scalar(NodeKind::number, fmt::format("{}", real->get()), span);
    } else if (real != nullptr && real->get() > 0) {
      builder_.scalar(NodeKind::text, "infinite", span);
    } else {  // a date, a time, -inf or nan
      builder_.scalar(NodeKind::text, text_.substr(span.offset, span.length), span);
    }
  }

  std::string_view text_;
  const TomlOffsets& offsets_;
  DocumentBuilder& builder_;
};

/// Everyday words for the errors of toml++ that hold `sign`.
struct TomlProblem {
  std::string_view sign;
  const char* message;
  const char* hint;
  bool is_of_word = false;  ///< the whole word is wrong, wherever in it toml++ gave up
};

constexpr const char* toml_value_hint =
    "put text in straight double quotes; write numbers like 7, -0.5 or 1e6, and true and false in "
    "lower case";
constexpr const char* toml_backslash_hint =
    R"(write a backslash as \\, or put the text in 'single quotes')";

/// The first that fits counts.
constexpr auto toml_problems = std::to_array<TomlProblem>({
    {"header: cannot", "this table has a name that is already taken",
     "rename or join the two; each table of a list starts with [[name]], in double brackets"},
    {"pair: cannot", "this key is given twice",
     "remove one, or check whether a [[header]] is missing above it"},
    {"control character", "there is a control character here, which TOML forbids",
     R"(delete it, or write it like \u001b in double quotes)"},
    {"parsing string", "this text holds a backslash or a character that TOML forbids",
     toml_backslash_hint},
    {"parsing unicode", "this text holds a backslash or a character that TOML forbids",
     toml_backslash_hint},
    {"expected space or tab", "this is a special kind of space, which TOML forbids",
     "type a plain space in its place"},
    {"parsing table header", "this is not a table's header",
     "write [name] or [[name]] on a line of its own; a name with spaces goes in double quotes"},
    {"expected '='", "an = is missing after the key",
     "write key = value; a key with spaces or marks goes in double quotes"},
    {"pair: expected value",
     "a value is missing after the =", R"(start the value on the same line; empty text is "")"},
    {"pair: encountered end", "the file ends before this key has a value",
     "write key = value, or check whether the file was cut short"},
    {"pair: expected a comment", "there is more text after the value",
     "give each key = value a line of its own; put text in double quotes and a list in [ ]"},
    {"expected comma or closing", "a comma or a closing bracket is missing before this",
     "put a comma between values, and check that each [ and { is closed"},
    {"saw comma", "found , where a value belongs", "add the value, or remove what is left over"},
    {"parsing key", "a key belongs here", "put a key with spaces or marks in double quotes"},
    {"parsing inline table", "a key belongs here",
     "write {key = value}, and check that each { is closed"},
    {"parsing root table", "a key or a [table] belongs here",
     "write key = value; a comment starts with #"},
    {"parsing date", "this is not a date that TOML can hold",
     "write a date like 2026-01-31, and text in double quotes", true},
    {"parsing time", "this is not a time that TOML can hold",
     "write a time like 07:30:00, and text in double quotes", true},
    {"representable", "this number is too large for TOML", "put it in double quotes", true},
    {"", "this is not a value that TOML can hold", toml_value_hint, true},
});

[[noreturn]] void refuse_toml(const std::shared_ptr<const SourceFile>& file, std::size_t at,
                              std::string_view description) {
  // What it saw is the user's own text, which could hold any of the signs.
  description = description.substr(0, std::min(description.find(", saw '"), description.size()));
  const TomlProblem& problem = *std::ranges::find_if(toml_problems, [&](const TomlProblem& each) {
    return description.find(each.sign) != std::string_view::npos;
  });
  const std::string_view text = file->text();
  constexpr std::string_view ends = " \t\r\n=,[]{}#";
  if (problem.sign == "pair: cannot") {
    // toml++ points at the value, or at a part of the key.
    const std::size_t line = file->line_start(file->line_of(at));
    const bool is_inline = text.substr(line, at - line).find('{') != std::string_view::npos;
    if (!is_inline) at = std::min(text.find_first_not_of(" \t", line), at);
  } else if (problem.is_of_word && at > 0) {
    at = text.find_last_of(ends, at - 1) + 1;
  }
  const std::size_t end = std::min(text.find_first_of(ends, at + 1), text.size());
  throw ParseError(place_of(file, {at, end - at}), problem.message, problem.hint);
}

}  // namespace

FileContent parse_toml(const ParserInput& input) {
  const std::string_view text = input.file->text();
  DocumentBuilder builder(input.file);
  builder.reserve(survey_toml(input.file) + 1);
  const TomlOffsets offsets(*input.file);
  try {
    TomlWriter(text, offsets, builder).write(toml::parse(text));
  } catch (const toml::parse_error& error) {
    refuse_toml(input.file, offsets.of(error.source().begin), error.description());
  }
  return {.tree = std::move(builder).finish()};
}

}  // namespace perksim
