#include "sim/read/import/collection.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/read/values/fatal_finding.hpp"

namespace perksim {
namespace {

/// In format 1, `stacking.maxStacks` and `stacks.max` are limits, but `damage.max` is not.
bool is_nested_limit(const std::string& outer, const std::string& inner) {
  if (!match_field(inner).is("max_rank")) return false;
  const std::string path = fold(outer) + "." + fold(inner);
  const auto mentions = [&](const char* word) { return path.find(word) != std::string::npos; };
  const bool is_vague = path.ends_with(".max") || path.ends_with(".limit");
  return !is_vague || mentions("stack") || mentions("rank") || mentions("level");
}

/// What a member of an object means: usually what both names say together, as in `drop.weight`.
Meanings nested_meanings(const std::string& outer, const std::string& inner) {
  const bool is_condition = has_word(outer, "required|prerequisite|condition|unlock");
  Meanings meanings = meanings_of((is_condition ? "required" : outer) + " " + inner);
  // The parts of a price are read with the price.
  const bool is_price = meaning_as(meanings_of(outer), "cost") != nullptr;
  std::erase_if(meanings, [&](const Meaning* meaning) {
    return is_price || meaning->has_wildcard() || meaning->field == "root";
  });
  if (!meanings.empty()) return meanings;
  meanings = meanings_of(inner);
  std::erase_if(meanings, [](const Meaning* meaning) {
    const std::string_view field = meaning->field;
    return meaning->trust != Trust::firm ||
           (field != "rarity" && field != "min_level" && field != "min_spent");
  });
  return meanings;
}

bool may_hold_links(const std::string& name) {
  return match_field(name).is_reference() || suggests_link(meanings_of(name));
}

}  // namespace

bool Column::is_read_as(std::string_view field) const {
  return std::ranges::count(read_as, field, &KeyInfo::name) > 0;
}

const KeyInfo* Column::suggested_key() const {
  if (match.key != nullptr || !is_open) return match.key;
  for (const Meaning* meaning : meanings) {
    if (meaning->values != Values::given_names) return entry_key(meaning->field);
  }
  return nullptr;
}

std::uint32_t Collection::add_row(Node node) {
  if (rows.size() == limits::entries) refuse_entry_count(node.place());
  rows.push_back({.node = node, .part = static_cast<std::uint32_t>(parts.size() - 1)});
  return static_cast<std::uint32_t>(rows.size() - 1);
}

std::size_t Collection::column_for(const std::string& name, std::optional<std::string_view> words) {
  if (const auto known = columns_by_name_.find(name); known != columns_by_name_.end()) {
    return known->second;
  }
  // `_weight` is a field that was commented out, and folding would drop its underscore.
  const bool is_comment = name.starts_with('_') && fold(name) != "id";
  const auto folded = columns_by_name_.emplace(is_comment ? name : fold(name), columns.size());
  const std::size_t index = folded.first->second;
  if (folded.second) {
    Column& column = columns.emplace_back(Column{name});
    if (!is_comment && !words) column.match = match_field(name);
    if (words || !is_comment_key(name)) column.meanings = meanings_of(words.value_or(name));
    constexpr std::size_t after_all_names = 1000;
    if (words || name.starts_with('_')) column.match.preference += after_all_names;
  }
  columns_by_name_.emplace(name, index);
  return index;
}

void Collection::add_cell(std::size_t column, Node key, Node value) {
  if (value.kind() == NodeKind::null || (value.is_list() && value.items().empty())) return;
  const bool may_be_links = strictness.may_guess() && columns[column].match.key == nullptr &&
                            suggests_link(columns[column].meanings);
  if (may_be_links &&
      (guessed_links_ += value.is_list() ? value.items().count() : value.size()) > limits::links)
    refuse_link_count(value.place());
  columns[column].cells.push_back({static_cast<std::uint32_t>(rows.size() - 1), key, value});
}

std::optional<std::size_t> Collection::nested_column_for(const std::string& outer,
                                                         const std::string& inner,
                                                         bool is_one_down) {
  const std::string path = fmt::format("{}.{}", outer, inner);
  if (const auto known = nested_columns_.find(path); known != nested_columns_.end()) {
    return known->second;
  }
  const bool is_limit = is_one_down && is_nested_limit(outer, inner);
  Meanings meanings = is_one_down ? nested_meanings(outer, inner) : Meanings();
  // Links under any other name get a column too, so as to be warned of.
  const bool is_link = is_one_down && may_hold_links(inner) && !may_hold_links(outer);
  std::optional<std::size_t> column;
  if (is_limit || is_link || !meanings.empty() ||
      std::ranges::count(*wanted_paths_, fold(path)) > 0) {
    column = column_for(path, "");
    columns[*column].meanings = std::move(meanings);
    if (is_limit) {
      columns[*column].match.key = entry_key("max_rank");
      columns[*column].match.preference += match_field(inner).preference;
    }
  }
  constexpr std::size_t most_remembered = 100'000;
  if (nested_columns_.size() < most_remembered) nested_columns_.emplace(path, column);
  return column;
}

void Collection::add_nested(const Member& outer, const std::string& path, bool is_one_down) {
  for (const Member inner : outer.value.members()) {
    const std::string name = inner.key.text();
    if (const auto column = nested_column_for(path, name, is_one_down)) {
      add_cell(*column, inner.key, inner.value);
    }
    if (wanted_paths_->empty() || !inner.value.is_object()) continue;
    const std::string inner_path = fmt::format("{}.{}", path, name);
    const auto goes_on = [start = fold(inner_path) + "."](const std::string& wanted) {
      return wanted.starts_with(start);
    };
    if (std::ranges::any_of(*wanted_paths_, goes_on)) add_nested(inner, inner_path, false);
  }
}

void Collection::add_member(const Member& member) {
  if (!wanted_paths_) {
    wanted_paths_.emplace();
    for (const std::string& name : import.named_fields()) {
      if (name.find('.') != std::string::npos) wanted_paths_->push_back(fold(name));
    }
  }
  const std::string name = member.key.text();
  add_cell(column_for(name), member.key, member.value);
  if (member.value.is_object() && !is_comment_key(name)) add_nested(member, name, true);
}

std::vector<Column*> Collection::columns_named(const std::string& name) {
  auto exact = columns_by_name_.find(name);
  if (exact == columns_by_name_.end()) exact = columns_by_name_.find(fold(name));
  if (exact != columns_by_name_.end()) return {&columns[exact->second]};
  const std::string folded = fold(name);
  std::vector<Column*> found;
  for (Column& column : columns) {
    if (list_name_of(column.name) == folded || glob_matches(folded, fold(column.name))) {
      found.push_back(&column);
    }
  }
  return found;
}

std::vector<const Column*> Collection::columns_read_as(std::string_view field) const {
  std::vector<const Column*> found;
  for (const Column& column : columns) {
    if (column.is_read_as(field)) found.push_back(&column);
  }
  return found;
}

bool Collection::is_inside_a_link(const Column& column) const {
  const std::size_t dot = column.name.find('.');
  const auto outer = columns_by_name_.find(column.name.substr(0, dot));
  return dot != std::string::npos && outer != columns_by_name_.end() &&
         std::ranges::any_of(columns[outer->second].read_as, &KeyInfo::names_entries);
}

bool Collection::has_edge_list(const std::string& name) const {
  return !columns_by_name_.contains(fold(name)) &&
         std::ranges::any_of(edge_lists, [&](const auto& list) { return list->is_called(name); });
}

bool is_blank(Node value) {
  if (value.is_list()) return value.items().empty();
  return value.is_object() ? value.members().empty() : means_nothing(value.text());
}

}  // namespace perksim
