#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/read/formats/storage.hpp"
#include "sim/read/import/collection.hpp"
#include "sim/read/import/locate.hpp"
#include "sim/read/schema/draft_content.hpp"
#include "sim/read/top_level.hpp"

namespace perksim {

/// The first step of reading: parses a design's files and those that they import, puts their rules
/// and variants into the draft, and collects their entries as the files have them. The collections
/// point into the parsed files, which it owns.
class DesignLoader : public ValueReader {
 public:
  /// `options` says how to read the entries of the files that are given to `add_file`.
  DesignLoader(const Storage& storage, Import options, DraftContent& content)
      : storage_(storage), options_(std::move(options)), content_(content) {}

  /// Throws a FatalFinding if the file or one of its imports cannot be read to its end.
  void add_file(const std::string& path, std::string bytes);

  std::deque<Collection> collections;
  std::deque<ParsedFile> files;
  std::vector<std::string> notes;   ///< what was guessed or skipped, a sentence each
  bool has_entry_key = false;       ///< some file has `upgrades` or `skills`, even if empty
  std::optional<Finding> at_error;  ///< why the path of --at was not found in some file
  bool is_at_used = false;          ///< some file has that path, so `at_error` does not matter

 private:
  const ParsedFile& parse(const std::string& path, std::string bytes);
  std::optional<std::vector<EntryContainer>> find_by_option(const ParsedFile& file);

  /// Adds a file that is one object, which may hold rules as well as entries.
  void add_object_file(const ParsedFile& file);
  /// Adds what stands under `upgrades` or `skills`.
  void add_listed_entries(const ParsedFile& file, const Member& member);
  /// Adds entries that are under no such key and in no import, so that their kind must be guessed.
  void add_bare(const ParsedFile& file, const std::vector<EntryContainer>& containers,
                bool has_own_slots);
  void add_import(const ParsedFile& design, const LocatedValue& written, bool skills);

  Collection& start_collection(const std::string& file, Import import);
  void add_container(Collection& collection, const ParsedFile& file,
                     const EntryContainer& container);
  void add_item(Collection& collection, Node item);

  const Storage& storage_;
  Import options_;
  DraftContent& content_;
  TopLevelReader top_level_{*this, content_};
  Collection* single_entries_ = nullptr;  ///< shared by the bare files that hold one entry each
  std::map<std::string, const ParsedFile*> imported_;
};

}  // namespace perksim
