#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace perksim {

/// The job cannot be done as asked: a missing file, a mistyped option, a foreign report.
/// A fault inside a design is a Finding instead, so that all of them are reported in one pass.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& problem, std::string hint = {})
      : std::runtime_error(problem), cure_(std::move(hint)) {}

  /// What to do about it; may be empty or have several lines.
  const std::string& hint() const { return cure_; }
  /// The same, said to have happened in a file, say, or a variant.
  Error within(const std::string& where) const { return Error(where + ": " + what(), cure_); }

 private:
  std::string cure_;
};

}  // namespace perksim
