#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "sim/base/int128.hpp"
#include "sim/design/design.hpp"

// What a set of runs adds up to, as named series of whole numbers. series.hpp lists the series.

namespace perksim {

/// Sums over runs of a count x and its denominator y, from which the ratio x / y gets its value and
/// its standard error. The sums of y and y² are in the denominator's own Moments.
template <class Number>
struct Moments {
  Number x{};
  Number xx{};
  Number xy{};

  /// Adds one run.
  template <class Count>
  void add(Count count, Count denominator) {
    x += count;
    xx += static_cast<Number>(count) * count;
    xy += static_cast<Number>(count) * denominator;
  }

  template <class Other>
  void operator+=(const Moments<Other>& more) {
    x += more.x;
    xx += more.xx;
    xy += more.xy;
  }

  bool operator==(const Moments&) const = default;
};

/// The greatest value that any run had, and the first run that had it.
struct Peak {
  std::int64_t height = 0;
  std::uint64_t run = 0;  ///< counted from 1; 0 if no run has been recorded

  /// Keeps the higher of the two, and of equal ones the earlier.
  void raise_to(Peak other) {
    if (other.height < height && run != 0) return;
    if (other.run != 0 && (run == 0 || other.height > height || other.run < run)) *this = other;
  }

  bool operator==(const Peak&) const = default;
};

/// How many runs had one value at one level.
struct Frequency {
  Level level = 0;
  std::int64_t value = 0;
  std::uint64_t runs = 0;

  bool operator==(const Frequency&) const = default;
};

/// Sorts by level and value, and joins the items that agree in both.
void sort_and_join(std::vector<Frequency>& frequencies);

/// Declares one list in Sums. The type of its items says which of the five kinds it is.
template <class Item>
struct Series {
  /// Whether its length depends on what the runs showed, and not on the design alone.
  static constexpr bool grows =
      std::is_same_v<Item, std::uint64_t> || std::is_same_v<Item, Frequency>;

  std::string_view name;  ///< shards store it, so a released name keeps its meaning for good
  std::size_t (*length)(const Design&);  ///< for one that grows, the greatest length
};

using MomentSeries = Series<Moments<Int128>>;
using CountSeries = Series<Int128>;
/// Item i is the number of runs whose value was i. It has no trailing zeros.
using HistogramSeries = Series<std::uint64_t>;
using PeakSeries = Series<Peak>;
/// A histogram for values of any size, which lists only those that occurred, as `sort_and_join`
/// leaves them.
using FrequencySeries = Series<Frequency>;

/// Everything that a set of runs adds up to. It is all whole numbers, so the order in which threads
/// and shards are added cannot change it. A series is found by its name, so adding one moves no
/// other, and sums from an older shard simply lack it.
struct Sums {
  template <class Item>
  using ByName = std::map<std::string, std::vector<Item>, std::less<>>;

  std::uint64_t runs = 0;
  ByName<Moments<Int128>> moments;
  ByName<Int128> counts;
  ByName<std::uint64_t> histograms;
  ByName<Peak> peaks;
  ByName<Frequency> frequencies;

  /// Null if these sums lack the series.
  template <class Item>
  const std::vector<Item>* find(Series<Item> series) const {
    const auto& all = kind_of(*this, series);
    const auto found = all.find(series.name);
    return found != all.end() ? &found->second : nullptr;
  }

  /// The series, which is added, full of zeros, if it is not there yet. One that grows starts
  /// empty.
  template <class Item>
  std::vector<Item>& find_or_add(Series<Item> series, const Design& design) {
    const std::size_t length = series.grows ? 0 : series.length(design);
    return kind_of(*this, series).try_emplace(std::string(series.name), length).first->second;
  }

  /// Adds more runs of the same design. Either side may be empty.
  void add(const Sums& other);

  /// Whether both have the same series and, unless they grow, at the same lengths.
  bool has_shape_of(const Sums& other) const;

  bool operator==(const Sums&) const = default;

 private:
  static auto& kind_of(auto& sums, MomentSeries /*series*/) { return sums.moments; }
  static auto& kind_of(auto& sums, CountSeries /*series*/) { return sums.counts; }
  static auto& kind_of(auto& sums, HistogramSeries /*series*/) { return sums.histograms; }
  static auto& kind_of(auto& sums, PeakSeries /*series*/) { return sums.peaks; }
  static auto& kind_of(auto& sums, FrequencySeries /*series*/) { return sums.frequencies; }
};

/// Calls `visit` for each of the five kinds of series, with the kind's name in a shard and the
/// member of each of `sums` that holds it.
template <class Visit, class... AllSums>
void for_each_series_kind(Visit visit, AllSums&... sums) {
  visit("moments", sums.moments...);
  visit("counts", sums.counts...);
  visit("histograms", sums.histograms...);
  visit("peaks", sums.peaks...);
  visit("frequencies", sums.frequencies...);
}

/// Such as "counts.taken_runs", for each series that the sums have.
std::vector<std::string> series_names(const Sums& sums);

}  // namespace perksim
