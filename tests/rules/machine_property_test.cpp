#include <set>

#include <boost/test/unit_test.hpp>

#include "sim/design/schedule.hpp"
#include "sim/rules/game.hpp"
#include "sim/rules/holdings.hpp"
#include "tests/support/designs.hpp"
#include "tests/support/random_design.hpp"

namespace perksim {
namespace {

/// The rules of death, worked out afresh from the ranks with no counters or triggers.
struct Referee {
  const Design& design;
  std::vector<Rank> ranks;
  Level level;
  std::vector<SourceIndex> placed;  ///< the sources that hold a place

  template <class Test>
  std::ptrdiff_t owned_that(Test test) const {
    std::ptrdiff_t count = 0;
    for (EntryIndex entry{0}; entry < ranks.size(); ++entry)
      count += ranks[entry] > 0 && test(entry);
    return count;
  }
  bool answers_to(EntryIndex entry, NameIndex name) const {
    return name_of(entry) == name || std::ranges::count(design.entries[entry].provides, name) > 0;
  }
  bool has_tag(EntryIndex entry, TagIndex tag) const {
    return std::ranges::count(design.entries[entry].tags, tag) > 0;
  }
  bool shuts_out(EntryIndex a, EntryIndex b) const {
    return a != b && std::ranges::any_of(
                         design.entries[a].excludes,
                         [&](const Exclusion& exclusion) { return answers_to(b, exclusion.name); });
  }
  bool has_owned_tag(EntryIndex entry) const {
    return std::ranges::any_of(design.entries[entry].tags, [&](TagIndex tag) {
      return owned_that([&](EntryIndex other) { return has_tag(other, tag); }) > 0;
    });
  }
  bool holds(const Requirement& need) const {
    if (need.kind == Requirement::Kind::tag) {
      return owned_that([&](EntryIndex entry) { return has_tag(entry, need.tag()); }) >= need.count;
    }
    if (need.kind == Requirement::Kind::name && !need.is_implied) {
      return owned_that([&](EntryIndex entry) {
               return answers_to(entry, need.name()) && ranks[entry] >= need.count;
             }) > 0;
    }
    if (need.is_implied) return ranks[find_entry(design, need.text)] > 0;
    return std::ranges::count_if(need.parts, [&](const auto& part) { return holds(part); }) >=
           need.count;
  }
  bool is_replaced(EntryIndex entry) const {
    return owned_that([&](EntryIndex other) {
             return std::ranges::count(design.entries[other].replaces, entry) > 0;
           }) > 0;
  }
  /// The additions of all owned ranks to one rule.
  std::int64_t added_to(RuleChange::Rule rule) const {
    double added = 0;
    for (EntryIndex entry{0}; entry < ranks.size(); ++entry) {
      for (const RuleChange& change : design.entries[entry].changes) {
        added += change.rule == rule ? change.addition * ranks[entry] : 0;
      }
    }
    return static_cast<std::int64_t>(added);
  }
  bool has_place(EntryIndex entry, SlotIndex slot) const {
    return design.entries[entry].slot == slot && ranks[entry] > 0 && !is_replaced(entry);
  }
  /// The random designs change only their first slot.
  std::int64_t room_in(SlotIndex slot) const {
    return design.slots[slot].capacity +
           (slot == 0 ? added_to(RuleChange::Rule::slot_capacity) : 0) -
           owned_that([&](EntryIndex entry) { return has_place(entry, slot); }) -
           std::ranges::count_if(
               placed, [&](SourceIndex source) { return design.sources[source].slot == slot; });
  }
  DeadCause dead_cause(EntryIndex index) const {
    const Entry& entry = design.entries[index];
    if (is_replaced(index)) return DeadCause::replaced;
    if (ranks[index] >= entry.max_rank) return DeadCause::maxed;
    if (!holds(entry.requirement)) return DeadCause::requirement;
    const auto clashes = [&](EntryIndex other) {
      return shuts_out(index, other) || shuts_out(other, index);
    };
    if (owned_that(clashes) > 0) return DeadCause::excluded;
    const auto gives_place = [&](EntryIndex old) { return has_place(old, entry.slot); };
    if (entry.slot != none && ranks[index] == 0 && room_in(entry.slot) <= 0 &&
        std::ranges::none_of(entry.replaces, gives_place)) {
      return DeadCause::slot;
    }
    const bool is_its_time = std::max(level, 1) >= entry.min_level && level <= entry.until_level;
    return is_its_time ? DeadCause::no : DeadCause::level;
  }
};

Referee referee_of(const Holdings& holdings) {
  Referee referee{holdings.design(), holdings.ranks(), holdings.level()};
  for (SourceIndex source{0}; source < holdings.design().sources.size(); ++source) {
    if (holdings.has_place(source)) referee.placed.push_back(source);
  }
  return referee;
}

void check_holdings(const Holdings& holdings) {
  const Design& design = holdings.design();
  const Referee referee = referee_of(holdings);
  for (SlotIndex slot{0}; slot < design.slots.size(); ++slot) {
    BOOST_REQUIRE(holdings.room_in(slot) == referee.room_in(slot));
  }
  for (SourceIndex index{0}; index < design.sources.size(); ++index) {
    const Source& source = design.sources[index];
    const bool fits =
        source.slot == none || holdings.has_place(index) || referee.room_in(source.slot) > 0;
    BOOST_REQUIRE(holdings.is_open(index) == (fits && referee.holds(source.requirement)));
  }
  for (EntryIndex entry{0}; entry < design.entry_count(); ++entry) {
    BOOST_REQUIRE(holdings.dead_cause(entry) == referee.dead_cause(entry));
    BOOST_REQUIRE(holdings.has_owned_tag(entry) == referee.has_owned_tag(entry));
  }
  const Requirement& build = design.builds[0].requirement;
  BOOST_REQUIRE(holdings.holds(build) == referee.holds(build));
  BOOST_REQUIRE((holdings.done_at(BuildIndex{0}) > 0) == referee.holds(build));
  BOOST_REQUIRE(holdings.has_part(BuildIndex{0}, 0) == referee.holds(build.parts[0]));
}

/// All that a player can see of a game.
struct Snapshot {
  std::vector<Rank> ranks;
  std::vector<Card> hand;
  std::vector<std::int64_t> numbers;

  Snapshot(const Design& design, const Game& game)
      : numbers{game.level(),  game.owed(),   game.rerolls(),      game.banishes(),
                game.misses(), game.points(), game.free_rerolls(), game.picks_left()} {
    for (EntryIndex entry{0}; entry < design.entry_count(); ++entry)
      ranks.push_back(game.rank(entry));
    for (const ShownCard& shown : game.hand()) hand.push_back(shown.card);
  }
  bool operator==(const Snapshot&) const = default;
};

class Monkey {
 public:
  Monkey(const Design& design, Random& random)
      : design_(design),
        random_(random),
        tricks_(random_tricks(random)),
        game_(design, tricks_, random.bits()) {}

  void act_and_check() {
    const Snapshot before(design_, game_);
    const bool refused = act().has_value();
    const Snapshot after(design_, game_);
    BOOST_REQUIRE(!refused || before == after);
    BOOST_REQUIRE((game_.phase() == Phase::choosing) == !after.hand.empty());
    BOOST_REQUIRE((game_.phase() == Phase::choosing || game_.phase() == Phase::waiting) ==
                  (game_.owed() > 0));
    BOOST_REQUIRE(game_.rerolls() >= 0 && game_.banishes() >= 0 && game_.points() >= 0);
    const Referee referee = referee_of(game_.holdings());
    check_holdings(game_.holdings());
    check_hand(referee);
    check_tree(referee);
  }

 private:
  Game::Outcome act() {
    const auto hand = game_.hand();
    const EntryIndex card =
        hand.empty() ? EntryIndex{0} : hand[random_.below(hand.size())].card.upgrade;
    const EntryIndex skill{design_.upgrade_count + random_.below(design_.skill_count())};
    switch (random_.below(14)) {
      case 0:
      case 1: return game_.level_up();
      case 2: return game_.open();
      case 3:
      case 4: return game_.pick(card);
      case 5: return game_.pick(EntryIndex{random_.below(design_.entry_count())});
      case 6: return game_.skip();
      case 7: return game_.reroll();
      case 8: return banish(card);
      case 9: return game_.refund(skill);
      case 10: return random_.below(4) == 0 ? game_.reset_tree() : std::nullopt;
      default: return game_.buy(skill);
    }
  }

  Game::Outcome banish(EntryIndex card) {
    const Game::Outcome refused = game_.banish(card);
    if (!refused) banished_.insert(card);
    return refused;
  }

  void check_hand(const Referee& referee) const {
    std::set<EntryIndex> seen;
    for (const ShownCard& shown : game_.hand()) {
      const Entry& upgrade = design_.entries[shown.card.upgrade];
      BOOST_REQUIRE(shown.dead == referee.dead_cause(shown.card.upgrade));
      BOOST_REQUIRE(shown.dead == DeadCause::no || !tricks_.no_dead_picks);
      BOOST_REQUIRE(seen.insert(shown.card.upgrade).second || !tricks_.pick_three);
      BOOST_REQUIRE(!banished_.contains(shown.card.upgrade));
      BOOST_REQUIRE(upgrade.fallback ? tricks_.no_dead_picks : upgrade.is_drawn());
      BOOST_REQUIRE(!(tricks_.synergy && upgrade.combo) || referee.holds(upgrade.requirement));
      BOOST_REQUIRE(belongs_to(upgrade, game_.source()));
    }
    if (game_.holdings().rule_gains().empty() && game_.holdings().epoch() == first_epoch_) {
      BOOST_REQUIRE(std::ssize(game_.hand()) <= offer_size_of(design_, game_.source()));
    }
  }

  void check_tree(const Referee& referee) const {
    std::vector<Rank> start(design_.entry_count());
    for (const StartingRank& given : design_.start) start[given.entry] = given.rank;
    Points spent = 0;
    for (EntryIndex index = design_.upgrade_count; index < design_.entry_count(); ++index) {
      const Entry& skill = design_.entries[index];
      const Rank rank = referee.ranks[index];
      BOOST_REQUIRE(rank >= start[index] && rank <= skill.max_rank);
      BOOST_REQUIRE(rank == start[index] || referee.holds(skill.requirement));
      for (Rank bought = start[index] + 1; bought <= rank; ++bought)
        spent += skill.stated_cost_of(bought);
    }
    BOOST_REQUIRE(spent + game_.points() == design_.points_per_level * game_.level() +
                                                referee.added_to(RuleChange::Rule::points));
  }

  const Design& design_;
  Random& random_;
  Tricks tricks_;
  Game game_;
  std::uint64_t first_epoch_ = game_.holdings().epoch();  ///< it lasts until a refund
  std::set<EntryIndex> banished_;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(machine_properties)

BOOST_AUTO_TEST_CASE(holdings_agree_with_the_definitions_through_gains_and_restarts) {
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    Random random(seed);
    const Design design = design_from(random_design_text(random, seed % 10 == 0 ? 150 : 10, 4));
    Holdings holdings(design);
    for (int step = 1; step <= 36; ++step) {
      const EntryIndex entry{random.below(design.entry_count())};
      if (holdings.is_live(entry)) holdings.gain(entry);
      if (step % 7 == 0) holdings.take_place(SourceIndex{random.below(design.sources.size())});
      if (step % 2 == 0) holdings.reach_level(holdings.level() + 1);
      if (step == 30) holdings.set_ranks(holdings.ranks(), holdings.level());
      if (step % 16 == 0) holdings.restart();
      if (step % 4 == 0) check_holdings(holdings);
    }
  }
}

BOOST_AUTO_TEST_CASE(tags_past_the_sixty_third_count_like_any_other) {
  std::string upgrades;
  for (int index = 0; index < 200; ++index) {
    upgrades += R"({"id": "u)" + std::to_string(index) + R"(", "tags": "t)" +
                std::to_string(index / 2) + "\"},";
  }
  const Design design = design_from(R"({"upgrades": [)" + upgrades + "]}");
  Holdings holdings(design);
  for (const EntryIndex gained : {EntryIndex{199}, EntryIndex{140}, EntryIndex{3}}) {
    holdings.restart();
    holdings.gain(gained);
    for (EntryIndex entry{0}; entry < 200; ++entry) {
      BOOST_REQUIRE(holdings.has_owned_tag(entry) == (entry / 2 == gained / 2));
    }
  }
}

BOOST_AUTO_TEST_CASE(random_actions_keep_the_invariants_of_both_machines) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    Random random(seed, 1);
    const Design design = design_from(random_design_text(random, 8, 6));
    Monkey monkey(design, random);
    for (int step = 0; step < 100; ++step) monkey.act_and_check();
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
