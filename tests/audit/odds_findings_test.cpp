// Games that differ from their design in one value, played by `replay`.
#include <algorithm>
#include <cmath>

#include <boost/test/unit_test.hpp>

#include "sim/audit/surprise.hpp"
#include "tests/audit/follow/audited.hpp"
#include "tests/support/program.hpp"
#include "tests/support/setups.hpp"

namespace perksim {
namespace {

constexpr std::string_view armoury =
    R"({"format": 2, "levels": 8, "slots": {"arm": 2}, "upgrades": [
  {"id": "axe", "max_rank": 3}, {"id": "bow", "min_level": 3}, {"id": "cap", "until_level": 5},
  {"id": "dart", "slot": "arm"}, {"id": "edge", "slot": "arm"},
  {"id": "f"}, {"id": "g"}, {"id": "h"}, {"id": "i"}]})";

AuditReport audit_of_game_with(const Override& fault, std::uint64_t runs = 300) {
  const Setup game = setup_as_designed(design_from(armoury, {fault}));
  return audit_of_rows(setup_as_designed(design_from(armoury)), replayed_rows(game, 1, runs));
}

void check_names_only(const Override& fault, const std::string& message) {
  const AuditReport report = audit_of_game_with(fault);
  BOOST_TEST_REQUIRE(report.findings.size() == 1U, fault.path << ": " << findings_in_brief(report));
  BOOST_TEST(report.findings[0].message.starts_with(message), report.findings[0].message);
}

/// The chance of at least so many hits, by adding up the binomial distribution.
double chance_of_at_least(int hits, int trials, double chance) {
  double term = std::pow(1 - chance, trials);
  double sum = 0;
  for (int count = 0; count <= trials; ++count) {
    sum += count >= hits ? term : 0;
    term *= (trials - count) / (count + 1.0) * chance / (1 - chance);
  }
  return sum;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(findings_by_statistics)

BOOST_AUTO_TEST_CASE(an_off_by_one_is_found_at_the_edge_where_it_acts) {
  check_names_only({"upgrades.bow.min_level", "4"}, R"("bow" was never shown at the first level)");
  check_names_only({"upgrades.f.min_level", "2"}, R"("f" was never shown at the first level)");
  check_names_only({"upgrades.cap.until_level", "4"}, R"("cap" was never shown at the last level)");
  check_names_only({"upgrades.axe.max_rank", "2"}, R"("axe" was never shown for its top rank)");
  check_names_only({"upgrades.axe.max_rank", "1"},
                   R"("axe" was never shown once the player had it)");
  const AuditReport report = audit_of_game_with({"slots.arm", "1"});
  BOOST_TEST_REQUIRE(report.findings.size() == 2U, findings_in_brief(report));
  for (const AuditFinding& finding : report.findings)
    BOOST_TEST(contains(finding.message, "its slot had one place left"));
}

BOOST_AUTO_TEST_CASE(a_card_that_is_always_scarce_is_not_blamed_on_an_edge) {
  check_names_only({"upgrades.f.weight", "0.01"}, R"("f" was drawn)");
}

BOOST_AUTO_TEST_CASE(a_game_that_favours_owned_cards_is_named) {
  check_names_only({"owned_chance", "0.2"}, "cards that the player already owned came");
}

BOOST_AUTO_TEST_CASE(runs_that_share_a_seed_get_a_note) {
  const Setup setup = setup_as_designed(design_from(armoury));
  std::vector<LogRow> rows;
  for (int run = 0; run < 100; ++run) {
    for (LogRow& row : replayed_rows(setup, 1, 1)) {
      row.run = std::to_string(run);
      rows.push_back(row);
    }
  }
  const AuditReport report = audit_of_rows(setup, rows);
  BOOST_TEST_REQUIRE(!report.notes.empty());
  BOOST_TEST(report.notes[0].message == "99 runs began with the same hands as an earlier one");
}

BOOST_AUTO_TEST_CASE(a_surprise_never_overstates_how_rare_a_count_is) {
  for (const double chance : {0.001, 0.03, 0.5, 0.9}) {
    for (const int trials : {5, 40, 300}) {
      const double mean = trials * chance;
      for (int hits = 0; hits <= trials; ++hits) {
        const double exact = hits >= mean ? chance_of_at_least(hits, trials, chance)
                                          : chance_of_at_least(trials - hits, trials, 1 - chance);
        const double bound =
            std::exp(-surprise_of({static_cast<double>(hits), mean, mean * (1 - chance)}));
        BOOST_TEST(exact <= bound * (1 + 1e-9));
      }
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
