#include "sim/run/trace.hpp"

#include <functional>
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
  void on_offer(const Deal& deal) { add(Event::Kind::offer, deal).guaranteed = deal.guaranteed; }
  void on_nothing_to_offer(const OfferRules& offer_rules) {
    add(Event::Kind::nothing_to_offer).source = offer_rules.source;
  }
  void on_reroll(const Deal& deal) { add(Event::Kind::reroll, deal); }
  void on_banish(Card card, const Deal& deal) {
    add(Event::Kind::banish, deal).card = holdings_.show(card);
  }
  void on_pick(Card card) { add(Event::Kind::pick).card = holdings_.show(card); }
  void on_skip() { add(Event::Kind::skip); }
  void on_choice_end(const Deal& deal) { events.back().drought = deal.rare_streak; }

  std::function<void(Event&)> read_machines;
  std::vector<Event> events;

 private:
  Event& add(Event::Kind kind) {
    read_machines(events.emplace_back(Event{kind, holdings_.level()}));
    return events.back();
  }

  Event& add(Event::Kind kind, const Deal& deal) {
    Event& event = add(kind);
    for (const Card& card : deal.hand) event.hand.push_back(holdings_.show(card));
    return event;
  }

  const Holdings& holdings_;
};

template <Sampler CardSampler>
std::vector<Event> trace_on(const Setup& setup, std::uint64_t seed, std::uint64_t run) {
  RunLoop<CardSampler, Tracer> player(setup);
  player.observer().read_machines = [&](Event& event) {
    const Deal& deal = player.perks().deal();
    event.source = (deal.hand.empty() ? player.perks().latest() : *deal.offer_rules).source;
    event.misses = player.perks().misses();
    event.drought = deal.rare_streak;
    event.is_cut_short = player.was_cut_short();
    event.points = player.tree().points();
  };
  player.play(seed, run - 1);
  return std::move(player.observer().events);
}

}  // namespace

std::vector<Event> trace_run(const Setup& setup, std::uint64_t seed, std::uint64_t run) {
  require_playable(*setup.design, 1);
  return with_sampler(*setup.design, setup.tricks, [&]<Sampler CardSampler>() {
    return trace_on<CardSampler>(setup, seed, run);
  });
}

}  // namespace perksim
