#include "sim/read/formats/document.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "sim/base/decimal.hpp"
#include "sim/base/text.hpp"

namespace perksim {
namespace {

JsonValue number_value(const std::string& text) {
  const char* end = text.data() + text.size();
  std::int64_t whole = 0;
  const auto read = std::from_chars(text.data(), end, whole);
  if (read.ec == std::errc{} && read.ptr == end) return whole;
  return decimal_number(text).value_or(0);
}

}  // namespace

std::string_view Node::view() const {
  const Token& own = token();
  const std::string_view written = document_->file->text();
  switch (text_location()) {
    case Token::Text::absent: return {};
    case Token::Text::verbatim: return written.substr(own.offset, own.length);
    case Token::Text::quoted: return written.substr(own.offset + 1, own.length - 2U);
    case Token::Text::stored: break;
  }
  if (origin() == Origin::reference || origin() == Origin::symbol)
    return document_->references[column()].name;
  const std::uint32_t start = own.link == 0 ? 0 : document_->stored[own.link - 1].end;
  return std::string_view(document_->stored_text)
      .substr(start, document_->stored[own.link].end - start);
}

Place Node::place() const {
  Place place{document_->file, token().offset, token().length};
  if (!document_->rows.empty()) {
    const auto after = std::ranges::upper_bound(document_->rows, index_, {}, &TableRow::first);
    place.row = std::prev(after)->number;
    place.cell = column();
  }
  return place;
}

CellMarks Node::marks() const {
  if (text_location() != Token::Text::stored) return {};
  const StoredText& stored = document_->stored[token().link];
  return {static_cast<CellFlaw>(stored.flaw), stored.is_caption != 0,
          static_cast<Origin>(stored.origin)};
}

std::span<const Anchor> Node::anchors() const {
  return {std::ranges::lower_bound(document_->anchors, index_, {}, &Anchor::token),
          std::ranges::upper_bound(document_->anchors, index_, {}, &Anchor::token)};
}

Children<Node> Node::items() const {
  return {is_list() ? Node(*document_, index_ + 1) : next(), next()};
}

Children<Member> Node::members() const {
  return {is_object() ? Node(*document_, index_ + 1) : next(), next()};
}

std::optional<Node> Node::find(std::string_view key) const {
  const std::string wanted = fold(key);
  for (const Member member : members()) {
    if (fold(member.key.text()) == wanted) return member.value;
  }
  return std::nullopt;
}

Children<Node> cells_of(const Document& table, std::size_t row) {
  const auto end = row + 1 < table.rows.size() ? table.rows[row + 1].first
                                               : static_cast<std::uint32_t>(table.tokens.size());
  return {Node(table, table.rows[row].first), Node(table, end)};
}

JsonValue scalar_value(NodeKind kind, std::string text) {
  switch (kind) {
    case NodeKind::flag: return text == "true";
    case NodeKind::number: return number_value(text);
    case NodeKind::text: return {std::move(text)};
    default: return {};
  }
}

JsonValue to_value(Node node) {
  if (node.is_scalar()) return scalar_value(node.kind(), node.text());
  JsonValue value = node.is_list() ? JsonValue::list() : JsonValue::object();
  for (const Node item : node.items()) value.push(to_value(item));
  for (const Member member : node.members()) value.add(member.key.text(), to_value(member.value));
  return value;
}

}  // namespace perksim
