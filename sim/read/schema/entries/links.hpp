#pragma once

#include "sim/read/schema/keys.hpp"

// The links that are not written on the entry which they hold back: `unlocks` and `unlocks_any`
// point on to it, and `links` go both ways. All of them become plain requirements, so nothing after
// the reader knows how a link was written.

namespace perksim {

/// Rows of `entry_keys()`. They are read by `join_links`, since they change other entries.
Keys<Entry> link_keys();

/// Adds each link to the requirement of the entry that it opens. Call it once all entries and the
/// rule `start` have been read.
void join_links(Resolver& in);

}  // namespace perksim
