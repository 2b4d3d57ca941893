// The auditor works from the exact odds, and `replay` from the dealer and the fast sampler. So a
// replayed log that audits clean holds each of them to the other, in every rule.
#include <algorithm>
#include <cmath>
#include <cstdlib>

#include <boost/test/unit_test.hpp>

#include "sim/audit/codes.hpp"
#include "sim/read/log/log_writer.hpp"
#include "tests/audit/follow/audited.hpp"
#include "tests/support/setups.hpp"

namespace perksim {
namespace {

using Rows = std::vector<LogRow>;

void shuffle_hands(Rows& rows, Random& random) {
  for (LogRow& row : rows) {
    for (std::size_t left = row.hand.size(); left > 1; --left) {
      const std::size_t other = random.below(left);
      std::swap(row.hand[left - 1], row.hand[other]);
      if (!row.rarities.empty()) std::swap(row.rarities[left - 1], row.rarities[other]);
    }
  }
}

bool awaits_hand(const LogRow& row) {
  return row.action == LogRow::Action::reroll || !row.banish.empty();
}

/// Puts a gap in place of about one choice in eight.
Rows with_gaps(const Rows& rows, Random& random, bool lists_gains) {
  Rows kept;
  bool is_dropping = false;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const LogRow& row = rows[index];
    const bool goes_on = index > 0 && awaits_hand(rows[index - 1]) && !row.hand.empty() &&
                         rows[index - 1].run == row.run && rows[index - 1].level == row.level;
    if (!goes_on) is_dropping = !row.hand.empty() && random.below(8) == 0;
    if (!is_dropping) {
      kept.push_back(row);
      continue;
    }
    LogRow& gap = kept.emplace_back(LogRow{.run = row.run, .gap = true});
    gap.buys = row.buys;
    if (!lists_gains) continue;
    gap.level = row.level;
    gap.states_gains = true;
    gap.gains = row.picks;
  }
  return kept;
}

/// Deals the rows of the runs out in turn, as a server would log them.
Rows interleaved(const Rows& rows) {
  std::vector<std::pair<std::size_t, const LogRow*>> turns;
  turns.reserve(rows.size());
  for (const LogRow& row : rows) {
    const bool goes_on = !turns.empty() && turns.back().second->run == row.run;
    turns.emplace_back(goes_on ? turns.back().first + 1 : 0, &row);
  }
  std::ranges::stable_sort(turns, {}, [](const auto& turn) { return turn.first; });
  Rows mixed;
  mixed.reserve(rows.size());
  for (const auto& turn : turns) mixed.push_back(*turn.second);
  return mixed;
}

struct Logging {
  bool loses_order = false;
  bool loses_sources = false;
  bool loses_rarities = false;
  bool has_gaps = false;
  bool lists_gains = false;
};

Rows as_logged(Rows rows, Logging logging, Random& random) {
  if (logging.loses_order) shuffle_hands(rows, random);
  for (LogRow& row : rows) {
    if (logging.loses_sources) row.source.clear();
    if (logging.loses_rarities) row.rarities.clear();
  }
  return logging.has_gaps ? with_gaps(rows, random, logging.lists_gains) : rows;
}

int from_environment(const char* name, int usual) {
  const char* value = std::getenv(name);
  return value != nullptr ? std::atoi(value) : usual;
}

/// No finding may be certain. At most 1 design in 100 may have one by statistics, and the seeds are
/// fixed. AUDIT_DESIGNS and AUDIT_RUNS make it longer.
void check_random_designs(Logging logging, std::uint64_t first_seed) {
  const int designs = from_environment("AUDIT_DESIGNS", 60);
  int alarms = 0;
  std::uint64_t hands = 0;
  for (std::uint64_t seed = first_seed; seed < first_seed + designs; ++seed) {
    Random random(seed);
    const Setup setup = random_setup(random, 3 + static_cast<int>(random.below(25)),
                                     static_cast<int>(random.below(6)));
    const Rows rows =
        as_logged(replayed_rows(setup, seed, from_environment("AUDIT_RUNS", 12)), logging, random);
    const AuditReport report = audit_of_rows(setup, rows, {.is_unordered = logging.loses_order});
    hands += report.hands;
    if (report.findings.empty()) continue;
    const AuditFinding& first = report.findings[0];
    const std::string what =
        "seed " + std::to_string(seed) + ": " + findings_in_brief(report) + ": " + first.message;
    BOOST_TEST(!audit_code::is_certain(first.code), what << "\n"
                                                         << log_line(rows[first.place.line - 1]));
    BOOST_TEST_MESSAGE(what);
    ++alarms;
  }
  BOOST_TEST(alarms <= designs / 100);
  BOOST_TEST(hands > 50U * designs);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(audit_of_replayed_logs)

BOOST_AUTO_TEST_CASE(a_whole_log_is_clean) { check_random_designs({}, 0); }
BOOST_AUTO_TEST_CASE(so_is_one_without_order) {
  check_random_designs({.loses_order = true}, 100'000);
}
BOOST_AUTO_TEST_CASE(or_without_sources_and_rarities) {
  check_random_designs({.loses_sources = true, .loses_rarities = true}, 200'000);
}
BOOST_AUTO_TEST_CASE(or_with_gaps) { check_random_designs({.has_gaps = true}, 300'000); }
BOOST_AUTO_TEST_CASE(or_with_gaps_that_list_their_gains) {
  check_random_designs({.has_gaps = true, .lists_gains = true}, 400'000);
}
BOOST_AUTO_TEST_CASE(or_with_all_of_that) {
  check_random_designs({true, true, true, true, true}, 500'000);
}

BOOST_AUTO_TEST_CASE(interleaved_runs_give_the_same_figures) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Random random(seed);
    const Setup setup = random_setup(random, 15, 4);
    const Rows rows = replayed_rows(setup, seed, 8);
    const AuditReport in_turn = audit_of_rows(setup, rows);
    const AuditReport mixed = audit_of_rows(setup, interleaved(rows));
    BOOST_TEST(findings_in_brief(mixed) == "");
    BOOST_TEST(mixed.runs == 8U);
    for (std::size_t card = 0; card < in_turn.upgrades.size(); ++card) {
      BOOST_TEST(std::abs(mixed.upgrades[card].shown.expected -
                          in_turn.upgrades[card].shown.expected) < 1e-6);
    }
  }
}

BOOST_AUTO_TEST_CASE(the_counts_are_those_of_the_rows) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Random random(seed);
    const Setup setup = random_setup(random, 12, 2);
    const Rows rows = replayed_rows(setup, seed, 6);
    const AuditReport report = audit_of_rows(setup, rows, {.is_unordered = seed % 2 == 0});
    double cards = 0;
    double expected = 0;
    for (const AuditedCard& card : report.upgrades) {
      std::int64_t shown = 0;
      std::int64_t picked = 0;
      for (const LogRow& row : rows) {
        shown += std::ranges::count(row.hand, card.id);
        picked += std::ranges::count(row.picks, card.id);
      }
      BOOST_TEST(std::llround(card.shown.seen) == shown);
      BOOST_TEST(card.picked == picked);
      cards += card.shown.seen;
      expected += card.shown.expected;
    }
    BOOST_TEST(std::abs(cards - expected) < 1e-6, "the chances of each draw sum to 1");
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
