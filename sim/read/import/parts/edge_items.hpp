#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/read/import/edge_list.hpp"
#include "sim/read/words/meanings.hpp"

// Reads the items of one list, map or table as links. The result is empty if they are no links.

namespace perksim {

/// What the last step of a path that is named like a link means; null if no step is.
const Meaning* link_meaning_of(const std::string& path);

/// What the path to a list, or the name of its file, says about it.
struct EdgeLabel {
  explicit EdgeLabel(const std::string& words);

  bool is_named() const { return meaning != nullptr || !asked.empty() || is_stated; }

  const Meaning* meaning;
  std::string_view asked;  ///< the field that a word such as `exclusive` asks for
  bool is_stated = false;  ///< the user says that it holds links
};

/// A map under a link's name, such as `"requires": {"kiln": ["fire"]}`.
std::vector<Edge> edges_of_map(Node object, const EdgeLabel& label);
/// A list of which most items are links. `most` stops the search early.
std::vector<Edge> edges_of_list(Node list, const EdgeLabel& label, std::size_t most);
/// A table whose first row names two ends. Rows that lack one are added to `malformed`.
std::vector<Edge> edges_of_table(const DataTable& table, const EdgeLabel& label, std::size_t most,
                                 std::vector<Node>* malformed = nullptr);

/// Finds what a list says besides its links: items that are none, ranks or gates on a link, and
/// types that tell some links from others.
void inspect_items(Node items, const EdgeLabel& label, EdgeList& list);

}  // namespace perksim
