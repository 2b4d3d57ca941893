#pragma once

#include <span>
#include <string>
#include <string_view>

namespace perksim::bench {

/// Designs that grow in one way, and are otherwise a usual pool.
struct SizedDesign {
  std::string_view name;
  int size = 0;  ///< the smaller one
  /// Members of the design's object, each with a comma after it, among them `upgrades`. The first
  /// of those is `u0`.
  std::string (*members)(int size);

  std::string json(int its_size) const;
};

std::span<const SizedDesign> sized_designs();

}  // namespace perksim::bench
