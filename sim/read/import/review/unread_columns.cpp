#include "sim/read/import/review/unread_columns.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/read/import/evidence/field_values.hpp"
#include "sim/read/import/fields/hints.hpp"
#include "sim/read/import/review/unread_format_2.hpp"
#include "sim/read/import/review/unread_links.hpp"
#include "sim/read/values/codes.hpp"

namespace perksim {
namespace {

/// What a message calls a field that changes the results; empty for any other.
std::string_view noun_for(std::string_view field) {
  static const std::map<std::string_view, std::string_view> nouns{
      {"max_rank", "a limit"},
      {"min_level", "a level gate"},
      {"until_level", "the last level for an entry"},
      {"min_spent", "a point gate"},
      {"cost", "a cost"},
      {"weight", "a weight"},
      {"rarity", "a rarity"},
      {"slot", "a group of which only one can be owned"},
      {"tags", "a list of tags"},
      {"fallback", "a flag"},
      {"combo", "a flag"}};
  const auto found = nouns.find(field);
  return found == nouns.end() ? "" : found->second;
}

bool is_numbered(const Column& column) { return list_name_of(column.name) != fold(column.name); }

class UnreadColumns {
 public:
  UnreadColumns(Evidence& evidence, ValueReader& reader)
      : evidence_(evidence), collection_(evidence.collection), reader_(reader) {
    for (const Column& column : collection_.columns) {
      const std::size_t dot = column.name.find('.');
      if (dot != std::string::npos && evidence.holds_other_ids(column)) {
        holders_of_links_.insert(column.name.substr(0, dot));
      }
      for (const KeyInfo* key : column.read_as) {
        std::vector<bool>& rows = given_[key];
        rows.resize(collection_.rows.size());
        for (const ColumnValue& cell : column.cells) rows[cell.row] = true;
        if (!flag_for_one_rank(column)) read_keys_.insert(key);
        members_read_[column.name.substr(0, column.name.find('.'))] += column.cells.size();
      }
    }
  }

  void check(Column& column) {
    if (!column.is_skipped() || column.cells.empty() || column.is_reported ||
        is_read_in_parts(column))
      return;
    if (is_inside_changes(column)) return;
    if (suggests_link(column.meanings) && collection_.is_inside_a_link(column)) return;
    // Numbered columns are one list, and get one message.
    if (is_numbered(column) && reported_lists_.contains(list_name_of(column.name))) {
      column.is_reported = true;
      return;
    }
    const std::size_t before = reader_.findings.size();
    if (!report_typo(column)) {
      if (const auto doubt = doubt_about(column)) report(column, *doubt);
    }
    column.is_reported =
        reader_.findings.size() > before && reader_.findings.back().severity != Severity::note;
    if (column.is_reported && is_numbered(column))
      reported_lists_.insert(list_name_of(column.name));
  }

 private:
  /// Whether it is a member of a field `changes` that was read or warned of. A path such as
  /// `upgrades.required-reading.weight` has words that earn it a column.
  bool is_inside_changes(const Column& column) const {
    if (!column.name.starts_with("changes.") || column.name == column.cells[0].key.text())
      return false;
    return std::ranges::any_of(collection_.columns_named("changes"), [](const Column* outer) {
      return outer->is_reported || outer->is_read_as("changes");
    });
  }

  bool is_read_in_parts(const Column& column) const {
    const auto read = members_read_.find(column.name);
    if (read == members_read_.end()) return false;
    std::size_t members = 0;
    for (const ColumnValue& cell : column.cells) members += cell.value.members().count();
    return members <= read->second;
  }

  /// The first cell in a row that has no value for the field.
  const ColumnValue* first_lacking(const Column& column, const KeyInfo& key) const {
    const auto given = given_.find(&key);
    const auto cell = std::ranges::find_if(column.cells, [&](const ColumnValue& each) {
      return given == given_.end() || !given->second[each.row];
    });
    return cell == column.cells.end() ? nullptr : &*cell;
  }

  bool report_typo(const Column& column) {
    if (column.match.key != nullptr) return false;
    const bool knows_newer = collection_.strictness.format > 1 && collection_.is_in_design;
    for (const KeyInfo& key : entry_shape().keys) {
      if (!key.applies_to(collection_.skills) || (key.first_format > 1 && !knows_newer) ||
          !is_typo_of(column.name, key.name)) {
        continue;
      }
      // A game's `source` is its own, since only a design has sources.
      if (key.name == "sources" && !collection_.is_in_design && !collection_.strictness.is_design)
        continue;
      if (key.name == "slot" && !collection_.has_own_slots) continue;
      // A name that was tried as this field failed by its values, and is no typo.
      const bool is_tried = collection_.strictness.may_guess() ||
                            (collection_.strictness.format > 1 && !collection_.is_in_design);
      if (is_tried && meaning_as(column.meanings, key.name) != nullptr) return false;
      const auto lacks_key = [&](const ColumnValue& cell) {
        return !collection_.rows[cell.row].node.find(key.name);
      };
      const ColumnValue* cell = first_lacking(column, key);
      if (cell == nullptr || !lacks_key(*cell) ||
          (collection_.is_table() && !collection_.columns_named(key.name).empty())) {
        continue;
      }
      reader_
          .report(codes::unknown_field, cell->key.place(),
                  fmt::format("{} is not a field, so it was not read", in_quotes(column.name)),
                  fmt::format("did you mean \"{}\"?", key.name))
          .id = collection_.rows[cell->row].id;
      return true;
    }
    return false;
  }

  std::optional<UnreadDoubt> doubt_about(const Column& column) {
    if (auto doubt = doubt_about_format_2_field(evidence_, column)) return doubt;
    if (auto doubt = doubt_about_inner_entries(evidence_, column)) return doubt;
    const Profile& profile = evidence_.of(column);
    if (is_all_or_any_switch(column)) {
      if (!read_keys_.contains(entry_key("requires"))) return std::nullopt;
      UnreadDoubt doubt{"seems to say whether all requirements are needed, or any one"};
      if (!collection_.strictness.is_format_1()) {
        doubt.hints.push_back("to read it, " +
                              way_to_read(collection_, "requires_any", column.name));
      }
      return doubt;
    }
    const bool says_none = profile.zeros == profile.filled ||
                           (profile.empty_links == profile.filled && !column.meanings.empty() &&
                            is_link(*column.meanings[0]));
    if (says_none && profile.naming_ids == 0) return std::nullopt;
    const Meaning* meaning = evidence_.best_meaning(column);
    for (const Meaning* each : column.meanings) {
      const bool has_say = each->trust != Trust::neutral || is_link(*each);
      if (meaning == nullptr && has_say && entry_key(each->field) != nullptr) meaning = each;
    }
    const KeyInfo* key = meaning != nullptr ? entry_key(meaning->field) : nullptr;
    if (column.match.key != nullptr && column.match.key->decides_results) key = column.match.key;
    if (meaning == nullptr && meaning_as(column.meanings, "rarity") != nullptr) key = nullptr;
    if (key != nullptr && !noun_for(key->name).empty())
      return doubt_about_value(column, *key, meaning);
    if (meaning == nullptr && holders_of_links_.contains(column.name)) return std::nullopt;
    if (auto doubt = doubt_about_links(evidence_, column, meaning)) return doubt;
    return doubt_about_rarities(column);
  }

  bool is_settled_by_user(const KeyInfo& key) const {
    return collection_.stated_keys.contains(&key) ||
           std::ranges::count(collection_.import.defaults, key.name, &LocatedValue::key) > 0;
  }

  /// Upgrades have no costs or point gates, and skills no odds.
  std::optional<UnreadDoubt> doubt_about_kind(const Column& column, const KeyInfo& key,
                                              const Meaning* meaning) {
    if (key.name == "cost" || meaning == nullptr || meaning->trust != Trust::firm ||
        meaning->field != key.name || !evidence_.of(column).mostly(meaning->values) ||
        collection_.strictness.is_design || collection_.import.is_kind_stated) {
      return std::nullopt;
    }
    const char* other = collection_.skills ? "upgrades" : "skills";
    return UnreadDoubt{fmt::format("looks like {}, which only {} have", noun_for(key.name), other),
                       {fmt::format("if these are {0}, add --as {0}", other)}};
  }

  std::optional<UnreadDoubt> doubt_about_value(const Column& column, const KeyInfo& key,
                                               const Meaning* meaning) {
    if (is_settled_by_user(key)) return std::nullopt;
    if (meaning != nullptr && meaning->has_wildcard() && collection_.strictness.is_design)
      return std::nullopt;
    if (!key.applies_to(collection_.skills)) return doubt_about_kind(column, key, meaning);
    if (key.name == "slot" && column.match.key != nullptr) return std::nullopt;
    const bool fits = meaning != nullptr && evidence_.of(column).mostly(meaning->values);
    const bool is_firm = meaning == nullptr || meaning->trust != Trust::neutral;
    if (!fits && !is_firm) return std::nullopt;
    // Of two limits or costs one is the entry's, but every gate holds it back.
    const bool is_gate = key.name == "min_level" || key.name == "min_spent";
    const bool is_covered = is_firm && fits && meaning->trust == Trust::firm
                                ? first_lacking(column, key) == nullptr
                                : read_keys_.contains(&key);
    if ((is_covered && !is_gate) || is_chance_of_effect(column, key, is_firm)) return std::nullopt;

    UnreadDoubt doubt{"looks like " + std::string(noun_for(key.name))};
    if (key.first_format > 1 && collection_.strictness.is_format_1() &&
        fold(column.name) == fold(key.name)) {
      doubt.hints.emplace_back(R"(to read it, write "format": 2)");
    } else if (fits && meaning->values != Values::flag && would_be_read(column, key, *meaning)) {
      doubt.hints.push_back("to read it, " + way_to_read(collection_, key.name, column.name));
    } else if (!fits) {
      const bool is_numeric = key.shape.is_numeric() || key.name == "cost";
      doubt.reason += is_numeric ? "; most of its values are no such number"
                                 : "; most of its values do not suit that";
      suggest_members(column, key, doubt);
    }
    return doubt;
  }

  bool is_chance_of_effect(const Column& column, const KeyInfo& key, bool is_firm) const {
    return key.name == "weight" && !is_firm &&
           (read_keys_.contains(entry_key("rarity")) ||
            column.cells.size() < evidence_.kept_rows());
  }

  /// Format 1 does not rewrite values, so it can be told to read only plain ones.
  bool would_be_read(const Column& column, const KeyInfo& key, const Meaning& meaning) const {
    if (!collection_.strictness.is_format_1()) return true;
    const auto is_plain = [&](const ColumnValue& cell) {
      return cell.value.is_scalar() || (cell.value.is_list() && key.takes_list());
    };
    return meaning.values != Values::rare_flag && std::ranges::all_of(column.cells, is_plain);
  }

  /// A cost in several currencies can be read in one of them.
  void suggest_members(const Column& column, const KeyInfo& key, UnreadDoubt& doubt) const {
    const Values needed = key.name == "weight" ? Values::number : Values::whole;
    for (const Member member : column.cells[0].value.members()) {
      constexpr std::size_t most_suggested = 3;
      const std::string name = member.key.text();
      const auto fits = [&](const ColumnValue& cell) {
        const auto value = cell.value.find(name);
        return !value || cell_fits(needed, *value);
      };
      if (doubt.hints.size() == most_suggested) break;
      if (!std::ranges::all_of(column.cells, fits)) continue;
      doubt.hints.push_back(
          fmt::format("to read its {}, {}", in_quotes(name),
                      way_to_read(collection_, key.name, column.name + "." + name)));
    }
  }

  /// Rarities under a name that says nothing, or as numbered tiers.
  std::optional<UnreadDoubt> doubt_about_rarities(const Column& column) {
    const KeyInfo& key = *entry_key("rarity");
    if (collection_.skills || read_keys_.contains(&key) || is_settled_by_user(key))
      return std::nullopt;
    const Profile& profile = evidence_.of(column);
    const bool has_odds_or_links = read_keys_.contains(entry_key("weight")) ||
                                   read_keys_.contains(entry_key("requires")) ||
                                   read_keys_.contains(entry_key("unlocks"));
    constexpr double most_tiers = 10;
    const bool is_numbered = meaning_as(column.meanings, "rarity") != nullptr &&
                             profile.mostly(Values::whole) && profile.highest <= most_tiers &&
                             !has_odds_or_links && !collection_.strictness.is_design;
    if (!is_numbered && 2 * profile.rarity_names <= profile.filled) return std::nullopt;
    return UnreadDoubt{is_numbered ? "may be a rarity" : "holds the names of rarities",
                       {"to read it, " + way_to_read(collection_, "rarity", column.name)}};
  }

  void report(const Column& column, UnreadDoubt doubt) {
    doubt.hints.push_back("if it means nothing here, " + way_to_ignore(collection_, column));
    reader_.findings.push_back(
        {&codes::unread_field, column.cells[0].key.place(), column.name,
         fmt::format("{} was not read, but it {}", in_quotes(column.name), doubt.reason),
         std::move(doubt.hints), doubt.severity});
  }

  Evidence& evidence_;
  Collection& collection_;
  ValueReader& reader_;
  std::map<const KeyInfo*, std::vector<bool>> given_;  ///< the rows that have each field
  std::set<std::string> reported_lists_;
  std::set<std::string> holders_of_links_;  ///< objects with a member that is judged by itself
  std::set<const KeyInfo*> read_keys_;      ///< from more than a flag such as `unique`
  std::map<std::string, std::size_t> members_read_;  ///< for an object, over all rows
};

}  // namespace

void check_unread_columns(Evidence& evidence, ValueReader& reader) {
  UnreadColumns unread(evidence, reader);
  for (Column& column : evidence.collection.columns) unread.check(column);
  check_lists_beside(evidence, reader.findings);
}

}  // namespace perksim
