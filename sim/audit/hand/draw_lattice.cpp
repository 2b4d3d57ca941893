#include "sim/audit/hand/draw_lattice.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "sim/rules/draw_rules.hpp"

namespace perksim {
namespace {

/// What a step counts for that the rules give no chance.
constexpr double chance_of_a_fault = 1e-3;
/// No possible way may round to an impossible one.
constexpr double least_chance = 1e-100;
constexpr std::size_t most_edges = 1'000'000;

}  // namespace

bool DrawLattice::State::operator<(const State& other) const {
  const auto key = [](const State& state) {
    return std::tie(state.faults, state.drawn, state.ending.misses, state.ending.has_rare,
                    state.ending.guarantees_met, state.memory, state.places, state.knows_misses,
                    state.stopped_early);
  };
  return key(*this) < key(other);
}

bool DrawLattice::build(const Candidates& candidates, const LoggedHand& hand, const HandPlan& plan,
                        const PityGuesses& guesses, Settings settings) {
  candidates_ = &candidates;
  hand_ = &hand;
  plan_ = &plan;
  guesses_ = &guesses;
  settings_ = settings;
  settings_.keeps_places = settings.keeps_places && candidates.place_filters.size() > 1;
  const auto draws = static_cast<std::uint32_t>(plan.draws.size());
  is_too_large_ = settings.is_unordered && draws > largest_unordered_hand;
  if (is_too_large_) return false;
  all_drawn_ = settings.is_unordered ? (1U << draws) - 1 : draws;
  nodes_.clear();
  edges_.clear();
  ends_.clear();
  chances_.clear();
  place_lists_.clear();
  place_indices_.clear();
  last_layer_ = 0;
  exponent_ = 0;

  add_roots();
  NextCardCalculator calculator(candidates);
  for (std::size_t attempt = 0; attempt < plan.attempts; ++attempt) {
    const std::size_t first_edge = edges_.size();
    for (std::size_t node = last_layer_; node < nodes_.size(); ++node) {
      add_edges(calculator, static_cast<std::uint32_t>(node), attempt);
      is_too_large_ = edges_.size() > most_edges;
      if (is_too_large_) return false;
    }
    add_layer(first_edge);
  }
  return choose_ends();
}

void DrawLattice::add_roots() {
  for (std::uint32_t index = 0; index < guesses_->size(); ++index) {
    const PityGuess& guess = (*guesses_)[index];
    State state{
        .memory = memory_of(index), .ending = guess.ending, .knows_misses = guess.knows_misses};
    if (settings_.keeps_places) {
      std::string places;
      for (const std::uint32_t old : plan_->old_positions) {
        const std::size_t last = candidates_->place_filters.size() - 1;
        places += old < guess.places.size() ? guess.places[old] : static_cast<char>(last);
      }
      state.places = index_of_places(places);
    }
    forcings_.assign(1, {});
    if (hand_->origin == HandOrigin::new_choice) list_forcings(*candidates_, guess, forcings_);
    for (const PossibleForcing& each : forcings_) {
      nodes_.push_back(
          {.state = state, .forward = guess.weight * each.chance, .forced = each.forced});
    }
    if (settings_.allows_faults && forcings_[0].forced.acts()) {
      state.faults = 1;
      nodes_.push_back(
          {.state = state, .forward = guess.weight, .missed = forcings_[0].forced.rarity});
    }
  }
}

/// Guesses that share it can share nodes, once a rare card has made their counters equal.
std::uint32_t DrawLattice::memory_of(std::uint32_t guess) const {
  const auto memory = [&](std::uint32_t index) {
    const PityGuess& each = (*guesses_)[index];
    return std::tie(each.pity.drought, each.pity.droughts, each.unknown_droughts, each.places);
  };
  std::uint32_t first = 0;
  while (memory(first) != memory(guess)) ++first;
  return first;
}

std::size_t DrawLattice::place_at(const State& state, std::size_t attempt) const {
  if (hand_->origin != HandOrigin::banish || plan_->replaced.empty()) return attempt;
  const std::uint32_t old = plan_->replaced[std::min(attempt, plan_->replaced.size() - 1)];
  const std::string& places = (*guesses_)[state.memory].places;
  return old < places.size() ? static_cast<std::size_t>(places[old]) : old;
}

bool DrawLattice::is_drawn(const State& state, std::uint32_t draw) const {
  return settings_.is_unordered ? ((state.drawn >> draw) & 1) != 0 : draw < state.drawn;
}

void DrawLattice::list_out(const State& state, std::vector<EntryIndex>& out) const {
  out.insert(out.end(), plan_->kept_out.begin(), plan_->kept_out.end());
  if (!candidates_->tricks.pick_three) return;
  for (std::uint32_t index = 0; index < plan_->draws.size(); ++index) {
    const HandPlan::Draw& draw = plan_->draws[index];
    if (draw.kind != none && is_drawn(state, index))
      out.push_back(hand_->cards[draw.position].upgrade);
  }
}

void DrawLattice::add_edges(NextCardCalculator& calculator, std::uint32_t from,
                            std::size_t attempt) {
  Node& node = nodes_[from];
  out_.clear();
  list_out(node.state, out_);
  out_kinds_.clear();
  for (const EntryIndex upgrade : out_) out_kinds_.push_back(candidates_->kind_of[upgrade]);
  std::ranges::sort(out_kinds_);
  const std::size_t place = place_at(node.state, attempt);
  calculator.set_out(out_kinds_, true);
  const CardDistribution& next = calculator.next_card(node.state.ending.misses, place, node.forced);
  calculator.set_out(out_kinds_, false);

  node.has_card = next.has_card;
  node.chances = static_cast<std::uint32_t>(chances_.size());
  chances_.insert(chances_.end(), next.rarities.begin(), next.rarities.end());
  for (const auto& group : next.per_weight)
    chances_.insert(chances_.end(), group.begin(), group.end());

  if (!next.has_card) {
    edges_.push_back({.from = from, .state = node.state});
  } else if (settings_.allows_faults && node.state.drawn == all_drawn_) {
    Edge stop{.from = from, .state = node.state};
    stop.state.faults += node.state.stopped_early ? 0 : 1;
    stop.state.stopped_early = true;
    edges_.push_back(stop);
  }
  for (std::uint32_t draw = 0; draw < plan_->draws.size(); ++draw) {
    const bool is_next =
        settings_.is_unordered ? !is_drawn(node.state, draw) : draw == node.state.drawn;
    if (is_next) add_draw(from, draw, place, next);
  }
}

void DrawLattice::add_draw(std::uint32_t from, std::uint32_t draw, std::size_t place,
                           const CardDistribution& next) {
  const Node& node = nodes_[from];
  const HandPlan::Draw& card = plan_->draws[draw];
  Edge edge{.from = from, .draw = draw, .state = node.state};
  edge.state.drawn += settings_.is_unordered ? 1U << draw : 1;
  if (settings_.keeps_places)
    edge.state.places = places_with(edge.state.places, card.position, place);
  if (card.rarities == 0) return edges_.push_back(edge);

  for_each_rarity(card.rarities, [&](RarityIndex rarity) {
    Edge drawn = edge;
    drawn.rarity = rarity;
    drawn.chance = card.kind == none ? next.rarities[rarity]
                                     : next.chance(candidates_->kinds[card.kind], rarity);
    if (drawn.chance == 0) {
      // Where a guarantee acts, the fault is the guarantee's, and another root has it.
      const bool is_allowed = card.kind == none || settings_.allows_faults;
      if (!is_allowed || (node.forced.acts() && (card.kind != none || rarity < node.forced.rarity)))
        return;
      drawn.chance = chance_of_a_fault;
      drawn.is_fault = card.kind != none;
      drawn.is_admitted = drawn.is_fault && next.is_admitted[candidates_->kinds[card.kind].group];
      drawn.state.faults += drawn.is_fault ? 1 : 0;
    }
    drawn.chance = std::max(drawn.chance, least_chance);
    drawn.state.ending = ending_after(*candidates_, drawn.state.ending, rarity);
    drawn.state.knows_misses |=
        candidates_->offer_rules->has_pity && candidates_->design->is_rare(rarity);
    edges_.push_back(drawn);
  });
}

/// Makes a node for each state that the new edges lead to, and scales them so that none underflows.
void DrawLattice::add_layer(std::size_t first_edge) {
  const std::span<Edge> added = std::span(edges_).subspan(first_edge);
  // A total order, so that sums have the same last digit with any library.
  std::ranges::sort(added, [](const Edge& left, const Edge& right) {
    if (!(left.state == right.state)) return left.state < right.state;
    return std::tie(left.from, left.draw, left.rarity) <
           std::tie(right.from, right.draw, right.rarity);
  });
  const auto flow = [&](const Edge& edge) { return nodes_[edge.from].forward * edge.chance; };
  double largest = 0;
  for (const Edge& edge : added) largest = std::max(largest, flow(edge));
  int exponent = 0;
  std::frexp(largest, &exponent);
  exponent_ += exponent;
  const double scale = std::ldexp(1, -exponent);

  last_layer_ = nodes_.size();
  for (std::size_t index = first_edge; index < edges_.size(); ++index) {
    Edge& edge = edges_[index];
    edge.chance = std::max(edge.chance * scale, least_chance / nodes_[edge.from].forward);
    if (nodes_.size() == last_layer_ || !(nodes_.back().state == edge.state)) {
      nodes_.push_back({.state = edge.state});
    }
    Node& node = nodes_.back();
    edge.to = static_cast<std::uint32_t>(nodes_.size() - 1);
    node.forward += flow(edge);
    if (node.likeliest_edge == none || flow(edge) > flow(edges_[node.likeliest_edge])) {
      node.likeliest_edge = static_cast<std::uint32_t>(index);
    }
  }
}

/// The nodes that have drawn every card with the fewest faults, the likeliest first.
bool DrawLattice::choose_ends() {
  total_ = 0;
  for (auto index = static_cast<std::uint32_t>(last_layer_); index < nodes_.size(); ++index) {
    const Node& node = nodes_[index];
    if (node.state.drawn != all_drawn_) continue;
    if (!ends_.empty() && node.state.faults > nodes_[ends_[0]].state.faults) continue;
    ends_.push_back(index);
    total_ += node.forward;
    if (node.forward > nodes_[ends_[0]].forward) std::swap(ends_[0], ends_.back());
  }
  return !ends_.empty();
}

bool DrawLattice::add_faults(std::vector<Fault>& faults) const {
  const Node* node = &nodes_[ends_[0]];
  const bool stopped_early = node->state.stopped_early;
  if (node->state.faults == 0) return false;
  RaritySet shown = 0;
  while (node->likeliest_edge != none) {
    const Edge& edge = edges_[node->likeliest_edge];
    node = &nodes_[edge.from];
    shown |= edge.rarity != none ? only(edge.rarity) : 0;
    if (!edge.is_fault) continue;
    faults.push_back({.kind = edge.is_admitted ? Fault::Kind::no_chance : Fault::Kind::out_of_place,
                      .entry = hand_->cards[plan_->draws[edge.draw].position].upgrade,
                      .rarity = edge.rarity,
                      .number = node->state.ending.misses});
  }
  if (node->missed != none) {
    const bool came = (shown & from_rarity(node->missed)) != 0;
    faults.push_back({.kind = came ? Fault::Kind::late_guarantee : Fault::Kind::missed_guarantee,
                      .rarity = node->missed});
  }
  return stopped_early;
}

PityGuesses DrawLattice::endings() const {
  PityGuesses guesses;
  guesses.reserve(ends_.size());
  for (const std::uint32_t end : ends_) {
    const State& state = nodes_[end].state;
    PityGuess& guess = guesses.emplace_back((*guesses_)[state.memory]);
    guess.weight = nodes_[end].forward / total_;
    guess.ending = state.ending;
    guess.knows_misses = state.knows_misses;
    guess.places = settings_.keeps_places ? place_lists_[state.places] : std::string();
  }
  return guesses;
}

const std::vector<DrawLattice::Step>& DrawLattice::steps() {
  for (Node& node : nodes_) node.backward = 0;
  for (const std::uint32_t end : ends_) nodes_[end].backward = 1 / total_;
  for (std::size_t index = edges_.size(); index-- > 0;) {
    const Edge& edge = edges_[index];
    nodes_[edge.from].backward += edge.chance * nodes_[edge.to].backward;
  }
  const std::size_t rarities = candidates_->design->rarities.size();
  steps_.clear();
  out_.clear();
  // The steps point into it, so it must not grow.
  out_.reserve(edges_.size() * (plan_->kept_out.size() + plan_->draws.size()));
  for (const Edge& edge : edges_) {
    const Node& node = nodes_[edge.from];
    const double weight = node.forward * edge.chance * nodes_[edge.to].backward;
    if (edge.draw == none || weight == 0) continue;
    const std::size_t first_out = out_.size();
    list_out(node.state, out_);
    const std::span<const double> chances = std::span(chances_).subspan(node.chances);
    steps_.push_back(
        {.weight = weight,
         .draw = &plan_->draws[edge.draw],
         .rarity = edge.rarity,
         .misses = node.state.ending.misses,
         .is_forced = node.forced.acts() || node.missed != none,
         .is_sound = !edge.is_fault && plan_->draws[edge.draw].kind != none,
         .had_card = node.has_card,
         .rarities = chances.first(rarities),
         .per_weight = chances.subspan(rarities, rarities * candidates_->groups.size()),
         .out = std::span(out_).subspan(first_out)});
  }
  return steps_;
}

std::uint32_t DrawLattice::places_with(std::uint32_t places, std::uint32_t position,
                                       std::size_t place) {
  std::string changed = place_lists_[places];
  changed[position] = static_cast<char>(std::min(place, candidates_->place_filters.size() - 1));
  return index_of_places(changed);
}

std::uint32_t DrawLattice::index_of_places(const std::string& places) {
  const auto next = static_cast<std::uint32_t>(place_lists_.size());
  const std::uint32_t index = place_indices_.try_emplace(places, next).first->second;
  if (index == next) place_lists_.push_back(places);
  return index;
}

}  // namespace perksim
