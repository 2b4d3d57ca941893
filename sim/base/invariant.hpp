#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

// Self-checks for data structures that are updated step by step. The sanitizer build defines
// PERKSIM_CHECK_INVARIANTS; in any other build they compile to nothing.

namespace perksim {

#ifdef PERKSIM_CHECK_INVARIANTS
inline constexpr bool checks_invariants = true;
#else
inline constexpr bool checks_invariants = false;
#endif

/// Throws a std::logic_error, since a broken invariant is a bug in perksim and not in a design.
inline void require_invariant(bool holds, const char* invariant) {
  if (!holds) throw std::logic_error(std::string("broken invariant: ") + invariant);
}

/// Decides after which changes a structure checks all of itself. At first that is every change. A
/// check costs as much as the structure is large, so later ones are spaced out to keep long tests
/// quick. The object takes no room in a build without the checks.
class InvariantSchedule {
 public:
  /// `cost` is the number of items that a check would visit.
#ifdef PERKSIM_CHECK_INVARIANTS
  bool is_due(std::size_t cost) {
    const std::size_t price = cost * changes_per_item;
    if (++credit_ < price) return false;
    credit_ -= price;
    return true;
  }

 private:
  static constexpr std::size_t changes_per_item = 8;
  std::size_t credit_ = 5'000 * changes_per_item;  ///< the first checks may visit 5,000 items
#else
  static constexpr bool is_due(std::size_t /*cost*/) { return false; }
#endif
};

}  // namespace perksim
