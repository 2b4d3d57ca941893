#include <boost/test/unit_test.hpp>

#include "cli/views/common/headline_metrics.hpp"
#include "sim/stats/metric_id.hpp"
#include "tests/support/program.hpp"

namespace perksim::cli {

BOOST_FIXTURE_TEST_SUITE(every_format, Scratch)

BOOST_AUTO_TEST_CASE(the_tables_of_run_have_the_same_columns_and_metrics_in_each_format) {
  for (const std::string format : {"table", "markdown", "html"}) {
    const std::string page =
        shell("perksim demo --runs 200 --scenario designed,plain --format " + format).out;
    for (const char* title :
         {"over all levels", "seen in a run", "of all cards", "most often missing"}) {
      BOOST_TEST(contains(page, title), format << " lacks " << title);
    }
    for (const HeadlineMetric& headline : headline_metrics) {
      if (!headline.shown_at_zero) continue;
      BOOST_TEST(contains(page, MetricId(headline.definition).name()), format);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_diff_lists_its_changes_in_the_same_order_in_each_format) {
  shell(
      "perksim demo --runs 2000 --scenario designed --output old.json;"
      "perksim demo --runs 2000 --scenario designed --set pity.step=4 --output new.json");
  const auto names_in = [&](const std::string& format, const std::string& pattern) {
    return shell("perksim diff old.json new.json --all --format " + format + " | sed -nE '" +
                 pattern + "'")
        .out;
  };
  const std::string in_markdown = names_in("markdown", R"(s/^\| ([a-z][^ ]*[._][^ ]*) .*/\1/p)");
  BOOST_TEST(lines_of(in_markdown).size() > 20U);
  BOOST_TEST(
      names_in("html", R"(s/.*<td>(<code>|<b>[^<]*<.b><small>)([^<]*)<.*<td class="n".*/\2/p)") ==
      in_markdown);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim::cli
