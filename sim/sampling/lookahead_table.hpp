#pragma once

#include <cstdint>

#include "sim/sampling/weighted_item.hpp"

namespace perksim {

/// An urn that keeps one proposal ready, so that a draw need not wait for the search that finds it.
/// Nobody has seen the one in store, so it is as good as a fresh one until the urn changes.
template <class Urn>
class PrimedUrn : public Urn {
 public:
  using Urn::Urn;

  /// Needed before the first proposal of a run, and after any change. `bits` is uniform.
  void prime(std::uint64_t bits) { ready_ = Urn::propose(mark_within(Urn::total(), bits)); }

  /// The urn must not be empty. `bits` primes it again.
  EntryIndex take_proposal(std::uint64_t bits) {
    const EntryIndex proposal = ready_;
    prime(bits);
    return proposal;
  }

 private:
  EntryIndex ready_ = none;
};

}  // namespace perksim
