#include "sim/run/tally/tally.hpp"

#include <numeric>
#include <utility>

#include "sim/design/run_limits.hpp"

namespace perksim {
namespace {

/// Sums of 32 and 64 bits are quicker, and are moved into the 128-bit Sums before they can
/// overflow. With 10,000 choices a run adds at most 10^12 to an upgrade's (64 bits) and 10,001 to
/// the offer's number (32 bits). The LevelRarityTally's limit is the same whatever the choices.
std::uint64_t runs_between_flushes(const Design& design) {
  std::uint64_t runs = most_runs_between_flushes;
  for (std::int64_t choices = limits::levels; choices < most_choices(design); choices *= 2) {
    runs = std::max<std::uint64_t>(runs / 4, 1);
  }
  return runs;
}

/// Whether a run's count can be below 0, or above the number of its cards and levels.
constexpr bool can_be_large(Quantity quantity) {
  return quantity == Quantity::value || quantity == Quantity::unspent_points ||
         quantity == Quantity::rerolls || quantity == Quantity::banishes;
}

}  // namespace

Tally::Tally(const Holdings& holdings)
    : holdings_(holdings),
      design_(holdings.design()),
      has_tags_(!design_.tags.empty()),
      runs_between_flushes_(runs_between_flushes(design_)),
      rarity_cards_(design_.rarities.size()),
      rarity_sums_(design_.rarities.size()),
      level_counts_(design_.levels),
      level_moments_(per::level_of_many_choices(design_)),
      build_done_(per::build_and_level(design_)),
      part_missing_(per::build_part(design_)),
      usual_hands_(design_),
      level_cards_(design_),
      upgrades_(design_),
      value_(design_),
      sources_(design_) {
  for (const Entry& entry : design_.entries) {
    const std::int64_t base = in_millionths(entry.value_of(RarityIndex{0}, 1));
    const bool is_listed = entry.values.size() > 1 || !entry.rarity_values.empty();
    values_.push_back({base, is_listed ? EntryValue::listed
                                       : in_millionths(entry.value_of(RarityIndex{1}, 1)) - base});
  }
}

[[gnu::noinline, gnu::flatten]] void Tally::end_run(std::uint64_t run, Points unspent) {
  count(Quantity::runs) = 1;
  count(Quantity::levels) = design_.levels;
  count(Quantity::offers) = upgrades_.offers();
  count(Quantity::plural_offers) = upgrades_.offers() - std::exchange(single_offers_, 0);
  count(Quantity::unspent_points) = unspent;
  count(Quantity::longest_streak) = streaks_.end_run(run);
  count(Quantity::longest_gap) = gaps_.end_run(run);
  if (count(Quantity::dead_cards) > 0) add_dead_causes();
  add_levels();
  add_rarities();
  upgrades_.end_run(run, static_cast<std::uint32_t>(count(Quantity::cards)), holdings_.owned());
  value_.end_level(design_.levels, count(Quantity::value));
  value_.end_run(run);
  sources_.end_run();
  add_builds();
  add_quantities(run, std::make_index_sequence<quantities.size()>());
  if ((++sums_.runs & (runs_between_flushes_ - 1)) == 0) flush();  // it is a power of two
}

const Sums& Tally::sums() {
  flush();
  return sums_;
}

Sums Tally::take_sums() {
  flush();
  first_runs_ = {};
  streaks_ = gaps_ = {};
  return std::exchange(sums_, {});
}

[[gnu::noinline]] void Tally::count_faults(const Deal& deal, std::uint32_t duplicates) {
  const Holdings::View holdings = holdings_.view();
  LevelCounts& level = at_level(deal.offer_rules->level);
  if (deal.is_short) {
    ++level.short_offers;
    ++count(Quantity::short_offers);
    sources_.on_short_offer(deal.offer_rules->source);
  }
  if (duplicates > 0) {
    ++count(Quantity::duplicate_offers);
    upgrades_.on_duplicates(deal.hand);
  }
  // Two of the live cards that are no fallback differ exactly if their lowest and highest do.
  std::uint32_t lowest = none;
  std::uint32_t highest = 0;
  std::uint32_t dead_cards = 0;
  std::uint32_t dead_synergies = 0;
  // Whether a card is dead cannot be predicted, so this loop does not branch on it.
  deal.hand.for_each([&](Card card) {
    const DeadCause cause = holdings_.dead_cause(card.upgrade);
    const auto is_dead = static_cast<std::uint32_t>(cause != DeadCause::no);
    ++cards_by_cause_[static_cast<std::size_t>(cause)];
    dead_cards += is_dead;
    dead_synergies += is_dead & (holdings.has_owned_tag(card.upgrade) ? 1 : 0);
    const std::uint32_t option_mask = (is_dead | (card.rarity == none ? 1 : 0)) - 1;
    lowest = std::min<std::uint32_t>(lowest, card.upgrade | ~option_mask);
    highest = std::max<std::uint32_t>(highest, card.upgrade & option_mask);
  });
  count(Quantity::synergy_cards) -= dead_synergies;
  count(Quantity::dead_cards) += dead_cards;
  count(Quantity::dead_offers) += std::min(dead_cards, 1U);
  level.dead_offers += std::min(dead_cards, 1U);
  if (deal.offer_rules->offer_size >= 2)
    count(Quantity::no_choice_offers) += static_cast<int>(lowest >= highest);
}

[[gnu::noinline]] std::int64_t Tally::listed_value_of(const Card& card, Rank rank) const {
  return in_millionths(design_.entries[card.upgrade].value_of(card.rarity, rank));
}

void Tally::add_dead_causes() {
  for (std::size_t cause = 1; cause < cards_by_cause_.size(); ++cause) {
    count(cards_dead_by(static_cast<DeadCause>(cause))) = cards_by_cause_[cause];
  }
  cards_by_cause_ = {};
}

void Tally::add_levels() {
  for (std::size_t level = 0; level < level_moments_.size(); ++level) {
    LevelCounts& counts = level_counts_[level];
    LevelMoments& moments = level_moments_[level];
    moments.offers.add(counts.offers, 0U);
    moments.dead_offers.add(counts.dead_offers, counts.offers);
    moments.short_offers.add(counts.short_offers, counts.offers);
    moments.rare_offers.add(counts.rare_offers, counts.offers);
    counts = {counts.empty_runs};
  }
}

void Tally::add_rarities() {
  std::uint32_t drawn = 0;
  if (count(Quantity::cards) > 0) {  // so far those of other hands alone
    level_cards_.end_run(rarity_cards_);
    drawn = std::accumulate(rarity_cards_.begin(), rarity_cards_.end(), 0U);
  }
  const std::uint32_t in_usual_hands = usual_hands_.end_run(rarity_cards_);
  drawn += in_usual_hands;
  count(Quantity::cards) += in_usual_hands;
  count(Quantity::drawn_cards) = drawn;
  for (std::size_t rarity = 0; rarity < rarity_sums_.size(); ++rarity) {
    rarity_sums_[rarity].add(std::exchange(rarity_cards_[rarity], 0), drawn);
  }
}

void Tally::add_builds() {
  std::size_t first_part = 0;
  for (BuildIndex build{0}; build < design_.builds.size(); ++build) {
    const std::size_t parts = design_.builds[build].requirement.parts.size();
    if (const Level level = holdings_.done_at(build); level > 0) {
      ++build_done_[build * per::level(design_) + level - 1];
    } else {
      for (std::size_t part = 0; part < parts; ++part) {
        part_missing_[first_part + part] += holdings_.has_part(build, part) ? 0 : 1;
      }
    }
    first_part += parts;
  }
}

/// Unrolled, so that each quantity's branch is predicted on its own. It clears the counts too, last
/// to first, since each denominator comes before the quantities that it serves.
template <std::size_t... Indices>
void Tally::add_quantities(std::uint64_t run, std::index_sequence<Indices...> /*all*/) {
  const bool has_fault = ((quantities[Indices].is_fault ? counts_[Indices] : 0) | ...) != 0;
  const auto add = [&]<std::size_t Index>(std::integral_constant<std::size_t, Index> /*index*/) {
    constexpr QuantityInfo info = quantities[Index];
    static_assert(index_of(info.per) <= Index);
    const std::int64_t counted = counts_[Index];
    if ((info.is_fault && !has_fault) || counted == 0) return;
    const std::int64_t denominator = info.per == Quantity::runs ? 1 : count(info.per);
    if constexpr (can_be_large(static_cast<Quantity>(Index))) {
      wide_totals_[Index].add(counted, denominator);
    } else {
      totals_[Index].add(counted, denominator);
    }
    if (info.is_fault) first_runs_[Index].raise_to({1, run});
    counts_[Index] = 0;
  };
  (add(std::integral_constant<std::size_t, quantities.size() - 1 - Indices>()), ...);
}

int Tally::Droughts::end_run(std::uint64_t run) {
  worst.raise_to({longest, run});
  if (longest >= std::ssize(lengths)) [[unlikely]]
    make_room();
  ++lengths[longest];
  return std::exchange(longest, 0);
}

[[gnu::noinline]] void Tally::Droughts::make_room() { lengths.resize(longest + 1); }

[[gnu::noinline]] void Tally::flush() {
  const SumMover sums(sums_, design_);
  for (std::size_t index = 0; index < quantities.size(); ++index) {
    const auto quantity = static_cast<Quantity>(index);
    sums.move(series::total(quantity), std::span(&totals_[index], 1));
    sums.move(series::total(quantity), std::span(&wide_totals_[index], 1));
    if (!info_of(quantity).is_fault) continue;
    sums.totals(series::first_run(quantity)) = {first_runs_[index]};
  }
  sums.move(series::rarity_cards, rarity_sums_);
  sums.move(series::build_done_runs, build_done_);
  sums.move(series::part_missing_runs, part_missing_);
  sums.move(series::cut_short_runs, std::span(&cut_short_runs_, 1));
  sums.move(series::level_empty_runs, level_counts_, &LevelCounts::empty_runs);
  sums.move(series::level_dead_offers, level_counts_, &LevelCounts::dead_offers);
  sums.move(series::level_short_offers, level_counts_, &LevelCounts::short_offers);
  sums.move(series::level_rare_offers, level_counts_, &LevelCounts::rare_offers);
  sums.move(series::level_offer_moments, level_moments_, &LevelMoments::offers);
  sums.move(series::level_dead_moments, level_moments_, &LevelMoments::dead_offers);
  sums.move(series::level_short_moments, level_moments_, &LevelMoments::short_offers);
  sums.move(series::level_rare_moments, level_moments_, &LevelMoments::rare_offers);
  sums.move(series::streak_lengths, streaks_.lengths);
  sums.move(series::gap_lengths, gaps_.lengths);
  sums.totals(series::worst_streak) = {streaks_.worst};
  sums.totals(series::worst_gap) = {gaps_.worst};
  level_cards_.flush(sums.totals(series::level_drawn_cards),
                     sums.totals(series::level_rarity_cards));
  usual_hands_.flush(sums);
  upgrades_.flush(sums);
  value_.flush(sums);
  sources_.flush(sums);
}

}  // namespace perksim
