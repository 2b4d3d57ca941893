#include <algorithm>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/design/card_places.hpp"
#include "sim/design/schedule.hpp"
#include "sim/lint/checks.hpp"
#include "sim/lint/codes.hpp"

namespace perksim {
namespace {

std::string filter_in_quotes(const Design& design, CardFilter filter) {
  return in_quotes(card_filter_text(design, filter));
}

/// Finds the parts of `hand`, `picks` and `owned_chance` that no hand can use.
class HandCheck {
 public:
  explicit HandCheck(LintContext& context)
      : context_(context), design_(context.design()), bounds_(context.rule_bounds()) {}

  void run() {
    Rule designs_hand{"the design's", context_.place_of_rule("hand")};
    Rule designs_picks{"the design's", context_.place_of_rule("picks")};
    bool has_free_hand = false;
    for (SourceIndex index{0}; index < design_.sources.size(); ++index) {
      const Source& source = design_.sources[index];
      if (!bounds_.may_deal(index)) continue;
      const Rule own{fmt::format("the source {}'s", in_quotes(source.id)), source.place, source.id,
                     std::vector{index}};
      source.recipe.empty() ? designs_hand.sources.push_back(index)
                            : check_recipe(own, source.recipe);
      source.picks ? check_picks(own, *source.picks) : designs_picks.sources.push_back(index);
      has_free_hand = has_free_hand || recipe_of(design_, index).empty();
    }
    if (!designs_picks.sources.empty()) check_picks(designs_picks, design_.picks);
    if (!designs_hand.sources.empty() && !design_.recipe.empty())
      check_designs_recipe(designs_hand);
    if (design_.owned_chance > 0 && !has_free_hand && !recipe_filters(design_).empty()) {
      report({.place = context_.place_of_rule("owned_chance")}, "owned_chance",
             {R"(owned_chance does nothing: it does not apply beside a "hand")",
              R"(remove it, and give a place odds such as {"owned": 30, "any": 70})"});
    }
  }

 private:
  /// A rule of the design or of one source, and the sources that deal by it.
  struct Rule {
    std::string owner;
    Place place;
    std::string id;
    std::vector<SourceIndex> sources;
  };

  /// `subject` tells the finding from the rule's others, in every variant.
  void report(const Rule& rule, std::string_view subject, Diagnosis diagnosis) {
    if (!context_.record_and_confirm(Defect::no_effect, fmt::format("{} {}", rule.owner, subject)))
      return;
    context_
        .report(codes::no_effect, rule.place, std::move(diagnosis.problem),
                std::move(diagnosis.hint))
        .id = rule.id;
  }

  int largest_hand(const Rule& rule) const {
    int largest = 1;
    for (const SourceIndex source : rule.sources)
      largest = std::max(largest, bounds_.highest().offer_size(source));
    return largest;
  }

  void check_picks(const Rule& rule, int picks) {
    const int largest = largest_hand(rule);
    if (picks <= largest) return;
    report(rule, "picks",
           {fmt::format("{} \"picks\" is {}, but a hand has at most {}", rule.owner, picks,
                        count_of(largest, "card")),
            fmt::format("lower \"picks\" to {}, or raise offer_size; for several hands in a row, "
                        "give a source \"choices\"",
                        largest)});
  }

  /// Whether a source has a card for a filter. What keeps the card out of all hands is left to the
  /// card's own finding.
  bool has_card_for(SourceIndex source, CardFilter filter) const {
    const auto fits = [&](EntryIndex index) {
      const Entry& upgrade = design_.entries[index];
      const Rank start = context_.model().starting_rank(index);
      const bool shows_dead = !design_.tricks.no_dead_picks;
      const bool may_pass = filter.kind == CardFilter::Kind::owned
                                ? shows_dead || upgrade.max_rank > std::max(1, start)
                                : filter.kind != CardFilter::Kind::unowned || start == 0;
      const auto has_odds = [&](RarityIndex rarity) {
        return bounds_.may_have_odds(source, rarity);
      };
      return may_pass && upgrade.is_drawn() && belongs_to(upgrade, source) &&
             std::ranges::any_of(upgrade.rarities, has_odds);
    };
    if (filter.kind == CardFilter::Kind::tag)
      return std::ranges::any_of(design_.tags[filter.tag].holders, fits);
    for (EntryIndex upgrade{0}; upgrade < design_.upgrade_count; ++upgrade) {
      if (fits(upgrade)) return true;
    }
    return false;
  }

  bool has_card_for(const Rule& rule, CardFilter filter) const {
    return std::ranges::any_of(rule.sources,
                               [&](SourceIndex source) { return has_card_for(source, filter); });
  }

  void report_filter(const Rule& rule, CardFilter filter) {
    const std::string name = filter_in_quotes(design_, filter);
    const bool is_tag = filter.kind == CardFilter::Kind::tag;
    const bool is_owned = filter.kind == CardFilter::Kind::owned;
    report(
        rule, name,
        {fmt::format("no card can pass {} in {} \"hand\": {}", name, rule.owner,
                     is_tag     ? "it draws no upgrade with that tag"
                     : is_owned ? "no upgrade that it draws has a further rank to give"
                                : "every run starts with all that it draws"),
         is_tag ? R"(check those upgrades' "sources", weights and rarities, or remove the filter)"
         : is_owned ? "raise a max_rank, or remove the filter"
                    : "add upgrades, or remove the filter"});
  }

  /// Reports a list that stops short of its end, unless that leaves a card with its own finding.
  void check_order(const Rule& rule, const std::vector<CardFilter>& filters, std::size_t place) {
    std::size_t in_reach = 0;
    for (const SourceIndex source : rule.sources)
      in_reach = std::max(in_reach, bounds_.filters_in_reach(source, place));
    if (in_reach == filters.size() || !has_card_for(rule, filters[in_reach])) return;
    for (EntryIndex upgrade{0}; upgrade < design_.upgrade_count; ++upgrade) {
      if (passes(filters[in_reach], design_.entries[upgrade], false) &&
          context_.model().can_be_offered(upgrade) && !context_.can_be_offered(upgrade))
        return;
    }
    report(rule, fmt::format("place {}", place + 1),
           {fmt::format("place {} of {} \"hand\" never comes to {}, since the filters before it "
                        "never run out of cards",
                        place + 1, rule.owner, filter_in_quotes(design_, filters[in_reach])),
            "a list uses its first filter that has a card, so move the filter forward, or give the "
            "place odds"});
  }

  void check_recipe(const Rule& rule, const Recipe& recipe) {
    const auto largest = static_cast<std::size_t>(largest_hand(rule));
    // The last place that is used stands for the rest anyway.
    const auto is_repeat = [&](const RecipePlace& place) {
      return place.filters == recipe[largest - 1].filters;
    };
    if (recipe.size() > largest &&
        !std::ranges::all_of(std::span(recipe).subspan(largest), is_repeat)) {
      report(rule, "places",
             {fmt::format("{} \"hand\" has {}, but a hand has at most {}", rule.owner,
                          count_of(recipe.size(), "place"), count_of(largest, "card")),
              fmt::format("raise offer_size to {}; filters for one place go in a list of their "
                          "own, as in [[\"owned\", \"any\"]]",
                          recipe.size())});
    }
    std::vector<CardFilter> seen;
    for (std::size_t index = 0; index < std::min(largest, recipe.size()); ++index) {
      const std::vector<CardFilter>& filters = recipe[index].filters;
      const auto any = std::ranges::find(filters, CardFilter{});
      if (recipe[index].odds.empty() && filters.end() - any > 1) {
        report(rule, fmt::format("place {}", index + 1),
               {fmt::format(R"(place {} of {} "hand" never comes to {}, since "any" is before it)",
                            index + 1, rule.owner, filter_in_quotes(design_, any[1])),
                R"(a list uses its first filter that has a card, so put "any" last)"});
      } else {
        check_order(rule, filters, index);
      }
      for (const CardFilter filter : filters) {
        if (filter == CardFilter{} || std::ranges::count(seen, filter) > 0) continue;
        seen.push_back(filter);
        if (!has_card_for(rule, filter) && has_card_for(rule, CardFilter{}))
          report_filter(rule, filter);
      }
    }
  }

  /// A recipe that suits most sources may leave one of them with nothing.
  void check_designs_recipe(const Rule& rule) {
    check_recipe(rule, design_.recipe);
    const auto gives_card = [&](SourceIndex source) {
      return std::ranges::any_of(design_.recipe, [&](const RecipePlace& place) {
        return std::ranges::any_of(place.filters,
                                   [&](CardFilter filter) { return has_card_for(source, filter); });
      });
    };
    if (std::ranges::none_of(rule.sources, gives_card)) return;
    for (const SourceIndex index : rule.sources) {
      if (gives_card(index) || !has_card_for(index, CardFilter{})) continue;
      const Source& source = design_.sources[index];
      report({source.id, source.place, source.id}, "cards",
             {fmt::format("no card of the source {} fits a place of the design's \"hand\"",
                          in_quotes(source.id)),
              index == level_up_source ? R"(add "any" to a place)"
                                       : R"(give the source its own "hand", such as ["any"])"});
    }
  }

  LintContext& context_;
  const Design& design_;
  const RuleBounds& bounds_;
};

}  // namespace

void check_hands(LintContext& context) {
  const Design& design = context.design();
  const auto has_own_rule = [](const Source& source) {
    return source.picks || !source.recipe.empty();
  };
  if (design.picks == 1 && design.recipe.empty() &&
      std::ranges::none_of(design.sources, has_own_rule))
    return;
  if (!context.model().is_anything_damaged()) HandCheck(context).run();
}

}  // namespace perksim
