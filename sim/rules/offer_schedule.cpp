#include "sim/rules/offer_schedule.hpp"

#include <algorithm>
#include <bit>

#include "sim/rules/pity.hpp"

namespace perksim {
namespace {

/// An `odds_id` has 28 bits. The stated odds count from 0, and the changed ones take the upper
/// half.
constexpr std::uint32_t first_changed_odds_id = 1 << 27;
constexpr std::uint32_t odds_id_limit = 1 << 28;
constexpr int known_odds_bits = 10;

bool has_simple_offers(const Design& design, SourceIndex source) {
  return recipe_of(design, source).empty() && picks_of(design, source) == 1 &&
         free_rerolls_of(design, source) == 0 && !shows_once(design, source) &&
         design.sources[source].slot == none && (!design.pity || design.pity->guarantees.empty());
}

/// Of items in the order of their sources; null if none has this one.
template <class Item>
const Item* item_of_source(std::span<const Item> items, SourceIndex source) {
  const auto found = std::ranges::lower_bound(items, source, {}, &Item::source);
  return found != items.end() && found->source == source ? &*found : nullptr;
}

}  // namespace

bool has_only_simple_offers(const Design& design) {
  for (SourceIndex source{0}; source < design.sources.size(); ++source) {
    if (!has_simple_offers(design, source)) return false;
  }
  return true;
}

OfferSchedule::OfferSchedule(const Design& design, Tricks tricks)
    : design_(design),
      tricks_(tricks),
      levels_(design.levels),
      changed_sources_(design),
      changed_weights_(design),
      changed_offers_(design.sources.size()),
      next_odds_id_(odds_id_limit) {
  for (Level level = 1; level <= design.levels; ++level) {
    LevelOffers& offers = levels_[level - 1];
    for (const SourceIndex source : possible_sources_at(design, level)) {
      if (design.sources[source].extra) offers.extras.push_back(offers.offers.size());
      offers.offers.push_back(make_rules(source, level));
    }
    offers.competing = competing_sources_at(design, level);
    offers.stated_rivals = sources_at(design, level);
    for (const OfferRules& stated : offers.offers) {
      const auto* const rival = item_of_source<SourceChance>(offers.stated_rivals, stated.source);
      offers.stated_weights.add(rival != nullptr ? rival->weight : 0);
    }
    for (const SourceIndex source : offers.competing) {
      offers.has_conditions = offers.has_conditions || is_conditional(design.sources[source]);
      offers.has_changes = offers.has_changes || design.sources[source].is_changed;
    }
    const bool has_one_choice =
        offers.offers.size() == 1 && design.sources[offers.offers[0].source].choices.empty();
    only_choices_.push_back(has_one_choice ? offers.offers.data() : nullptr);
  }
}

const OfferRules& OfferSchedule::stated_rules(SourceIndex source, Level level) {
  const OfferRules* const stated = item_of_source(at(level), source);
  return stated != nullptr ? *stated : uncovered_.emplace_back(make_rules(source, level));
}

std::span<const SourceChance> OfferSchedule::rivals(Level level, const Holdings& holdings) {
  const LevelOffers& offers = levels_[level - 1];
  if (offers.has_stated_rivals(holdings)) return offers.stated_rivals;

  const bool is_changed = offers.has_changes && !holdings.rule_gains().empty();
  if (is_changed) changed_sources_.catch_up(holdings);
  const auto weight_of = [&](SourceIndex source) {
    return is_changed ? changed_sources_.weight(source) : *design_.sources[source].weight;
  };
  find_rivals(
      design_, offers.competing, [&](SourceIndex source) { return holdings.is_open(source); },
      weight_of, rivals_);
  return rivals_;
}

double OfferSchedule::chance_of_extra(SourceIndex source, const Holdings& holdings) {
  if (!holdings.is_open(source)) return 0;
  if (holdings.rule_gains().empty()) return design_.sources[source].chance.value_or(1);
  changed_sources_.catch_up(holdings);
  return changed_sources_.chance(source);
}

OfferRules OfferSchedule::make_rules(SourceIndex index, Level level) {
  const Source& source = design_.sources[index];
  const Recipe& recipe = recipe_of(design_, index);
  OfferRules rules{.level = level,
                   .source = index,
                   .offer_size = offer_size_of(design_, index),
                   .has_pity = tricks_.rarity_weights && design_.pity && source.pity,
                   .weight = source.weight.value_or(1),
                   .recipe = recipe.empty() ? nullptr : &recipe,
                   .picks = picks_of(design_, index),
                   .free_rerolls = free_rerolls_of(design_, index),
                   .once = shows_once(design_, index)};
  rules.is_simple = has_simple_offers(design_, index);

  const std::vector<double> odds = stated_odds(design_, index, level);
  const auto next_id = static_cast<std::uint32_t>(stated_odds_.size());
  rules.odds_id = stated_odds_ids_.try_emplace({odds, rules.has_pity}, next_id).first->second;
  if (rules.odds_id == next_id) stated_odds_.push_back({odds, as_percentages(odds)});
  rules.percentages = stated_odds_[rules.odds_id].percentages;
  rules.rarities = offered_rarities(rules.percentages);
  return rules;
}

RaritySet OfferSchedule::offered_rarities(std::span<const double> percentages) const {
  RaritySet rarities = 0;
  for (RarityIndex rarity{0}; rarity < percentages.size(); ++rarity) {
    if (!tricks_.rarity_weights || percentages[rarity] > 0) rarities |= only(rarity);
  }
  return rarities;
}

[[gnu::noinline]] const OfferRules& OfferSchedule::changed_rules(const OfferRules& stated,
                                                                 const Holdings& holdings) {
  changed_sources_.catch_up(holdings);
  ChangedOffer& offer = changed_offers_[stated.source];
  if (offer.version != changed_sources_.version() || offer.stated_odds_id != stated.odds_id) {
    offer.version = changed_sources_.version();
    offer.stated_odds_id = stated.odds_id;
    offer.rules = stated;
    offer.rules.offer_size = changed_sources_.offer_size(stated.source);

    const std::vector<double>& odds = stated_odds_[stated.odds_id].odds;
    offer.percentages.resize(odds.size());
    for (RarityIndex rarity{0}; rarity < odds.size(); ++rarity) {
      offer.percentages[rarity] = changed_sources_.odds(stated.source, rarity, odds[rarity]);
    }
    if (offer.percentages != odds) {
      offer.percentages = as_percentages(std::move(offer.percentages));
      offer.rules.percentages = offer.percentages;
      offer.rules.rarities = offered_rarities(offer.percentages);
      offer.rules.odds_id = id_of_changed_odds(offer.percentages, stated.has_pity);
    }
    changed_weights_.catch_up(holdings);
    if (!changed_weights_.changed().empty()) offer.rules.weights = &changed_weights_;
  }
  offer.rules.level = stated.level;
  return offer.rules;
}

/// A direct-mapped cache. When the ids run out it starts afresh, so no two of its odds share one.
std::uint32_t OfferSchedule::id_of_changed_odds(const std::vector<double>& percentages,
                                                bool has_pity) {
  if (next_odds_id_ == odds_id_limit) {
    known_odds_.assign(std::size_t{1} << known_odds_bits, {});
    next_odds_id_ = first_changed_odds_id;
  }
  std::uint64_t hash = has_pity ? 1 : 0;
  for (const double share : percentages) {
    hash = (std::rotl(hash, 23) ^ std::bit_cast<std::uint64_t>(share)) * 0x9E37'79B9'7F4A'7C15;
  }
  KnownOdds& known = known_odds_[hash >> (64 - known_odds_bits)];
  if (known.has_pity != has_pity || known.percentages != percentages) {
    known.percentages = percentages;
    known.has_pity = has_pity;
    known.id = next_odds_id_++;
  }
  return known.id;
}

SourceIndex OfferSchedule::choose_rival(std::span<const SourceChance> chances, double number) {
  weights_.clear();
  for (const SourceChance& chance : chances) weights_.push_back(chance.weight);
  return chances[weighted_choice(weights_, number)].source;
}

int OfferSchedule::choose_count(const Source& source, double number) {
  weights_.clear();
  for (const ChoiceCount& each : source.choices) weights_.push_back(each.odds);
  return source.choices[weighted_choice(weights_, number)].count;
}

}  // namespace perksim
