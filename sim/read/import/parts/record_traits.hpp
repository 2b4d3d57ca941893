#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>

#include "sim/read/formats/document.hpp"
#include "sim/read/import/import.hpp"

// Judges by a sample of its keys whether an object is an entry, and whether a list or an object
// holds entries. Format 1 goes only by the names that it reads.

namespace perksim {

/// How much an object looks like an entry.
struct RecordTraits {
  bool has_field = false;
  bool has_id = false;
  bool has_name = false;
  bool has_entry_fields = false;  ///< such as a rarity, a cost or links
  bool has_links = false;
  bool has_values = false;  ///< entry fields besides links
  bool has_price_or_limit = false;
  bool has_children = false;   ///< other entries are written inside it, under a key like `children`
  bool wraps_entries = false;  ///< a key such as `nodes` holds objects
  bool is_group = false;       ///< what it wraps are the entries, and it is none itself

  bool is_single_entry() const { return (has_id || has_entry_fields) && !wraps_entries; }
};

/// What a sample of a list's items or an object's members looks like.
struct MemberSample {
  std::size_t values = 0;
  std::size_t objects = 0;
  std::size_t entries = 0;
  std::size_t wrappers = 0;
  std::size_t identified = 0;  ///< entries with an id or a name
  bool has_entry_fields = false;
  bool has_links = false;
  bool has_values = false;

  bool is_mostly_objects() const { return 2 * objects > values; }
  bool is_of_entries() const { return entries > 0 && wrappers == 0 && is_mostly_objects(); }
};

RecordTraits traits_of(Node object, Strictness strictness);
MemberSample sample_of(Node node, Strictness strictness);

/// Whether a list's item is text such as `// tier 2`, or an object with only keys such as
/// `_comment`.
bool is_only_comment(Node item);
/// Whether the first item of a list, or the first member of an object, is an object.
bool holds_objects(Node value);

/// How much a value looks like the rule `players`, since a game may have its own key of that name.
enum class TasteLikeness : std::uint8_t {
  unlike,
  possible,  ///< an object of flat objects, whose keys may be ids
  sure,      ///< one of them has a `#tag` or `skip`
};
TasteLikeness likeness_to_tastes(Node value);

/// Whether a value holds no object, directly or in a list or object inside it.
bool is_plain_data(Node value);
/// Whether an object is a table of its own, as a sheet of CastleDB is.
inline bool is_sheet(Node object) { return object.find("columns") && object.find("lines"); }
/// The value of an object's `id` or, failing that, of its `name`.
std::optional<Node> identity_of(Node object);
/// Whether a key such as `children` holds objects with an identity, or objects under their ids.
bool may_hold_children(const Member& member);
/// Whether the objects of a list or a keyed object name each other, under whatever key.
bool names_siblings(Node container);
/// The keys that a sample of a container's objects has, or those of a single object.
std::set<std::string> keys_in(Node container, bool is_single = false);

/// Whether an object maps ids to lists of its other keys, as in `{"fire": [], "kiln": ["fire"]}`.
bool is_map_of_links(Node object);
/// Whether an object maps each id to a list or a map with an object for each rank.
bool is_map_of_ranks(Node object);

}  // namespace perksim
