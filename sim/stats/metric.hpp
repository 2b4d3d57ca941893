#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace perksim {

struct Metric {
  enum class Kind : std::uint8_t {
    rate,      ///< a fraction, shown as a percentage
    mean,      ///< an average over runs
    observed,  ///< a percentile or a maximum, which has no interval
  };

  std::string name;
  Kind kind = Kind::rate;
  double value = 0;
  double se = 0;     ///< standard error, taken over runs
  double low = 0;    ///< of the 95% interval
  double high = 0;   ///< of the 95% interval
  double range = 1;  ///< how far apart two runs' values can be
  /// The first run, from 1, that reached a maximum or, for the rate of a fault such as a dead card,
  /// that showed one.
  std::optional<std::uint64_t> run;
};

}  // namespace perksim
