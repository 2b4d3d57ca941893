#include "sim/read/log/log_values.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include <fmt/format.h>

#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/read/formats/json.hpp"
#include "sim/read/formats/parse_error.hpp"
#include "sim/read/formats/scalars.hpp"

namespace perksim {
namespace {

/// Lua cannot tell an empty list from an empty object.
bool is_empty_container(Node node) { return !node.is_scalar() && node.size() == 1; }

[[noreturn]] void refuse_cell(const LogValue& value, std::string_view what, const char* hint) {
  throw Error(fmt::format("{} is {} {}", printable(value.column->name), what,
                          in_quotes(value.node->view())),
              hint);
}

void check_cell(const LogValue& value) {
  constexpr const char* retype =
      "a spreadsheet has changed what the game wrote; audit the game's own file, or import this "
      "column as text";
  const CellFlaw flaw = value.node->flaw();
  if (flaw == CellFlaw::error) {
    refuse_cell(value, "the spreadsheet error",
                "fix the formula that gives it, or type the value in its place");
  }
  if (flaw == CellFlaw::uncalculated) {
    refuse_cell(
        value, "the formula",
        "it was never worked out; recalculate the workbook in a spreadsheet program and save it");
  }
  if (value.column->field == RowField::run) {
    // The time at which a run began is a fine name for it, but a rounded seed is that of many runs.
    const std::string_view text = value.node->view();
    constexpr double first_rounded = 1e11;
    const auto number =
        text.find("E+") == std::string_view::npos ? std::nullopt : parse_number(text);
    if (number && std::abs(number->value) >= first_rounded)
      refuse_cell(value, "the rounded number", retype);
  } else if (flaw != CellFlaw::none) {
    refuse_cell(value, flaw == CellFlaw::date ? "the date" : "the time", retype);
  }
}

/// The trimmed text of a scalar.
std::string_view plain_text(const LogValue& value) {
  const std::string_view text = without_padding(value.node->view());
  if (!value.is_cell) return text;
  check_cell(value);
  return value.column->is_blank_word(text) ? std::string_view() : text;
}

/// Refuses what Lua, C#, JavaScript and GameMaker print for a list that was not turned into text.
void check_is_no_address(const LogValue& value, std::string_view text) {
  if (text.starts_with("table: 0") || text.starts_with("System.Collections.") ||
      text == "System.String[]" || text.starts_with("[object Object]")) {
    value.refuse("ids",
                 "the game printed the list itself; join its ids with | or write it as JSON");
  }
}

std::string as_id(std::string_view text) {
  return text.ends_with('0') ? without_zero_fraction(std::string(text)) : std::string(text);
}

std::optional<Node> member_named(Node object, std::string_view key) {
  for (const Member member : object.members()) {
    if (member.key.view() == key) return member.value;
  }
  return std::nullopt;
}

LogValue inner(const LogValue& value, Node node) { return {value.column, node}; }

/// Takes the first separator that the text has, so that an id may hold a later one.
void add_split(const LogColumn& column, std::string_view text, std::vector<std::string>& names) {
  const bool in_brackets = is_enclosed(text, '[', ']') || is_enclosed(text, '{', '}');
  if (in_brackets) text = without_padding(text.substr(1, text.size() - 2));
  if (text.empty()) return;
  char separator = ',';
  for (const char each : {'\n', ';', '|'}) {
    if (text.find(each) != std::string_view::npos) separator = each;
  }
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    std::string_view item = without_padding(text.substr(start, end - start));
    if (is_quoted(item)) {
      item = item.substr(1, item.size() - 2);
    } else if (column.is_blank_word(item)) {
      item = {};
    }
    names.push_back(as_id(item));
    start = end + 1;
  }
}

/// The list that a text holds as JSON, if it takes a parser to read that.
std::optional<Document> json_in(std::string_view text) {
  const bool is_list = is_enclosed(text, '[', ']');
  if (!(is_list || is_enclosed(text, '{', '}')) || text.find('"') == std::string_view::npos)
    return std::nullopt;
  try {
    return parse_json(std::make_shared<SourceFile>("", std::string(text)));
  } catch (const ParseError&) {
    return std::nullopt;
  }
}

void add_card(const LogValue& card, std::vector<std::string>& names,
              std::vector<std::string>* rarities) {
  names.push_back(card.name());
  if (rarities == nullptr || !card.node || !card.node->is_object()) return;
  auto rarity = member_named(*card.node, "rarity");
  if (!rarity) rarity = card.node->find("rarity");
  if (!rarity) return;
  rarities->resize(names.size());
  rarities->back() = inner(card, *rarity).name();
}

}  // namespace

void LogValue::refuse(const std::string& wanted, std::string hint) const {
  const std::string found = node->is_list()     ? "a list"
                            : node->is_object() ? "an object"
                            : node->kind() == NodeKind::text
                                ? in_quotes(node->view())
                                : printable(truncate_utf8(node->view(), 40));
  if (hint.empty()) {
    hint = fmt::format(
        "fix the row; if {} means something else in this log, add --log-field {}=COLUMN, or "
        "--log-field {}= for no column",
        in_quotes(column->name), name_of(*column->field), name_of(*column->field));
  }
  throw Error(fmt::format("{} must be {}, but is {}", printable(column->name), wanted, found),
              std::move(hint));
}

bool LogValue::is_stated() const {
  if (!node) return false;
  if (node->kind() == NodeKind::flag) return node->view() == "true";
  return !node->is_scalar() || !plain_text(*this).empty();
}

std::string LogValue::name() const {
  if (!node || is_empty_container(*node)) return {};
  if (node->kind() == NodeKind::flag) {
    if (node->view() == "true") refuse("an id or a name");
    return {};
  }
  if (node->is_scalar()) return as_id(plain_text(*this));
  if (node->is_list()) {
    if (node->size() > 2) refuse("one id or name");
    return inner(*this, *node->items().begin()).name();
  }
  auto id = member_named(*node, "id");
  if (!id) id = node->find("id");
  if (!id) {
    const auto key =
        node->find("name") ? std::string("name") : (*node->members().begin()).key.text();
    refuse(R"(an id, or an object with an "id")",
           "say which key has it, as in " +
               log_field_option(*column->field, column->name + "." + key));
  }
  return inner(*this, *id).name();
}

std::optional<int> LogValue::whole_number(int least, int most) const {
  if (!is_stated() || is_empty_container(*node)) return std::nullopt;
  const std::string_view text = without_padding(node->view());
  if (const auto number = parse_whole<int>(text); number >= least && number <= most) return number;
  const auto parsed = parse_number(text);
  if (!parsed || parsed->is_percent || parsed->value != std::floor(parsed->value) ||
      parsed->value < least || parsed->value > most) {
    refuse(parsed ? fmt::format("a whole number from 1 to {}", with_commas(most))
                  : "a whole number");
  }
  return static_cast<int>(parsed->value);
}

bool LogValue::flag() const {
  if (!is_stated() || is_empty_container(*node)) return false;
  const auto truth = parse_flag(plain_text(*this));
  if (!truth) refuse("true or false");
  return *truth;
}

void LogValue::add_names(std::vector<std::string>& names, bool may_split,
                         std::vector<std::string>* rarities) const {
  if (is_part()) return add_card(*this, names, rarities);
  if (!is_stated() || is_empty_container(*node)) return;
  if (node->is_list()) {
    for (const Node item : node->items()) {
      if (item.is_list())
        refuse("a list of ids", R"(write each hand in a row of its own, as in "hand": ["a", "b"])");
      add_card(inner(*this, item), names, rarities);
    }
    return;
  }
  if (node->kind() != NodeKind::text) return add_card(*this, names, rarities);
  const std::string_view text = plain_text(*this);
  check_is_no_address(*this, text);
  if (!may_split) return add_card(*this, names, rarities);
  if (const auto json = json_in(text))
    return inner(*this, Node(*json)).add_names(names, false, rarities);
  add_split(*column, text, names);
}

}  // namespace perksim
