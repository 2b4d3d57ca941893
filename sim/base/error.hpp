#pragma once

#include <stdexcept>
#include <string>
#include <utility>

// sim/base holds the small tools that every other folder uses and that know nothing of games:
// errors and findings, places in files, text, JSON values, threads and the random generator. It
// includes no other folder. Whatever here can affect a result must give the same bytes on every
// platform.

namespace perksim {

/// Thrown when a command cannot be carried out: a file is missing, say, or an option is mistyped. A
/// mistake inside a design is a Finding instead, so that all of them are reported in one pass.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& problem, std::string hint = {})
      : std::runtime_error(problem), hint_(std::move(hint)) {}

  /// What to do about it; may be empty or have several lines.
  const std::string& hint() const { return hint_; }
  /// A copy whose message starts with where it happened, such as a file or a variant.
  Error within(const std::string& where) const { return Error(where + ": " + what(), hint_); }

 private:
  std::string hint_;
};

}  // namespace perksim
