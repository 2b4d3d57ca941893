#pragma once

#include "sim/run/simulate.hpp"

// Undoes the edits that change no odds, of order and of ids, so that two designs can share their
// luck.

namespace perksim {

/// The same game with its entries in the order that they have in `model`. The order changes no
/// odds, but it decides which card a random number stands for, so two designs share their luck only
/// if it agrees. New entries stay where they are, and fallbacks keep their order, which is a rule.
Setup in_order_of(const Design& model, Setup setup);

/// The same game, in which each entry, build and player that `model` seems to have renamed has its
/// new id. The entries of the two must be in one order.
Setup with_ids_of(const Design& model, Setup setup);

/// Whether two setups cannot give different results.
bool play_alike(const Setup& one, const Setup& other);

}  // namespace perksim
