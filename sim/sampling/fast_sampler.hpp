#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/base/bounded_list.hpp"
#include "sim/base/random.hpp"
#include "sim/sampling/candidate_pool.hpp"
#include "sim/sampling/listed_candidates.hpp"
#include "sim/sampling/pool_layout.hpp"
#include "sim/sampling/rarity_odds_cache.hpp"
#include "sim/sampling/weighted_scan.hpp"

// sim/sampling draws cards in constant time, however large the pool is. Most of a simulation's time
// is spent here. The FastSampler keeps a CandidatePool for each source, and for each common tag of
// its recipe, which holds a weight table for each rarity: a PrefixSumTable for a few upgrades or an
// AliasTable for many. The folder states no rules of its own: it must draw with exactly the chances
// of sim/rules/draw_rules.hpp, and tests compare it with the PlainSampler. sampler_choice.hpp picks
// the variant for a design.

namespace perksim {

/// Which rules a fast sampler is compiled to check for. The basics are tiers of up to four
/// rarities, none of them rolled, no `owned_chance`, no multiplier below 1 and only simple offers;
/// a design that keeps to them pays for nothing else.
/// The middle scope adds `changes` and levels of several choices.
enum class Scope : std::uint8_t { basics, basics_and_changes, everything };

/// The Sampler whose cost does not grow with the pool. It uses rejection sampling: a weight table
/// proposes a card by its base weight, and one that is blocked or in the hand is rejected. Synergy
/// is the chance of being accepted, so gaining a tag rewrites no weight. After a few rejections an
/// exact scan takes over, with the same chances.
template <class WeightTable, Scope Supported>
class FastSampler {
  static constexpr bool basics = Supported != Scope::everything;

 public:
  static constexpr bool supports_everything = !basics;
  static constexpr bool supports_changes = Supported != Scope::basics;

  FastSampler(const Holdings& holdings, Tricks tricks);
  FastSampler(FastSampler&&) noexcept = default;

  void restart(Random random) {
    random_ = random;
    pools_.front().restart(holdings_);
    for (CandidatePool<WeightTable>* pool : pools_in_use_) pool->restart(holdings_);
    pools_in_use_.clear();
  }
  [[gnu::noinline]] void change_stream(Random random) {
    Random for_priming(random.bits());
    for (CandidatePool<WeightTable>& pool : pools_) use(pool).prime_anew(holdings_, for_priming);
    random_ = random;
  }
  double roll() { return random_.unit(); }
  bool has_candidate(const OfferRules& offer_rules) {
    CandidatePool<WeightTable>& pool = pool_of(offer_rules);
    catch_up(pool, offer_rules);
    return (pool.available() & offer_rules.rarities) != 0;
  }

  void begin(const OfferRules& offer_rules) {
    offer_rules_ = &offer_rules;
    if (has_synergy_) {
      view_ = holdings_.view();
      // While no tag is owned all cards are alike, and none need be rejected.
      acceptance_ = holdings_.owns_any_tag() ? lesser_acceptance_ : always;
    }
    CandidatePool<WeightTable>& pool = pool_of(offer_rules);
    catch_up(pool, offer_rules);
    draw_in_pool(pool, pool);
    if (basics) return;
    whole_pool_ = &pool;
    listed_ = nullptr;
    wants_unowned_ = false;
    owned_.forget();
    tagged_.forget();
  }
  std::size_t least_candidates(CardFilter filter);
  void narrow(CardFilter filter);
  void keep_out(EntryIndex upgrade) {
    if (!is_candidate(upgrade)) return;
    if (!basics &&
        (wants_unowned_ ? owned_.holds(upgrade) : listed_ != nullptr && !listed_->holds(upgrade)))
      return;
    take_out({upgrade, commonest_of(pool_->rarities(upgrade))});
  }
  void take_out(Card card) {
    out_until_[card.upgrade] = hand_;
    if (basics || !rolls_rarities_) return count_out(card.rarity);
    for_each_rarity(pool_->rarities(card.upgrade), [&](RarityIndex rarity) { count_out(rarity); });
  }
  RaritySet available() const { return available_; }

  Card draw(int misses) {
    if (basics || method_ == Method::tiers)
      return draw_from(choose_rarity(available_, key_base_, misses));
    return method_ == Method::flat ? at_any_rarity(draw_in(tables_[0])) : draw_by_weight(misses);
  }
  Card draw_from(RarityIndex rarity) { return {draw_in(tables_[rarity]), rarity}; }
  Card draw_at_least(RarityIndex rarity, int misses) {
    const Card card = draw(misses);
    return card.rarity >= rarity ? card : draw_from(rarity);
  }
  Card draw_narrowed(int misses) {
    if (listed_ != nullptr) return draw_among(listed_->upgrades(), available_, misses);
    return wants_unowned_ ? draw_unowned(misses) : draw(misses);
  }
  Card draw_owned(int misses);

 private:
  /// How a card gets its rarity: by the design's `draw` rule, or not by odds at all (`flat`).
  enum class Method : std::uint8_t { tiers, weights, flat };
  static constexpr std::uint64_t always = std::uint64_t{1} << 32;

  /// How many proposals to try before scanning. One try costs as much as scanning eight cards.
  static std::size_t tries_for(std::size_t cards) { return 4 + cards / 8; }

  struct FilteredPool {
    CardFilter filter;
    std::size_t pool;
  };

  void add_pools(Tricks tricks, const PoolLayout& layout);
  /// Notes the pool for `restart`. It must catch up next.
  CandidatePool<WeightTable>& use(CandidatePool<WeightTable>& pool) {
    pools_in_use_.push_if(!pool.is_in_use(), &pool);
    return pool;
  }
  CandidatePool<WeightTable>& pool_of(const OfferRules& offer_rules) {
    // Most designs have one pool, and then nothing has to wait for the offer rules to load.
    if (has_several_pools_) [[unlikely]]
      return use(*source_pools_[offer_rules.source]);
    return pools_.front();
  }
  void catch_up(CandidatePool<WeightTable>& pool, const OfferRules& offer_rules) {
    pool.catch_up(holdings_, random_);
    if (supports_changes && offer_rules.weights != nullptr) [[unlikely]]
      pool.follow(*offer_rules.weights, holdings_, random_);
  }
  const ListedCandidates& owned_candidates() {
    owned_.find(holdings_.owned(), *whole_pool_);
    return owned_;
  }
  /// Null unless the filter is `owned`, or a tag without a pool.
  const ListedCandidates* listed_candidates(CardFilter filter) {
    if (filter.kind == CardFilter::Kind::owned) return &owned_candidates();
    const Design& design = holdings_.design();
    if (filter.kind != CardFilter::Kind::tag || needs_own_pool(design, filter)) return nullptr;
    tagged_.find(design.tags[filter.tag].holders, *whole_pool_);
    return &tagged_;
  }
  /// The pool of a filter that is not listed, caught up.
  CandidatePool<WeightTable>& pool_of(CardFilter filter) {
    if (filter.kind != CardFilter::Kind::tag) return *whole_pool_;
    const FilteredPool* filtered = filtered_pools_[offer_rules_->source].data();
    while (filtered->filter != filter) ++filtered;
    catch_up(use(pools_[filtered->pool]), *offer_rules_);
    return pools_[filtered->pool];
  }
  /// Starts a hand in a pool, with the candidates that it or a ListedCandidates has counted.
  void draw_in_pool(CandidatePool<WeightTable>& pool, const auto& counted) {
    pool_ = &pool;
    tables_ = pool.tables();
    out_until_ = pool.out_until();
    ++hand_;
    if (supports_changes) hand_of_proposals_ = pool.has_true_weights() ? hand_ : 0;
    std::copy_n(counted.candidate_counts(), RarityOddsCache::few_rarities,
                candidates_left_.begin());
    if (!basics && rarity_count_ > RarityOddsCache::few_rarities) {
      std::copy_n(counted.candidate_counts(), rarity_count_, candidates_left_.begin());
    }
    set_available(counted.available() & offer_rules_->rarities);
  }
  bool is_candidate(EntryIndex upgrade) const { return out_until_[upgrade] < hand_; }
  void set_available(RaritySet available) {
    available_ = available;
    key_base_ = RarityOddsCache::key_base_of(*offer_rules_, available);
  }
  void count_out(RarityIndex rarity) {
    if (--candidates_left_[rarity] == 0) [[unlikely]]
      set_available(available_ & ~only(rarity));
  }

  RarityIndex choose_rarity(RaritySet among, std::uint64_t key_base, int misses) {
    const std::uint64_t bits = random_.bits();
    return basics || rarity_count_ <= RarityOddsCache::few_rarities
               ? odds_cache_.choose_of_few(*offer_rules_, among, key_base, misses, bits)
               : odds_cache_.choose(*offer_rules_, among, misses, bits);
  }

  /// Makes one proposal, and returns false if it is rejected. The table uses the high bits of one
  /// random number, and the synergy test the low bits.
  bool try_in(LookaheadTable<WeightTable>& table, EntryIndex& upgrade) {
    const std::uint64_t bits = random_.bits();
    upgrade = table.take_proposal(bits);
    return (!has_synergy_ || passes_synergy_test(upgrade, static_cast<std::uint32_t>(bits))) &&
           out_until_[upgrade] < (supports_changes ? hand_of_proposals_ : hand_);
  }
  bool passes_synergy_test(EntryIndex upgrade, std::uint64_t roll_bits) const {
    // One test for both ways to be accepted, since either alone could not be predicted.
    std::uint64_t favour = view_.owned_tags_of(upgrade);
    if (!basics && tags_lower_weight_) favour = favour == 0 ? 1 : 0;
    return (favour | -std::uint64_t{roll_bits < acceptance_}) != 0;
  }
  EntryIndex draw_in(LookaheadTable<WeightTable>& table) {
    EntryIndex upgrade = none;
    if (try_in(table, upgrade)) [[likely]]
      return upgrade;
    return draw_again_in(table);
  }
  EntryIndex draw_again_in(LookaheadTable<WeightTable>& table);
  Card draw_by_weight(int misses);
  Card draw_unowned(int misses);
  Card draw_among(std::span<const EntryIndex> entries, RaritySet present, int misses);
  Card at_any_rarity(EntryIndex upgrade) {
    RaritySet set = pool_->rarities(upgrade);
    if (rolls_rarities_) {
      for (auto skipped = random_.below(std::popcount(set)); skipped > 0; --skipped) set &= set - 1;
    }
    return {upgrade, commonest_of(set)};
  }
  /// An upgrade's weight with synergy, or 0 if it is not a candidate.
  double synergy_weight_of(EntryIndex upgrade) const {
    const double factor = synergy_factors_[has_synergy_ && view_.has_owned_tag(upgrade) ? 1 : 0];
    if (supports_changes && hand_of_proposals_ == 0) [[unlikely]]
      return is_candidate(upgrade) ? offer_rules_->weights->of(upgrade) * factor : 0;
    return as_double(pool_->weight(upgrade) & -FixedWeight{is_candidate(upgrade)}) * factor;
  }

  // The state of the hand that is being drawn. Some are copies, to save each draw an indirection.
  Random random_;
  const OfferRules* offer_rules_ = nullptr;
  CandidatePool<WeightTable>* pool_ = nullptr;
  LookaheadTable<WeightTable>* tables_ = nullptr;
  HandNumber* out_until_ = nullptr;
  Holdings::View view_;
  HandNumber hand_ = 0;
  /// The same, or 0 where the pool's weights are not the true ones. Every proposal is then
  /// rejected, which leaves the draw to the scan.
  HandNumber hand_of_proposals_ = 0;
  CandidatePool<WeightTable>* whole_pool_ = nullptr;  ///< `pool_` may be a narrower one
  // A hand that is narrowed in these two ways counts the other upgrades out, but does not keep them
  // out.
  const ListedCandidates* listed_ = nullptr;
  bool wants_unowned_ = false;
  RaritySet available_ = 0;
  std::uint64_t key_base_ = 0;         ///< for the odds cache
  std::uint64_t acceptance_ = always;  ///< for the less favoured cards, out of 2^32
  std::array<std::int32_t, limits::rarities> candidates_left_{};  ///< candidates of each rarity

  const Holdings& holdings_;
  Method method_;
  bool rolls_rarities_;
  bool has_several_pools_;
  std::size_t rarity_count_;
  std::array<double, 2> synergy_factors_;  ///< without and with an owned tag
  bool has_synergy_;                       ///< the design has tags, and those factors differ
  bool tags_lower_weight_;                 ///< the multiplier is below 1
  std::uint64_t lesser_acceptance_;
  RarityOddsCache odds_cache_;
  std::vector<CandidatePool<WeightTable>> pools_;
  BoundedList<CandidatePool<WeightTable>*> pools_in_use_;  ///< in this run; may lack the first
  std::vector<CandidatePool<WeightTable>*> source_pools_;
  std::vector<std::vector<FilteredPool>> filtered_pools_;  ///< for each source, `any` first
  ListedCandidates owned_;
  ListedCandidates tagged_;
  std::vector<WeightedScan::Row> scan_rows_;
};

template <class WeightTable, Scope Supported>
FastSampler<WeightTable, Supported>::FastSampler(const Holdings& holdings, Tricks tricks)
    : view_(holdings.view()),
      holdings_(holdings),
      rarity_count_(holdings.design().rarities.size()),
      synergy_factors_{synergy_factor(holdings.design(), tricks, false),
                       synergy_factor(holdings.design(), tricks, true)},
      odds_cache_(holdings.design()),
      owned_(holdings.design()),
      tagged_(holdings.design()) {
  method_ = holdings.design().draw == DrawRule::tiers ? Method::tiers : Method::weights;
  if (!tricks.rarity_weights) method_ = Method::flat;

  const auto [lesser, greater] = std::ranges::minmax(synergy_factors_);
  has_synergy_ = lesser != greater && !holdings.design().tags.empty();
  tags_lower_weight_ = synergy_factors_[1] < synergy_factors_[0];
  lesser_acceptance_ = static_cast<std::uint64_t>(lesser / greater * always);

  const PoolLayout layout(holdings.design(), tricks);
  rolls_rarities_ = layout.rolls_rarities;
  scan_rows_.resize(layout.cards + 1);
  add_pools(tricks, layout);
  pools_in_use_.make_room_for(pools_.size());
  for (const auto& of_source : filtered_pools_) source_pools_.push_back(&pools_[of_source[0].pool]);
  has_several_pools_ = std::ranges::any_of(
      layout.pool_sources, [](SourceIndex first) { return first != level_up_source; });
}

/// Sources with the same upgrades share their pools, in the list of the first of them.
template <class WeightTable, Scope Supported>
void FastSampler<WeightTable, Supported>::add_pools(Tricks tricks, const PoolLayout& layout) {
  const Design& design = holdings_.design();
  const SourceMembers members(design);
  filtered_pools_.resize(design.sources.size());
  for (SourceIndex source{0}; source < design.sources.size(); ++source) {
    std::vector<FilteredPool>& shared = filtered_pools_[layout.pool_sources[source]];
    const auto add = [&](CardFilter filter) {
      if (!needs_own_pool(design, filter)) filter = CardFilter();
      if (std::ranges::count(shared, filter, &FilteredPool::filter) > 0) return;
      shared.push_back({filter, pools_.size()});
      pools_.emplace_back(holdings_, tricks, members, source, filter, layout.weight_scale);
    };
    add(CardFilter());
    for (const RecipePlace& place : recipe_of(design, source))
      std::ranges::for_each(place.filters, add);
    if (layout.pool_sources[source] != source) filtered_pools_[source] = shared;
  }
}

template <class WeightTable, Scope Supported>
[[gnu::noinline, gnu::flatten]] EntryIndex FastSampler<WeightTable, Supported>::draw_again_in(
    LookaheadTable<WeightTable>& table) {
  EntryIndex upgrade = none;
  if (try_in(table, upgrade)) return upgrade;
  for (std::size_t tries = tries_for(table.size()); tries > 2; --tries) {
    if (try_in(table, upgrade)) return upgrade;
  }
  WeightedScan scan(scan_rows_);
  table.for_each([&](EntryIndex listed) { scan.add({listed}, synergy_weight_of(listed)); });
  return scan.choose(roll()).upgrade;
}

/// After a rejection the rarity is drawn again too, since its chance depends on the weights of the
/// cards that are accepted.
template <class WeightTable, Scope Supported>
[[gnu::noinline]] Card FastSampler<WeightTable, Supported>::draw_by_weight(int misses) {
  const std::span<const double> odds = odds_cache_.odds(*offer_rules_, available_, misses);
  std::array<double, limits::rarities> running_totals;
  double total = 0;
  std::size_t cards = 0;
  for (RarityIndex rarity{0}; rarity < odds.size(); ++rarity) {
    running_totals[rarity] = total += odds[rarity] * as_double(tables_[rarity].total());
    cards += tables_[rarity].size();
  }
  for (std::size_t tries = tries_for(cards); tries > 0; --tries) {
    const double target = roll() * total;
    std::uint32_t passed = 0;
    for (std::size_t threshold = 0; threshold + 1 < odds.size(); ++threshold) {
      passed += running_totals[threshold] <= target ? 1 : 0;
    }
    Card card{none, RarityIndex{passed}};
    if (try_in(tables_[card.rarity], card.upgrade)) return card;
  }
  WeightedScan scan(scan_rows_);
  for_each_rarity(available_, [&](RarityIndex rarity) {
    tables_[rarity].for_each([&](EntryIndex upgrade) {
      scan.add({upgrade, rarity}, odds[rarity] * synergy_weight_of(upgrade));
    });
  });
  return scan.choose(roll());
}

}  // namespace perksim
