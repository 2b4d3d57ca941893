#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "sim/read/log/log_reader.hpp"

// Says which field of a row a column's heading or a JSON key gives.

namespace perksim {

enum class RowField : std::uint8_t {
  run,
  level,
  hand,
  rarities,
  pick,
  banish,
  action,
  source,
  offer_size,
  variant,
  buy,
  gain,
  gap
};

inline constexpr std::array<std::string_view, 13> row_field_names{
    "run",    "level",      "hand",    "rarities", "pick", "banish", "action",
    "source", "offer_size", "variant", "buy",      "gain", "gap"};

constexpr std::size_t position_of(RowField field) { return static_cast<std::size_t>(field); }
constexpr std::string_view name_of(RowField field) { return row_field_names[position_of(field)]; }
constexpr bool takes_several(RowField field) {
  return field == RowField::hand || field == RowField::rarities || field == RowField::pick ||
         field == RowField::buy || field == RowField::gain;
}

/// What a heading, a key or a dotted path of keys means.
struct LogColumn {
  std::string name;  ///< as the log writes it
  std::optional<RowField> field;
  /// Above 0 if the field is spread over several columns, which this then orders.
  std::uint32_t part = 0;
  bool leads_on = false;  ///< a --log-field names something inside it

  std::optional<RowField> resembles;  ///< only if it gives no field
  bool is_misspelt = false;           ///< it is a typo of that field, and no other word for it

  /// The words for a missing value that are real names in this field, as an id `None` is.
  std::vector<std::string_view> real_names;

  /// Whether a text is what R, pandas, Lua or a database writes for a missing value.
  bool is_blank_word(std::string_view text) const;
};

class LogColumns {
 public:
  /// Throws an Error for a field that rows do not have. `design` may be null.
  LogColumns(std::span<const LogField> fields, const Design* design);

  LogColumn describe(std::string_view name) const;
  /// The same, remembered until `forget_if_many`. It also marks the name as one that occurs.
  const LogColumn& meet(std::string_view name);
  /// Keeps memory flat where a game makes up keys as it goes.
  void forget_if_many();

  /// The first column of a --log-field that was never met.
  std::optional<LogField> unmet_field() const;
  /// The first names that were met.
  const std::vector<std::string>& names() const { return names_; }

 private:
  struct Pattern {
    RowField field;
    std::string typed;
    std::string folded;
    std::uint32_t part = 0;  ///< its position in a list, from 1
    bool is_met = false;

    bool is_glob() const { return folded.find_first_of("*?") != std::string::npos; }
  };
  struct NameHash {
    using is_transparent = void;  // NOLINT(readability-identifier-naming)
    std::size_t operator()(std::string_view name) const {
      return std::hash<std::string_view>{}(name);
    }
  };

  void add(const LogField& given);
  void note_name(std::string_view name, std::initializer_list<RowField> fields);
  void give_field(LogColumn& column, RowField field) const;
  /// The position of the pattern that fits most closely.
  std::optional<std::size_t> pattern_for(const std::string& folded) const;

  std::vector<Pattern> patterns_;
  std::array<bool, row_field_names.size()> is_mapped_{};
  std::array<std::vector<std::string_view>, row_field_names.size()> real_names_;
  std::unordered_map<std::string, LogColumn, NameHash, std::equal_to<>> known_;
  std::vector<std::string> names_;
};

/// The option that reads a field from a column, or from all that differ from it only by a number.
std::string log_field_option(RowField field, std::string_view column);

}  // namespace perksim
