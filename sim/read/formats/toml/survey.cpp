#include "sim/read/formats/toml/survey.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include <fmt/format.h>

#include "sim/read/formats/document_builder.hpp"
#include "sim/read/formats/parse_error.hpp"
#include "sim/read/formats/toml.hpp"

namespace perksim {
namespace {

/// toml++ takes over 100 bytes for each key and each value.
constexpr std::size_t max_toml_values = 2'000'000;
/// toml++ lists the tables that dotted keys and [[headers]] make, and searches that list at each
/// dot and header. This many steps of those searches take about a second.
constexpr std::uint64_t max_toml_search_steps = 4'000'000'000;
/// toml++ looks ahead through a number or a date, and can go back only 127 characters.
constexpr std::size_t max_toml_word = 100;

/// The end of the quoted text that starts at `at`, or npos if it has none.
std::size_t toml_text_end(std::string_view text, std::size_t at) {
  const char quote = text[at];
  const std::string triple(3, quote);
  const bool is_long = text.substr(at).starts_with(triple);
  for (at += is_long ? 3 : 1; at < text.size() && (is_long || text[at] != '\n'); ++at) {
    if (text[at] == '\\' && quote == '"') {
      ++at;
    } else if (text[at] == quote && !is_long) {
      return at + 1;
    } else if (text[at] == quote && text.substr(at).starts_with(triple)) {
      // Up to two more quotes belong to the text.
      const std::string_view ending = text.substr(at, 5);
      return at + std::min(ending.find_first_not_of(quote), ending.size());
    }
  }
  return std::string_view::npos;
}

class TomlSurvey {
 public:
  explicit TomlSurvey(std::shared_ptr<const SourceFile> file)
      : file_(std::move(file)), text_(file_->text()) {}

  std::size_t run() {
    refuse_odd_characters();
    while (at_ < text_.size()) step();
    if (!open_.empty()) {
      const std::size_t bracket = open_.back().offset;
      refuse({bracket, 1}, "the file ends before this bracket is closed",
             fmt::format("add the missing {}, or check whether the file was cut short",
                         text_[bracket] == '[' ? ']' : '}'));
    }
    return values_;
  }

 private:
  /// What the next word or quoted text is a part of.
  enum class Part : std::uint8_t { key, header, value };
  struct Bracket {
    std::size_t offset;
    std::size_t depth;  ///< of the list or the table that it opens
  };

  /// Each of these would also make toml++ count lines or columns in another way than SourceFile.
  void refuse_odd_characters() const {
    for (std::size_t at = 0; (at = text_.find('\r', at)) != std::string_view::npos; ++at) {
      if (!text_.substr(at).starts_with("\r\n")) {
        refuse({at, 1}, "this line ends in a way that TOML forbids",
               "save the file with Unix (LF) or Windows (CRLF) line ends");
      }
    }
    if (text_.starts_with("\xEF\xBB\xBF")) {
      refuse({0, 3}, "the file starts with two byte order marks", "save it again as UTF-8");
    }
    refuse_zero_bytes(file_);
  }

  void step() {
    switch (text_[at_]) {
      case ' ':
      case '\t':
      case '\r': break;
      case '#': at_ = std::min(text_.find('\n', at_), text_.size()); return;
      case '\n':
        if (open_.empty()) start_item();
        break;
      case ',': start_item(); break;
      case '=': part_ = Part::value; break;
      case '.':
        if (part_ != Part::value) dot();
        break;
      case '[':
      case '{': open(); break;
      case ']':
      case '}': close(); break;
      default: return word();
    }
    ++at_;
  }

  /// After a comma, an opening bracket or the end of a line.
  void start_item() {
    const bool is_listed = !open_.empty() && text_[open_.back().offset] == '[';
    part_ = is_listed ? Part::value : Part::key;
    depth_ = open_.empty() ? table_depth_ : open_.back().depth;
  }

  void open() {
    count();
    if (part_ == Part::key && open_.empty() && text_[at_] == '[') {
      part_ = Part::header;
      is_list_header_ = text_.substr(at_).starts_with("[[");
      at_ += is_list_header_ ? 1 : 0;
      header_start_ = at_;
      depth_ = 2;
      return;
    }
    deepen();
    open_.push_back({at_, depth_});
    start_item();
  }

  void close() {
    if (!open_.empty()) {
      open_.pop_back();
    } else if (part_ == Part::header) {
      search(is_list_header_);
      table_depth_ = depth_;
    }
    part_ = Part::value;
  }

  void dot() {
    search(true);
    count();
    deepen();
  }

  /// Accounts for toml++ looking up the table that is named just before the cursor.
  void search(bool may_list_it) {
    const bool is_top = part_ == Part::header && depth_ == 2;
    if (may_list_it &&
        (!is_top || top_tables_.insert(text_.substr(header_start_, at_ - header_start_)).second)) {
      ++listed_tables_;
    }
    if ((search_steps_ += listed_tables_) > max_toml_search_steps) {
      refuse({at_, 1}, "the file has too many dotted keys and nested tables to read in good time",
             "write a = {b = 1} in place of a.b = 1, or split it into smaller files",
             ParseError::Cause::too_large);
    }
  }

  void word() {
    count();
    const std::size_t start = at_;
    if (text_[at_] == '"' || text_[at_] == '\'') {
      at_ = toml_text_end(text_, start);
      if (at_ != std::string_view::npos) return;
      refuse({start, 1}, "this text has no closing quote",
             R"(close it with the quote that opens it; text of several lines goes between """)");
    }
    const char* ends = part_ == Part::value ? " \t\r\n#,[]{}" : " \t\r\n#,[]{}=.\"'";
    at_ = std::min(text_.find_first_of(ends, at_ + 1), text_.size());
    if (part_ != Part::value) return;
    const std::string_view value = text_.substr(start, at_ - start);
    // toml++ would read a hexadecimal fraction, which no TOML has, and overflow on a long one.
    const bool has_binary_exponent = value.find_first_of("pP") != std::string_view::npos;
    if (value.size() > max_toml_word || (has_binary_exponent && value.find_first_of("0+-") == 0)) {
      refuse({start, value.size()}, "this is not a value that TOML can hold",
             "put text in straight double quotes, and write numbers like 7, -0.5 or 1e6");
    }
  }

  void count() {
    if (++values_ <= max_toml_values) return;
    refuse({at_, 1},
           fmt::format("the file has more than the limit of {} keys and values for TOML",
                       with_commas(max_toml_values)),
           "split it into smaller files", ParseError::Cause::too_large);
  }

  void deepen() {
    if (++depth_ > limits::nesting) refuse_nesting(place_of(file_, {at_, 1}));
  }

  [[noreturn]] void refuse(TextSpan span, const std::string& message, const std::string& hint,
                           ParseError::Cause cause = ParseError::Cause::syntax) const {
    throw ParseError(place_of(file_, span), message, hint, cause);
  }

  std::shared_ptr<const SourceFile> file_;
  std::string_view text_;
  std::size_t at_ = 0;
  Part part_ = Part::key;
  std::vector<Bracket> open_;
  std::size_t table_depth_ = 1;  ///< of the table that the last header names
  std::size_t depth_ = 1;        ///< of the list or the table that holds what comes next
  std::size_t header_start_ = 0;
  bool is_list_header_ = false;
  std::set<std::string_view> top_tables_;  ///< the first parts of headers, each listed only once
  std::uint64_t listed_tables_ = 0;        ///< at most
  std::uint64_t search_steps_ = 0;         ///< at most
  std::size_t values_ = 0;
};

/// What follows the key, dotted or not, at the start of a line. Empty if there is no key.
std::string_view after_toml_key(std::string_view line) {
  while (true) {
    line = trim(line);
    std::size_t end = 0;
    if (line.starts_with('"') || line.starts_with('\'')) {
      end = toml_text_end(line, 0);
    } else {
      while (end < line.size() && is_plain_word(line.substr(end, 1), "_-")) ++end;
    }
    if (end == 0 || end == std::string_view::npos) return {};
    line = trim(line.substr(end));
    if (!line.starts_with('.')) return line;
    line.remove_prefix(1);
  }
}

bool is_toml_line_end(std::string_view rest) {
  rest = trim(rest);
  return rest.empty() || rest.starts_with('#');
}

bool is_toml_header(std::string_view line) {
  const std::string_view closer = line.starts_with("[[") ? "]]" : "]";
  if (!line.starts_with('[')) return false;
  const std::string_view rest = after_toml_key(line.substr(closer.size()));
  return rest.starts_with(closer) && is_toml_line_end(rest.substr(closer.size()));
}

/// Whether the rest of a line is one value, or the start of one that takes several lines.
bool is_toml_value(std::string_view rest) {
  if (rest.empty()) return false;
  if (rest.starts_with(R"(""")") || rest.starts_with("'''")) return true;
  if (rest[0] == '"' || rest[0] == '\'') {
    const std::size_t end = toml_text_end(rest, 0);
    return end != std::string_view::npos && is_toml_line_end(rest.substr(end));
  }
  const std::string_view word = trim(rest.substr(0, rest.find('#')));
  if (rest[0] == '[' || rest[0] == '{') {
    return word.size() < rest.size() || word.find_last_of("[]{},") == word.size() - 1;
  }
  return word == "true" || word == "false" || word == "inf" ||
         (word.find_first_of("0123456789+-") == 0 && is_plain_word(word, "_+-.:"));
}

}  // namespace

std::size_t survey_toml(const std::shared_ptr<const SourceFile>& file) {
  return TomlSurvey(file).run();
}

bool looks_like_toml(std::string_view text) {
  while (!text.empty()) {
    const std::size_t end = std::min(text.find('\n'), text.size() - 1) + 1;
    const std::string_view line = trim(text.substr(0, end));
    text.remove_prefix(end);
    if (is_toml_line_end(line) || is_toml_header(line)) continue;
    const std::string_view rest = after_toml_key(line);
    return rest.starts_with('=') && is_toml_value(trim(rest.substr(1)));
  }
  return false;
}

}  // namespace perksim
