#pragma once

#include <memory>

#include "cli/app/output.hpp"
#include "cli/views/diff/diff_view_options.hpp"
#include "sim/diff/diff.hpp"

// The view of `diff`. A script gets every judged metric as JSON or CSV, and a person gets a page
// that puts the largest changes first. Two sweeps can have millions of metrics, so the scenarios
// are handed over as they come, and JSON and CSV wait in spools until the verdict is known.

namespace perksim::cli {

class DiffWriter {
 public:
  virtual ~DiffWriter() = default;
  /// A ScenarioSink.
  virtual bool add(const ScenarioDiff& scenario) = 0;
  virtual void finish(const Diff& diff) = 0;
};

/// Makes the writer for the output's format, which refers to the output and the view's options.
std::unique_ptr<DiffWriter> diff_writer(Output& output, const DiffOptions& options,
                                        const DiffViewOptions& view_options);
/// Call it before the writer's `finish`.
void warn_about(const Diff& diff, Output& output);

/// Writes JSON or CSV for a comparison that did not take place. JSON ends with the members `more`.
void write_empty_diff(Output& output, JsonValue::Object more);

}  // namespace perksim::cli
