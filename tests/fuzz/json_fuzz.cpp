#include "sim/base/text.hpp"
#include "tests/fuzz/exercise.hpp"

/// The input is a design, a file `data` that it may import, and a --set.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto pieces = perksim::pieces_of_input(data, size, 3);
  std::vector<perksim::Override> overrides;
  if (const std::size_t equals = pieces[2].find('='); equals != std::string::npos) {
    // Options are text that a user typed, so they hold no broken UTF-8.
    overrides.push_back({perksim::printable(pieces[2].substr(0, equals)),
                         perksim::printable(pieces[2].substr(equals + 1))});
  }
  perksim::exercise_reader({{"design.json", pieces[0]}, {"data", pieces[1]}}, "design.json",
                           overrides);
  return 0;
}
