#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/read/formats/parsed_file.hpp"
#include "sim/read/formats/scalars.hpp"

namespace perksim {

class Collection;

/// One link of a list that stands apart from the entries.
struct Edge {
  Node from;
  Node to;
  /// The field of `from` that would say the same: `unlocks`, `requires`, `links` or `excludes`.
  std::string_view field;
};

/// The id that one end of a link names.
inline std::string id_at(Node end) { return without_zero_fraction(end.text()); }

/// A list or a map of links, such as `edges` beside `nodes`.
struct EdgeList {
  const ParsedFile* file = nullptr;
  std::string path;  ///< dotted, or a sheet's name; empty for the whole file
  Place place;
  std::vector<Edge> edges;
  bool is_named_for_links = false;
  bool is_stated = false;  ///< an import or an option names it

  std::vector<Node> malformed;  ///< the items that are no link
  std::optional<Node>
      unread_key;  ///< the first key of a link that says more than is read, like a rank
  const Collection* judged_by = nullptr;  ///< the first that has it, which decides if it is read
  bool is_redundant = false;              ///< it only repeats the entries' own requirements
  bool is_neutral = false;  ///< neither its name nor the user says that every parent is needed
  std::string_view
      read_as;  ///< the field of its directed links, or else of its others; empty if unread

  /// What `fields` and `ignored` call it: its path, or else the name of its file.
  std::string name() const;
  /// Whether a name or a glob means this list, or something that holds it.
  bool is_called(const std::string& pattern) const;
};

}  // namespace perksim
