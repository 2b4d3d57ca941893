#pragma once

#include <deque>

#include "sim/read/import/collection.hpp"
#include "sim/read/schema/draft_content.hpp"
#include "sim/read/values/value_reader.hpp"

namespace perksim {

/// Writes each link of the lists that are read, and each root that a key beside the entries names,
/// into the fields of the draft's entries.
void add_edges(const std::deque<Collection>& collections, DraftContent& content,
               ValueReader& reader);

}  // namespace perksim
