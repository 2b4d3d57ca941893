#include "sim/read/import/parts/edge_items.hpp"

#include <map>
#include <set>

#include "sim/base/text.hpp"
#include "sim/read/import/collection.hpp"
#include "sim/read/import/parts/record_traits.hpp"
#include "sim/read/import/table_rows.hpp"

namespace perksim {
namespace {

/// The field that words such as `exclusive` or `bidirectional` ask for; empty if there are none.
std::string_view field_asked_by(std::string_view words) {
  if (has_word(words, "exclude")) return "excludes";
  if (has_word(words, "bidirectional|undirected|twoway|both|mutual")) return "links";
  return has_word(words, "unidirectional|directed|oneway") ? "unlocks" : "";
}

/// Picks the two ends of a link out of an object's members or a row's cells.
class EdgeReader {
 public:
  void add(const std::string& name, Node value) {
    if (!value.is_scalar()) return;
    const Meanings meanings = meanings_of(name);
    if (meaning_as(meanings, "edge_from") != nullptr) {
      from_ = value;
    } else if (meaning_as(meanings, "edge_to") != nullptr) {
      to_ = value;
    } else if (meaning_as(meanings, "edge_end") != nullptr) {
      ends_.push_back(value);
    } else if (const Meaning* needed = meaning_as(meanings, "requires");
               needed != nullptr && !needed->has_wildcard() && value.kind() != NodeKind::flag) {
      needed_ = value;
    } else if (has_word(name, "type|kind")) {
      field_ = field_asked_by(value.text());
    } else if (const auto asked = field_asked_by(name); !asked.empty()) {
      if (parse_flag(value.text()) == true) field_ = asked;
    } else {
      const FieldMatch match = match_field(name);
      is_entry_ |= match.key != nullptr && !match.is("id");
    }
  }

  /// Objects with fields of an entry, or whose ends are unclear, are links only under a link's
  /// name.
  std::optional<Edge> edge(std::string_view asked, bool is_named) const {
    if (!field_.empty()) asked = field_;
    if (is_entry_ && !is_named) return std::nullopt;
    if (from_ && to_) return Edge{*from_, *to_, asked.empty() ? "unlocks" : asked};
    if (!is_named) return std::nullopt;
    if (ends_.size() == 2) return Edge{ends_[0], ends_[1], asked.empty() ? "links" : asked};
    if (ends_.size() == 1 && needed_ && !is_entry_) return Edge{ends_[0], *needed_, "requires"};
    return std::nullopt;
  }

 private:
  std::optional<Node> from_;
  std::optional<Node> to_;
  std::optional<Node> needed_;
  std::vector<Node> ends_;
  std::string_view field_;
  bool is_entry_ = false;
};

std::optional<Edge> edge_of(Node item, const EdgeLabel& label) {
  if (item.is_object()) {
    EdgeReader reader;
    for (const Member member : item.members()) reader.add(member.key.text(), member.value);
    return reader.edge(label.asked, label.is_named());
  }
  if (item.items().empty()) return std::nullopt;
  const Node first = *item.items().begin();
  const Node second = first.next();
  if (second == item.next() || second.next() != item.next()) return std::nullopt;
  const auto may_be_id = [&](Node end) {
    return end.kind() == NodeKind::text || (end.kind() == NodeKind::number && label.is_named());
  };
  if (!may_be_id(first) || !may_be_id(second)) return std::nullopt;
  const bool is_directed = label.meaning != nullptr && label.meaning->field != "links";
  return Edge{first, second,
              !label.asked.empty() ? label.asked : (is_directed ? "unlocks" : "links")};
}

}  // namespace

const Meaning* link_meaning_of(const std::string& path) {
  const Meaning* last = nullptr;
  for (const std::string& step : split(path, '.')) {
    for (const Meaning* meaning : meanings_of(step)) {
      if (!is_link(*meaning) || meaning->has_wildcard() || is_one_end(*meaning)) continue;
      last = meaning;
      break;
    }
  }
  return last;
}

EdgeLabel::EdgeLabel(const std::string& words)
    : meaning(link_meaning_of(words)), asked(field_asked_by(words)) {}

std::vector<Edge> edges_of_map(Node object, const EdgeLabel& label) {
  std::vector<Edge> edges;
  if (label.meaning == nullptr && !label.is_stated) return edges;
  const std::string_view field = label.meaning != nullptr ? label.meaning->field : "requires";
  for (const Member member : object.members()) {
    if (is_comment_key(member.key.text()) || is_blank(member.value)) continue;
    if (member.value.is_object() ||
        member.value.items().count_if(is_text_or_number) != member.value.items().count()) {
      return {};
    }
    if (is_text_or_number(member.value)) edges.push_back({member.key, member.value, field});
    for (const Node item : member.value.items()) edges.push_back({member.key, item, field});
  }
  return edges;
}

std::vector<Edge> edges_of_list(Node list, const EdgeLabel& label, std::size_t most) {
  std::vector<Edge> edges;
  std::size_t others = 0;
  for (const Node item : list.items()) {
    if (const auto edge = edge_of(item, label)) {
      edges.push_back(*edge);
    } else if (++others > edges.size() + 1) {
      return {};
    }
    if (edges.size() == most) break;
  }
  return edges.size() > others ? edges : std::vector<Edge>();
}

std::vector<Edge> edges_of_table(const DataTable& table, const EdgeLabel& label, std::size_t most,
                                 std::vector<Node>* malformed) {
  const Document& document = table.document;
  std::vector<Edge> edges;
  if (document.rows.empty()) return edges;
  std::map<std::uint32_t, std::string> names;
  EdgeReader header;
  for (const Node cell : cells_of(document, 0)) {
    header.add(names[cell.column()] = cell.text(), cell);
  }
  if (!header.edge(label.asked, label.is_named())) return edges;
  for (std::size_t row = 1; row < document.rows.size() && edges.size() < most; ++row) {
    EdgeReader reader;
    for (const Node cell : cells_of(document, row)) reader.add(names[cell.column()], cell);
    if (const auto edge = reader.edge(label.asked, label.is_named())) {
      edges.push_back(*edge);
    } else if (malformed != nullptr && !is_comment_row(cells_of(document, row))) {
      malformed->push_back(*cells_of(document, row).begin());
    }
  }
  return edges;
}

void inspect_items(Node items, const EdgeLabel& label, EdgeList& list) {
  std::set<std::string> types;
  for (const Node item : items.items()) {
    if (!edge_of(item, label)) {
      if (!is_only_comment(item) && item.kind() != NodeKind::null) list.malformed.push_back(item);
      continue;
    }
    for (const Member member : item.members()) {
      if (list.unread_key) break;
      const std::string key = member.key.text();
      const auto number = parse_number(member.value.text());
      const bool is_gate = number && number->value > 1 && has_word(key, "rank|level|point|min");
      if (fold(key) == "type" && field_asked_by(member.value.text()).empty())
        types.insert(member.value.text());
      if (is_gate || types.size() > 1) list.unread_key = member.key;
    }
  }
}

}  // namespace perksim
