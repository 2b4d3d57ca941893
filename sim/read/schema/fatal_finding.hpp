#pragma once

#include <string>
#include <utility>

#include "sim/base/error.hpp"
#include "sim/base/finding.hpp"
#include "sim/base/text.hpp"

namespace perksim {

/// A finding after which a file or a change cannot be read any further. The reader catches it and
/// reports the finding; to any other caller it is an Error that names the place.
class FatalFinding : public Error {
 public:
  FatalFinding(const Code& code, const Place& place, const std::string& message,
               const std::string& hint)
      : Error(file_and_line(place) + ": " + message, hint),
        finding_{&code, place, {}, message, {hint}} {}

  const Finding& finding() const { return finding_; }

 private:
  Finding finding_;
};

/// For a finding whose place is an option such as --set: a slip in the command, not in the design.
[[noreturn]] inline void refuse_option(const Finding& finding) {
  throw Error(printable(finding.place.file->name()) + ": " + finding.message,
              join(finding.hints, "\n"));
}

}  // namespace perksim
