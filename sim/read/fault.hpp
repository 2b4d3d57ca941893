#pragma once

#include <string>
#include <utility>

#include "sim/base/error.hpp"
#include "sim/base/finding.hpp"

namespace perksim {

/// A finding after which a file or a change cannot be read any further. The reader catches it and
/// reports the finding; to any other caller it is an Error that names the place.
class Fault : public Error {
 public:
  Fault(const Code& code, const Place& place, const std::string& message, const std::string& cure)
      : Error(file_and_line(place) + ": " + message, cure),
        finding_{&code, place, {}, message, {cure}} {}

  const Finding& finding() const { return finding_; }

 private:
  Finding finding_;
};

}  // namespace perksim
