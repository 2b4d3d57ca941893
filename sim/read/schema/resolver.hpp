#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "sim/design/design.hpp"
#include "sim/read/schema/overrides.hpp"
#include "sim/read/schema/value_reader.hpp"

namespace perksim {

/// A symbol table: it numbers names 0, 1, 2... in the order of their arrival, and looks them up.
class NameIndexer {
 public:
  enum class Match : std::uint8_t { exact, folded };
  explicit NameIndexer(Match match) : match_(match) {}

  /// The position of a name; `none` if it is not known.
  std::uint32_t find(const std::string& name) const;
  bool has(const std::string& name) const { return find(name) != none; }
  /// Takes the next position even for a known name, which keeps its first.
  void append(const std::string& name);
  /// The position of a name, which is appended if it is new.
  std::uint32_t intern(const std::string& name);
  const std::vector<std::string>& all() const { return names_; }

 private:
  Match match_;
  std::vector<std::string> names_;
  std::unordered_map<std::string, std::uint32_t> positions_;
};

/// The state that each key's read function works on while a draft becomes a Design: the design so
/// far, the findings so far, and a symbol table for each kind of name.
class Resolver : public ValueReader {
 public:
  explicit Resolver(const EditedDraft& edited) : draft(edited) {}

  const EditedDraft& draft;
  Design design;
  NameIndexer names{NameIndexer::Match::exact};
  NameIndexer external{NameIndexer::Match::exact};
  NameIndexer sources{NameIndexer::Match::exact};
  NameIndexer rarities{NameIndexer::Match::folded};
  NameIndexer tags{NameIndexer::Match::folded};
  NameIndexer slots{NameIndexer::Match::folded};
  NameIndexer branches{NameIndexer::Match::folded};

  /// Whether the name is an id, a provided name or an external id.
  bool knows(const std::string& name) const { return names.has(name) || external.has(name); }
  /// `knows` as a predicate for `items_of`. It also accepts a rank after the name, as in `ember:2`.
  std::function<bool(const std::string&)> name_test() const;

  /// Reports an unknown-rarity and returns `none` if the design has no such rarity.
  RarityIndex rarity_named(const std::string& name, const Place& place);
  /// Reports that `verb`, such as "requires", is followed by an id that does not exist.
  void report_unknown_id(const std::string& id, const Place& place, std::string_view verb);
};

}  // namespace perksim
