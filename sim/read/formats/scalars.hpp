#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace perksim {

// Numbers, flags and "nothing" as people and spreadsheets write them.

/// What a file's other numbers say of one like 1,250 or 1.250.
enum class DecimalMark : std::uint8_t {
  likely_point,  ///< nothing to go by: 1.250 is a fraction and 1,250 is in doubt
  unknown,       ///< both are in doubt
  point,
  comma,
};

struct ParsedNumber {
  double value = 0;
  bool is_percent = false;
  bool is_ambiguous = false;                ///< its mark could be decimal or could group thousands
  std::optional<DecimalMark> implied_mark;  ///< the decimal mark that this spelling proves
};

/// Reads 7, -0.5, 1e6, 2,5, 60%, 1 000 and 1,234.5. Never infinite or NaN.
std::optional<ParsedNumber> parse_number(std::string_view text,
                                         DecimalMark mark = DecimalMark::likely_point);

/// Reads true, yes, x, on, 1 and their opposites, in any letter case.
std::optional<bool> parse_flag(std::string_view text);

/// Empty text, `none`, `null`, `n/a` or a dash.
bool means_nothing(std::string_view text);

/// `unlimited`, `infinite` and the like.
bool means_no_limit(std::string_view text);

/// A key that is there for people or other tools: it starts with `_`, `$` or `//`.
bool is_comment_key(std::string_view key);

}  // namespace perksim
