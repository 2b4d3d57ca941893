#include "sim/read/import/guessing.hpp"

#include <algorithm>

#include "sim/base/text.hpp"

namespace perksim {
namespace {

bool is_text_or_number(Node value) {
  return value.kind() == NodeKind::text || value.kind() == NodeKind::number;
}

bool is_read_as(const Column& column, std::string_view field) {
  return std::ranges::count(column.read_as, field, &KeyInfo::name) > 0;
}

template <class Test>
bool has_value_that(const Column& column, Test test) {
  return std::ranges::any_of(column.cells, [&](const ColumnValue& cell) {
    return !is_blank(cell.value) && test(cell.value);
  });
}

/// Whether some value makes sense as the field that the column's name suggests. References are
/// judged apart, since they need the ids.
bool values_fit_name(const Column& column) {
  const std::string name = fold(column.name);
  return has_value_that(column, [&](Node value) {
    if (value.is_list() && column.match.key->shape.type == Shape::Type::list) {
      value = *value.items().begin();
    }
    if (flag_for_one_rank(column)) return parse_flag(value.text()).has_value();
    const Shape& shape = column.match.key->shape;
    const std::string first = value.text().substr(0, value.text().find_first_of(",;"));
    if (shape.is_numeric() || column.match.is("cost")) return parse_number(first).has_value();
    const bool needs_words = name.starts_with("tier") || column.match.is("description");
    return is_text_or_number(value) && !(needs_words && parse_number(first));
  });
}

std::unordered_set<std::string> distinct_words(const Column& column) {
  std::unordered_set<std::string> words;
  for (const ColumnValue& cell : column.cells) {
    if (is_text_or_number(cell.value)) words.insert(without_zero_fraction(cell.value.text()));
  }
  return words;
}

/// Prefers `id`, then its other names, then the key of each object, then a name.
Column* id_column_by_name(Collection& collection) {
  Column* best = nullptr;
  std::pair<int, std::size_t> best_score;
  for (Column& column : collection.columns) {
    const int tier = column.match.is("id") ? 0 : (column.name == key_column ? 1 : 2);
    if (column.cells.empty() || (tier == 2 && !column.match.is("name"))) continue;
    // A `key` that many entries share is not an id, but perhaps a keyboard shortcut.
    const bool is_sure = tier == 1 || column.match.is_own_name();
    if (!is_sure && 2 * distinct_words(column).size() <= collection.rows.size()) continue;
    const std::pair score(tier, column.match.preference);
    if (best == nullptr || score < best_score) {
      best = &column;
      best_score = score;
    }
  }
  return best;
}

/// How often each id is named.
std::unordered_map<std::string, std::ptrdiff_t> count_references(const Collection& collection) {
  std::unordered_map<std::string, std::ptrdiff_t> counts;
  for (const Column& column : collection.columns) {
    const bool is_mapped = std::ranges::any_of(column.read_as, &KeyInfo::names_entries);
    if (!is_mapped && !column.match.is_reference()) continue;
    for (const ColumnValue& cell : column.cells) {
      for (const std::string& id : references_in(cell.value)) ++counts[id];
    }
  }
  return counts;
}

/// The column that the names suggest, unless the references plainly resolve against another.
Column* guess_id_column(Collection& collection) {
  Column* best = id_column_by_name(collection);
  const auto is_text = [](Node value) { return !parse_number(value.text()); };
  if (collection.is_in_design && best != nullptr && has_value_that(*best, is_text)) return best;

  const auto references = count_references(collection);
  const auto resolved_by = [&](const std::unordered_set<std::string>& ids) {
    std::ptrdiff_t resolved = 0;
    for (const std::string& id : ids) resolved += references.contains(id) ? references.at(id) : 0;
    return resolved;
  };
  std::ptrdiff_t to_beat = best != nullptr ? 2 * resolved_by(distinct_words(*best)) : -1;
  if (best == nullptr && collection.is_in_design) to_beat = 0;
  for (Column& column : collection.columns) {
    if (to_beat >= 0 && references.empty()) break;
    const bool is_free = column.read_as.empty() && !column.is_handled_by_user &&
                         (column.match.key == nullptr || !column.match.key->decides_results);
    if (!is_free || column.cells.size() != collection.rows.size()) continue;
    const auto ids = distinct_words(column);
    if (ids.size() < column.cells.size() || resolved_by(ids) <= to_beat) continue;
    best = &column;
    to_beat = resolved_by(ids);
  }
  return best;
}

void take_ids(Collection& collection, const Column& column) {
  for (const ColumnValue& cell : column.cells) {
    Row& row = collection.rows[cell.row];
    if (row.id_node || (is_text_or_number(cell.value) && cell.value.text().empty())) continue;
    row.id_node = cell.value;
    if (is_text_or_number(cell.value)) row.id = cell.value.text();
    if (cell.value.kind() == NodeKind::number) row.id = without_zero_fraction(row.id);
  }
}

bool has_field(const Collection& collection, std::string_view field) {
  return std::ranges::any_of(collection.columns, [&](const Column& column) {
    if (!is_read_as(column, field) && !column.match.is(field)) return false;
    if (column.match.is(field) && !column.match.is_own_name() && !column.match.is_reference()) {
      return values_fit_name(column);
    }
    return has_value_that(column, [](Node /*value*/) { return true; });
  });
}

/// Sets `collection.skills`, and returns the reason for the note.
std::string guess_kind(Collection& collection) {
  if (has_field(collection, "rarity")) return "their rarities";
  if (has_field(collection, "weight")) return "their weights";
  for (const std::string& hint : collection.kind_hints) {
    if (const auto skills = suggests_skills(hint)) {
      collection.skills = *skills;
      return "the name " + in_quotes(hint);
    }
  }
  const bool has_costs = has_field(collection, "cost");
  collection.skills =
      has_costs || has_field(collection, "requires") || has_field(collection, "requires_any");
  if (!collection.skills) return "their lack of costs";
  return has_costs ? "their costs" : "their requirements";
}

bool is_readable(const Column& column, const KnownNames& known, bool is_in_design) {
  // A game's `value` is often the size of the effect, in words or with a number for each rank.
  if (column.match.is("value") && !is_in_design) {
    return has_value_that(column,
                          [](Node value) { return parse_number(value.text()).has_value(); });
  }
  if (column.match.is_own_name() && column.match.key->decides_results) return true;
  if (column.match.is_own_name()) return has_value_that(column, is_text_or_number);
  if (!column.match.is_reference()) return values_fit_name(column);
  // `exclusive` may be a column of flags, whose 1 would be mistaken for the id 1.
  const auto is_no_flag = [](Node value) { return !parse_flag(value.text()); };
  if (fold(column.name) == "exclusive" && !has_value_that(column, is_no_flag) &&
      column.cells.size() > 1 && parse_number(column.cells[0].value.text())) {
    return false;
  }
  return has_value_that(column, [&](Node value) {
    return known.has(value.text()) ||
           std::ranges::any_of(references_in(value), [&](const std::string& id) {
             return known.has(id) || id.starts_with('#');
           });
  });
}

/// The most likely name wins. Another is read too where no entry has both, and numbered columns or
/// several other names for a list are all read.
void choose_among(std::vector<Column*>& candidates, std::size_t row_count) {
  std::ranges::stable_sort(candidates, {},
                           [](const Column* column) { return column->match.preference; });
  std::vector<bool> is_given(row_count);
  for (Column* column : candidates) {
    const FieldMatch& first = candidates[0]->match;
    const bool joins = (first.key->takes_list() && column->match.preference == first.preference) ||
                       (first.is_reference() && !first.is_own_name());
    const auto clashes = [&](const ColumnValue& cell) -> bool { return is_given[cell.row]; };
    if (const auto once = flag_for_one_rank(*column)) {
      // Games give `stackable: true` beside a limit, and `stackable: false` in place of one.
      std::erase_if(column->cells, [&](const ColumnValue& cell) {
        return clashes(cell) || parse_flag(cell.value.text()) == !*once;
      });
    }
    if (!joins && std::ranges::any_of(column->cells, clashes)) continue;
    for (const ColumnValue& cell : column->cells) is_given[cell.row] = true;
    column->read_as.push_back(first.key);
    column->is_guess |= !column->match.is_own_name();
  }
}

/// Takes out the rows that were not kept and the values that say "nothing".
void drop_blank_cells(Collection& collection, const KnownNames& known) {
  for (Column& column : collection.columns) {
    const bool holds_ids = column.match.is_reference() || !column.read_as.empty();
    std::erase_if(column.cells, [&](const ColumnValue& cell) {
      if (!collection.rows[cell.row].is_kept) return true;
      if (column.match.is_reference() && cell.value.kind() == NodeKind::flag) {
        return cell.value.text() == "false";
      }
      return is_blank(cell.value) && !(holds_ids && known.has(cell.value.text()));
    });
  }
}

/// Where ids are numbers, games write 0 or -1 for "no entry".
void drop_null_references(Collection& collection, const KnownNames& known) {
  for (Column& column : collection.columns) {
    if (std::ranges::none_of(column.read_as, &KeyInfo::names_entries)) continue;
    for (const std::string null : {"0", "-1"}) {
      const auto is_null = [&](const ColumnValue& cell) { return cell.value.text() == null; };
      if (known.has(null) || std::erase_if(column.cells, is_null) == 0) continue;
      collection.notes.push_back("took " + null + " in " + in_quotes(column.name) + " for none");
    }
  }
}

}  // namespace

std::optional<bool> flag_for_one_rank(const Column& column) {
  const std::string name = fold(column.name);
  if (name.ends_with("unique")) return true;
  return name.ends_with("stackable") ? std::optional(false) : std::nullopt;
}

void identify_entries(Collection& collection, KnownNames& known) {
  auto& columns = collection.columns;
  if (std::ranges::none_of(columns, [](const Column& each) { return is_read_as(each, "id"); })) {
    if (Column* column = guess_id_column(collection)) {
      column->read_as.push_back(find_key(entry_shape().keys, "id"));
      column->is_guess = !(column->match.is("id") && column->match.is_own_name()) &&
                         !(column->name == key_column && collection.is_in_design);
    }
  }
  for (const Column& column : columns) {
    if (is_read_as(column, "id")) take_ids(collection, column);
  }
  for (const Column& column : columns) {
    if (column.name == key_column) take_ids(collection, column);
    if (!column.match.is("provides") && !is_read_as(column, "provides")) continue;
    for (const ColumnValue& cell : column.cells) {
      for (std::string& name : references_in(cell.value)) known.others.insert(std::move(name));
    }
  }
  for (const Row& row : collection.rows) {
    if (!row.id.empty()) known.ids.insert(row.id);
  }
  collection.skills = collection.import.skills.value_or(false);
  if (!collection.import.skills) collection.kind_reason = guess_kind(collection);
}

void choose_columns(Collection& collection, const KnownNames& known) {
  drop_blank_cells(collection, known);
  for (const KeyInfo& key : entry_shape().keys) {
    if (key.name == "id" || !key.applies_to(collection.skills)) continue;
    if (key.name == "slot" && !collection.has_own_slots) continue;
    std::vector<Column*> candidates;
    for (Column& column : collection.columns) {
      if (column.match.key == &key && !column.cells.empty() &&
          is_readable(column, known, collection.is_in_design)) {
        candidates.push_back(&column);
      }
    }
    choose_among(candidates, collection.rows.size());
  }
  if (!collection.is_in_design) drop_null_references(collection, known);
}

}  // namespace perksim
