#pragma once

#include <cstdint>

#include "sim/sampling/weighted_item.hpp"

namespace perksim {

/// Wraps a weight table (PrefixSumTable or AliasTable) and computes its next proposal in advance,
/// so that the processor need not wait for the search when a card is drawn. Nothing has depended on
/// the stored proposal yet, so it is as random as a fresh one until the table changes.
template <class WeightTable>
class LookaheadTable : public WeightTable {
 public:
  using WeightTable::WeightTable;

  /// Computes the next proposal from random bits. Call it at the start of a run and after any
  /// change.
  void prime(std::uint64_t bits) {
    ready_ = WeightTable::propose(random_target(WeightTable::total(), bits));
  }

  /// Returns the stored proposal, and primes the table again from `bits`. It must not be empty.
  EntryIndex take_proposal(std::uint64_t bits) {
    const EntryIndex proposal = ready_;
    prime(bits);
    return proposal;
  }

 private:
  EntryIndex ready_ = none;
};

}  // namespace perksim
