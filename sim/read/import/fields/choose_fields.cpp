#include "sim/read/import/fields/choose_fields.hpp"

#include <algorithm>

#include "sim/read/import/evidence/field_values.hpp"
#include "sim/read/import/fields/format_2_fields.hpp"
#include "sim/read/import/references.hpp"

namespace perksim {
namespace {

template <class Test>
bool has_value_that(const Column& column, Test test) {
  return std::ranges::any_of(column.cells, [&](const ColumnValue& cell) {
    return !is_blank(cell.value) && test(cell.value);
  });
}

bool names_something_known(const Column& column, const KnownNames& known) {
  // `exclusive` may be a column of flags, whose 1 would be mistaken for the id 1.
  const auto is_no_flag = [](Node value) { return !parse_flag(value.text()); };
  if (fold(column.name) == "exclusive" && !has_value_that(column, is_no_flag) &&
      column.cells.size() > 1 && parse_number(column.cells[0].value.text())) {
    return false;
  }
  return has_value_that(column, [&](Node value) {
    return known.has(value.text()) ||
           std::ranges::any_of(references_in(to_located_value(value)), [&](const std::string& id) {
             const auto is_id = [&](const std::string& each) { return known.ids.contains(each); };
             return known.has(id) || id.starts_with('#') ||
                    (value.place().row > 0 && with_known_zeros(id, is_id));
           });
  });
}

/// Whether most values have a type that the field cannot hold, like a cost in three currencies. In
/// a game's own file that is one warning, and not an error for each entry.
bool has_other_type(Evidence& evidence, const Column& column) {
  const Strictness strictness = evidence.collection.strictness;
  if (strictness.is_design || !strictness.may_guess() || flag_for_one_rank(column)) return false;
  const KeyInfo& key = *column.match.key;
  if (!key.decides_results) return false;
  const Profile& profile = evidence.of(column);
  if (key.names_entries)
    return profile.referring + profile.naming_self == 0 && profile.empty_links < profile.filled;
  if (key.name == "cost") return !profile.mostly(Values::prices);
  if (key.shape.type == Shape::Type::whole) return !profile.mostly(Values::whole);
  if (key.shape.type == Shape::Type::flag) return !profile.mostly(Values::flag);
  return !profile.mostly(key.shape.is_numeric() ? Values::number : Values::text);
}

bool is_readable(Evidence& evidence, const Column& column) {
  const Collection& collection = evidence.collection;
  if (column.match.key->first_format > 1) return true;
  if (column.match.is("value") && reads_as_several_values(evidence, column)) return true;
  if (has_other_type(evidence, column)) return false;
  // A game's `value` is often the size of the effect, in words or with a number for each rank.
  if (column.match.is("value") && !collection.is_in_design) {
    return has_value_that(column,
                          [](Node value) { return parse_number(value.text()).has_value(); });
  }
  if (column.match.is_own_name() && column.match.key->decides_results) return true;
  if (column.match.is_own_name()) return has_value_that(column, is_text_or_number);
  return column.match.is_reference() ? names_something_known(column, evidence.known)
                                     : some_value_fits(column);
}

/// Of the columns that could give one field, the most likely name wins. Another is read too where
/// no entry has both, and numbered columns or several other names for a list are all read.
void choose_among(std::vector<Column*>& candidates, const Collection& collection) {
  std::ranges::stable_sort(candidates, {},
                           [](const Column* column) { return column->match.preference; });
  std::vector<bool> is_given(candidates.empty() ? 0 : collection.rows.size());
  for (Column* column : candidates) {
    const FieldMatch& first = candidates[0]->match;
    const bool joins =
        first.is("changes") ||
        (first.key->takes_list() && column->match.preference == first.preference) ||
        (first.is_reference() && (!first.is_own_name() || collection.strictness.may_guess()));
    const auto clashes = [&](const ColumnValue& cell) -> bool { return is_given[cell.row]; };
    if (const auto once = flag_for_one_rank(*column)) {
      // Games give `stackable: true` beside a limit, and `stackable: false` in place of one.
      std::erase_if(column->cells, [&](const ColumnValue& cell) {
        return clashes(cell) || parse_flag(cell.value.text()) == !*once;
      });
    }
    if (!joins && std::ranges::any_of(column->cells, clashes)) continue;
    for (const ColumnValue& cell : column->cells) is_given[cell.row] = true;
    read_column_as(*column, first.key->name);
    column->is_guess = !column->match.is_own_name() || column->is_read_as("id");
  }
}

/// Where ids are numbers, games write 0 or -1 for "no entry".
void drop_null_references(Collection& collection, const KnownNames& known) {
  for (Column& column : collection.columns) {
    if (std::ranges::none_of(column.read_as, &KeyInfo::names_entries)) continue;
    for (const std::string null : {"0", "-1"}) {
      const auto is_null = [&](const ColumnValue& cell) { return cell.value.text() == null; };
      if (known.has(null) || std::erase_if(column.cells, is_null) == 0 || column.is_stated)
        continue;
      collection.notes.push_back("took " + null + " in " + in_quotes(column.name) + " for none");
    }
  }
}

}  // namespace

void read_column_as(Column& column, std::string_view field) {
  if (column.read_as.empty() || column.read_as[0]->name == "id") column.is_stated = false;
  column.read_as.push_back(entry_key(field));
  column.is_guess |= fold(column.name) != fold(field);
}

bool may_be_guessed(const Collection& collection, const Column& column, std::string_view field) {
  const bool is_free = column.read_as.empty() || (field == "name" && column.is_read_as("id"));
  return is_free && column.is_open && !column.is_handled_by_user && !column.cells.empty() &&
         !collection.stated_keys.contains(entry_key(field));
}

bool some_value_fits(const Column& column) {
  const std::string name = fold(column.name);
  const bool is_flag = flag_for_one_rank(column).has_value();
  return has_value_that(column, [&](Node value) {
    if (value.is_list() && column.match.key->shape.type == Shape::Type::list) {
      value = *value.items().begin();
    }
    if (value.flaw() != CellFlaw::none) return true;
    if (is_flag) return parse_flag(value.text()).has_value();
    const Shape& shape = column.match.key->shape;
    const std::string first = value.text().substr(0, value.text().find_first_of(",;"));
    if (shape.is_numeric() || column.match.is("cost")) return parse_number(first).has_value();
    const bool needs_words = name.starts_with("tier") || column.match.is("description");
    return is_text_or_number(value) && !(needs_words && parse_number(first));
  });
}

bool has_rarity_groups(Evidence& evidence) {
  Collection& collection = evidence.collection;
  const std::vector<Column*> groups = collection.columns_named(group_column);
  if (!collection.strictness.may_guess() || collection.parts.size() < 2 || groups.empty() ||
      !may_be_guessed(collection, *groups[0], "rarity")) {
    return false;
  }
  const Profile& profile = evidence.of(*groups[0]);
  return 2 * profile.rarity_names > profile.filled;
}

void drop_blank_cells(Collection& collection, const KnownNames& known) {
  for (Column& column : collection.columns) {
    const bool is_reference = column.match.is_reference() || fold(column.name) == "replaces" ||
                              std::ranges::any_of(column.read_as, &KeyInfo::names_entries) ||
                              (!column.meanings.empty() && is_link(*column.meanings[0]));
    const bool is_switch = is_all_or_any_switch(column);
    const bool holds_ids = is_reference || !column.read_as.empty();
    std::erase_if(column.cells, [&](const ColumnValue& cell) {
      if (!collection.rows[cell.row].is_kept) return true;
      if (is_reference && !is_switch && cell.value.kind() == NodeKind::flag)
        return cell.value.text() == "false";
      if (cell.value.kind() == NodeKind::number) return false;
      return is_blank(cell.value) && !(holds_ids && known.has(cell.value.text()));
    });
  }
}

void choose_named_fields(Evidence& evidence) {
  Collection& collection = evidence.collection;
  for (const KeyInfo& key : entry_shape().keys) {
    if (key.name == "id" || !key.applies_to(collection.skills)) continue;
    if (key.name == "slot" && !collection.has_own_slots) continue;
    const bool is_newer = key.first_format <= collection.strictness.format;
    std::vector<Column*> candidates;
    for (Column& column : collection.columns) {
      if (key.first_format > 1 && !is_comment_key(column.name) &&
          may_be_guessed(collection, column, key.name) &&
          ((is_newer && fold(column.name) == fold(key.name)) ||
           reads_as_format_2_key(evidence, column, key))) {
        column.match = {&key};
      }
      if (column.match.key == &key && !column.cells.empty() && is_readable(evidence, column)) {
        candidates.push_back(&column);
      }
    }
    choose_among(candidates, collection);
  }
  if (!collection.is_in_design) drop_null_references(collection, evidence.known);
}

}  // namespace perksim
