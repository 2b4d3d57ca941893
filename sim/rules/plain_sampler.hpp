#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "sim/design/source_members.hpp"
#include "sim/rules/holdings.hpp"
#include "sim/rules/offer_schedule.hpp"
#include "sim/rules/roll_source.hpp"

namespace perksim {

/// The simple Sampler: for each card it scans the source's whole pool, and takes one random number
/// for the rarity and one for the upgrade. `play` uses it, and tests compare the fast sampler with
/// it.
class PlainSampler {
 public:
  static constexpr bool supports_everything = true;
  static constexpr bool supports_changes = true;

  PlainSampler(const Holdings& holdings, Tricks tricks, RollSource rolls = RollSource())
      : holdings_(holdings),
        tricks_(tricks),
        members_(holdings.design()),
        rolls_(std::move(rolls)) {}

  void restart(Random random) { rolls_ = RollSource(random); }
  void change_stream(Random random) { restart(random); }
  double roll() { return rolls_.roll(); }
  bool has_candidate(const OfferRules& offer_rules) const;

  void begin(const OfferRules& offer_rules) {
    offer_rules_ = &offer_rules;
    narrow(CardFilter());
  }
  void narrow(CardFilter filter) { find_candidates(filter, candidates_); }
  std::size_t least_candidates(CardFilter filter) const;
  void keep_out(EntryIndex upgrade);
  void take_out(Card card) { keep_out(card.upgrade); }
  RaritySet available() const;

  Card draw(int misses) { return draw_among(candidates_, misses); }
  Card draw_from(RarityIndex rarity) { return {choose_upgrade(candidates_, only(rarity)), rarity}; }
  Card draw_at_least(RarityIndex rarity, int misses) {
    return draw_from(std::max(rarity, choose_rarity(candidates_, misses)));
  }
  Card draw_narrowed(int misses) { return draw(misses); }
  Card draw_owned(int misses);

 private:
  struct Candidate {
    EntryIndex upgrade;
    RaritySet rarities;
    double weight;
  };
  using Candidates = std::vector<Candidate>;

  void find_candidates(CardFilter filter, Candidates& candidates) const;
  Card draw_among(const Candidates& candidates, int misses);
  RarityIndex choose_rarity(const Candidates& candidates, int misses);
  EntryIndex choose_upgrade(const Candidates& candidates, RaritySet rarities);

  const Holdings& holdings_;
  Tricks tricks_;
  SourceMembers members_;
  RollSource rolls_;
  const OfferRules* offer_rules_ = nullptr;
  Candidates candidates_;  ///< in file order
  std::vector<double> weights_;
};

}  // namespace perksim
