#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/read/edge_sources.hpp"
#include "sim/read/files/storage.hpp"
#include "sim/read/folder/survey.hpp"
#include "sim/read/folder/unimported.hpp"
#include "sim/read/import/collection.hpp"
#include "sim/read/import/parts/choose_parts.hpp"
#include "sim/read/import/table_rows.hpp"
#include "sim/read/schema/draft_content.hpp"
#include "sim/read/top_level_reader.hpp"

namespace perksim {

/// The first step of reading: parses a design's files and those that they import, puts their rules
/// and variants into the draft, and collects their entries as the files have them. The collections
/// point into the parsed files, which it owns. Each step throws a FatalFinding if a file cannot be
/// read to its end.
class DesignLoader : public ValueReader {
 public:
  /// `options` says how to read the entries of the files that are given to `add_file`.
  DesignLoader(const Storage& storage, Import options, DraftContent& content)
      : project(storage), storage_(storage), options_(std::move(options)), content_(content) {
    parse_options_.project = &project;
  }

  /// Parses a file that the command names. Open them all first, since the `format` in one of them
  /// decides how each is read.
  const ParsedFile& open(const std::string& path, std::string bytes);
  void add_file(const ParsedFile& file);
  /// The design that a folder which the command names stands for, if it holds one with imports.
  std::optional<std::string> design_in(const std::string& folder);
  /// What looks like the files that were read, but was not, in the folders that the command names.
  std::vector<Lookalike> lookalikes() const;
  /// Names those that the design of a folder neither imports nor ignores.
  void report_unimported(const std::string& folder, const std::string& design);
  /// Adds the group of files in a folder that looks like entries.
  void add_folder(const std::string& folder);
  /// Gives the entries of those files the lists of links that stand in files of their own.
  void join_edge_files();
  /// The last step, once the draft has its entries: see TopLevelReader::settle_players.
  void settle_players();

  ProjectFiles project;
  std::set<std::string> named_paths;  ///< the real paths of what the command names
  std::deque<Collection> collections;
  std::deque<ParsedFile> files;
  std::vector<std::string> notes;   ///< what was guessed or skipped, a sentence each
  std::vector<Member> game_odds;    ///< see game_odds.hpp
  bool has_entry_key = false;       ///< some file has `upgrades` or `skills`, even if empty
  std::optional<Finding> at_error;  ///< why the path of --at was not found in some file
  bool is_at_used = false;          ///< some file has that path, so `at_error` does not matter

 private:
  using Containers = std::vector<EntryContainer>;

  const ParsedFile& parse(const std::string& path, std::string bytes);
  /// The file at a path, which is parsed only once.
  const ParsedFile& file_at(const std::string& path);
  Strictness strictness(bool is_design) const { return {content_.format, is_design}; }
  SearchRemarks remarks() { return {notes, findings}; }
  std::optional<Containers> find_by_option(const ParsedFile& file);

  void add_entry_file(const ParsedFile& file);
  /// Adds a file that is one object, which may hold rules as well as entries.
  void add_object_file(const ParsedFile& file);
  /// Adds the rest of such an object; `used` are the paths of what was read from it already.
  void add_rules(const ParsedFile& file, const TopLevel& top, bool is_game_file,
                 std::vector<std::string> used);
  /// The containers under the keys of a file's top object that a design does not have.
  Containers find_under_other_keys(const TopLevel& top, const TreeSpot& object,
                                   Strictness strictness);
  /// Adds what stands under `upgrades` or `skills`, and returns where it found entries.
  Containers add_listed_entries(const ParsedFile& file, const Member& member,
                                Strictness strictness);
  /// Adds entries that are under no such key and in no import, so that their kind must be guessed.
  void add_bare(const ParsedFile& file, const Containers& containers, bool has_own_slots);
  void add_import(const ParsedFile& design, const LocatedValue& written, bool skills);

  // These are in folder_reading.cpp.
  const Survey& survey_of(const std::string& folder, Import wanted);
  /// Returns the group's collection, or null if it was one file that is read as if it were named.
  Collection* add_folder(const std::string& folder, Import import, bool is_design);
  void report_broken_files(const std::vector<std::string>& broken_files);

  Collection& start_collection(const std::string& file, Import import, Strictness strictness);

  const Storage& storage_;
  Import options_;
  ParseOptions parse_options_ = entry_parse_options();
  std::map<std::pair<std::string, std::string>, Survey> surveys_;  ///< by folder and `at`
  DraftContent& content_;
  TopLevelReader top_level_{*this, content_};
  Collection* single_entries_ = nullptr;  ///< shared by the bare files that hold one entry each
  std::map<std::string, const ParsedFile*> parsed_;
  /// Many files may have one note. Each has its position in `notes`, and the first file's name.
  std::map<std::string, std::pair<std::size_t, std::string>> file_notes_;
  std::map<const SourceFile*, std::vector<std::string>> skipped_keys_;
  EdgeSources edges_{storage_, collections,
                     [this](const std::string& path) { return &file_at(path); }};
};

}  // namespace perksim
