#include "sim/design/run_limits.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "sim/design/schedule.hpp"

namespace perksim {
namespace {

/// The sum of `amount` over the extra sources that cover a level, and its largest over the rivals.
template <class Amount>
int most_at_level(const Design& design, Level level, Amount amount) {
  int of_rival = 0;
  int of_extras = 0;
  for (const SourceIndex source : possible_sources_at(design, level)) {
    const int given = amount(source);
    if (design.sources[source].extra) {
      of_extras += given;
    } else {
      of_rival = std::max(of_rival, given);
    }
  }
  return of_rival + of_extras;
}

/// What the ranks that a player starts with and the picks of a run can pay out.
double most_paid_without_buying(const Design& design, RuleChange::Rule payout) {
  double at_start = 0;
  for (const StartingRank& given : design.start) {
    at_start += static_cast<double>(design.entries[given.entry].payout(payout)) * given.rank;
  }
  double of_all_ranks = 0;
  double of_best_pick = 0;
  for (EntryIndex upgrade{0}; upgrade < design.upgrade_count; ++upgrade) {
    const auto paid = static_cast<double>(design.entries[upgrade].payout(payout));
    of_all_ranks += paid * design.entries[upgrade].max_rank;
    of_best_pick = std::max(of_best_pick, paid);
  }
  if (of_best_pick == 0) return at_start;
  return at_start + std::min(of_all_ranks, of_best_pick * static_cast<double>(most_picks(design)));
}

}  // namespace

int most_choices_of(const Source& source) {
  int most = source.choices.empty() ? 1 : 0;
  for (const ChoiceCount& each : source.choices) {
    if (each.odds > 0) most = std::max(most, each.count);
  }
  return most;
}

int most_choices_at(const Design& design, Level level) {
  return most_at_level(design, level,
                       [&](SourceIndex source) { return most_choices_of(design.sources[source]); });
}

int most_picks_at(const Design& design, Level level) {
  return most_at_level(design, level, [&](SourceIndex source) {
    return most_choices_of(design.sources[source]) * picks_of(design, source);
  });
}

std::int64_t most_choices(const Design& design) {
  if (has_one_choice_a_level(design)) return design.levels;
  std::int64_t choices = 0;
  for (Level level = 1; level <= design.levels; ++level) choices += most_choices_at(design, level);
  return choices;
}

std::int64_t most_picks(const Design& design) {
  std::int64_t picks = 0;
  for (Level level = 1; level <= design.levels; ++level) picks += most_picks_at(design, level);
  return picks;
}

bool has_one_choice_a_level(const Design& design) {
  return std::ranges::none_of(design.sources, [](const Source& source) {
    return source.extra || std::ranges::any_of(source.choices, [](const ChoiceCount& each) {
             return each.count != 1;
           });
  });
}

/// A rank that pays back at least its price is as good as free, and adds to the points for others.
double most_purchases(const Design& design) {
  double ranks = 0;
  double free_ranks = 0;
  double points = static_cast<double>(design.points_per_level) * design.levels +
                  most_paid_without_buying(design, RuleChange::Rule::points);
  Points cheapest = std::numeric_limits<Points>::max();
  for (EntryIndex index = design.upgrade_count; index < design.entry_count(); ++index) {
    const Entry& skill = design.entries[index];
    ranks += skill.max_rank;
    const double ranks_at_a_cost = skill.costs.size() == 1 ? skill.max_rank : 1;
    for (const Points cost : skill.costs) {
      const Points net_cost = cost - skill.payout(RuleChange::Rule::points);
      if (net_cost > 0) {
        cheapest = std::min(cheapest, net_cost);
      } else {
        free_ranks += ranks_at_a_cost;
        points -= static_cast<double>(net_cost) * ranks_at_a_cost;
      }
    }
  }
  return std::min(ranks, free_ranks + std::floor(points / static_cast<double>(cheapest)));
}

double most_paid_out(const Design& design, RuleChange::Rule payout) {
  double of_all_ranks = 0;
  double of_best_rank = 0;
  for (EntryIndex index = design.upgrade_count; index < design.entry_count(); ++index) {
    const Entry& skill = design.entries[index];
    const double ranks_at_a_cost = skill.costs.size() == 1 ? skill.max_rank : 1;
    for (const Points cost : skill.costs) {
      const Points of_cost = payout == RuleChange::Rule::points ? std::max<Points>(0, -cost) : 0;
      const auto paid = static_cast<double>(skill.payout(payout) + of_cost);
      of_all_ranks += paid * ranks_at_a_cost;
      of_best_rank = std::max(of_best_rank, paid);
    }
  }
  return most_paid_without_buying(design, payout) +
         std::min(of_all_ranks, of_best_rank * most_purchases(design));
}

}  // namespace perksim
