#pragma once

#include <string>

#include "sim/read/folder/groups.hpp"

// Judges how much a group of files looks like upgrades or skills, by its names, fields and size.

namespace perksim {

/// A group with this score is read without being asked for.
inline constexpr int likely_score = 6;
/// A group below this score is listed only if there is no better one.
inline constexpr int possible_score = 3;

int score_of(const FileGroup& group, bool name_each_other, const Survey& survey);

/// Whether a folder below `top` is one of tests, examples, old copies or other people's add-ons.
bool is_unrelated_folder(const std::string& folder, const std::string& top);
bool is_test_file(const std::string& path);

}  // namespace perksim
