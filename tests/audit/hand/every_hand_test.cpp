// A wrong "all is well" is the worst fault, so this tries every hand that a tiny pool could be
// logged to show. The audit must allow just those that the dealer is seen to deal.
#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>

#include <boost/test/unit_test.hpp>

#include "sim/audit/codes.hpp"
#include "sim/base/text.hpp"
#include "sim/read/log/log_writer.hpp"
#include "tests/audit/follow/audited.hpp"
#include "tests/support/setups.hpp"

namespace perksim {
namespace {

using Ids = std::vector<std::string>;

/// The start of a run, up to a row whose hand is left out, and the hands that were dealt there.
struct Opening {
  std::vector<LogRow> rows;
  std::set<Ids> hands;
  int times = 0;
};

/// The commonest way in which runs come to their second hand. Hands are sorted.
Opening usual_opening(const Setup& setup, std::uint64_t runs) {
  std::map<std::string, Opening> openings;
  std::vector<LogRow> start;
  std::string text;
  std::string run;
  int hands = 0;
  for (LogRow& row : replayed_rows(setup, 1, runs)) {
    if (row.run != run) {
      run = row.run;
      start.clear();
      text.clear();
      hands = 0;
    }
    if (hands >= 2) continue;
    row.run = "a";
    row.rarities.clear();
    std::ranges::sort(row.hand);
    const Ids hand = row.hand;
    hands += hand.empty() ? 0 : 1;
    if (hands == 2)
      row = {.run = row.run, .level = row.level, .source = row.source, .buys = row.buys};
    start.push_back(row);
    text += log_line(row);
    if (hands < 2) continue;
    Opening& opening = openings[text];
    if (opening.times++ == 0) opening.rows = start;
    opening.hands.insert(hand);
  }
  Opening usual;
  for (const auto& [key, opening] : openings) {
    if (opening.times > usual.times) usual = opening;
  }
  return usual;
}

/// All sorted lists of one to five of the ids.
std::vector<Ids> all_hands_of(Ids ids) {
  std::ranges::sort(ids);
  std::vector<Ids> hands{{}};
  for (std::size_t next = 0; next < hands.size(); ++next) {
    for (const std::string& id : ids) {
      Ids hand = hands[next];
      if (hand.size() == 5 || (!hand.empty() && id < hand.back())) continue;
      hand.push_back(id);
      hands.push_back(hand);
    }
  }
  hands.erase(hands.begin());
  return hands;
}

}  // namespace

BOOST_AUTO_TEST_CASE(the_audit_allows_just_the_hands_that_are_dealt) {
  const char* const more = std::getenv("AUDIT_DESIGNS");
  const int designs = more != nullptr ? std::atoi(more) : 12;
  int allowed = 0;
  int refused = 0;
  for (int seed = 0; seed < designs; ++seed) {
    Random random(seed);
    Setup setup = random_setup(random, 4, 0);
    setup.tricks.pick_three = true;  // or the rarest hands would take millions of runs
    Opening opening = usual_opening(setup, more != nullptr ? 30'000 : 2'000);
    if (opening.times < 150) continue;
    for (const Ids& hand : all_hands_of(entry_ids(*setup.design))) {
      opening.rows.back().hand = hand;
      const AuditReport report = audit_of_rows(setup, opening.rows, {.is_unordered = true});
      const bool is_allowed =
          report.findings.empty() || !audit_code::is_certain(report.findings[0].code);
      ++(is_allowed ? allowed : refused);
      BOOST_TEST(is_allowed == opening.hands.contains(hand),
                 "seed " << seed << ": " << join(hand, " ")
                         << (is_allowed ? " is allowed, after " : " is refused, after ")
                         << opening.times << " times " << log_line(opening.rows[0])
                         << log_line(opening.rows.back()));
    }
  }
  BOOST_TEST(allowed > designs / 2);
  BOOST_TEST(refused > 50 * designs);
}

}  // namespace perksim
