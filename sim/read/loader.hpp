#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "sim/read/formats/storage.hpp"
#include "sim/read/import/collection.hpp"
#include "sim/read/import/locate.hpp"
#include "sim/read/schema/draft_content.hpp"

namespace perksim {

/// Goes through a design's files and their imports, and gathers its rules and its collections of
/// entries. The collections point into files that it keeps.
class DesignLoader : public ValueReader {
 public:
  DesignLoader(const Storage& storage, Import options, DraftContent& content)
      : storage_(storage), options_(std::move(options)), content_(content) {}

  /// Throws a FatalFinding if the file or one of its imports cannot be read to its end.
  void add_file(const std::string& path, std::string bytes);

  std::deque<Collection> collections;
  std::deque<ParsedFile> files;
  std::vector<std::string> notes;
  bool has_entry_key = false;       ///< some file has `upgrades` or `skills`, even if empty
  std::optional<Finding> at_error;  ///< why --at led nowhere, until some file has the path
  bool is_at_used = false;

 private:
  /// The top of a JSON object, sorted by what each key is.
  struct Top {
    std::vector<Member> rules;
    std::vector<Member> entries;
    std::vector<Member> others;
    bool has_definite_rule = false;  ///< one besides `name` and `format`, which any file may have
  };

  const ParsedFile& parse(const std::string& path, std::string bytes);

  // In design_top.cpp.
  static Top sort_top(Node object);
  void add_json(const ParsedFile& file);
  void add_rules(const Top& top, bool is_game_file, std::vector<std::string>& skipped);
  void add_rule(const Member& member, const std::string& name);
  void add_variants(const LocatedValue& variants);
  void check_other_keys(const ParsedFile& file, const Top& top,
                        const std::vector<EntryContainer>& containers,
                        std::vector<std::string> skipped);
  void add_listed_entries(const ParsedFile& file, const Member& member);

  // In gatherer.cpp.
  std::vector<EntryContainer> find_in(const ParsedFile& file, const Import& import);
  std::optional<std::vector<EntryContainer>> find_by_option(const ParsedFile& file);
  void narrow(const ParsedFile& file, std::vector<EntryContainer>& containers,
              std::optional<bool> skills);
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
  Collection* single_entries_ = nullptr;  ///< of the bare files that are one entry each
  std::map<std::string, const ParsedFile*> imported_;
  std::map<std::string, std::size_t> variants_by_name_;
};

/// Warns of each key that an object has twice. The readers raise those that matter to errors.
void warn_of_duplicate_keys(const Document& json, ValueReader& reader);

}  // namespace perksim
