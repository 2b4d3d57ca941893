#include "cli/views/tricks/hand_contrast.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "cli/views/common/phrases.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

using Cards = std::vector<ShownCard>;

/// What can be said of cards.
struct Predicate {
  std::string of_one;   ///< "is rare"
  std::string of_many;  ///< "are rare"
  std::string denied;   ///< "is not rare"
};

Predicate being(const std::string& what) { return {"is " + what, "are " + what, "is not " + what}; }

auto counting_caption(Predicate predicate) {
  return [predicate = std::move(predicate)](ShownHand hand, const Cards& having) -> Text {
    if (hand.size() == 1) {
      return "This card " + strong(having.empty() ? predicate.denied : predicate.of_one) + ".";
    }
    const std::string some = having.size() == hand.size() ? "All" : std::to_string(having.size());
    return strong(having.empty() ? "None" : some) +
           fmt::format(" of these {} cards {}.", hand.size(),
                       having.size() > 1 ? predicate.of_many : predicate.of_one);
  };
}

Cards cards_having(const CardTrait& trait, ShownHand hand) {
  Cards having;
  for (const ShownCard& card : hand) {
    if (trait.holds(hand, card)) having.push_back(card);
  }
  return having;
}

/// Whether two hands are alike in source and size, whether they were drawn without a guarantee and
/// have several cards, and by how many cards they differ.
using ContrastQuality = std::tuple<bool, bool, bool, int>;

/// How well two offers show the trait, the best highest; empty if they do not.
std::optional<ContrastQuality> contrast_of(const CardTrait& trait, const Event& more,
                                           const Event& less) {
  // A wider gap would be unusual, and make a trick look stronger than it is.
  constexpr int widest_gap = 2;
  const auto high = static_cast<int>(cards_having(trait, shown_hand(more)).size());
  const auto low = static_cast<int>(cards_having(trait, shown_hand(less)).size());
  if (high <= low || (trait.is_fault && low > 0) || look_alike(shown_hand(more), shown_hand(less)))
    return {};
  // A dead card never counts as synergy, even with an owned tag, which would belie the caption.
  const auto is_miscounted = [](const ShownCard& shown) {
    return shown.has_owned_tag && !shows_synergy(shown);
  };
  if (trait.is_synergy && (std::ranges::any_of(more.hand, is_miscounted) ||
                           std::ranges::any_of(less.hand, is_miscounted)))
    return {};
  const int gap = high - low;
  return std::tuple(more.source == less.source && more.hand.size() == less.hand.size(),
                    !more.guaranteed && !less.guaranteed, more.hand.size() > 1,
                    gap > widest_gap ? 1 : gap);
}

struct Contrast {
  ContrastQuality quality;
  std::array<SampleChoice, 2> choices;  ///< the one with more first
};

/// Keeps in `best` the best pair of hands that share a level of this run.
void search_run(const CardTrait& trait, const std::vector<SampleChoice>& more,
                const std::vector<SampleChoice>& less, std::optional<Contrast>& best) {
  std::multimap<Level, const SampleChoice*> by_level;
  for (const SampleChoice& choice : less) by_level.emplace(choice.offer().level, &choice);
  for (std::size_t step = 0; step < more.size(); ++step) {
    // The search starts a third of the way in, when the player owns something.
    const SampleChoice& choice = more[(step + more.size() / 3) % more.size()];
    for (auto [other, end] = by_level.equal_range(choice.offer().level); other != end; ++other) {
      const auto quality = contrast_of(trait, choice.offer(), other->second->offer());
      if (quality && (!best || *quality > best->quality)) {
        best = Contrast{*quality, {choice, *other->second}};
      }
    }
  }
}

}  // namespace

CardTrait duplicate_trait(const Design& named) {
  const auto caption = [&named](ShownHand hand, const Cards& having) -> Text {
    if (having.empty()) return "No card shows up twice.";
    const EntryIndex upgrade = having.front().card.upgrade;
    const auto times = std::ranges::count(
        hand, upgrade, [](const ShownCard& shown) { return shown.card.upgrade; });
    return strong(named.entries[upgrade].id) + (times == 2
                                                    ? std::string(" shows up twice.")
                                                    : fmt::format(" shows up {} times.", times));
  };
  return {metrics::duplicate_offer_rate, repeats_earlier_card, caption, true};
}

CardTrait dead_trait(const Design& named) {
  const auto is_dead = [](ShownHand /*hand*/, const ShownCard& card) {
    return card.dead != DeadCause::no;
  };
  const auto caption = [&named](ShownHand /*hand*/, const Cards& having) -> Text {
    if (having.empty()) return "Every card does something.";
    std::vector<std::string> names;
    for (const ShownCard& shown : having) add_if_new(names, named.entries[shown.card.upgrade].id);
    return strong(join_with_and(names)) + " would do nothing.";
  };
  return {metrics::dead_offer_rate, is_dead, caption, true};
}

CardTrait rare_trait(const Design& named) {
  std::string rare = named.rare_tier == none ? "rare" : named.rarities[named.rare_tier].id;
  if (rare.find_first_not_of("0123456789") == std::string::npos) rare.insert(0, "of rarity ");
  if (named.rare_tier != none && named.rare_tier + 1 < named.rarities.size()) rare += " or better";
  return {metrics::rare_offer_rate,
          [&named](ShownHand /*hand*/, const ShownCard& shown) {
            return named.is_rare(shown.card.rarity);
          },
          counting_caption(being(rare))};
}

CardTrait synergy_trait() {
  const std::string object = " a tag with something that the player owns";
  return {metrics::synergy_card_rate,
          [](ShownHand /*hand*/, const ShownCard& shown) { return shows_synergy(shown); },
          counting_caption({"shares" + object, "share" + object, "does not share" + object}), false,
          true};
}

CardTrait owned_trait() {
  return {metrics::repeat_card_rate,
          [](ShownHand /*hand*/, const ShownCard& shown) { return shown.rank > 0; },
          counting_caption(being("already owned"))};
}

std::optional<CardTrait> most_moved_upgrade(const Design& named, const OnAndOff& pair) {
  const Design& design = pair[0].played->design();
  std::optional<CardTrait> trait;
  double widest = 0;
  for (EntryIndex upgrade{0}; upgrade < design.upgrade_count; ++upgrade) {
    const MetricId id(metrics::upgrade_share, design.entries[upgrade].id);
    const double gap = std::abs(pair[0].played->value(id) - pair[1].played->value(id));
    if (gap <= widest || !is_moved(pair, id)) continue;
    widest = gap;
    trait = CardTrait{id,
                      [upgrade](ShownHand /*hand*/, const ShownCard& shown) {
                        return shown.card.upgrade == upgrade;
                      },
                      counting_caption(being(named.entries[upgrade].id))};
  }
  return trait;
}

bool is_moved(const OnAndOff& pair, const CardTrait& trait) {
  const bool is_ruled_out = trait.is_fault && pair[0].played->find(trait.metric) != nullptr &&
                            pair[0].played->value(trait.metric) == 0;
  return is_ruled_out ? pair[1].played->value(trait.metric) > 0 : is_moved(pair, trait.metric);
}

std::vector<ExampleHands> contrasting_hands(const Trials& trials, const OnAndOff& pair,
                                            const CardTrait& trait) {
  const PlayedScenarios& report = trials.report();
  const std::size_t more =
      pair[0].played->value(trait.metric) > pair[1].played->value(trait.metric) ? 0 : 1;
  std::optional<Contrast> best;
  const auto search = [&](std::uint64_t run) {
    search_run(trait, choices_of_run(pair.at(more).setup(), report.seed, run),
               choices_of_run(pair.at(1 - more).setup(), report.seed, run), best);
  };
  const std::uint64_t last = std::min(report.runs, most_runs_searched);
  for (std::uint64_t run = 1; run <= last && !(best && std::get<0>(best->quality)); ++run) {
    search(run);
  }
  // A fault may be too rare for the first runs, but its metric knows one that had it.
  const Metric* metric = pair.at(more).played->find(trait.metric);
  if (!best && metric != nullptr && metric->run > last) search(*metric->run);
  if (!best) return {};

  if (more == 1) std::swap(best->choices[0], best->choices[1]);
  std::vector<ExampleHands> examples;
  examples.reserve(best->choices.size());
  for (const SampleChoice& choice : best->choices) {
    const ShownHand hand = shown_hand(choice.offer());
    examples.push_back({choice.run,
                        {card_row(trials.named(), choice.offer(),
                                  where_offered(trials.named(), choice), trait.is_synergy)},
                        trait.caption(hand, cards_having(trait, hand))});
  }
  return examples;
}

}  // namespace perksim::cli
