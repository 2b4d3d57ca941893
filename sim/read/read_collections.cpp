#include "sim/read/read_collections.hpp"

#include <algorithm>

#include "sim/read/import/entries/add_edges.hpp"
#include "sim/read/import/entries/add_entries.hpp"
#include "sim/read/import/entries/parents.hpp"
#include "sim/read/import/fields/bind_references.hpp"
#include "sim/read/import/fields/choose_edges.hpp"
#include "sim/read/import/fields/choose_fields.hpp"
#include "sim/read/import/fields/choose_ids.hpp"
#include "sim/read/import/fields/choose_kind.hpp"
#include "sim/read/import/fields/guess_fields.hpp"
#include "sim/read/import/fields/guess_links.hpp"
#include "sim/read/import/fields/unknown_values.hpp"
#include "sim/read/import/review/read_columns.hpp"
#include "sim/read/import/review/unread_columns.hpp"

namespace perksim {
namespace {

KnownNames external_names_of(const DraftContent& content) {
  KnownNames known;
  known.others.insert(content.external.begin(), content.external.end());
  for (const LocatedValue& rule : content.rules) {
    if (rule.key != "external") continue;
    for (const LocatedValue& id : items_of(rule)) {
      known.others.insert(id.text);
      if (id.text != "*" && id.text.find('*') != std::string::npos) known.globs.push_back(id.text);
    }
  }
  return known;
}

/// A link that several fields give counts once, and is needed if any of them says so.
void drop_repeated_links(DraftContent& content) {
  for (DraftEntry& entry : content.entries) {
    for (LocatedValue& field : entry.fields) {
      if (!field.is_list() || field.parts.size() < 2 || !entry_key(field.key)->names_entries)
        continue;
      std::set<std::string> firm;
      for (const LocatedValue& item : field.parts) {
        if (!item.is_neutral) firm.insert(item.text);
      }
      std::set<std::string> seen;
      std::erase_if(field.parts, [&](const LocatedValue& item) {
        return item.is_text_or_number() &&
               ((item.is_neutral && firm.contains(item.text)) || !seen.insert(item.text).second);
      });
    }
  }
}

void read_collection(Collection& collection, const KnownNames& known, DraftContent& content,
                     ValueReader& reader) {
  const auto has_rule = [&](const char* key) {
    return std::ranges::count(content.rules, key, &LocatedValue::key) > 0;
  };
  collection.has_own_slots |= has_rule("slots");
  collection.has_listed_rarities = has_rule("rarities");
  set_aside_unknown_links(collection, known, reader);
  drop_blank_cells(collection, known);
  Evidence evidence(collection, known);
  choose_kind(evidence, reader);
  choose_named_fields(evidence);
  if (collection.strictness.may_guess()) {
    guess_fields(evidence, reader);
    guess_links(evidence, reader);
    check_edge_directions(evidence, reader);
    guess_roots(evidence);
  }
  check_read_columns(evidence, reader);
  report_unknown_values(collection, reader);
  check_unread_columns(evidence, reader);
  add_entries(evidence, content, reader);
}

}  // namespace

void read_collections(std::deque<ParsedFile>& files, std::deque<Collection>& collections,
                      DraftContent& content, ValueReader& reader) {
  KnownNames known = external_names_of(content);
  for (Collection& collection : collections) {
    set_aside_unknown_values(collection);
    choose_ids(collection, known);
  }
  bind_references(files, collections, known);
  refuse_reused_ids(collections);
  guess_given_names(collections, known);
  for (Collection& collection : collections) choose_edge_lists(collection, known, reader);
  for (Collection& collection : collections) read_collection(collection, known, content, reader);
  add_edges(collections, content, reader);
  if (content.format != 1) drop_repeated_links(content);
  choose_all_or_any(collections, content, reader);
}

}  // namespace perksim
