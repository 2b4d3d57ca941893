#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/base/finding.hpp"
#include "sim/design/design.hpp"

namespace perksim {

/// What the command line says about bare files, in the words of an import.
struct ReadOptions {
  std::string as;  ///< "upgrades", "skills" or empty
  std::string at;
  std::vector<std::string> where;   ///< FIELD=A,B
  std::vector<std::string> fields;  ///< requires=COLUMN
};

/// One --set PATH=VALUE.
struct Override {
  std::string path;
  std::string value;
};

struct DraftContent;

/// Files that have been read once and remember where each value stood. Cheap to copy, and safe to
/// resolve from several threads.
struct Draft {
  std::shared_ptr<const DraftContent> content;
  std::vector<std::string> guesses;  ///< what was guessed or passed over, a sentence each
  std::vector<std::string> files;    ///< every path that was opened, imports too
};

/// Throws an Error for a file that cannot be opened; a fault inside one comes out of `resolve`.
Draft read_files(std::span<const std::string> paths, const ReadOptions& options = {});
/// As if `bytes` were the file `name`.
Draft read_bytes(const std::string& name, std::string bytes, const ReadOptions& options = {});

/// With errors among the findings the design is incomplete, but every index in it is valid.
struct Resolution {
  Design design;
  std::vector<Finding> findings;
};

/// Applies the variant, then the overrides. Throws an Error for a variant that does not exist, and
/// for an override whose path is unknown or whose value does not fit.
Resolution resolve(const Draft& draft, const std::optional<std::string>& variant = {},
                   std::span<const Override> overrides = {});

}  // namespace perksim
