#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/read/formats/parsed_file.hpp"

namespace perksim {

/// Somewhere in a file that seems to hold entries.
struct EntryContainer {
  enum class Form : std::uint8_t { list, keyed, single, table };

  Form form = Form::list;
  std::string path;               ///< dotted, with * for a list's items; or a sheet's name
  bool has_entry_fields = false;  ///< its entries have fields such as a rarity or requirements
  std::optional<Node> node;
  const DataTable* table = nullptr;
  std::size_t header = 0;
};

/// Whether an object's members are entries under their ids.
bool is_keyed_by_id(Node object);
/// Whether an object has an id or a telling field, and wraps no entries.
bool is_single_entry(Node object);

/// Adds every list or keyed object of entries in and below a value. Throws a FatalFinding past the
/// limit.
void find_entries(Node node, const std::string& path, std::vector<EntryContainer>& containers);
/// The same for a value that is known to hold entries, which may also be just one.
void find_expected_entries(Node node, const std::string& path,
                           std::vector<EntryContainer>& containers);

/// The values that a dotted path leads to. Throws a FatalFinding at `place` if there is none.
std::vector<Node> follow_path(Node top, const std::string& path, const Place& place);

/// Keeps the finds that are named like upgrades or skills, or else those with telling fields, and
/// gives the paths of the rest. Throws a FatalFinding at `place` if that leaves a choice among
/// several.
std::vector<std::string> keep_most_likely(std::vector<EntryContainer>& containers,
                                          std::optional<bool> skills, const Place& place);

}  // namespace perksim
