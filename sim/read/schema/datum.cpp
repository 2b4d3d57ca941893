#include "sim/read/schema/datum.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/read/formats/encoding.hpp"
#include "sim/read/formats/json.hpp"
#include "sim/read/schema/spelling.hpp"

namespace perksim {
namespace {

bool is_enclosed(std::string_view text, char open, char close) {
  return text.size() >= 2 && text.front() == open && text.back() == close;
}

/// Also reads `["a", "b"]` and `['a', 'b']`, which is how programs export a list into a cell.
void add_listed(const Datum& text, const std::function<bool(const std::string&)>& is_name,
                std::vector<Datum>& items) {
  if (text.kind != NodeKind::text || (is_name && is_name(text.text))) {
    items.push_back(text);
    return;
  }
  const bool in_brackets = is_enclosed(text.text, '[', ']');
  const Datum inside = in_brackets ? text.piece(1, text.text.size() - 2) : text;
  for (Datum& piece : pieces_of(inside, ",;\n")) {
    if (in_brackets && (is_enclosed(piece.text, '"', '"') || is_enclosed(piece.text, '\'', '\''))) {
      piece = piece.piece(1, piece.text.size() - 2);
    }
    if (!piece.text.empty()) items.push_back(std::move(piece));
  }
}

/// An object's members in the order of their folded keys; a list's items as they are.
std::vector<std::pair<std::string, const Datum*>> comparable_parts(const Datum& datum) {
  std::vector<std::pair<std::string, const Datum*>> parts;
  for (const Datum& part : datum.parts) parts.emplace_back(fold(part.key), &part);
  std::ranges::sort(parts);
  return parts;
}

}  // namespace

Place Datum::key_place() const {
  return key_length == 0 ? place : Place{place.file, key_offset, key_length};
}

const Datum* Datum::find(std::string_view wanted) const {
  const std::string folded = fold(wanted);
  const auto found =
      std::ranges::find_if(parts, [&](const Datum& part) { return fold(part.key) == folded; });
  return found == parts.end() ? nullptr : &*found;
}

Datum Datum::piece(std::size_t start, std::size_t length) const {
  const auto inside = without_padding(std::string_view(text).substr(start, length));
  Datum result{NodeKind::text, std::string(inside), place};
  const bool is_verbatim = place.length == text.size() || place.length == text.size() + 2;
  if (is_verbatim && inside.size() < text.size()) {
    const std::size_t quote = (place.length - text.size()) / 2;
    result.place.offset += static_cast<std::uint32_t>(quote + (inside.data() - text.data()));
    result.place.length = static_cast<std::uint32_t>(inside.size());
  }
  return result;
}

Datum to_datum(Node node) {
  Datum datum{node.kind(), node.text(), node.place()};
  datum.parts.reserve(node.items().count() + node.members().count());
  for (const Node item : node.items()) datum.parts.push_back(to_datum(item));
  for (const Member member : node.members()) datum.parts.push_back(to_datum(member));
  return datum;
}

Datum to_datum(const Member& member) {
  Datum datum = to_datum(member.value);
  const Place key_place = member.key.place();
  datum.key = member.key.text();
  datum.key_offset = key_place.offset;
  datum.key_length = key_place.length;
  return datum;
}

JsonValue to_value(const Datum& datum) {
  switch (datum.kind) {
    case NodeKind::null: return {};
    case NodeKind::flag: return datum.text == "true";
    case NodeKind::number: return read_json({}, datum.text);
    case NodeKind::text: return datum.text;
    default: break;
  }
  JsonValue value = datum.is_list() ? JsonValue::list() : JsonValue::object();
  for (const Datum& part : datum.parts) {
    if (datum.is_list()) value.push(to_value(part));
    if (datum.is_object()) value.add(part.key, to_value(part));
  }
  return value;
}

std::vector<Datum> pieces_of(const Datum& text, std::string_view separators) {
  std::vector<Datum> pieces;
  for (std::size_t start = 0; start <= text.text.size();) {
    const std::size_t end = std::min(text.text.find_first_of(separators, start), text.text.size());
    pieces.push_back(text.piece(start, end - start));
    start = end + 1;
  }
  return pieces;
}

std::vector<Datum> items_of(const Datum& list,
                            const std::function<bool(const std::string&)>& is_name) {
  std::vector<Datum> items;
  if (!list.is_list()) {
    if (!list.is_empty()) add_listed(list, is_name, items);
    return items;
  }
  for (const Datum& part : list.parts) {
    if (part.is_cell) {
      add_listed(part, is_name, items);
    } else if (!part.is_empty()) {
      items.push_back(part);
    }
  }
  return items;
}

std::optional<Datum> as_member(const Datum& pair) {
  const std::size_t colon = pair.text.rfind(':');
  if (colon == std::string::npos) return std::nullopt;
  Datum member = pair.piece(colon + 1, std::string::npos);
  const Datum name = pair.piece(0, colon);
  member.key = name.text;
  member.key_offset = name.place.offset;
  member.key_length = name.place.length;
  return member;
}

bool say_the_same(const Datum& a, const Datum& b) {
  if (a.is_word() && b.is_word()) {
    const auto first = parse_number(a.text, DecimalMark::point);
    const auto second = parse_number(b.text, DecimalMark::point);
    return first && second ? first->value == second->value : a.text == b.text;
  }
  if (a.kind != b.kind || a.text != b.text) return false;
  return std::ranges::equal(
      comparable_parts(a), comparable_parts(b), [](const auto& mine, const auto& theirs) {
        return mine.first == theirs.first && say_the_same(*mine.second, *theirs.second);
      });
}

std::string mention(const Datum& datum) {
  constexpr std::size_t longest_number = 40;
  switch (datum.kind) {
    case NodeKind::null: return "nothing";
    case NodeKind::list: return "a list";
    case NodeKind::object: return "an object";
    case NodeKind::flag: return datum.text;
    default: break;
  }
  const bool is_number = datum.text.size() <= longest_number && parse_number(datum.text);
  return is_number ? printable(datum.text) : in_quotes(datum.text);
}

}  // namespace perksim
