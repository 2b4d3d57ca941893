#include "sim/stats/metric_id.hpp"

#include <boost/test/unit_test.hpp>

namespace perksim {

BOOST_AUTO_TEST_SUITE(metric_ids)

BOOST_AUTO_TEST_CASE(placeholders_are_filled_in_order) {
  BOOST_TEST(MetricId(metrics::rare_streak_p95).name() == "rare_streak.p95");
  BOOST_TEST(MetricId(metrics::upgrade_share, "ID").name() == "upgrade.ID.share");
  BOOST_TEST(MetricId(metrics::level_empty_rate, 12).name() == "level.12.empty_rate");
  BOOST_TEST(MetricId(metrics::level_rarity_share, 3, "N").name() == "level.3.rarity.N.share");
  BOOST_TEST(MetricId(metrics::build_missing, "pyro", "#fire:2").name() ==
             "build.pyro.missing.#fire:2");
}

BOOST_AUTO_TEST_CASE(every_name_parses_back_to_its_definition_level_and_subject) {
  for (const MetricDefinition* definition : metric_definitions()) {
    for (const char* subject : {"ember", "a.b", "x.share", "level.2", "7", "é \"", ""}) {
      const bool has_level = definition->pattern.starts_with("level.N");
      const MetricId id =
          has_level ? MetricId(*definition, 10, subject) : MetricId(*definition, subject, "p.q");
      const MetricId parsed = MetricId::parse(id.name());
      BOOST_TEST(parsed.is(*definition), id.name());
      BOOST_TEST(parsed.name() == id.name());
      BOOST_TEST(parsed.level() == (has_level ? 10 : 0));
      BOOST_TEST(parsed.subject() == id.subject());
    }
  }
}

BOOST_AUTO_TEST_CASE(a_name_that_fits_no_definition_is_kept_as_it_is) {
  for (const char* name : {"", "joy_rate", "level.0.empty_rate", "level.01.empty_rate",
                           "level.x.empty_rate", "upgrade.a.share2", "upgrade.share"}) {
    const MetricId parsed = MetricId::parse(name);
    BOOST_TEST(parsed.name() == name);
    BOOST_TEST(parsed.definition().pattern == "");
  }
}

BOOST_AUTO_TEST_CASE(a_second_placeholder_is_a_part_of_the_subject) {
  const MetricId id = MetricId::parse("source.act.2.rarity.epic.share");
  BOOST_TEST(id.is(metrics::source_rarity_share));
  BOOST_TEST(id.subject() == "act.2");
  BOOST_TEST(id.part() == "epic");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
