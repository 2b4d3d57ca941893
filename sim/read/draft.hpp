#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/base/finding.hpp"
#include "sim/design/design.hpp"
#include "sim/read/import/read_options.hpp"

// sim/read turns the user's files into a Design, in two halves. `read_files` parses them once into
// a Draft, which keeps each value as it was written and where. `resolve` applies a variant and
// --set changes to a draft and builds the Design; a sweep calls it many times, so it touches no
// file.
//
// Mistakes in a design become findings and not exceptions, so that one pass reports them all, each
// at its place in the user's own file. Reading never writes, and its cost follows the input's size.
// docs/code.md lists the subfolders, each of which includes only those before it.

namespace perksim {

/// One --set PATH=VALUE.
struct Override {
  std::string path;
  std::string value;
};

struct DraftContent;
class DesignLoader;
class Storage;

/// A design's files once they are parsed and joined, before its values are checked. It is cheap to
/// copy, and safe to resolve from several threads.
struct Draft {
  std::shared_ptr<const DraftContent> content;
  /// What was guessed or skipped: a sentence each, and perhaps further lines with commands.
  std::vector<std::string> guesses;
  std::vector<std::string> files;  ///< every path that was opened, imports too
};

using ReadingInspector = std::function<void(const DesignLoader&, const DraftContent&)>;

/// Throws an Error for a file that cannot be opened; `resolve` reports mistakes inside one.
Draft read_files(std::span<const std::string> paths, const ReadOptions& options = {});
/// `inspect` is shown how the files were understood, if they could be read.
Draft read_files(const Storage& storage, std::span<const std::string> paths,
                 const ReadOptions& options = {}, const ReadingInspector& inspect = {});
/// Reads `bytes` as if they were the file `name`.
Draft read_bytes(const std::string& name, std::string bytes, const ReadOptions& options = {});

/// A reading that was the less likely of two, and the warning to give if it changes the findings.
struct OtherReading {
  Draft draft;
  Finding warning;
};

/// The draft in which any one of an entry's guessed parents will do, if it now needs all of them.
std::optional<OtherReading> other_reading_of(const Draft& draft);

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
