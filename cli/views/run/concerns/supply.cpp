#include <algorithm>

#include <fmt/format.h>

#include "cli/views/run/concerns.hpp"
#include "cli/views/run/concerns/dropped_choices.hpp"
#include "cli/views/run/pool.hpp"
#include "sim/base/text.hpp"
#include "sim/design/used_rules.hpp"

namespace perksim::cli {
namespace {

/// A fault that hardly any choice has matters less than one of balance that every run has.
Concern::Gravity gravity_of_loss(double share) {
  return share >= noticeable_share ? Concern::Gravity::no_gain : Concern::Gravity::balance;
}

/// The rules besides a small pool that can leave a hand short, as sentences to append.
std::string other_causes_of_short_hands(const Design& design) {
  std::string text;
  if (uses_recipe(design)) {
    text += R"( A place of "hand" with no candidate is left out, unless it lists "any" last.)";
  }
  if (uses_once(design)) text += R"( With "once", a card that is not picked is used up too.)";
  return text;
}

/// The share of a source's choices that were dropped, as a share of all choices.
double share_of_all_choices(const MeasuredScenario& played, const SourceShortfall& dry) {
  double offers = 0;
  for (const Source& source : played.design().sources) {
    offers += played.value({metrics::source_offers_per_run, source.id});
  }
  // A source that never has a hand leaves no count of its choices, and is taken as the worst.
  const double rate = dry.metric->value;
  if (rate == 1) return 1;
  const double dropped = played.value({metrics::source_offers_per_run, dry.id}) * rate / (1 - rate);
  return dropped / (offers + dropped);
}

/// Choices with nothing to offer at levels that all had another hand.
MaybeConcern dropped_choices(const RunResults& run, const MeasuredScenario& played) {
  const auto dry = sources_by(played, metrics::source_empty_rate);
  if (dry.empty() && has_source_figures(played)) return {};
  const auto found =
      find_dropped_choices(played.scenario().setup, run.report().seed, run.report().runs);
  const std::string found_in = found ? played.design().sources[found->source].id : "";
  const std::string command =
      found && (dry.empty() || dry[0].id == found_in)
          ? run.scenario_command("replay", played, {"--run", std::to_string(found->first_run)})
          : run.scenario_command("run", played,
                                 {"--metric", MetricId(metrics::source_empty_rate, "*").name()});
  const char* cure =
      "Their levels have another hand, so they do not count as empty. Give that source more "
      "upgrades or a fallback.";
  if (!dry.empty()) {
    return Concern{gravity_of_loss(dry[0].metric->value), share_of_all_choices(played, dry[0]),
                   fmt::format("{} of the choices from {} have nothing to offer. {}",
                               played.roughly(dry[0].metric->id), in_quotes(dry[0].id), cure),
                   command};
  }
  if (!found) return {};
  const double share = static_cast<double>(found->dropped) / static_cast<double>(found->choices);
  return Concern{gravity_of_loss(share), share,
                 fmt::format("In the first {}, {} of the {} from {} had nothing to offer. {}",
                             found->runs == 1 ? "run" : count_of(found->runs, "run"),
                             with_commas(found->dropped), count_of(found->choices, "choice"),
                             in_quotes(found_in), cure),
                 command};
}

/// Whether the item on empty choices already tells the designer to fill this source, or with an
/// empty id the pool.
bool is_reported_as_empty(const MeasuredScenario& played, const std::string& source) {
  if (source.empty()) return played.value(metrics::empty_rate) >= noticeable_share;
  const auto dry = sources_by(played, metrics::source_empty_rate);
  return !dry.empty() && dry[0].id == source && dry[0].metric->value >= noticeable_share;
}

/// Null unless it is surely high.
const Metric* high_no_choice_rate(const MeasuredScenario& played) {
  constexpr double often = 0.1;
  const Metric* rate = played.find(metrics::no_choice_rate);
  return rate != nullptr && rate->low >= often ? rate : nullptr;
}

/// Whether short hands are enough to explain the offers that are no real choice.
bool only_short_hands_lack_choice(const MeasuredScenario& played) {
  return played.value(metrics::dead_offer_rate) == 0 &&
         played.value(metrics::duplicate_offer_rate) == 0 &&
         played.value(metrics::no_choice_rate) <= played.value(metrics::short_offer_rate);
}

}  // namespace

MaybeConcern empty_choices(const RunResults& run, const MeasuredScenario& played) {
  const double rate = played.value(metrics::empty_rate);
  if (rate == 0) return dropped_choices(run, played);
  const auto dry = sources_by(played, metrics::source_empty_rate);
  const std::string cure =
      dry.empty()
          ? "Add upgrades, ranks or a fallback."
          : fmt::format(
                "{} is empty in {} of its choices: give it more upgrades, ranks or a fallback.",
                in_quotes(dry[0].id), played.roughly(dry[0].metric->id));
  return Concern{
      gravity_of_loss(dry.empty() ? rate : std::max(rate, dry[0].metric->value)), rate,
      fmt::format("{} of levels have nothing to offer. {}{}", played.roughly(metrics::empty_rate),
                  cure, other_causes_of_short_hands(played.design())),
      replay_line(run, played, metrics::empty_rate)};
}

MaybeConcern dead_offers(const RunResults& run, const MeasuredScenario& played) {
  const double rate = played.value(metrics::dead_offer_rate);
  if (rate == 0) return {};
  return Concern{
      gravity_of_loss(rate), rate,
      fmt::format("{} of offers hold a card that would do nothing, since no-dead-picks is off.",
                  played.roughly(metrics::dead_offer_rate)),
      replay_line(run, played, metrics::dead_offer_rate)};
}

MaybeConcern short_hands(const RunResults& run, const MeasuredScenario& played) {
  constexpr double often_short = 0.05;
  // A source that seldom occurs may be short most of the time, and hardly show in the total.
  constexpr double often_for_a_source = 0.25;
  const double rate = played.value(metrics::short_offer_rate);
  const auto sources = sources_by(played, metrics::source_short_offer_rate);
  const bool has_short_source = !sources.empty() && sources[0].metric->low >= often_for_a_source;
  if (rate < often_short && !has_short_source) return {};
  if (is_reported_as_empty(played, sources.empty() ? "" : sources[0].id)) return {};
  std::string more;
  if (!sources.empty() && sources[0].metric->value > rate) {
    more = fmt::format(", and {} of those from {}", played.roughly(sources[0].metric->id),
                       in_quotes(sources[0].id));
  }
  if (high_no_choice_rate(played) != nullptr && only_short_hands_lack_choice(played)) {
    more +=
        fmt::format("; {} of offers are no real choice", played.roughly(metrics::no_choice_rate));
  }
  return Concern{
      rate < often_short ? Concern::Gravity::balance : Concern::Gravity::thin_hand, rate,
      fmt::format("The pool cannot fill {} of hands{}. Add upgrades{}.{}",
                  played.roughly(metrics::short_offer_rate), more,
                  played.design().slots.empty() ? " or ranks" : ", ranks or room in the slots",
                  other_causes_of_short_hands(played.design())),
      replay_line(run, played, metrics::short_offer_rate)};
}

MaybeConcern no_real_choice(const RunResults& run, const MeasuredScenario& played) {
  const Metric* rate = high_no_choice_rate(played);
  if (rate == nullptr || (only_short_hands_lack_choice(played) && short_hands(run, played)))
    return {};
  std::vector<std::string> causes;
  std::vector<std::string> cures;
  const auto blame = [&](const MetricId& id, const char* cause, const char* cure) {
    if (played.value(id) == 0) return;
    causes.emplace_back(cause);
    cures.emplace_back(cure);
  };
  blame(metrics::dead_offer_rate, "dead cards", "switch no-dead-picks on");
  blame(metrics::duplicate_offer_rate, "duplicates", "switch pick-three on");
  blame(metrics::short_offer_rate, "short hands", "add upgrades or ranks");
  // With so many cards used up, keeping them out would only leave the hands short.
  if (played.value({metrics::dead_cause, "maxed"}) >= 0.5)
    add_if_new(cures, std::string("add upgrades or ranks"));
  std::string text = played.roughly(metrics::no_choice_rate) + " of offers are no real choice";
  if (causes.empty()) {
    text += ": they hold fewer than two upgrades to weigh.";
  } else {
    text += fmt::format(": {} leave fewer than two cards to weigh. To fix that, {}.",
                        join_with_and(causes), join_with_and(cures));
  }
  return Concern{Concern::Gravity::thin_hand, rate->value, text,
                 replay_line(run, played, metrics::no_choice_rate)};
}

}  // namespace perksim::cli
