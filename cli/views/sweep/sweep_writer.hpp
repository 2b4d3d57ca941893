#pragma once

#include <memory>
#include <vector>

#include "cli/app/output.hpp"
#include "sim/saved/shard.hpp"

namespace perksim::cli {

/// Takes a sweep's results in order, and keeps no more of them than its format needs.
class SweepWriter {
 public:
  virtual ~SweepWriter() = default;
  /// Whole points.
  virtual void add(std::vector<ScenarioResult> results) = 0;
  virtual void finish() = 0;
};

/// For the output's format. It refers to both arguments.
std::unique_ptr<SweepWriter> sweep_writer(Output& output, const Job& job);

}  // namespace perksim::cli
