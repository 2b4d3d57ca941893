#include "sim/read/log/row_builder.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/read/formats/scalars.hpp"

namespace perksim {
namespace {

using Action = LogRow::Action;

void drop_blanks(std::vector<std::string>& names) { std::erase(names, std::string()); }

bool is_in(const std::vector<std::string>& hand, std::string_view id) {
  return std::ranges::find(hand, id) != hand.end();
}

[[noreturn]] void refuse_twice(const LogValue& first, const LogValue& second) {
  const RowField field = *first.column->field;
  if (first.column->name == second.column->name) {
    throw Error(fmt::format("the row has {} twice", in_quotes(first.column->name)),
                "remove or rename one of the two");
  }
  throw Error(fmt::format("both {} and {} give this row's {}", in_quotes(first.column->name),
                          in_quotes(second.column->name), name_of(field)),
              "remove or rename one of the two");
}

/// A column such as `skipped` holds a flag, and its name is then the action.
std::string action_word(const LogValue& value) {
  const std::string_view text = without_padding(value.node->view());
  if (text == "reroll" || text == "skip" || text == "pick") return std::string(text);
  if (const auto truth = parse_flag(text)) {
    const std::string name = fold(value.column->name);
    for (const char* word : {"reroll", "skip"}) {
      if (name.find(word) != std::string::npos) return *truth ? word : "";
    }
  }
  return fold(value.name());
}

/// An action such as `pick` only repeats what the field of that name says.
void check_repeated_action(const LogValue& value, const std::string& word, const LogRow& row) {
  const std::array<std::tuple<RowField, std::string_view, bool>, 4> repeats{
      {{RowField::pick, "picked", !row.picks.empty()},
       {RowField::banish, "banished", !row.banish.empty()},
       {RowField::buy, "bought", !row.buys.empty()},
       {RowField::gain, "gained", !row.gains.empty()}}};
  for (const auto& [field, past, is_given] : repeats) {
    if (word != name_of(field) && word != past) continue;
    if (is_given) return;
    throw Error(
        fmt::format("the action is {}, but the row does not say of what", in_quotes(word)),
        fmt::format("put the id in the field {0}, or name its column with --log-field {0}=COLUMN",
                    name_of(field)));
  }
  value.refuse("reroll or skip");
}

void check_order(const LogRow& row) {
  if (!row.picks.empty() && (row.action == Action::reroll || !row.banish.empty())) {
    const char* what = row.banish.empty() ? "reroll" : "banish";
    throw Error(fmt::format("the row has both a {} and a pick", what),
                fmt::format("log the hand before the {} in this row, and the hand after it, with "
                            "the pick, in the next",
                            what));
  }
  if (!row.banish.empty() && row.action != Action::nothing) {
    throw Error(fmt::format("the row has both a banish and a {}",
                            row.action == Action::skip ? "skip" : "reroll"),
                "log the hand before the banish in this row, and the hand after it in the next");
  }
  if (row.level == 0 && !row.hand.empty()) {
    throw Error(
        "this hand is at level 0",
        "levels count from 1, which is the first level-up; add 1 where the game writes the log");
  }
}

}  // namespace

void RowBuilder::clear() {
  for (auto& values : values_) values.clear();
}

bool RowBuilder::states(RowField field) const {
  return std::ranges::any_of(values_[position_of(field)], &LogValue::is_stated);
}

const LogValue* RowBuilder::single(RowField field) const {
  const LogValue* found = nullptr;
  for (const LogValue& value : values_[position_of(field)]) {
    if (!value.is_stated()) continue;
    if (found != nullptr && found->name() != value.name()) refuse_twice(*found, value);
    found = &value;
  }
  return found;
}

void RowBuilder::read_list(RowField field, std::vector<std::string>& names,
                           std::vector<std::string>* rarities) {
  names.clear();
  std::vector<LogValue>& values = values_[position_of(field)];
  // JSON's keys come in any order, so the names decide where the numbers do not.
  const auto comes_first = [](const LogValue& a, const LogValue& b) {
    return std::tie(a.column->part, a.column->name) < std::tie(b.column->part, b.column->name);
  };
  if (!std::ranges::is_sorted(values, comes_first)) std::ranges::stable_sort(values, comes_first);
  const LogValue* whole = nullptr;
  for (const LogValue& value : values) {
    // Several columns of a table may share a heading, and then hold one list together.
    const bool goes_on =
        value.is_cell && whole != nullptr && whole->column->name == value.column->name;
    if (whole != nullptr && !goes_on && value.is_stated()) refuse_twice(*whole, value);
    if (!value.is_part() && value.is_stated()) whole = &value;
    const bool is_one_id = !value.is_cell && (field == RowField::buy || field == RowField::gain);
    value.add_names(names, !is_one_id, rarities);
  }
}

void RowBuilder::read_hand(LogRow& row) {
  row.rarities.clear();
  read_list(RowField::hand, row.hand, &row.rarities);
  if (!row.rarities.empty()) row.rarities.resize(row.hand.size());
  if (states(RowField::rarities)) read_list(RowField::rarities, row.rarities);
  if (std::ranges::all_of(row.rarities, &std::string::empty)) row.rarities.clear();

  if (row.rarities.size() == row.hand.size()) {
    // The last places of a short hand are blank, and their rarities go with them.
    std::size_t kept = 0;
    for (std::size_t card = 0; card < row.hand.size(); ++card) {
      if (!row.hand[card].empty()) std::swap(row.rarities[kept++], row.rarities[card]);
    }
    row.rarities.resize(kept);
  }
  drop_blanks(row.hand);
  row.states_empty_hand = row.hand.empty() && states(RowField::hand);
  while (row.rarities.size() > row.hand.size() && row.rarities.back().empty())
    row.rarities.pop_back();
  if (!row.rarities.empty() && row.rarities.size() != row.hand.size()) {
    throw Error(fmt::format("the row has {} for a hand of {}",
                            count_of(row.rarities.size(), "rarity", "rarities"),
                            count_of(row.hand.size(), "card")),
                "give one rarity for each card, in the same order, with null or a blank where "
                "there is none");
  }
  if (row.hand.size() > static_cast<std::size_t>(limits::offer_size)) {
    throw Error(fmt::format("this hand has {} cards, which is past the limit of {}",
                            with_commas(row.hand.size()), limits::offer_size),
                "log only the cards that were shown together");
  }
}

void RowBuilder::read_picks(LogRow& row) {
  const std::vector<LogValue>& values = values_[position_of(RowField::pick)];
  const bool is_text =
      values.size() == 1 && values[0].is_stated() && values[0].node->kind() == NodeKind::text;
  if (is_text && is_in(row.hand, values[0].node->view())) {
    row.picks.resize(1);
    row.picks[0] = values[0].node->view();
    return;
  }
  read_list(RowField::pick, row.picks);
  drop_blanks(row.picks);
  if (!is_text) return;
  // JSON has lists, so its text is one id unless the hand shows it to be several.
  const auto is_shown = [&](const std::string& id) { return is_in(row.hand, id); };
  if (!values[0].is_cell && !std::ranges::all_of(row.picks, is_shown))
    row.picks = {values[0].name()};
  if (row.picks.size() != 1 || row.hand.empty() || is_shown(row.picks[0])) return;
  const std::string word = fold(row.picks[0]);
  if (word == "skip") row.action = Action::skip;
  if (word == "reroll") row.action = Action::reroll;
  if (row.action != Action::nothing || word == "none") row.picks.clear();
}

void RowBuilder::read_action(LogRow& row) const {
  for (const LogValue& value : values_[position_of(RowField::action)]) {
    if (!value.is_stated()) continue;
    const std::string word = action_word(value);
    if (word.empty() || word == "none") continue;
    const bool is_reroll = word == "reroll" || word == "rerolled";
    if (!is_reroll && word != "skip" && word != "skipped") {
      check_repeated_action(value, word, row);
      continue;
    }
    const Action action = is_reroll ? Action::reroll : Action::skip;
    if (row.action != Action::nothing && row.action != action) {
      throw Error("the row has both a reroll and a skip",
                  "log the hand before the reroll in this row, and the hand after it in the next");
    }
    row.action = action;
  }
}

void RowBuilder::build(LogRow& row) {
  const auto name_in = [&](RowField field) {
    const LogValue* value = single(field);
    return value == nullptr ? std::string() : value->name();
  };
  const auto number_in = [&](RowField field, int most) {
    const LogValue* value = single(field);
    return value == nullptr ? std::nullopt : value->whole_number(0, most);
  };
  row.run = name_in(RowField::run);
  row.level = number_in(RowField::level, limits::levels);
  row.source = name_in(RowField::source);
  row.offer_size = number_in(RowField::offer_size, limits::offer_size);
  if (row.offer_size == 0) row.offer_size.reset();  // what C# writes for a number that was not set
  row.variant = name_in(RowField::variant);
  row.gap = std::ranges::any_of(values_[position_of(RowField::gap)], &LogValue::flag);
  row.states_gains = states(RowField::gain);
  read_list(RowField::gain, row.gains);
  drop_blanks(row.gains);
  read_list(RowField::buy, row.buys);
  drop_blanks(row.buys);
  read_hand(row);
  row.action = Action::nothing;
  read_picks(row);
  row.banish = name_in(RowField::banish);
  read_action(row);
  check_order(row);
}

}  // namespace perksim
