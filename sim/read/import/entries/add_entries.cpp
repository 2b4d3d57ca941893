#include "sim/read/import/entries/add_entries.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "sim/design/usual_rarities.hpp"
#include "sim/read/import/cell_flaws.hpp"
#include "sim/read/import/evidence/coordinates.hpp"
#include "sim/read/import/evidence/field_values.hpp"
#include "sim/read/import/evidence/format_2_values.hpp"
#include "sim/read/import/evidence/link_values.hpp"
#include "sim/read/values/codes.hpp"
#include "sim/read/values/fatal_finding.hpp"

namespace perksim {
namespace {

/// Infers the decimal mark from the numbers that could only be written with one. A comma in a list
/// or in prose says nothing about numbers, so columns that may hold those do not count.
DecimalMark decimal_mark_of(const Collection& collection) {
  std::set<DecimalMark> shown;
  for (const Column& column : collection.columns) {
    const bool is_read_number = !column.read_as.empty() && column.read_as[0]->shape.is_numeric();
    for (const ColumnValue& cell : column.cells) {
      if (cell.value.kind() != NodeKind::text) continue;
      const auto number = parse_number(cell.value.text());
      if (!number || !number->implied_mark) continue;
      if (is_read_number ||
          (column.read_as.empty() && number->implied_mark == DecimalMark::point) ||
          (column.read_as.empty() && collection.decimal_mark == DecimalMark::unknown)) {
        shown.insert(*number->implied_mark);
      }
    }
  }
  if (shown.empty()) return collection.decimal_mark;
  return shown.size() == 1 ? *shown.begin() : DecimalMark::unknown;
}

/// Under a name such as `parent`, games mark a root with its own id.
LocatedValue without_own_id(const LocatedValue& value, const std::string& id,
                            const KnownNames& known) {
  LocatedValue list{.kind = NodeKind::list, .place = value.place};
  list.parts = items_of(value, [&](const std::string& text) { return known.has(text); });
  std::erase_if(list.parts, [&](const LocatedValue& item) { return item.text == id; });
  return list;
}

/// Marks the plain ids of a guessed link, of which any one may turn out to be enough.
void mark_as_neutral(LocatedValue& list) {
  for (LocatedValue& item : list.parts) {
    item.is_neutral = item.find("id") != nullptr ||
                      (item.is_text_or_number() && item.text.find('|') == std::string::npos);
  }
}

/// Turns the cells of one column into values of one field.
class ColumnReader {
 public:
  ColumnReader(const Evidence& evidence, const Column& column, const KeyInfo& key)
      : evidence_(evidence), column_(column), key_(key) {
    if (key.names_entries && may_rewrite(evidence.collection, column)) {
      links_.emplace(column, column.cells, evidence.known);
    }
    // A design that pins a guess must read it alike.
    const auto is_neutral_link = [](const Meaning* meaning) {
      return is_link(*meaning) && meaning->trust == Trust::neutral;
    };
    skips_own_id_ = column.is_stated && evidence.collection.strictness.format > 1 &&
                    std::ranges::any_of(column.meanings, is_neutral_link);
  }

  std::optional<LocatedValue> read(Node cell, const std::string& id) {
    if (key_.name == "id") return std::nullopt;
    if (!links_) return value_as(key_, evidence_.collection, column_, cell);
    LocatedValue value =
        key_.shape.type == Shape::Type::requirement ? links_->requirement(cell) : links_->ids(cell);
    if (column_.is_neutral || skips_own_id_) value = without_own_id(value, id, evidence_.known);
    if (column_.is_neutral) mark_as_neutral(value);
    return value.is_empty() ? std::nullopt : std::optional(std::move(value));
  }

 private:
  const Evidence& evidence_;
  const Column& column_;
  const KeyInfo& key_;
  std::optional<LinkValues> links_;
  bool skips_own_id_ = false;
};

/// Joins the changes of several columns. One that holds no members stays alone, to be refused.
void add_changes(DraftEntry& entry, LocatedValue more) {
  more.key = "changes";
  const auto known = std::ranges::find(entry.fields, more.key, &LocatedValue::key);
  if (known == entry.fields.end()) {
    entry.fields.push_back(std::move(more));
  } else if (!more.is_object()) {
    *known = std::move(more);
  } else if (known->is_object()) {
    known->parts.insert(known->parts.end(), more.parts.begin(), more.parts.end());
  }
}

void add_field(std::vector<DraftEntry>& entries, const Evidence& evidence, const Column& column,
               const KeyInfo& key, ValueReader& reader) {
  const bool takes_list = key.takes_list() && !rarity_of_flag(column) &&
                          (key.names_entries || !column.name.starts_with(group_prefix));
  ColumnReader cells(evidence, column, key);
  const ColumnValue* previous = nullptr;
  for (const ColumnValue& cell : column.cells) {
    DraftEntry& entry = entries[cell.row];
    const ColumnValue* before = std::exchange(previous, &cell);
    const bool is_in_table = !evidence.collection.rows[cell.row].node.is_object();
    if (before != nullptr && before->row == cell.row && !(takes_list && is_in_table)) {
      reader.current_id = entry.id;
      reader.report_duplicate_key(
          {.place = (is_in_table ? cell.value : cell.key).place(), .key = cell.key.text()},
          before->value.place());
      reader.current_id.clear();
      entry.damaged = true;
      continue;
    }
    if (report_flaw(reader, cell.value, key, entry.id)) {
      entry.damaged = true;
      continue;
    }
    if (key.name == "changes") {
      add_changes(entry, changes_in(cell));
      continue;
    }
    auto value = cells.read(cell.value, entry.id);
    if (value && (takes_list || entry.field(key.name) == nullptr)) {
      add_to_list_field(entry, key.name, std::move(*value));
    }
  }
}

void report_missing_id(const Row& row, ValueReader& reader) {
  if (row.id_node) {
    reader.report(codes::bad_value, row.id_node->place(),
                  "an id cannot be " + describe_value(to_located_value(*row.id_node)),
                  "write text or a number");
  } else {
    reader.report(codes::bad_value, row.node.place(), "this entry has no id",
                  "give it one; if another field holds the ids, name it with --field id=FIELD");
  }
}

/// An empty `cost2` before a `cost3` would move the later prices down a rank.
void check_numbered_costs(const Collection& collection, std::vector<DraftEntry>& entries,
                          ValueReader& reader) {
  std::vector<std::size_t> filled(entries.size());
  std::size_t columns_before = 0;
  for (const Column& column : collection.columns) {
    if (!(column.match.is("cost") || column.is_read_as("cost")) ||
        list_name_of(column.name) == fold(column.name))
      continue;
    for (const ColumnValue& cell : column.cells) {
      DraftEntry& entry = entries[cell.row];
      if (filled[cell.row]++ >= columns_before || column.read_as.empty() || entry.damaged) continue;
      reader
          .report(codes::bad_value, cell.value.place(),
                  fmt::format("{} has {}, but an earlier cost is empty", in_quotes(entry.id),
                              in_quotes(column.name)),
                  "give each rank its cost, with 0 for a free one")
          .id = entry.id;
      entry.damaged = true;
    }
    ++columns_before;
  }
}

/// A row that has only an id, where all the others give some field, may well be a heading.
void note_bare_rows(Collection& collection, std::span<const DraftEntry> entries) {
  std::vector<std::string> bare;
  std::vector<std::size_t> cells(entries.size());
  for (const Column& column : collection.columns) {
    for (const ColumnValue& cell : column.cells)
      cells[cell.row] += column.is_read_as("id") || column.read_as.empty() ? 0 : 1;
  }
  for (std::size_t row = 0; row < entries.size(); ++row) {
    const DraftEntry& entry = entries[row];
    if (cells[row] == 0 && !entry.id.empty() && entry.place.row > 0 && collection.rows[row].is_kept)
      bare.push_back(entry.id);
  }
  const auto is_usual = [&](const KeyInfo& key) {
    return !key.names_entries && std::ranges::all_of(entries, [&](const DraftEntry& entry) {
      return entry.fields.empty() || entry.field(key.name) != nullptr;
    });
  };
  if (bare.empty() || 2 * bare.size() >= entries.size() ||
      std::ranges::none_of(entry_shape().keys, is_usual))
    return;
  collection.notes.push_back(
      fmt::format("read {} with nothing but an id, {}; start a heading with \"# \"",
                  count_of(bare.size(), "row"), quoted_list(bare)));
}

/// Games also write -1 for a skill that cannot be bought.
void note_negative_costs(Collection& collection, std::span<const DraftEntry> entries) {
  if (collection.strictness.is_design || !collection.strictness.may_guess()) return;
  const auto is_negative = [](const LocatedValue& cost) {
    return parse_number(cost.text).value_or(ParsedNumber()).value < 0;
  };
  std::vector<std::string> ids;
  for (const DraftEntry& entry : entries) {
    const LocatedValue* cost = entry.field("cost");
    if (cost != nullptr && std::ranges::any_of(items_of(*cost), is_negative))
      ids.push_back(entry.id);
  }
  if (ids.empty()) return;
  collection.notes.push_back(fmt::format(
      "took the cost below 0 of {} for a free rank that pays points", quoted_list(ids)));
}

/// Lets any one requirement be enough for the entries whose cell says so.
void apply_switch(std::vector<DraftEntry>& entries, const Column& column) {
  for (const ColumnValue& cell : column.cells) {
    DraftEntry& entry = entries[cell.row];
    const auto all = std::ranges::find(entry.fields, "requires", &LocatedValue::key);
    if (all == entry.fields.end()) continue;
    for (LocatedValue& item : all->parts) item.is_neutral = false;
    if (!switches_to_any(column, cell.value)) continue;
    LocatedValue options = std::move(*all);
    entry.fields.erase(all);
    add_to_list_field(entry, "requires_any", std::move(options));
  }
}

/// Each column with each field that it is read as. Flags come last, since they speak only where no
/// other column has: `stackable` where there is no number, and `is_rare` where `is_epic` is false.
/// So do a group's fields.
std::vector<std::pair<const Column*, const KeyInfo*>> steps_of(const Collection& collection) {
  std::vector<std::pair<const Column*, const KeyInfo*>> steps;
  for (const Column& column : collection.columns) {
    for (const KeyInfo* key : column.read_as) {
      if (key->applies_to(collection.skills)) steps.emplace_back(&column, key);
    }
  }
  if (collection.strictness.is_format_1()) return steps;
  std::ranges::stable_sort(steps, {}, [](const auto& step) -> std::size_t {
    const Column& column = *step.first;
    if (column.name.starts_with(group_prefix)) return usual_rarity_names.size();
    if (const auto rarity = rarity_of_flag(column)) return usual_rarity_names.size() - *rarity;
    return (step.second->name == "max_rank" && flag_for_one_rank(column)) ||
                   is_all_or_any_switch(column)
               ? 1
               : 0;
  });
  return steps;
}

/// An entry for each row, kept or not.
std::vector<DraftEntry> entries_of(Evidence& evidence, ValueReader& reader) {
  const Collection& collection = evidence.collection;
  std::vector<std::string> coordinates = coordinates_of(evidence);
  const DecimalMark decimal_mark = decimal_mark_of(collection);
  std::vector<DraftEntry> entries;
  entries.reserve(collection.rows.size());
  for (const Row& row : collection.rows) {
    entries.push_back(
        {row.id, row.id_node.value_or(row.node).place(), collection.skills, decimal_mark});
    entries.back().coordinates = std::move(coordinates[entries.size() - 1]);
  }
  for (const auto& step : steps_of(collection)) {
    const Column& column = *step.first;
    if (step.second->name == "requires_any" && is_all_or_any_switch(column)) {
      apply_switch(entries, column);
    } else {
      add_field(entries, evidence, column, *step.second, reader);
    }
  }
  if (collection.skills) check_numbered_costs(collection, entries, reader);
  return entries;
}

}  // namespace

void add_entries(Evidence& evidence, DraftContent& content, ValueReader& reader) {
  Collection& collection = evidence.collection;
  std::vector<DraftEntry> entries = entries_of(evidence, reader);
  note_bare_rows(collection, entries);
  note_negative_costs(collection, entries);
  const auto has_id = [](const Row& row) { return row.id_node || !row.id.empty(); };
  if (entries.size() > 1 && std::ranges::none_of(collection.rows, has_id)) {
    reader.report(codes::bad_value, entries[0].place,
                  "these entries have no ids, and no field is different for each",
                  R"(give each an "id"; if a field holds the ids, name it with --field id=FIELD)");
    return;
  }
  std::size_t headings = 0;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const Row& row = collection.rows[i];
    DraftEntry& entry = entries[i];
    if (!row.is_kept) {
      content.dropped.insert(row.id);
    } else if (row.id.empty() && entry.fields.empty() && !row.node.is_object()) {
      ++headings;
    } else if (row.id.empty()) {
      report_missing_id(row, reader);
    } else {
      for (const LocatedValue& value : collection.import.defaults) {
        const bool applies = find_key(entry_shape().keys, value.key)->applies_to(entry.is_skill);
        if (applies && entry.field(value.key) == nullptr) entry.fields.push_back(value);
      }
      if (content.entries.size() == limits::entries) refuse_entry_count(entry.place);
      content.entries.push_back(std::move(entry));
    }
  }
  if (headings > 0) {
    collection.notes.push_back(
        fmt::format("skipped {} with no id and nothing to read", count_of(headings, "row")));
  }
}

void add_to_list_field(DraftEntry& entry, std::string_view field, LocatedValue more) {
  auto list = std::ranges::find(entry.fields, field, &LocatedValue::key);
  if (list == entry.fields.end()) {
    more.key = field;
    entry.fields.push_back(std::move(more));
    return;
  }
  if (!list->is_list()) {
    LocatedValue first = std::exchange(*list, {NodeKind::list, {}, list->place, {}, list->key});
    first.is_cell = true;
    list->parts.push_back(std::move(first));
  }
  if (more.is_list()) {
    list->parts.insert(list->parts.end(), more.parts.begin(), more.parts.end());
  } else {
    more.is_cell = true;
    list->parts.push_back(std::move(more));
  }
}

}  // namespace perksim
