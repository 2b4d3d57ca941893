#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "cli/app/load.hpp"

// For `diff --base`: loads the operands twice, from the working tree and from a git commit.

namespace perksim::cli {

/// One side of a comparison, ready to be played.
struct LoadedSide {
  std::string name;
  Draft draft;
  LoadedDesign loaded;
  std::vector<Scenario> scenarios;
};

/// Why a commit has nothing to compare with.
struct NoBase {
  enum class Reason : std::uint8_t { missing, broken };

  Reason reason = Reason::missing;
  std::string name;     ///< "main:design.json"
  std::string problem;  ///< what is broken
};

struct BaseAndWorkingTree {
  std::variant<LoadedSide, NoBase> base;
  LoadedSide working_tree;
};

/// A fault of the working tree's design ends the command as it does any other, and so does a
/// failure of git. Warns, through the output, of what the comparison cannot see.
BaseAndWorkingTree load_with_base(Invocation& invocation, const std::string& ref);

}  // namespace perksim::cli
