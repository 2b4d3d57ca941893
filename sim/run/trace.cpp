#include "sim/run/trace.hpp"

#include <functional>
#include <span>
#include <utility>

#include "sim/run/run_loop.hpp"
#include "sim/run/simulator.hpp"
#include "sim/sampling/sampler_choice.hpp"

namespace perksim {
namespace {

/// The observer that records every event.
class Tracer : public SilentObserver {
 public:
  explicit Tracer(const Holdings& holdings) : holdings_(holdings) {}

  void on_level() { add(Event::Kind::level); }
  void on_buy(EntryIndex skill) {
    add(Event::Kind::buy).card = {{skill, none}, holdings_.rank(skill) - 1};
  }
  void on_offer(const Deal& deal) {
    add(Event::Kind::offer, deal).guaranteed = deal.guaranteed;
    free_rerolls_used_ = 0;
  }
  void on_nothing_to_offer(const OfferRules& offer_rules) {
    add(Event::Kind::nothing_to_offer).source = offer_rules.source;
  }
  void on_empty_level(Level /*level*/) { events.back().leaves_level_empty = true; }
  void on_reroll(const Deal& deal) {
    add(Event::Kind::reroll, deal).is_free =
        std::exchange(free_rerolls_used_, deal.free_rerolls_used) < deal.free_rerolls_used;
  }
  void on_banish(Card card, const Deal& deal) {
    add(Event::Kind::banish, deal).card = holdings_.show(card);
  }
  void on_pick(Card card) {
    Event& event = add(Event::Kind::pick);
    event.card = holdings_.show(card);
    event.takes_place =
        holdings_.design().sources[event.source].slot != none && !holdings_.has_place(event.source);
  }
  void on_skip() { add(Event::Kind::skip); }
  void on_choice_end(const Deal& deal) {
    Event& event = events.back();
    event.drought = deal.rare_streak;
    event.ends_choice = true;
    event.guarantee_counts = read_guarantee_counts();
    for (const Holdings::Change& change : holdings_.changes().subspan(changes_seen_)) {
      const bool is_banished = ((change.before ^ change.after) & block::banished) != 0;
      if (is_banished) event.left_pool.push_back(change.entry);
    }
  }

  std::function<void(Event&)> read_machines;
  std::function<std::vector<int>()> read_guarantee_counts;
  std::vector<Event> events;

 private:
  Event& add(Event::Kind kind) {
    read_machines(events.emplace_back(Event{kind, holdings_.level()}));
    changes_seen_ = holdings_.changes().size();
    return events.back();
  }

  Event& add(Event::Kind kind, const Deal& deal) {
    Event& event = add(kind);
    for (const Card& card : deal.hand) event.hand.push_back(holdings_.show(card));
    return event;
  }

  const Holdings& holdings_;
  std::size_t changes_seen_ = 0;  ///< the holdings' changes up to the latest event
  int free_rerolls_used_ = 0;     ///< in the open choice
};

template <Sampler CardSampler>
void trace_on(const Setup& setup, RunRange range, const OnTrace& on_run) {
  RunLoop<CardSampler, Tracer> player(setup);
  player.observer().read_machines = [&](Event& event) {
    const Deal& deal = player.perks().deal();
    event.source = (deal.hand.empty() ? player.perks().latest() : *deal.offer_rules).source;
    event.misses = player.perks().misses();
    event.drought = deal.rare_streak;
    event.is_cut_short = player.was_cut_short();
    event.points = player.tree().points();
    event.owed = static_cast<int>(player.perks().owed());
  };
  player.observer().read_guarantee_counts = [&] {
    const std::span<const int> counts = player.perks().droughts();
    return std::vector(counts.begin(), counts.end());
  };
  for (std::uint64_t stream = range.first; stream < range.first + range.count; ++stream) {
    player.observer().events.clear();
    player.play(range.seed, stream);
    on_run(stream + 1, player.observer().events);
  }
}

}  // namespace

void trace_runs(const Setup& setup, RunRange range, const OnTrace& on_run) {
  require_playable(*setup.design, 1);
  with_sampler(*setup.design, setup.tricks,
               [&]<Sampler CardSampler>() { trace_on<CardSampler>(setup, range, on_run); });
}

std::vector<Event> trace_run(const Setup& setup, std::uint64_t seed, std::uint64_t run) {
  std::vector<Event> result;
  trace_runs(
      setup, {.seed = seed, .first = run - 1, .count = 1},
      [&](std::uint64_t /*run*/, std::vector<Event>& events) { result = std::move(events); });
  return result;
}

}  // namespace perksim
