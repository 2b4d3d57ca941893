#include "sim/read/log/log_columns.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/design/design.hpp"

namespace perksim {
namespace {

constexpr std::string_view all_digits = "0123456789";

constexpr std::array<std::string_view, 12> blank_words{
    "-", "null", "NULL", "<null>", "nil", "None", "N/A", "NA", "NaN", "nan", "\\N", "undefined"};

/// For each field, the folded names that games give to the same thing. They are only suggested.
constexpr std::array<std::string_view, row_field_names.size()> similar_words{
    " runid runnumber runno runnum runindex session sessionid playid gameid attempt seed ",
    " lvl lv playerlevel currentlevel newlevel levelup floor wave round ",
    " cards card offer offers offered options option choices choice shown upgrades perks rewards ",
    " rarity tier tiers ",
    " picked chosen choice selected selection taken took pickid ",
    " banished ban banned ",
    " reroll rerolled skip skipped ",
    " src offersource offertype ",
    " handsize offercount ",
    " character class hero ",
    " bought purchase purchased ",
    " gained ",
    " "};

std::optional<RowField> field_named(std::string_view folded) {
  if (folded == "offersize") return RowField::offer_size;
  const auto* const found = std::ranges::find(row_field_names, folded);
  if (found == row_field_names.end()) return std::nullopt;
  return static_cast<RowField>(found - row_field_names.begin());
}

/// `hand` for `hand2`, `hand.2`, `hand[2]` and `hand #2`. Any other name stays as it is.
std::string_view without_number(std::string_view folded) {
  const std::string_view stem = folded.substr(0, folded.find_first_of("0123456789"));
  if (stem == folded || folded.find_first_not_of("0123456789])", stem.size()) != std::string::npos)
    return folded;
  return stem.substr(0, stem.find_last_not_of("./[(#") + 1);
}

/// One more than the first number in a name, since some count from 0.
std::uint32_t part_in(std::string_view name) {
  name.remove_prefix(std::min(name.find_first_of(all_digits), name.size()));
  std::uint16_t number = 0;
  std::from_chars(name.data(), name.data() + name.size(), number);
  return number + 1U;
}

/// `tick` is no slip for `pick`, so the first letter must agree.
bool is_misspelling(std::string_view word, RowField field) {
  const std::string name = fold(name_of(field));
  if (word.empty() || word[0] != name[0]) return false;
  if (word == name + "s" || word == name + "ed") return true;
  return name.size() > 3 && edit_distance(word, name, 1) == 1;
}

void find_resemblance(LogColumn& column, std::string_view folded,
                      const std::array<bool, row_field_names.size()>& is_mapped) {
  const std::string_view stem = without_number(folded);
  const std::string word(stem.substr(stem.rfind('.') + 1));
  if (word.empty()) return;
  const bool is_nested = word.size() < stem.size();
  for (std::size_t each = 0; each < row_field_names.size(); ++each) {
    const auto field = static_cast<RowField>(each);
    // One `choice` is the pick, and `choice1` is a part of the hand.
    if (is_mapped[each] || (folded == "choice" && field == RowField::hand)) continue;
    const bool is_misspelt = field_named(word) == field || is_misspelling(word, field);
    if (is_misspelt || similar_words[each].find(" " + word + " ") != std::string_view::npos) {
      column.resembles = field;
      column.is_misspelt = is_misspelt && !is_nested;
      return;
    }
  }
}

}  // namespace

bool LogColumn::is_blank_word(std::string_view text) const {
  return std::ranges::count(blank_words, text) > 0 && std::ranges::count(real_names, text) == 0;
}

LogColumns::LogColumns(std::span<const LogField> fields, const Design* design) {
  for (const LogField& given : fields) add(given);
  if (design == nullptr) return;
  for (const Entry& entry : design->entries) {
    note_name(entry.id,
              {RowField::hand, RowField::pick, RowField::banish, RowField::buy, RowField::gain});
  }
  for (const Rarity& rarity : design->rarities) note_name(rarity.id, {RowField::rarities});
  for (const Source& source : design->sources) note_name(source.id, {RowField::source});
  for (const std::string& variant : design->variants) note_name(variant, {RowField::variant});
}

void LogColumns::note_name(std::string_view name, std::initializer_list<RowField> fields) {
  for (const std::string_view word : blank_words) {
    for (const RowField field : fields) {
      // Only rarities go by any letter case.
      if (word == name || (field == RowField::rarities && fold(word) == fold(name)))
        real_names_[position_of(field)].push_back(word);
    }
  }
}

void LogColumns::give_field(LogColumn& column, RowField field) const {
  column.field = field;
  column.real_names = real_names_[position_of(field)];
}

void LogColumns::add(const LogField& given) {
  const auto field = field_named(fold(given.field));
  if (!field) {
    const std::vector<std::string> names(row_field_names.begin(), row_field_names.end());
    const auto near = nearest(given.field, names);
    const bool is_reversed = field_named(fold(given.column)).has_value();
    throw Error("--log-field: a log has no field " + in_quotes(given.field),
                near          ? "did you mean " + in_quotes(*near) + "?"
                : is_reversed ? "the field comes first: --log-field " +
                                    shell_word(given.column + "=" + given.field)
                              : "the fields are " + join_with_and(names));
  }
  is_mapped_[position_of(*field)] = true;
  for (const std::string& column : split(given.column, ',')) {
    if (column.empty()) continue;
    const std::string folded = fold(column);
    const auto same = std::ranges::find(patterns_, folded, &Pattern::folded);
    if (same != patterns_.end() && same->field == *field) continue;
    if (same != patterns_.end()) {
      throw Error(fmt::format("--log-field reads both {} and {} from {}", name_of(same->field),
                              name_of(*field), in_quotes(column)),
                  "give each field a column of its own");
    }
    patterns_.push_back({*field, column, folded});
  }
  if (std::ranges::count(patterns_, *field, &Pattern::field) < 2) return;
  std::uint32_t part = 0;
  for (Pattern& pattern : patterns_) {
    if (pattern.field == *field) pattern.part = ++part;
  }
}

std::optional<std::size_t> LogColumns::pattern_for(const std::string& folded) const {
  std::optional<std::size_t> best;
  for (std::size_t each = 0; each < patterns_.size(); ++each) {
    const std::string& pattern = patterns_[each].folded;
    if (pattern == folded) return each;
    const bool is_longest = !best || pattern.size() > patterns_[*best].folded.size();
    if (is_longest && glob_matches(pattern, folded)) best = each;
  }
  return best;
}

LogColumn LogColumns::describe(std::string_view name) const {
  constexpr std::size_t longest_name = 200;
  LogColumn column{std::string(truncate_utf8(name, longest_name))};
  if (name.size() > longest_name) return column;
  const std::string folded = fold(name);
  column.leads_on = std::ranges::any_of(
      patterns_, [&](const Pattern& pattern) { return pattern.folded.starts_with(folded + "."); });
  if (const auto found = pattern_for(folded)) {
    const Pattern& pattern = patterns_[*found];
    give_field(column, pattern.field);
    column.part = pattern.is_glob() ? part_in(folded) : pattern.part;
    return column;
  }
  const std::string_view stem = without_number(folded);
  const bool is_numbered = stem.size() < folded.size();
  const auto field = is_numbered && stem == "rarity" ? RowField::rarities : field_named(stem);
  if (field && !is_mapped_[position_of(*field)] && (!is_numbered || takes_several(*field))) {
    give_field(column, *field);
    column.part = is_numbered ? part_in(folded) : 0;
  } else {
    find_resemblance(column, folded, is_mapped_);
  }
  return column;
}

const LogColumn& LogColumns::meet(std::string_view name) {
  constexpr std::size_t most_names = 100;
  if (const auto found = known_.find(name); found != known_.end()) return found->second;
  const LogColumn& column = known_.emplace(name, describe(name)).first->second;
  if (const auto found = column.field ? pattern_for(fold(name)) : std::nullopt)
    patterns_[*found].is_met = true;
  if (names_.size() < most_names) names_.push_back(column.name);
  return column;
}

void LogColumns::forget_if_many() {
  constexpr std::size_t most_known = 4096;
  if (known_.size() > most_known) known_ = decltype(known_)();
}

std::optional<LogField> LogColumns::unmet_field() const {
  const auto unmet = std::ranges::find(patterns_, false, &Pattern::is_met);
  if (unmet == patterns_.end()) return std::nullopt;
  return LogField{std::string(name_of(unmet->field)), unmet->typed};
}

std::string log_field_option(RowField field, std::string_view column) {
  const std::string_view stem = without_number(column);
  const bool is_numbered = takes_several(field) && stem.size() < column.size();
  return "--log-field " +
         shell_word(fmt::format("{}={}{}", name_of(field), is_numbered ? stem : column,
                                is_numbered ? "*" : ""));
}

}  // namespace perksim
