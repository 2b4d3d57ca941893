#include "sim/stats/sums.hpp"

#include <algorithm>

namespace perksim {
namespace {

template <class Item>
void add_item(Item& total, const Item& more) {
  total += more;
}

void add_item(Peak& total, const Peak& more) { total.raise_to(more); }

}  // namespace

void Sums::add(const Sums& other) {
  runs += other.runs;
  const auto add_kind = [](std::string_view /*kind*/, auto& ours, const auto& theirs) {
    for (const auto& [name, items] : theirs) {
      auto& totals = ours[name];
      totals.resize(std::max(totals.size(), items.size()));
      for (std::size_t i = 0; i < items.size(); ++i) add_item(totals[i], items[i]);
    }
  };
  for_each_series_kind(add_kind, *this, other);
}

bool Sums::has_shape_of(const Sums& other) const {
  const auto are_alike = [](const auto& ours, const auto& theirs) {
    using Item = typename decltype(ours.second)::value_type;
    return ours.first == theirs.first &&
           (Series<Item>::is_histogram || ours.second.size() == theirs.second.size());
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
