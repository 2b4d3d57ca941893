#pragma once

#include <string>

#include "sim/base/error.hpp"

namespace perksim {

/// The message and the hint of the Error that `act` throws.
template <class Act>
std::string refusal_of(Act act) {
  try {
    act();
  } catch (const Error& error) {
    return error.what() + (" | " + error.hint());
  }
  return "(not refused)";
}

}  // namespace perksim
