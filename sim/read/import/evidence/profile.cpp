#include "sim/read/import/evidence/profile.hpp"

#include <algorithm>
#include <set>

#include "sim/design/usual_rarities.hpp"
#include "sim/read/import/evidence/field_values.hpp"
#include "sim/read/import/evidence/link_values.hpp"
#include "sim/read/import/references.hpp"

namespace perksim {
namespace {

/// Cells from all over a column, without those too large to be a field's value.
std::vector<ColumnValue> sample_of_cells(const Column& column) {
  constexpr std::size_t sample_size = 1000;
  std::vector<ColumnValue> sample;
  const std::size_t step = (column.cells.size() / sample_size) | 1U;
  for (std::size_t i = 0; i < column.cells.size(); i += step) {
    constexpr std::size_t longest_text = 10'000;

    const Node value = column.cells[i].value;
    if (value.size() <= sample_size && value.text().size() <= longest_text) {
      sample.push_back(column.cells[i]);
    }
  }
  return sample;
}

/// The kinds of value that are worth testing for: those of its meanings, and the plain ones.
std::vector<Values> kinds_to_test(const Column& column) {
  std::vector<Values> kinds{Values::whole, Values::number, Values::flag, Values::words};
  for (const Meaning* meaning : column.meanings) kinds.push_back(meaning->values);
  if (column.match.key != nullptr) kinds.insert(kinds.end(), {Values::text, Values::prices});
  std::ranges::sort(kinds);
  kinds.erase(std::unique(kinds.begin(), kinds.end()), kinds.end());
  return kinds;
}

/// Each value with the number of cells that hold it, since most columns repeat a few. Past the
/// first thousand, and for lists and objects, a value may come several times.
std::vector<std::pair<Node, std::size_t>> distinct_values(std::span<const ColumnValue> cells) {
  constexpr std::size_t most_remembered = 1000;
  std::vector<std::pair<Node, std::size_t>> values;
  std::unordered_map<std::string, std::size_t> positions;
  for (const ColumnValue& cell : cells) {
    const Node value = cell.value;
    if (value.is_scalar() && value.flaw() == CellFlaw::none && positions.size() < most_remembered) {
      const std::size_t position = positions.try_emplace(value.text(), values.size()).first->second;
      if (position < values.size() && values[position].first.kind() == value.kind()) {
        ++values[position].second;
        continue;
      }
    }
    values.emplace_back(value, 1);
  }
  return values;
}

void add_values(Profile& profile, const Column& column, std::span<const ColumnValue> cells) {
  const std::vector<Values> kinds = kinds_to_test(column);
  profile.filled = cells.size();
  for (const auto& same : distinct_values(cells)) {
    const std::size_t times = same.second;
    for (const Values kind : kinds) {
      profile.fitting.at(static_cast<std::size_t>(kind)) += cell_fits(kind, same.first) ? times : 0;
    }
    const std::string text = same.first.text();
    profile.zeros += parse_flag(text) == false ? times : 0;
    profile.rarity_names += times * std::ranges::count(usual_rarity_names, fold(text));
    if (const auto number = parse_number(text)) {
      profile.highest = std::max(profile.highest, number->value);
      profile.sum += number->value * static_cast<double>(times);
    }
  }
}

/// Amounts of different currencies are no prices in points, though each entry may name only one.
void discount_currencies(Profile& profile, std::span<const ColumnValue> cells) {
  std::set<std::string> currencies;
  std::size_t fitting = 0;
  for (const ColumnValue& cell : cells) {
    if (!cell.value.is_object()) continue;
    fitting += cell_fits(Values::prices, cell.value) ? 1 : 0;
    for (const Member member : cell.value.members()) {
      if (currencies.size() < 2 && member.value.kind() != NodeKind::text)
        currencies.insert(member.key.text());
    }
  }
  if (currencies.size() > 1)
    profile.fitting.at(static_cast<std::size_t>(Values::prices)) -= fitting;
}

bool suggests_links(const Column& column) {
  return column.match.is_reference() ||
         std::ranges::any_of(column.read_as, &KeyInfo::names_entries) ||
         suggests_link(column.meanings);
}

}  // namespace

bool Profile::is_mutual() const {
  std::vector<RowLink> sorted = links;
  std::ranges::sort(sorted);
  const auto mutual = std::ranges::count_if(links, [&](const RowLink& link) {
    return std::ranges::binary_search(sorted, RowLink(link.second, link.first));
  });
  return 2 * mutual > std::ssize(links);
}

bool has_loop(std::vector<RowLink> links, std::size_t row_count) {
  // Kahn's algorithm: whatever cannot be peeled off is in a loop, or behind one.
  std::ranges::sort(links);
  std::vector<std::size_t> waiting(row_count);
  for (const RowLink& link : links) ++waiting[link.second];
  std::vector<std::uint32_t> free;
  for (std::uint32_t row = 0; row < row_count; ++row) {
    if (waiting[row] == 0) free.push_back(row);
  }
  for (std::size_t done = 0; done < free.size(); ++done) {
    const std::uint32_t row = free[done];
    for (auto link = std::ranges::lower_bound(links, RowLink(row, 0));
         link != links.end() && link->first == row; ++link) {
      if (--waiting[link->second] == 0) free.push_back(link->second);
    }
  }
  return free.size() < row_count;
}

Evidence::Evidence(Collection& its_collection, const KnownNames& its_known)
    : collection(its_collection), known(its_known) {
  for (std::uint32_t row = 0; row < collection.rows.size(); ++row) {
    if (!collection.rows[row].id.empty()) rows_by_id_.emplace(collection.rows[row].id, row);
    kept_rows_ += collection.rows[row].is_kept ? 1 : 0;
  }
}

std::optional<std::uint32_t> Evidence::row_of(const std::string& id) const {
  const auto found = rows_by_id_.find(id);
  return found == rows_by_id_.end() ? std::nullopt : std::optional(found->second);
}

void Evidence::add_references(Profile& profile, std::uint32_t row,
                              const LocatedValue& value) const {
  const auto is_known = [&](const std::string& name) { return known.has(name); };
  const auto is_met = [&](const std::string& name) {
    return known.has(name) || (name.starts_with('#') && known.tags.contains(fold(name.substr(1))));
  };
  std::vector<std::string> names = references_in(value, is_known);
  for (std::string& name : names) {
    if (collection.is_table() && !known.has(name))
      name = with_known_zeros(name, is_known).value_or(name);
  }
  const bool has_self = std::erase(names, collection.rows[row].id) > 0;
  profile.naming_self += has_self && names.empty() ? 1 : 0;
  if (names.empty()) return;
  const auto is_number = [](const std::string& name) { return parse_number(name).has_value(); };
  const auto is_id = [&](const std::string& name) { return known.ids.contains(name); };
  const bool holds_numbers = std::ranges::all_of(names, is_number);
  ++profile.referring;
  profile.naming += std::ranges::any_of(names, is_met) ? 1 : 0;
  profile.naming_ids += std::ranges::any_of(names, is_id) ? 1 : 0;
  profile.numbers += holds_numbers ? 1 : 0;
  profile.small_numbers += holds_numbers && names[0].size() <= 2 ? 1 : 0;
  for (std::string& name : names) {
    constexpr std::size_t most_kept = 5;
    if (const auto other = row_of(name)) profile.links.emplace_back(row, *other);
    if (!is_met(name) && profile.unknown.size() < most_kept) {
      profile.unknown.push_back(std::move(name));
    }
  }
}

void Evidence::add_links(Profile& profile, const Column& column,
                         std::span<const ColumnValue> cells) const {
  LinkValues values(column, cells, known);
  for (const ColumnValue& cell : cells) {
    if (cell.value.flaw() != CellFlaw::none && suggests_links(column)) {
      ++profile.referring;
      ++profile.naming;
      ++profile.naming_ids;
      continue;
    }
    const std::size_t left_out = values.conditions + values.negations;
    const LocatedValue value = values.requirement(cell.value);
    profile.empty_links +=
        value.is_empty() && values.conditions + values.negations == left_out ? 1 : 0;
    add_references(profile, cell.row, value);
  }
  profile.conditions = values.conditions;
  profile.negations = values.negations;
  profile.inner_lists = values.inner_lists;
}

const Profile& Evidence::of(const Column& column) {
  const auto made = profiles_.try_emplace(&column);
  Profile& profile = made.first->second;
  if (!made.second) return profile;
  const bool is_whole = column.match.key != nullptr || !column.meanings.empty();
  const std::vector<ColumnValue> sample = sample_of_cells(column);
  const auto& cells = is_whole && !suggests_links(column) ? column.cells : sample;
  add_values(profile, column, cells);
  if (profile.count(Values::prices) > 0) discount_currencies(profile, cells);
  add_links(profile, column, suggests_links(column) ? column.cells : sample);
  return profile;
}

bool Evidence::fits(const Column& column, const Meaning& meaning) {
  const Profile& profile = of(column);
  if (meaning.trust == Trust::suspect || meaning.values == Values::given_names) return false;
  if (!is_link(meaning)) return profile.mostly(meaning.values);
  if (meaning.has_wildcard() && 2 * profile.numbers > profile.referring) return false;
  // Flags that are written as 0 and 1 would be taken for the id 1.
  if (meaning.field == "excludes" && profile.count(Values::flag) == profile.filled &&
      profile.filled > 1) {
    return false;
  }
  const bool is_needed = meaning.trust == Trust::firm;
  if (is_needed && profile.referring == 0) return profile.naming_self > 0;
  const bool may_be_given = meaning.field.starts_with("requires") || meaning.field == "excludes";
  const std::size_t naming = is_needed && may_be_given ? profile.naming : profile.naming_ids;
  return naming > 0 && 2 * naming >= profile.referring;
}

const Meaning* Evidence::best_meaning(const Column& column) {
  for (const Meaning* meaning : column.meanings) {
    const KeyInfo* key = entry_key(meaning->field);
    if (key == nullptr || key->name == "id" || !key->applies_to(collection.skills)) continue;
    if (fits(column, *meaning)) return meaning;
  }
  return nullptr;
}

bool Evidence::holds_other_ids(const Column& column) {
  const Profile& profile = of(column);
  if (2 * profile.naming_ids <= profile.referring + profile.naming_self) return false;
  if (2 * profile.numbers <= profile.referring) return true;
  // Damage or an icon's number may happen to equal ids. Long numbers that all do, in a field that
  // some entries lack, are no accident.
  return profile.small_numbers == 0 && profile.naming_ids == profile.referring &&
         (profile.referring < profile.filled || column.cells.size() < kept_rows_);
}

}  // namespace perksim
