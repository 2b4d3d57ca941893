#pragma once

#include <deque>

#include "sim/read/import/collection.hpp"
#include "sim/read/schema/draft_content.hpp"
#include "sim/read/values/value_reader.hpp"

// Whether an entry with several parents needs all of them or any one. A name such as `parents` or
// `next` does not say, and the answer is the same for the whole design.

namespace perksim {

/// Takes all to be needed, unless that would leave entries in a loop or with parents that exclude
/// each other, and any one would not. Says which in a note or a warning, if it matters.
void choose_all_or_any(std::deque<Collection>& collections, DraftContent& content,
                       ValueReader& reader);

/// Turns the neutral links into ones of which any one will do.
void take_any_parent(DraftContent& content);

}  // namespace perksim
