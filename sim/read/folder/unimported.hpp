#pragma once

#include <set>
#include <string>
#include <vector>

#include "sim/read/folder/survey.hpp"

namespace perksim {

/// A file, or a folder of files, that was not read though it looks like one that was.
struct Lookalike {
  std::string path;
  std::string model;  ///< the file that it looks like
};

/// `read` has the real paths of the files that were read. Copies and translations, which bring no
/// entry of their own, are left out, and so are tests and examples.
std::vector<Lookalike> find_lookalikes(const Storage& storage, const Survey& survey,
                                       const std::set<std::string>& read);

}  // namespace perksim
