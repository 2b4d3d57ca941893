#include "sim/read/formats/document.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/read/formats/encoding.hpp"
#include "sim/read/formats/json.hpp"

namespace perksim {
namespace {

/// Undoubles the quotes of a CSV cell, and gives its line ends one spelling.
std::string unquote_cell(std::string_view inside) {
  std::string text;
  for (std::size_t i = 0; i < inside.size(); ++i) {
    if (inside.substr(i, 2) == "\"\"" || inside.substr(i, 2) == "\r\n") ++i;
    text += inside[i] == '\r' ? '\n' : inside[i];
  }
  return std::string(without_padding(text));
}

}  // namespace

NodeKind Node::kind() const {
  switch (token().form) {
    case Token::null: return NodeKind::null;
    case Token::flag: return NodeKind::flag;
    case Token::number: return NodeKind::number;
    case Token::list: return NodeKind::list;
    case Token::object: return NodeKind::object;
    default: return NodeKind::text;
  }
}

std::string Node::text() const {
  const auto raw = std::string_view(document_->file->text()).substr(token().offset, token().length);
  switch (token().form) {
    case Token::null:
    case Token::list:
    case Token::object: return {};
    case Token::json_text: return unquote_json(raw);
    case Token::quoted_cell: return unquote_cell(raw.substr(1, raw.size() - 2));
    default: return std::string(raw);
  }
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

}  // namespace perksim
