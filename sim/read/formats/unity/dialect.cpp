#include "sim/read/formats/unity/dialect.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/read/formats/encoding.hpp"
#include "sim/read/formats/parse_error.hpp"
#include "sim/read/formats/scalars.hpp"

namespace perksim::unity {
namespace {

/// The code of the `\uXXXX` that a text starts with, or 0.
std::uint32_t escaped_code(std::string_view text) {
  if (text.size() < 6 || !text.starts_with("\\u")) return 0;
  return parse_whole<std::uint32_t>(text.substr(2, 4), 16).value_or(0);
}

/// Whether YAML would take a part of an unquoted value for something else than text.
bool needs_quotes(std::string_view value) {
  return std::string_view("@`%*&!|>#,]}").find(value[0]) != std::string_view::npos ||
         trim(value) == "-" || trim(value) == "?" || value.find(" #") != std::string_view::npos;
}

/// Rewrites the dialect as YAML, and remembers where each byte came from.
class Translation {
 public:
  explicit Translation(const YamlExcerpt& excerpt) : excerpt_(excerpt), source_(excerpt.text) {
    for (std::size_t at = 0; at < source_.size();) at = line_end(read_line(at)) + 1;
    if (!shifts_.empty()) text_ += source_.substr(copied_);
  }

  std::string_view text() const { return shifts_.empty() ? source_ : text_; }

  std::size_t source_offset(std::size_t offset) const {
    const auto after = std::ranges::upper_bound(shifts_, offset, {}, &Shift::text);
    const Shift last = after == shifts_.begin() ? Shift{} : after[-1];
    return std::min<std::size_t>(last.source + (offset - last.text),
                                 after == shifts_.end() ? source_.size() : after->source);
  }

 private:
  /// Offsets from which the two texts agree again.
  struct Shift {
    std::uint32_t text = 0;
    std::uint32_t source = 0;
  };

  void replace(std::size_t at, std::size_t length, std::string_view replacement) {
    if (shifts_.size() == limits::values) {
      refuse_value_count(place_of(excerpt_.file, excerpt_.locate({at, 0})));
    }
    text_.append(source_.substr(copied_, at - copied_)).append(replacement);
    copied_ = at + length;
    shifts_.push_back(
        {static_cast<std::uint32_t>(text_.size()), static_cast<std::uint32_t>(copied_)});
  }

  std::size_t line_end(std::size_t at) const {
    return std::min(source_.find('\n', at), source_.size());
  }

  /// Returns an offset in the last line of the value that starts on this one.
  std::size_t read_line(std::size_t start) {
    std::string_view line = source_.substr(start, line_end(start) - start);
    if (line.ends_with('\r')) line.remove_suffix(1);
    std::size_t at = line.find_first_not_of(' ');
    std::size_t column = at;  // of the key or the dash that the value belongs to
    while (at < line.size() && line.substr(at).starts_with("- ")) {
      column = at;
      at = line.find_first_not_of(' ', at + 1);
    }
    if (at >= line.size() || line.substr(at) == "-") return start;
    if (std::string_view("\"'{[").find(line[at]) == std::string_view::npos) {
      std::size_t colon = line.find(": ", at);
      if (colon == std::string_view::npos && line.ends_with(':')) colon = line.size() - 1;
      if (colon == at) replace(start + at, 0, "''");
      if (colon != std::string_view::npos) {
        column = at;
        at = line.find_first_not_of(' ', colon + 1);
      }
      if (at == std::string_view::npos || (column == at)) return start;
    }
    if (line[at] == '"' || line[at] == '\'') return read_quoted(start + at);
    const std::size_t end = value_end(start + line.size(), column);
    const std::string_view value = source_.substr(start + at, end - start - at);
    // A colon is left to be refused, since it more likely shows a key that is indented wrongly.
    if (needs_quotes(value) && value.find(": ") == std::string_view::npos) quote(start + at, end);
    return end;
  }

  /// An unquoted value goes on in the lines that are indented beyond `column`.
  std::size_t value_end(std::size_t end, std::size_t column) const {
    while (true) {
      const std::size_t next = source_.find_first_not_of(" \r\n", end);
      if (next == std::string_view::npos) return end;
      if (next - source_.rfind('\n', next) - 1 <= column) return end;
      end = line_end(next);
      if (source_[end - 1] == '\r') --end;
    }
  }

  void quote(std::size_t start, std::size_t end) {
    replace(start, 0, "'");
    for (std::size_t at = start; at < end; ++at) {
      if (source_[at] == '\'') replace(at, 0, "'");
    }
    replace(end, 0, "'");
  }

  /// Returns the offset of the closing quote.
  std::size_t read_quoted(std::size_t at) {
    const char mark = source_[at];
    for (++at; at < source_.size(); ++at) {
      if (mark == '\'' && source_.substr(at).starts_with("''")) {
        ++at;
      } else if (source_[at] == mark) {
        return at;
      } else if (mark == '"' && source_[at] == '\\') {
        at += read_escape(at) - 1;
      }
    }
    return source_.size();
  }

  /// Returns how many bytes to skip.
  std::size_t read_escape(std::size_t at) {
    const std::uint32_t high = escaped_code(source_.substr(at));
    if (high < 0xD800 || high > 0xDFFF) return 2;
    const std::uint32_t code = join_surrogates(high, escaped_code(source_.substr(at + 6)));
    const std::size_t length = code > 0xFFFF ? 12 : 6;
    replace(at, length, fmt::format("\\U{:08X}", code));
    return length;
  }

  const YamlExcerpt& excerpt_;
  std::string_view source_;
  std::string text_;
  std::size_t copied_ = 0;  ///< how much of the source `text_` stands for
  std::vector<Shift> shifts_;
};

}  // namespace

ValueId read_dialect(const YamlExcerpt& excerpt, ValueGraph& graph) {
  const Translation translation(excerpt);
  const auto locate = [&](TextSpan span) {
    const std::size_t start = translation.source_offset(span.offset);
    return excerpt.locate({start, translation.source_offset(span.offset + span.length) - start});
  };
  return read_untyped_yaml({excerpt.file, translation.text(), locate}, graph);
}

}  // namespace perksim::unity
