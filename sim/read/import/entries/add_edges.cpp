#include "sim/read/import/entries/add_edges.hpp"

#include <set>
#include <unordered_map>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/read/import/entries/add_entries.hpp"
#include "sim/read/import/parts/split_cells.hpp"
#include "sim/read/import/table_rows.hpp"
#include "sim/read/values/codes.hpp"

namespace perksim {
namespace {

/// A table of links has its header in its first row.
void report_split_rows(const ParsedFile& file, ValueReader& reader) {
  if (file.has_sheets || file.tables.empty()) return;
  const Document& table = file.tables[0].document;
  SplitCells split_cells(cells_of(table, 0));
  for (std::size_t row = 1; row < table.rows.size(); ++row) {
    if (!is_comment_row(cells_of(table, row))) split_cells.check(cells_of(table, row));
  }
  split_cells.report(reader);
}

std::string_view from_other_end(std::string_view field) {
  if (field.starts_with("unlocks")) return field == "unlocks" ? "requires" : "requires_any";
  if (field.starts_with("requires")) return field == "requires" ? "unlocks" : "unlocks_any";
  return field;
}

class EdgeWriter {
 public:
  EdgeWriter(DraftContent& content, ValueReader& reader) : content_(content), reader_(reader) {
    for (DraftEntry& entry : content.entries) entries_.emplace(entry.id, &entry);
  }

  void add(const EdgeList& list) {
    report_split_rows(*list.file, reader_);
    for (const Node item : list.malformed) {
      reader_.report(codes::bad_value, item.place(),
                     fmt::format("this item of {} is no link, as it lacks one of its two ends",
                                 in_quotes(list.name())),
                     "write it like the others, or remove it");
    }
    for (const Edge& edge : list.edges) {
      const bool is_neutral =
          list.is_neutral && (edge.field == "unlocks" || edge.field == "requires");
      if (id_at(edge.from) == id_at(edge.to) && !edge.field.starts_with("requires")) continue;
      // A link goes on the entry that it holds back, as if that had a field for it.
      const bool is_forward = edge.field.starts_with("unlocks");
      const Edge first = is_forward ? Edge{edge.to, edge.from, from_other_end(edge.field)} : edge;
      if (!add(first, is_neutral) &&
          !add({first.to, first.from, from_other_end(first.field)}, is_neutral)) {
        report_loose(edge);
      }
    }
  }

  void mark_roots(const LocatedValue& names) {
    const auto is_id = [&](const std::string& text) { return entries_.contains(text); };
    for (const LocatedValue& name : items_of(names, is_id)) {
      const auto entry = entries_.find(without_zero_fraction(name.text));
      if (entry != entries_.end() && entry->second->field("root") == nullptr) {
        entry->second->fields.push_back({NodeKind::flag, "true", name.place, {}, "root"});
      } else if (entry == entries_.end() && name.kind == NodeKind::text &&
                 !content_.dropped.contains(name.text)) {
        reader_
            .report(codes::unknown_reference, name.place,
                    fmt::format("{} names {} as a root, which does not exist", in_quotes(names.key),
                                in_quotes(name.text)),
                    "correct the id, or add the file that holds it")
            .id = name.text;
      }
    }
  }

 private:
  bool add(const Edge& edge, bool is_neutral) {
    const auto entry = entries_.find(id_at(edge.from));
    if (entry == entries_.end()) return content_.dropped.contains(id_at(edge.from));
    LocatedValue other{NodeKind::text, id_at(edge.to), edge.to.place()};
    other.is_neutral = is_neutral;
    add_to_list_field(*entry->second, edge.field,
                      {.kind = NodeKind::list, .place = other.place, .parts = {other}});
    return true;
  }

  void report_loose(const Edge& edge) {
    if (content_.dropped.contains(id_at(edge.to))) return;
    reader_
        .report(codes::unknown_reference, edge.from.place(),
                fmt::format("this link joins {} and {}, and neither exists",
                            in_quotes(edge.from.text()), in_quotes(edge.to.text())),
                "correct the ids, add the file that holds them, or remove the link")
        .id = id_at(edge.from);
  }

  DraftContent& content_;
  ValueReader& reader_;
  std::unordered_map<std::string, DraftEntry*> entries_;
};

}  // namespace

void add_edges(const std::deque<Collection>& collections, DraftContent& content,
               ValueReader& reader) {
  std::optional<EdgeWriter> writer;
  std::set<const EdgeList*> written;
  for (const Collection& collection : collections) {
    bool has_web = collection.reads("links");
    if (!has_web && collection.edge_lists.empty() && collection.import.roots.is_empty()) continue;
    if (!writer) writer.emplace(content, reader);
    for (const auto& list : collection.edge_lists) {
      if (!list->read_as.empty() && written.insert(list.get()).second) writer->add(*list);
      has_web |= list->read_as == "links";
    }
    if (!collection.import.roots.is_empty()) writer->mark_roots(collection.import.roots);
    for (const Member& member : collection.beside) {
      // A design's `start` is a rule, and is checked as one.
      const bool is_rule = collection.import.is_from_options && fold(member.key.text()) == "start";
      if (has_web && content.format != 1 && !is_rule && names_roots(member.key.text())) {
        writer->mark_roots(to_located_value(member));
      }
    }
  }
}

}  // namespace perksim
