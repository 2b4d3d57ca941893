#pragma once

#include <string>
#include <vector>

#include "sim/read/files/storage.hpp"

namespace perksim {

/// `Storage::matching` for any storage that has folders. `**` is any number of them. As in a shell,
/// only a step that starts with a dot matches a name that does.
std::vector<std::string> files_matching(const Storage& storage, const std::string& pattern);

}  // namespace perksim
