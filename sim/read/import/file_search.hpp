#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/read/formats/parsed_file.hpp"
#include "sim/read/import/import.hpp"
#include "sim/read/import/locate.hpp"

// Finds the parts of a whole file that hold its entries, whether the file is a tree or tables.

namespace perksim {

/// The containers that the import's `at` names or, without one, those most likely to hold the
/// entries. Throws a FatalFinding if there is none, or if the user has to choose.
std::vector<EntryContainer> find_containers(const ParsedFile& file, const Import& import,
                                            std::vector<std::string>& notes);

/// Keeps the most likely of a file's containers, and adds a note that names what was skipped.
/// `skills` is the kind of entry that is wanted, if that is known.
void choose_containers(const ParsedFile& file, std::vector<EntryContainer>& containers,
                       std::optional<bool> skills, std::vector<std::string>& notes);

}  // namespace perksim
