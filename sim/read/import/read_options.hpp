#pragma once

#include <string>
#include <vector>

namespace perksim {

/// The command-line options that say how to read the entries of the files that a command names.
/// They do what the keys of an import do in a design.
struct ReadOptions {
  std::string as;                   ///< --as: "upgrades", "skills" or empty
  std::string at;                   ///< --at: a dotted path or a sheet's name
  std::vector<std::string> where;   ///< --where FIELD=A,B
  std::vector<std::string> fields;  ///< --field requires=COLUMN
};

}  // namespace perksim
