#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "cli/app/output.hpp"
#include "cli/formats/csv.hpp"
#include "cli/formats/page.hpp"
#include "sim/run/report.hpp"

namespace perksim::cli {

/// All that the output of `run` depends on besides its Report.
struct RunViewOptions {
  std::vector<std::string> design_words;  ///< how a suggested command names the design
  std::string lint_faults;                ///< "1 error and 2 warnings"; empty if there are none
  bool all = false;                       ///< every upgrade and skill, not only the extremes
  std::vector<std::string> metrics;       ///< globs; with any, only these metrics are shown
};

Page run_page(const Report& report, const RunViewOptions& view);
/// A row for each metric of each scenario.
CsvRows run_records(const Report& report, const RunViewOptions& view);

/// In the output's format. Throws an Error for a glob that matches no metric.
void write_run_report(Output& output, const Report& report, const RunViewOptions& view);

}  // namespace perksim::cli
