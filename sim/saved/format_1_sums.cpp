#include "sim/saved/format_1_sums.hpp"

#include <algorithm>
#include <array>

#include "sim/saved/sums_json.hpp"
#include "sim/stats/series.hpp"

namespace perksim {
namespace {

/// The quantities of format 1 in its order. Like the order of the cells below, it must never
/// change.
constexpr std::array format_1_quantities{Quantity::runs,
                                         Quantity::levels,
                                         Quantity::offers,
                                         Quantity::cards,
                                         Quantity::picks,
                                         Quantity::dead_offers,
                                         Quantity::dead_cards,
                                         Quantity::dead_picks,
                                         Quantity::duplicate_offers,
                                         Quantity::short_offers,
                                         Quantity::empty_levels,
                                         Quantity::rare_offers,
                                         Quantity::rerolls,
                                         Quantity::banishes,
                                         Quantity::skips,
                                         Quantity::maxed_cards,
                                         Quantity::requires_cards,
                                         Quantity::excluded_cards,
                                         Quantity::slot_cards,
                                         Quantity::level_cards,
                                         Quantity::drawn_cards,
                                         Quantity::synergy_cards,
                                         Quantity::synergy_picks,
                                         Quantity::repeat_cards,
                                         Quantity::guaranteed_rares,
                                         Quantity::longest_streak,
                                         Quantity::value,
                                         Quantity::unspent_points};

/// Calls `visit` with the number in `sums` that each cell stands for, in the order of the cells.
template <class Visit>
void for_each_format_1_cell(Sums& sums, const Design& design, Visit visit) {
  const auto items = [&](auto series) -> auto& { return sums.find_or_add(series, design); };
  const auto visit_moments = [&](Moments<Int128>& moments) {
    visit(moments.x);
    visit(moments.xx);
    visit(moments.xy);
  };
  for (const Quantity quantity : format_1_quantities)
    visit_moments(items(series::total(quantity))[0]);
  for (auto& cards : items(series::rarity_cards)) visit_moments(cards);

  auto seen = items(series::seen_runs).begin();
  for (auto& cards : items(series::upgrade_cards)) {
    visit_moments(cards);
    visit(*seen++);
  }
  for (auto& runs : items(series::taken_runs)) visit(runs);

  auto rarity_cards = items(series::level_rarity_cards).begin();
  for (Level level = 1; level <= design.levels; ++level) {
    for (const CountSeries counted : {series::level_empty_runs, series::level_dead_offers,
                                      series::level_short_offers, series::level_rare_offers}) {
      visit(items(counted)[level - 1]);
    }
    visit_moments(items(series::level_drawn_cards)[level - 1]);
    for (std::size_t i = 0; i < design.rarities.size(); ++i) visit_moments(*rarity_cards++);
  }

  auto done = items(series::build_done_runs).begin();
  auto missing = items(series::part_missing_runs).begin();
  for (const Build& build : design.builds) {
    for (Level level = 1; level <= design.levels; ++level) visit(*done++);
    for (std::size_t i = 0; i < build.requirement.parts.size(); ++i) visit(*missing++);
  }
}

/// The low 48 bits count the run downward, so that the greater number is the peak to keep.
Peak unpack_peak(Int128 packed) {
  constexpr int run_bits = 48;
  constexpr std::uint64_t last_run = (std::uint64_t{1} << run_bits) - 1;
  if (packed == 0) return {};
  return {static_cast<std::int64_t>(packed >> run_bits),
          last_run - (static_cast<std::uint64_t>(packed) & last_run)};
}

}  // namespace

bool Format1Sums::add(const Format1Sums& other) {
  if (cells.size() != other.cells.size() || peaks.size() != other.peaks.size()) return false;
  rare_streaks.resize(std::max(rare_streaks.size(), other.rare_streaks.size()));
  for (std::size_t i = 0; i < cells.size(); ++i) cells[i] += other.cells[i];
  for (std::size_t i = 0; i < peaks.size(); ++i) peaks[i] = std::max(peaks[i], other.peaks[i]);
  for (std::size_t i = 0; i < other.rare_streaks.size(); ++i)
    rare_streaks[i] += other.rare_streaks[i];
  return true;
}

Format1Sums read_format_1_sums(const SavedValue& scenario) {
  return {read_whole_numbers(scenario["cells"]), read_whole_numbers(scenario["peaks"]),
          read_whole_numbers(scenario["rare_streaks"])};
}

std::optional<Sums> to_named_series(const Format1Sums& old, const Design& design) {
  Sums sums;
  std::size_t position = 0;
  for_each_format_1_cell(sums, design, [&](Int128& cell) {
    if (position < old.cells.size()) cell = old.cells[position];
    ++position;
  });
  if (position != old.cells.size() || old.peaks.size() != format_1_quantities.size()) {
    return std::nullopt;
  }
  for (std::size_t i = 0; i < old.peaks.size(); ++i) {
    const Quantity quantity = format_1_quantities[i];
    if (quantity == Quantity::longest_streak) {
      sums.find_or_add(series::worst_streak, design) = {unpack_peak(old.peaks[i])};
    } else if (info_of(quantity).is_fault) {
      sums.find_or_add(series::first_run(quantity), design) = {unpack_peak(old.peaks[i])};
    }
  }
  sums.find_or_add(series::streak_lengths, design)
      .assign(old.rare_streaks.begin(), old.rare_streaks.end());
  return sums;
}

std::vector<Int128> format_1_cells(Sums sums, const Design& design) {
  std::vector<Int128> cells;
  for_each_format_1_cell(sums, design, [&](Int128 cell) { cells.push_back(cell); });
  return cells;
}

}  // namespace perksim
