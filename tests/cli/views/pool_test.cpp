#include "cli/views/run/pool.hpp"

#include <regex>

#include <boost/test/unit_test.hpp>

#include "sim/base/text.hpp"
#include "tests/support/designs.hpp"
#include "tests/support/program.hpp"
#include "tests/support/random_design.hpp"

namespace perksim::cli {
namespace {

ScenarioResult pool_played(const std::string& text, Tricks tricks, std::uint64_t runs) {
  const auto design = std::make_shared<const Design>(design_from(text));
  const Scenario scenario{"designed", {}, {}, {design, tricks, {}}};
  return {scenario, measure(*design, simulate({&scenario.setup, 1}, {1, 0, runs}, {1}).front())};
}

/// Holds the words about the pool to the metrics, which it looks up by their names.
class PoolClaims {
 public:
  explicit PoolClaims(const ScenarioResult& result)
      : result_(result), text_(pool_exhaustion(MeasuredScenario(result)).unstyled()) {}

  const std::string& text() const { return text_; }

  /// Each percentage is the metric that its sentence is about, rounded.
  void check_figures() const {
    static const std::regex piece(
        R"re((?:[Aa]t level (\d+)|source (?:is )?"([^"]+)"|([<>]?)([\d.]+)% of (runs get|hands are|runs have|levels have|its choices|its hands)))re");
    std::string prefix;
    for (std::sregex_iterator at(text_.begin(), text_.end(), piece), end; at != end; ++at) {
      const std::smatch& found = *at;
      if (found[1].matched) prefix = "level." + found.str(1) + ".";
      if (found[2].matched) prefix = "source." + found.str(2) + ".";
      if (!found[4].matched) continue;
      const bool is_short = contains(found.str(5), "hands") || found.str(5) == "runs get";
      const double actual = 100 * value_of(prefix + (is_short ? "short_offer_rate" : "empty_rate"));
      const double said = std::stod(found.str(4));
      BOOST_TEST(actual > 0, found.str());
      if (found.str(3).empty()) {
        BOOST_TEST(std::abs(actual - said) <= 0.5 + 1e-9, found.str() << " is " << actual);
      } else {
        BOOST_TEST((found.str(3) == "<" ? actual < said : actual > said), found.str());
      }
    }
  }

  /// The first level that is 1% short or empty is named, and so is the driest source.
  void check_nothing_is_left_out() const {
    const Design& design = result_.scenario.design();
    double worst = 0;
    std::string driest;
    for (const Source& source : design.sources) {
      const std::string prefix = "source." + source.id + ".";
      const double full =
          (1 - value_of(prefix + "empty_rate")) * (1 - value_of(prefix + "short_offer_rate"));
      if (full == 1) BOOST_TEST(!contains(text_, in_quotes(source.id)));
      if (1 - full > worst + 1e-9) driest = source.id;
      worst = std::max(worst, 1 - full);
    }
    if (worst > 0) BOOST_TEST(contains(text_, in_quotes(driest)));
    const bool is_ever_dry = worst > 0 || value_of("short_offer_rate") + value_of("empty_rate") > 0;
    BOOST_TEST(is_ever_dry == (contains(text_, "run dry") || contains(text_, "runs dry") ||
                               contains(text_, "driest")));
    if (is_ever_dry) BOOST_TEST(!contains(text_, "was full"));
    if (worst >= 0.02) BOOST_TEST(!contains(text_, "hardly"));

    for (Level level = 1; level <= design.levels; ++level) {
      const std::string prefix = "level." + std::to_string(level) + ".";
      if (std::max(value_of(prefix + "short_offer_rate"), value_of(prefix + "empty_rate")) < 0.01)
        continue;
      BOOST_TEST(contains(text_, "dry at level " + std::to_string(level) + ","));
      return;
    }
    BOOST_TEST(!contains(text_, "at level"));
  }

 private:
  double value_of(const std::string& name) const {
    const Metric* metric = result_.measured.find(name);
    return metric != nullptr ? metric->value : 0;
  }

  const ScenarioResult& result_;
  std::string text_;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(the_pool_in_words)

BOOST_AUTO_TEST_CASE(it_names_the_source_that_runs_dry) {
  // The one relic is gone after the first of three shrines.
  const ScenarioResult result = pool_played(R"({"levels": 8, "offer_size": 1,
      "sources": [{"id": "shrine", "levels": [1, 3, 6]}],
      "upgrades": [{"id": "relic", "max_rank": 1, "sources": ["shrine"]},
                   {"id": "coin", "sources": ["level-up"]}]})",
                                            {}, 50);
  BOOST_TEST(
      PoolClaims(result).text() ==
      "It starts to run dry at level 3, where 100% of runs have nothing to offer. It recovers "
      "after level 6. The source \"shrine\" runs dry: 67% of its choices have nothing to offer.");
}

BOOST_AUTO_TEST_CASE(it_agrees_with_the_figures_of_random_designs) {
  Random random(33);
  int with_source = 0;
  int never_dry = 0;
  for (int round = 0; round < 150; ++round) {
    const std::string design = random_design_text(random, round % 2 == 0 ? 8 : 40, 2);
    const ScenarioResult result = pool_played(design, random_tricks(random), 150);
    const PoolClaims claims(result);
    BOOST_TEST_INFO_SCOPE(claims.text() << "\n" << design);
    claims.check_figures();
    claims.check_nothing_is_left_out();
    with_source += contains(claims.text(), "The source") ? 1 : 0;
    never_dry += contains(claims.text(), "was full") ? 1 : 0;
  }
  BOOST_TEST(with_source >= 20);
  BOOST_TEST(never_dry >= 5);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim::cli
