#pragma once

#include <cstdint>
#include <vector>

#include "sim/base/bounded_list.hpp"
#include "sim/rules/deal.hpp"
#include "sim/run/tally/narrow_sums.hpp"

namespace perksim {

/// The part of the Tally that counts what each source gives. A run costs only as much as the
/// sources that occurred in it, and a design without sources costs nothing.
class SourceTally {
 public:
  explicit SourceTally(const Design& design);

  void on_offer(const Deal& deal) {
    if (!has_sources_) return;
    std::uint32_t* const counts = add_choice(deal.offer_rules->source);
    counts[rare_offers] += deal.showed_rare ? 1 : 0;
    // A fallback, whose rarity is `none`, wraps around to the column before the rarities.
    deal.hand.for_each([&](Card card) { ++counts[std::uint32_t{card.rarity} + first_rarity]; });
  }
  void on_short_offer(SourceIndex source) {
    if (has_sources_) ++counts_[source * width_ + short_offers];
  }
  void on_nothing_to_offer(SourceIndex source) {
    if (has_sources_) ++add_choice(source)[empty_choices];
  }

  void end_run();
  void flush(const SumMover& sums);

 private:
  /// The columns of a source's counts, of which each rarity has one.
  enum Column : std::uint32_t {
    choices,
    empty_choices,
    rare_offers,
    short_offers,
    fallbacks,
    first_rarity
  };

  struct SourceSums {
    Moments<std::uint64_t> choices;
    Moments<std::uint64_t> empty_choices;
    Moments<std::uint64_t> offers;
    Moments<std::uint64_t> rare_offers;
    Moments<std::uint64_t> short_offers;
    Moments<std::uint64_t> drawn_cards;
  };

  /// Returns the source's counts.
  std::uint32_t* add_choice(SourceIndex source) {
    std::uint32_t* const counts = &counts_[source * width_];
    occurred_.push_if(counts[choices]++ == 0, source);
    return counts;
  }

  bool has_sources_;
  std::size_t width_;

  // This run.
  std::vector<std::uint32_t> counts_;
  BoundedList<SourceIndex> occurred_;

  // The runs since the last flush.
  std::vector<SourceSums> sums_;
  std::vector<Moments<std::uint64_t>> rarity_sums_;
};

}  // namespace perksim
