#pragma once

#include <span>
#include <string>
#include <string_view>

#include "sim/reach/optimistic_model.hpp"
#include "sim/reach/path.hpp"

namespace perksim {

// Pieces of text that the messages of several checks share.

/// What is wrong with an entry or a build, and how to fix it.
struct Diagnosis {
  std::string problem;  ///< a sentence without its subject, such as `needs "a", which it excludes`
  std::string hint;
};

/// How a message names a goal: `"ember"` or `build "pyro"`.
std::string label_of(const OptimisticModel& model, GoalIndex goal);
/// The labels of the first 12 goals and a count of the rest: `"a", "b", "c" and 7 more`.
std::string labels_of(const OptimisticModel& model, std::span<const GoalIndex> goals);
/// A requirement in quotes, such as `"ember:3"`.
std::string quote(const Requirement& requirement);
/// `needs "ember:3"`, or `replaces "ember"` for a leaf that nobody wrote as a requirement.
std::string need_for(const Requirement& leaf);
/// "its requirement cannot be met", in other words for a goal that only replaces others.
std::string_view cannot_open(const OptimisticModel& model, GoalIndex goal);
/// The message of a dead-alternative, which two families report for different reasons.
std::string dead_option_message(const OptimisticModel& model, GoalIndex owner,
                                std::string_view reason);

/// Says what an owed choice means for its card, as the rest of a sentence about that card.
std::string describe(const OwedChoice& owed);

}  // namespace perksim
