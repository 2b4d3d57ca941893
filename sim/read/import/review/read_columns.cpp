#include "sim/read/import/review/read_columns.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "sim/read/import/evidence/field_values.hpp"
#include "sim/read/import/fields/hints.hpp"
#include "sim/read/schema/draft_content.hpp"
#include "sim/read/values/codes.hpp"

namespace perksim {
namespace {

class ReadColumns {
 public:
  ReadColumns(Evidence& evidence, ValueReader& reader)
      : evidence_(evidence), collection_(evidence.collection), reader_(reader) {}

  void check() {
    for (const Column& column : collection_.columns) {
      if (column.read_as.empty() || column.cells.empty()) continue;
      if (std::ranges::any_of(column.read_as, &KeyInfo::names_entries) &&
          !is_all_or_any_switch(column))
        check_links(column);
      if (column.is_read_as("max_rank")) check_ranks(column);
      if (column.is_stated) continue;
      if (column.is_read_as("max_rank")) check_limit(column);
      if (column.is_read_as("rarity")) check_rarity(column);
    }
    check_blanks("weight");
    check_blanks("rarity");
  }

 private:
  bool is_same_for_all(const Column& column) const {
    const auto is_same = [&](const ColumnValue& cell) {
      return cell.value.text() == column.cells[0].value.text();
    };
    return column.cells.size() == evidence_.kept_rows() &&
           std::ranges::all_of(column.cells, is_same);
  }

  void check_limit(const Column& column) {
    if (flag_for_one_rank(column)) return;
    const auto is_lower_end = [](const Column* gate) { return has_word(gate->name, "min"); };
    if (has_word(column.name, "level") && has_word(column.name, "max") &&
        std::ranges::any_of(collection_.columns_read_as("min_level"), is_lower_end) &&
        !is_same_for_all(column)) {
      report_doubt(collection_, column, {"max_rank", "the number of ranks"},
                   {"until_level", "the last level at which it can be taken"}, reader_);
    } else if (evidence_.of(column).zeros > 0 && may_rewrite(collection_, column) &&
               fold(column.name) != "maxrank") {
      collection_.notes.push_back(fmt::format("took 0 in {} for {}", in_quotes(column.name),
                                              collection_.skills ? "one rank" : "no limit"));
    }
  }

  /// perksim has one requirement and one gate for all ranks of an entry.
  void check_ranks(const Column& column) {
    std::map<std::string, bool> restricts;
    const auto is_gate = [](const Meaning* meaning) {
      return meaning->trust == Trust::firm &&
             (is_link(*meaning) || meaning->field.starts_with("min_"));
    };
    for (const ColumnValue& cell : column.cells) {
      for (const Node rank : ranks_in(cell.value)) {
        for (const Member member : rank.members()) {
          const std::string key = member.key.text();
          const auto known = restricts.try_emplace(key);
          if (known.second) known.first->second = std::ranges::any_of(meanings_of(key), is_gate);
          if (!known.first->second || is_blank(member.value) ||
              parse_flag(member.value.text()) == false)
            continue;
          reader_.findings.push_back(
              {&codes::unread_field,
               member.key.place(),
               key,
               fmt::format("{} inside {} was not read, since single ranks cannot have requirements",
                           in_quotes(key), in_quotes(column.name)),
               {"write what the first rank needs on the entry itself, or make each rank an entry",
                "to go on without it, add " + ignore_option(codes::unread_field, key)}});
          return;
        }
      }
    }
  }

  void check_rarity(const Column& column) {
    const Profile& profile = evidence_.of(column);
    constexpr double most_tiers = 10;
    const bool has_fractions = profile.count(Values::whole) < profile.count(Values::number);
    if (profile.count(Values::number) == profile.filled && !collection_.reads("weight") &&
        (profile.highest > most_tiers || has_fractions) && !collection_.has_listed_rarities) {
      report_doubt(collection_, column, {"rarity", "the name of a rarity"}, {"weight", "a weight"},
                   reader_);
    }
  }

  void check_links(const Column& column) {
    if (!may_rewrite(collection_, column)) return;
    const Profile& profile = evidence_.of(column);
    const Place place = column.cells[0].key.place();
    const std::string name = in_quotes(column.name);
    if (profile.negations > 0) {
      reader_.findings.push_back(
          {&codes::unread_field,
           place,
           column.name,
           fmt::format("{} also names entries that must not be owned, and that was not read ({})",
                       name, count_of(profile.negations, "time")),
           {R"(list such entries in a field of their own, such as "excludes")",
            "to go on without them, add " + ignore_option(codes::unread_field, column.name)}});
    }
    if (column.is_stated) return;
    if (profile.conditions > 0) {
      collection_.notes.push_back(fmt::format(
          "skipped {} no entry in {}",
          count_of(profile.conditions, "condition that names", "conditions that name"), name));
    }
    if (profile.inner_lists > 0 && column.is_read_as("requires")) {
      reader_.findings.push_back(
          {&codes::ambiguous_reading,
           place,
           column.name,
           name + " has lists inside lists; all their ids were taken to be needed",
           {R"(if any one of an inner list will do, write it as "a|b" or {"any": ["a", "b"]})",
            "if all of any one inner list will do, " +
                way_to_read(collection_, "requires_any", column.name),
            "if it was read right, " + way_to_read(collection_, "requires", column.name)}});
    }
  }

  /// The rows that are drawn and have no value for a field, and the number that have one.
  std::pair<std::vector<std::uint32_t>, std::size_t> blank_rows(std::string_view field) const {
    std::vector<bool> is_given(collection_.rows.size());
    for (const Column* column : collection_.columns_read_as(field)) {
      for (const ColumnValue& cell : column->cells) is_given[cell.row] = true;
      for (const ColumnValue& cell : column->unknown_cells) is_given[cell.row] = true;
    }
    const auto given = static_cast<std::size_t>(std::ranges::count(is_given, true));
    for (const Column* column : collection_.columns_read_as("fallback")) {
      for (const ColumnValue& cell : column->cells) {
        if (parse_flag(cell.value.text()) == true) is_given[cell.row] = true;
      }
    }
    std::vector<std::uint32_t> blank;
    for (std::uint32_t row = 0; row < is_given.size(); ++row) {
      const Row& entry = collection_.rows[row];
      // A default that is not at hand has a finding of its own.
      if (!is_given[row] && entry.is_kept && !entry.id.empty() &&
          collection_.file_of(entry).missing_defaults.empty())
        blank.push_back(row);
    }
    return {blank, given};
  }

  void check_blanks(const std::string& field) {
    const auto columns = collection_.columns_read_as(field);
    if (collection_.skills || columns.empty() || columns[0]->cells.empty() ||
        std::ranges::count(collection_.import.defaults, field, &LocatedValue::key) > 0 ||
        rarity_of_flag(*columns[0])) {
      return;
    }
    const auto rows = blank_rows(field);
    const std::vector<std::uint32_t>& blank = rows.first;
    // In a tree, to leave a key out is the usual way to ask for its default.
    const bool is_oversight =
        collection_.is_table() || (field == "weight" && !collection_.strictness.is_design &&
                                   rows.second - evidence_.of(*columns[0]).zeros > blank.size());
    if (blank.empty() || !is_oversight) return;
    report_blanks(field, *columns[0], blank);
  }

  void report_blanks(const std::string& field, const Column& column,
                     const std::vector<std::uint32_t>& blank) {
    std::vector<std::string> ids;
    ids.reserve(blank.size());
    for (const std::uint32_t row : blank) ids.push_back(collection_.rows[row].id);
    const Row& first = collection_.rows[blank[0]];
    const std::uint32_t cell = column.cells[0].value.place().cell;
    const std::string where =
        cell == 0 ? ""
                  : fmt::format(" (first in cell {})", cell_name(first.node.place().row, cell));
    const bool is_weight = field == "weight";
    Finding& finding = reader_.report(
        codes::missing_value, first.id_node.value_or(first.node).place(),
        fmt::format("{} is blank for {}{}, so {} was assumed", in_quotes(column.name),
                    quoted_list(ids), where, is_weight ? "a weight of 1" : "the commonest rarity"),
        "fill it in; a merged cell that is saved as CSV leaves its value on its first row only");
    if (is_weight && collection_.reads("rarity") && !collection_.has_listed_rarities) {
      finding.hints.insert(finding.hints.begin(),
                           "with any weight missing, a rarity is rolled before each card, so this "
                           "changes the odds of all cards");
    }
    finding.hints.push_back(
        collection_.import.is_from_options
            ? "if that is what a blank means, add " +
                  ignore_option(codes::missing_value, column.name)
            : fmt::format(R"(to say what a blank means, give the import "defaults": {{"{}": ...}})",
                          field));
    finding.id = column.name;
    finding.severity = severity_of_doubt(collection_.strictness.format);
  }

  Evidence& evidence_;
  Collection& collection_;
  ValueReader& reader_;
};

}  // namespace

void check_read_columns(Evidence& evidence, ValueReader& reader) {
  ReadColumns(evidence, reader).check();
}

}  // namespace perksim
