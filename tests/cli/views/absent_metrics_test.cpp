#include <algorithm>

#include <boost/test/unit_test.hpp>

#include "cli/app/options.hpp"
#include "cli/app/output.hpp"
#include "cli/commands/commands.hpp"
#include "cli/views/run/run_view.hpp"
#include "tests/support/designs.hpp"
#include "tests/support/program.hpp"

namespace perksim::cli {

BOOST_FIXTURE_TEST_SUITE(absent_metrics, Scratch)

BOOST_AUTO_TEST_CASE(the_page_of_run_copes_without_any_one_kind_of_metric_and_without_all) {
  const auto design =
      std::make_shared<const Design>(design_from_file(project_file("data/demo.json")));
  const std::vector<std::string> names{"designed", "plain"};
  const auto scenarios = expand_scenarios({design, {}}, names, {});
  const Report whole{design, 1, 5,
                     measure_scenarios(scenarios, simulate(setups_of(scenarios), {1, 0, 5}, {1}))};

  std::vector<const MetricDefinition*> removed(metric_definitions().begin(),
                                               metric_definitions().end());
  removed.push_back(nullptr);  // stands for all of them
  for (const MetricDefinition* definition : removed) {
    Report report = whole;
    for (ScenarioResult& result : report.results) {
      std::erase_if(result.measured.metrics,
                    [&](const Metric& metric) { return !definition || metric.id.is(*definition); });
    }
    for (const std::string file : {"page.txt", "page.html"}) {
      Output output(run_command(), {.given = {{output_option.name, (path() / file).string()}}});
      write_run_report(output, report, {});
      output.finish();
      BOOST_TEST(contains(read(file), "19 upgrades and 2 fallbacks"));
      BOOST_TEST(!contains(read(file), "nan%"));
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim::cli
