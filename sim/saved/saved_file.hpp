#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/saved/json_cursor.hpp"
#include "sim/saved/saved_value.hpp"

// sim/saved writes reports and shards as JSON, and reads them back for `diff` and `merge`. A file
// that a release wrote must open in every later one, so each has a format number, and each released
// format has frozen fixtures in tests/fixtures. Files may be cut off, edited or from a newer
// release, so nothing in them is trusted: every fault becomes an Error that names the file.
//
// The file of a sweep can have gigabytes, nearly all in its list of scenarios. So opening a file
// only notes where each scenario stands, and each is read again when it is needed.

namespace perksim {

/// The `kind` that a file of perksim's own claims near its start, even if it is cut off further on.
std::optional<std::string> claimed_kind(std::string_view bytes);

/// The bytes of a file, which can be read in any order. `open_saved` takes no UTF-16 or UTF-32.
struct SavedBytes {
  std::string name;
  /// Gives fewer only at the end. Any thread may call it.
  std::function<std::string(std::uint64_t offset, std::size_t count)> read;

  /// For a file that is in memory.
  static SavedBytes of_text(std::string name, std::string text);
  std::optional<std::string> claimed_kind() const;
};

/// The scenarios of a saved file. Any thread may read one.
class ScenarioList {
 public:
  /// Where a scenario stands in the file.
  struct Extent {
    std::uint64_t offset = 0;
    std::size_t size = 0;
    std::size_t hash = 0;
  };

  ScenarioList(SavedBytes bytes, std::vector<Extent> extents)
      : bytes_(std::move(bytes)), extents_(std::move(extents)) {}

  const std::string& file_name() const { return bytes_.name; }
  std::size_t size() const { return extents_.size(); }
  /// Throws an Error if the file is no longer what it was.
  std::string text(std::size_t index) const;
  /// Parses the text of a scenario, or of a part of one.
  JsonValue parse(std::string text) const;
  /// What was parsed of a scenario, so that errors name its place. It refers to `json`.
  SavedValue located(const JsonValue& json, std::size_t index) const;
  /// The Error for a file that is not JSON.
  Error damaged() const;

 private:
  SavedBytes bytes_;
  std::vector<Extent> extents_;
};

struct SavedFile {
  JsonValue head;  ///< all of the file, but with its list of `scenarios` empty
  ScenarioList scenarios;
};

/// Passes over one scenario, and may take notes. It is called again for the same index if the
/// cursor's text ends too soon.
using ScenarioSkimmer = std::function<void(JsonCursor&, std::size_t index)>;

/// Goes through a file once. Throws an Error that names it if it is cut off, not perksim's, of
/// another kind or of a newer format.
SavedFile open_saved(SavedBytes bytes, std::string_view kind, int known_format,
                     const ScenarioSkimmer& skim = {});

}  // namespace perksim
