#include "sim/stats/sums.hpp"

#include <algorithm>
#include <utility>

namespace perksim {
namespace {

template <class Item>
void add_item(Item& total, const Item& more) {
  total += more;
}

void add_item(Peak& total, const Peak& more) { total.raise_to(more); }

template <class Item>
void add_series(std::vector<Item>& totals, const std::vector<Item>& more) {
  totals.resize(std::max(totals.size(), more.size()));
  for (std::size_t i = 0; i < more.size(); ++i) add_item(totals[i], more[i]);
}

void add_series(std::vector<Frequency>& totals, const std::vector<Frequency>& more) {
  totals.insert(totals.end(), more.begin(), more.end());
  sort_and_join(totals);
}

}  // namespace

void sort_and_join(std::vector<Frequency>& frequencies) {
  const auto key = [](const Frequency& item) { return std::pair(item.level, item.value); };
  std::ranges::sort(frequencies, {}, key);
  std::size_t kept = 0;
  for (const Frequency& item : frequencies) {
    if (kept > 0 && key(frequencies[kept - 1]) == key(item)) {
      frequencies[kept - 1].runs += item.runs;
    } else {
      frequencies[kept++] = item;
    }
  }
  frequencies.resize(kept);
}

void Sums::add(const Sums& other) {
  runs += other.runs;
  const auto add_kind = [](std::string_view /*kind*/, auto& ours, const auto& theirs) {
    for (const auto& [name, items] : theirs) add_series(ours[name], items);
  };
  for_each_series_kind(add_kind, *this, other);
}

bool Sums::has_shape_of(const Sums& other) const {
  const auto are_alike = [](const auto& ours, const auto& theirs) {
    using Item = typename decltype(ours.second)::value_type;
    return ours.first == theirs.first &&
           (Series<Item>::grows || ours.second.size() == theirs.second.size());
  };
  bool is_same = true;
  const auto compare_kind = [&](std::string_view /*kind*/, const auto& ours, const auto& theirs) {
    is_same = is_same && std::ranges::equal(ours, theirs, are_alike);
  };
  for_each_series_kind(compare_kind, *this, other);
  return is_same;
}

std::vector<std::string> series_names(const Sums& sums) {
  std::vector<std::string> names;
  const auto list_kind = [&](std::string_view kind, const auto& all) {
    for (const auto& series : all) names.push_back(std::string(kind) + "." + series.first);
  };
  for_each_series_kind(list_kind, sums);
  return names;
}

}  // namespace perksim
