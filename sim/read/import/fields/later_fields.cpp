#include "sim/read/import/fields/later_fields.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/design/usual_rarities.hpp"
#include "sim/read/import/fields/hints.hpp"
#include "sim/read/schema/change_paths.hpp"
#include "sim/read/schema/rule_keys.hpp"

namespace perksim {
namespace {

/// The path in a heading such as `changes.offer_size`; empty for any other name.
std::string changed_path_in(const std::string& heading) {
  const std::size_t dot = heading.find('.');
  const bool has_path = dot != std::string::npos && fold(heading.substr(0, dot)) == "changes";
  return has_path ? std::string(trim(heading.substr(dot + 1))) : "";
}

/// A member of the object `changes` may have a column of such a name too, but not such a key.
bool is_named_changes(const Column& column) {
  return fold(column.name) == "changes" || !changed_path_in(column.cells[0].key.text()).empty();
}

/// Whether a path starts with a key of a design, as `picks` and `pity.step` do.
bool is_in_a_rule(std::string_view path) {
  return std::ranges::any_of(rule_keys(), [&](const Key<Design>& key) {
    return key.info.decides_results && key.info.name != "players" &&
           key.info.name == path.substr(0, path.find('.'));
  });
}

/// Sorts the would-be changes of a column by how much they are like real ones.
struct ChangeTally {
  std::size_t all = 0;
  std::size_t fitting = 0;
  std::size_t slips = 0;       ///< signed amounts whose path is one slip from a rule's
  std::size_t misshapen = 0;   ///< others that name a rule
  std::string misspelt;        ///< the first of the slips
  std::string unchangeable;    ///< the first signed amount for a rule that no change can reach
  bool has_own_names = false;  ///< some name no rule at all

  explicit ChangeTally(const Column& column) {
    for (const ColumnValue& cell : column.cells) {
      const LocatedValue value = changes_in(cell);
      if (!value.is_object()) add_other(value);
      for (const LocatedValue& member : value.parts) {
        if (value.is_object() && !is_comment_key(member.key)) add_member(member);
      }
    }
  }

  bool names_rules() const { return fitting + slips + misshapen > 0 || !unchangeable.empty(); }

 private:
  void add_member(const LocatedValue& member) {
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

  void add_other(const LocatedValue& value) {
    ++all;
    const bool names_rule = mentions_rule(value);
    misshapen += names_rule ? 1 : 0;
    has_own_names = has_own_names || !names_rule;
  }

  /// As do `"offer_size": 1`, `"rarities": {"rare": "*2"}` and `offer_size +1`, but no sentence.
  static bool mentions_rule(const LocatedValue& value) {
    const std::size_t end = std::min(value.text.find_first_of(" =:+"), value.text.size());
    const bool has_words = std::ranges::any_of(value.text.substr(end), [](char letter) {
      return letter >= 'a' && letter <= 'z' && letter != 'x';
    });
    return is_change_path(value.key) || is_slip_for_change_path(value.key) ||
           (value.is_object() && is_change_path(value.key + ".x")) ||
           (!has_words && is_change_path(value.text.substr(0, end))) ||
           std::ranges::any_of(value.parts, mentions_rule);
  }
};

/// In a game's own file a tie is not enough, since what does not fit would be an error.
bool is_most(const Collection& collection, std::size_t fitting, std::size_t all) {
  return fitting > 0 && (collection.strictness.is_design ? 2 * fitting >= all : 2 * fitting > all);
}

/// A game's own file that has changes of its own among them is sound, so it must get no error.
bool fits_as_changes(const Collection& collection, const ChangeTally& tally) {
  return tally.fitting > 0 && is_most(collection, tally.fitting + tally.slips, tally.all) &&
         (collection.strictness.is_design || !tally.has_own_names);
}

bool fits_as_replaces(Evidence& evidence, const Column& column) {
  const Collection& collection = evidence.collection;
  const Profile& profile = evidence.of(column);
  // Flags that are written as 0 and 1 would be taken for the id 1.
  if (profile.filled > 1 && profile.count(Values::flag) == profile.filled) return false;
  if (collection.strictness.is_design) {
    return is_most(collection, profile.naming_ids + profile.naming_self,
                   profile.referring + profile.naming_self);
  }
  const auto is_flag = [](const ColumnValue& cell) { return cell.value.kind() == NodeKind::flag; };
  return is_most(collection, profile.naming_ids, profile.referring) && profile.naming_self == 0 &&
         std::ranges::none_of(column.cells, is_flag) &&
         !has_loop(profile.links, collection.rows.size());
}

std::string way_to_read_later_key(const Collection& collection, const Column& column,
                                  std::string_view field) {
  return collection.strictness.is_format_1() ? R"(write "format": 2)"
                                             : way_to_read(collection, field, column.name);
}

std::optional<UnreadDoubt> doubt_about_changes(const Collection& collection, const Column& column) {
  const ChangeTally tally(column);
  if (!tally.names_rules()) return std::nullopt;
  UnreadDoubt doubt{"looks like changes to the rules"};
  const std::string way = way_to_read_later_key(collection, column, "changes");
  if (tally.fitting == tally.all || collection.strictness.is_format_1()) {
    doubt.hints.push_back("to read it, " + way);
  } else if (tally.slips > 0) {
    doubt.reason += fmt::format("; {} is no rule", in_quotes(tally.misspelt));
    doubt.hints.push_back(fmt::format("did you mean {}?",
                                      in_quotes(path_one_slip_from(tally.misspelt).value_or(""))));
  } else if (!tally.unchangeable.empty()) {
    doubt.reason +=
        fmt::format("; {} is not among the rules that can change", in_quotes(tally.unchangeable));
    doubt.hints.emplace_back(R"(write "format": 2 to be told what can, as in {"rerolls": "+1"})");
  } else if (tally.has_own_names) {
    doubt.reason += "; some of its values name no rule that perksim has";
    doubt.hints.emplace_back(
        R"(to have it read, keep only the rules in it, as in {"rerolls": "+1"})");
  } else {
    doubt.reason += R"(; most of them are not written as "+N", "-N" or "*N")";
    doubt.hints.emplace_back(
        collection.is_table()
            ? "to have it read, write each like +1 or *1.5, in a cell that is formatted as text"
            : R"(to have it read, write it like {"offer_size": "+1", "rarities.rare": "*1.5"})");
  }
  return doubt;
}

/// Whether a design's entries have a field such as `"offer_size": "+1"`, without `changes` around
/// it.
bool is_change_out_of_place(const Collection& collection, const Column& column) {
  return collection.strictness.is_design && !collection.strictness.is_format_1() &&
         is_change_path(column.name) &&
         std::ranges::all_of(column.cells, [](const ColumnValue& cell) {
           const std::string amount = to_located_value(cell.value).signed_text();
           return amount.find_first_of("+*") == 0 && parse_number(amount.substr(1));
         });
}

std::optional<UnreadDoubt> doubt_about_replaces(Evidence& evidence, const Column& column) {
  const Collection& collection = evidence.collection;
  const Profile& profile = evidence.of(column);
  const bool is_flags = profile.filled > 1 && profile.count(Values::flag) == profile.filled;
  const bool names_some = profile.naming_ids + profile.naming_self > 0 && !is_flags;
  if (!names_some && !has_misspelt_id(evidence, profile)) return std::nullopt;
  UnreadDoubt doubt{"seems to name entries whose place is taken"};
  const std::string way = "to read it, " + way_to_read_later_key(collection, column, "replaces");
  if (collection.strictness.is_format_1() || fits_as_replaces(evidence, column)) {
    doubt.hints.push_back(way);
  } else if (!profile.unknown.empty()) {
    doubt.reason += fmt::format("; there is no entry {}", in_quotes(profile.unknown[0]));
    std::vector<std::string> ids(evidence.known.ids.begin(), evidence.known.ids.end());
    std::ranges::sort(ids);
    if (const auto near = nearest(profile.unknown[0], ids))
      doubt.hints.push_back(fmt::format("did you mean {}?", in_quotes(*near)));
    doubt.hints.push_back(way + "; each unknown name is then an error");
  } else if (profile.naming_self > 0 || has_loop(profile.links, collection.rows.size())) {
    doubt.reason += "; an entry would replace itself, directly or through others";
    doubt.hints.push_back("if it names what cannot be owned with it, " +
                          way_to_read(collection, "excludes", column.name));
  } else {
    doubt.hints.push_back(way + "; each value that is no id is then an error");
  }
  return doubt;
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

/// Counts the cells of a column named `value` by their form.
struct ValueTally {
  std::size_t numbers = 0;
  std::size_t by_rank = 0;
  std::size_t by_rarity = 0;        ///< by those that entries state
  std::size_t by_usual_rarity = 0;  ///< the others that name `rare` or the like

  ValueTally(const Collection& collection, const Column& column) {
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
};

}  // namespace

bool reads_as_later_key(Evidence& evidence, const Column& column, const KeyInfo& key) {
  const Collection& collection = evidence.collection;
  const bool is_changes = key.name == "changes";
  if (is_changes ? !is_named_changes(column)
                 : key.name != "replaces" || fold(column.name) != "replaces") {
    return false;
  }
  if (!collection.strictness.may_guess()) return collection.strictness.format >= key.first_format;
  return is_changes ? fits_as_changes(collection, ChangeTally(column))
                    : fits_as_replaces(evidence, column);
}

bool reads_as_several_values(Evidence& evidence, const Column& column) {
  const Collection& collection = evidence.collection;
  if (collection.strictness.is_format_1()) return false;
  const ValueTally tally(collection, column);
  if (!collection.strictness.may_guess())
    return tally.by_rank + tally.by_rarity + tally.by_usual_rarity > 0;
  // A game's list of values is mostly the size of the effect at each rank.
  return tally.numbers + tally.by_rank + tally.by_rarity == column.cells.size() &&
         (tally.by_rarity > 0 || (tally.by_rank > 0 && collection.is_in_design));
}

std::optional<UnreadDoubt> doubt_about_later_field(Evidence& evidence, const Column& column) {
  const Collection& collection = evidence.collection;
  const auto is_open = [&](std::string_view field) {
    return !collection.stated_keys.contains(entry_key(field));
  };
  if (is_open("changes") && (is_named_changes(column) || is_typo_of(column.name, "changes")))
    return doubt_about_changes(collection, column);
  if (is_open("changes") && is_change_out_of_place(collection, column)) {
    return UnreadDoubt{
        "looks like a change to a rule",
        {fmt::format(R"(to have it read, write "changes": {{{}: {}}})", in_quotes(column.name),
                     in_quotes(to_located_value(column.cells[0].value).signed_text()))}};
  }
  if (is_open("replaces") && fold(column.name) == "replaces")
    return doubt_about_replaces(evidence, column);
  if (!column.match.is("value") || collection.skills || collection.strictness.is_format_1())
    return std::nullopt;
  const ValueTally tally(collection, column);
  if (tally.by_rarity + tally.by_usual_rarity == 0) return std::nullopt;
  return UnreadDoubt{"looks like a value for each rarity",
                     {"to read it, " + way_to_read(collection, "value", column.name) +
                      "; each unknown rarity is then an error"},
                     Severity::note};
}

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

}  // namespace perksim
