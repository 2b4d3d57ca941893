#include "sim/read/import/fields/guess_fields.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "sim/read/import/evidence/field_values.hpp"
#include "sim/read/import/fields/choose_fields.hpp"
#include "sim/read/import/fields/hints.hpp"
#include "sim/read/words/name_words.hpp"

namespace perksim {
namespace {

class FieldGuesser {
 public:
  FieldGuesser(Evidence& evidence, ValueReader& reader)
      : evidence_(evidence), collection_(evidence.collection), reader_(reader) {}

  void guess() {
    for (const char* field : {"name", "description", "min_level", "until_level", "slot"}) {
      read_all(best_columns(field), field);
    }
    guess_limit();
    if (collection_.skills) {
      guess_cost();
      guess_point_gate();
    } else {
      guess_rarity();
      guess_weight();
    }
  }

 private:
  void read_all(const std::vector<Column*>& columns, std::string_view field) {
    for (Column* column : columns) read_column_as(*column, field);
  }

  /// A group's limit, cost or weight is usually its own.
  static bool is_of_the_group(const Column& column, std::string_view field) {
    return column.name.starts_with(group_prefix) &&
           (field == "max_rank" || field == "cost" || field == "weight");
  }

  bool share_a_row(const std::vector<Column*>& columns) const {
    std::vector<bool> is_given(collection_.rows.size());
    for (const Column* column : columns) {
      for (const ColumnValue& cell : column->cells) {
        if (is_given[cell.row]) return true;
        is_given[cell.row] = true;
      }
    }
    return false;
  }

  /// The column that fits a field best, if the field is not read yet. There are several if they are
  /// numbered parts of one list, or spellings that no entry has both of.
  std::vector<Column*> best_columns(std::string_view field) {
    const auto is_flag = [](const Column* column) {
      return flag_for_one_rank(*column).has_value();
    };
    if (!std::ranges::all_of(collection_.columns_read_as(field), is_flag)) return {};
    std::vector<Column*> best;
    std::pair<const Meaning*, std::size_t> best_score;
    for (Column& column : collection_.columns) {
      if (meaning_as(column.meanings, field) == nullptr || is_of_the_group(column, field) ||
          !may_be_guessed(collection_, column, field) || is_flag(&column) ||
          rarity_of_flag(column)) {
        continue;
      }
      const std::pair score(evidence_.best_meaning(column), split_name(column.name).size());
      if (score.first == nullptr || score.first->field != field) continue;
      if (!best.empty() && score < best_score) best.clear();
      if (best.empty()) best_score = score;
      if (score == best_score) best.push_back(&column);
    }
    const KeyInfo& key = *entry_key(field);
    if (!key.decides_results) best.resize(std::min<std::size_t>(best.size(), 1));
    const bool is_one_list = key.takes_list() && std::ranges::all_of(best, [&](const Column* each) {
                               return list_name_of(each->name) == list_name_of(best[0]->name);
                             });
    return is_one_list || !share_a_row(best) ? best : std::vector<Column*>();
  }

  /// Reads every column of flags for which `is_flag` has a value. They add up, as each speaks only
  /// of the entries that it marks.
  template <class Test>
  void read_flags(std::string_view field, Test is_flag) {
    for (Column& column : collection_.columns) {
      if (column.match.key == nullptr && is_flag(column) &&
          may_be_guessed(collection_, column, field) && evidence_.best_meaning(column) != nullptr) {
        read_column_as(column, field);
      }
    }
  }

  void guess_limit() {
    read_all(best_columns("max_rank"), "max_rank");
    read_flags("max_rank", flag_for_one_rank);
  }

  /// A group's cost holds for its entries that have none. Failing a field of costs, each rank's
  /// object may have one.
  void guess_cost() {
    read_all(best_columns("cost"), "cost");
    const KeyInfo* cost = entry_key("cost");
    const auto shared = std::ranges::find_if(collection_.columns, [&](const Column& column) {
      const Meaning* meaning =
          is_of_the_group(column, "cost") ? evidence_.best_meaning(column) : nullptr;
      return meaning != nullptr && meaning->field == "cost" && has_word(column.name, "entry") &&
             may_be_guessed(collection_, column, "cost");
    });
    if (shared != collection_.columns.end()) read_column_as(*shared, "cost");
    if (collection_.reads("cost") || collection_.stated_keys.contains(cost)) return;
    for (Column& column : collection_.columns) {
      const auto has_costs = [&](const ColumnValue& cell) {
        return !cell.value.is_scalar() && value_as(*cost, collection_, column, cell.value);
      };
      if (column.is_read_as("max_rank") && std::ranges::any_of(column.cells, has_costs)) {
        return read_column_as(column, "cost");
      }
    }
  }

  bool is_open_somewhere(const Column& gate) {
    return evidence_.of(gate).zeros > 0 || gate.cells.size() < evidence_.kept_rows();
  }

  void guess_point_gate() {
    const WordedReading gate{"min_spent", "the points to spend first"};
    for (Column* column : best_columns("min_spent")) {
      const bool may_be_level = meaning_as(column->meanings, "min_level") != nullptr;
      const WordedReading other = may_be_level ? WordedReading{"min_level", "a level"}
                                               : WordedReading{"cost", "the skill's cost"};
      const bool is_sure = has_word(column->name, "spent") || collection_.reads(other.field);
      // A gate on every skill would shut the whole tree, so then it is the other thing.
      if (is_open_somewhere(*column) || has_word(column->name, "spent")) {
        read_column_as(*column, gate.field);
        if (!is_sure && may_be_level) report_doubt(collection_, *column, gate, other, reader_);
      } else if (!is_sure && may_be_guessed(collection_, *column, other.field)) {
        read_column_as(*column, other.field);
      }
    }
    if (collection_.reads("min_spent") && !collection_.reads("branch")) guess_branch();
  }

  /// Points count within a branch, if each has a skill with no gate to spend the first on.
  bool can_be_branch(const Column& branches) {
    std::vector<bool> is_gated(collection_.rows.size());
    for (const Column* gate : collection_.columns_read_as("min_spent")) {
      for (const ColumnValue& cell : gate->cells) {
        is_gated[cell.row] = parse_flag(cell.value.text()) != false;
      }
    }
    std::unordered_map<std::string, bool> is_open;
    for (const ColumnValue& cell : branches.cells)
      is_open[cell.value.text()] |= !is_gated[cell.row];
    return branches.cells.size() == evidence_.kept_rows() &&
           is_open.size() < branches.cells.size() &&
           std::ranges::all_of(is_open, [](const auto& each) { return each.second; });
  }

  void guess_branch() {
    std::vector<Column*> candidates = best_columns("branch");
    if (collection_.parts.size() > 1) {
      for (Column* group : collection_.columns_named(group_column)) candidates.push_back(group);
    }
    for (Column* column : candidates) {
      if (!may_be_guessed(collection_, *column, "branch") || !can_be_branch(*column)) continue;
      read_column_as(*column, "branch");
      collection_.notes.push_back(
          fmt::format("counted spent points within each {}; for the whole tree, {}",
                      column->name == group_column ? "group" : in_quotes(column->name),
                      way_to_read(collection_, "branch", "")));
      return;
    }
  }

  void guess_rarity() {
    read_all(best_columns("rarity"), "rarity");
    if (!collection_.reads("rarity")) read_flags("rarity", rarity_of_flag);
    if (!collection_.reads("rarity") && has_rarity_groups(evidence_)) {
      read_all(collection_.columns_named(group_column), "rarity");
    }
  }

  void guess_weight() {
    for (Column* column : best_columns("weight")) {
      if (evidence_.best_meaning(*column)->trust == Trust::firm) {
        read_column_as(*column, "weight");
        continue;
      }
      // A bare `chance` beside a rarity, or on only some cards, is how often an effect fires.
      if (collection_.reads("rarity") || column->cells.size() < evidence_.kept_rows()) continue;
      read_column_as(*column, "weight");
      const Profile& profile = evidence_.of(*column);
      constexpr double slack = 0.02;
      if (profile.highest > 1 || std::abs(profile.sum - 1) < slack) continue;
      report_doubt(collection_, *column, {"weight", "the card's weight"},
                   {"weight", "the chance of its effect"}, reader_);
      reader_.findings.back().hints[0] =
          "if it is the chance of its effect, " + way_to_read(collection_, "weight", "");
    }
  }

  Evidence& evidence_;
  Collection& collection_;
  ValueReader& reader_;
};

}  // namespace

void guess_fields(Evidence& evidence, ValueReader& reader) {
  FieldGuesser(evidence, reader).guess();
}

}  // namespace perksim
