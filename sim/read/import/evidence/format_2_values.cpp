#include "sim/read/import/evidence/format_2_values.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "sim/base/text.hpp"
#include "sim/design/usual_rarities.hpp"
#include "sim/read/schema/change_paths.hpp"
#include "sim/read/schema/rules/rule_keys.hpp"

namespace perksim {
namespace {

/// The path in a heading such as `changes.offer_size`; empty for any other name.
std::string changed_path_in(const std::string& heading) {
  const std::size_t dot = heading.find('.');
  const bool has_path = dot != std::string::npos && fold(heading.substr(0, dot)) == "changes";
  return has_path ? std::string(trim(heading.substr(dot + 1))) : "";
}

/// Whether a path starts with a key of a design, as `picks` and `pity.step` do.
bool is_in_a_rule(std::string_view path) {
  return std::ranges::any_of(rule_keys(), [&](const Key<Design>& key) {
    return key.info.decides_results && key.info.name != "players" &&
           key.info.name == path.substr(0, path.find('.'));
  });
}

/// True of `"offer_size": 1`, `"rarities": {"rare": "*2"}` and `offer_size +1`, but of no sentence.
bool mentions_rule(const LocatedValue& value) {
  const std::size_t end = std::min(value.text.find_first_of(" =:+"), value.text.size());
  const bool has_words = std::ranges::any_of(value.text.substr(end), [](char letter) {
    return letter >= 'a' && letter <= 'z' && letter != 'x';
  });
  return is_change_path(value.key) || is_slip_for_change_path(value.key) ||
         (value.is_object() && is_change_path(value.key + ".x")) ||
         (!has_words && is_change_path(value.text.substr(0, end))) ||
         std::ranges::any_of(value.parts, mentions_rule);
}

/// The rarities that the entries state, folded.
std::set<std::string> stated_rarities(const Collection& collection) {
  std::set<std::string> names;
  for (const Column& column : collection.columns) {
    if (!column.match.is("rarity") && !column.is_read_as("rarity")) continue;
    for (const ColumnValue& cell : column.cells) {
      for (const LocatedValue& item : items_of(to_located_value(cell.value)))
        names.insert(fold(item.text));
    }
  }
  return names;
}

}  // namespace

LocatedValue changes_in(const ColumnValue& cell) {
  LocatedValue value = to_located_value(cell.value);
  LocatedValue object{.kind = NodeKind::object, .place = value.place};
  value.key = changed_path_in(cell.key.text());
  if (!value.key.empty()) {
    object.parts.push_back(std::move(value));
  } else if (auto members = members_in(value)) {
    object.parts = std::move(*members);
  } else {
    return value;
  }
  return object;
}

/// It goes by the key as written, since a member of the object `changes` has such a column name
/// too.
bool is_named_changes(const Column& column) {
  return fold(column.name) == "changes" || !changed_path_in(column.cells[0].key.text()).empty();
}

ChangeForms::ChangeForms(const Column& column) {
  for (const ColumnValue& cell : column.cells) {
    const LocatedValue value = changes_in(cell);
    if (!value.is_object()) add_other(value);
    for (const LocatedValue& member : value.parts) {
      if (value.is_object() && !is_comment_key(member.key)) add_member(member);
    }
  }
}

void ChangeForms::add_member(const LocatedValue& member) {
  const std::string amount = member.signed_text();
  const bool is_signed = amount.find_first_of("+-*") == 0 && parse_number(amount.substr(1));
  if (is_signed && is_change_path(member.key)) {
    ++all;
    ++fitting;
  } else if (is_signed && is_slip_for_change_path(member.key)) {
    ++all;
    if (slips++ == 0) misspelt = member.key;
  } else {
    if (is_signed && unchangeable.empty() && is_in_a_rule(member.key)) unchangeable = member.key;
    add_other(member);
  }
}

void ChangeForms::add_other(const LocatedValue& value) {
  ++all;
  const bool names_rule = mentions_rule(value);
  misshapen += names_rule ? 1 : 0;
  has_own_names = has_own_names || !names_rule;
}

ValueForms::ValueForms(const Collection& collection, const Column& column) {
  const std::set<std::string> rarities = stated_rarities(collection);
  const auto is_worth = [](const LocatedValue& value) {
    const auto number = parse_number(value.text);
    return number && std::abs(number->value) <= limits::value;
  };
  const auto is_of_rarity = [&](const LocatedValue& member) {
    return is_worth(member) && rarities.contains(fold(member.key));
  };
  const auto is_usual = [](const LocatedValue& member) {
    return std::ranges::count(usual_rarity_names, fold(member.key)) > 0;
  };
  for (const ColumnValue& cell : column.cells) {
    const LocatedValue value = to_located_value(cell.value);
    if (is_worth(value)) {
      ++numbers;
    } else if (const auto members = members_in(value)) {
      const bool fits = !collection.skills && std::ranges::all_of(*members, is_of_rarity);
      by_rarity += fits ? 1 : 0;
      by_usual_rarity += !fits && std::ranges::any_of(*members, is_usual) ? 1 : 0;
    } else if (std::ranges::all_of(value.is_list() ? value.parts : items_of(value), is_worth)) {
      ++by_rank;
    }
  }
}

}  // namespace perksim
