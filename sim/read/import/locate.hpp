#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/read/formats/parsed_file.hpp"

// Searches a tree of lists and objects for the parts that hold entries, by the look of their keys
// or by a dotted path.

namespace perksim {

/// A part of a file that seems to hold entries.
struct EntryContainer {
  /// A list of objects, an object keyed by id, one object that is an entry, or a table.
  enum class Form : std::uint8_t { list, keyed, single, table };

  Form form = Form::list;
  std::string path;                  ///< dotted, with * for a list's items; or a sheet's name
  bool has_entry_fields = false;     ///< its entries have fields such as a rarity or requirements
  std::optional<Node> node;          ///< unless it is a table
  const DataTable* table = nullptr;  ///< if it is one
  std::size_t header = 0;            ///< the table's header, as an index in `Document::rows`
};

/// Whether an object's members are entries under their ids.
bool is_keyed_by_id(Node object);
/// Whether an object has an id or a field such as a cost, and holds no entries itself.
bool is_single_entry(Node object);

/// Adds every list or keyed object of entries in and below a value. Throws a FatalFinding past the
/// limit.
void find_entries(Node node, const std::string& path, std::vector<EntryContainer>& containers);
/// The same for a value that is known to hold entries, which may also be just one.
void find_expected_entries(Node node, const std::string& path,
                           std::vector<EntryContainer>& containers);

/// The values that a dotted path leads to. Throws a FatalFinding at `place` if there is none.
std::vector<Node> follow_path(Node top, const std::string& path, const Place& place);

/// Keeps the containers that are named like upgrades or skills, or else those with entry fields,
/// and returns the paths of the rest. Throws a FatalFinding at `place` if several remain and
/// nothing speaks for any of them.
std::vector<std::string> keep_most_likely(std::vector<EntryContainer>& containers,
                                          std::optional<bool> skills, const Place& place);

}  // namespace perksim
