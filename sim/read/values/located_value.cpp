#include "sim/read/values/located_value.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/read/formats/scalars.hpp"

namespace perksim {
namespace {

LocatedValue without_quotes(LocatedValue text) {
  return is_quoted(text.text) ? text.piece(1, text.text.size() - 2) : std::move(text);
}

/// Whether a piece is the fraction after a decimal comma, like the 5 of `rare:1,5`.
bool is_digits_after_comma(const std::string& whole, const std::string& piece) {
  return piece.find_first_not_of("0123456789") == std::string::npos &&
         whole.find("," + piece) != std::string::npos;
}

/// Also reads `["a", "b"]` and `['a', 'b']`, which is how programs export a list into a cell.
void add_listed(const LocatedValue& text, const std::function<bool(const std::string&)>& is_name,
                std::vector<LocatedValue>& items) {
  if (text.kind != NodeKind::text || (is_name && is_name(text.text))) {
    items.push_back(text);
    return;
  }
  const bool in_brackets = is_enclosed(text.text, '[', ']');
  const LocatedValue inside = in_brackets ? text.piece(1, text.text.size() - 2) : text;
  for (LocatedValue& piece : pieces_of(inside, ",;\n")) {
    if (in_brackets) piece = without_quotes(std::move(piece));
    if (!piece.text.empty()) items.push_back(std::move(piece));
  }
}

/// An object's members in the order of their folded keys; a list's items as they are.
std::vector<std::pair<std::string, const LocatedValue*>> comparable_parts(
    const LocatedValue& value) {
  std::vector<std::pair<std::string, const LocatedValue*>> parts;
  for (const LocatedValue& part : value.parts) parts.emplace_back(fold(part.key), &part);
  std::ranges::sort(parts);
  return parts;
}

/// Whether the text at a place starts and ends with the same quote.
bool is_in_quotes(const Place& place) {
  return is_quoted(std::string_view(place.file->text()).substr(place.offset, place.length));
}

}  // namespace

Place LocatedValue::key_place() const {
  return key_length == 0 ? place : Place{place.file, key_offset, key_length};
}

std::string LocatedValue::signed_text() const {
  std::string plain(without_padding(text));
  constexpr std::string_view minus = "\u2212";
  if (plain.starts_with(minus)) plain.replace(0, minus.size(), "-");
  // YAML and TOML read an unquoted +1 as the number 1.
  const bool has_lost_sign = kind == NodeKind::number && !plain.starts_with('+') &&
                             place.length > 0 && place.file->text()[place.offset] == '+';
  return has_lost_sign ? "+" + plain : plain;
}

const LocatedValue* LocatedValue::find(std::string_view wanted) const {
  const std::string folded = fold(wanted);
  const auto found = std::ranges::find_if(
      parts, [&](const LocatedValue& part) { return fold(part.key) == folded; });
  return found == parts.end() ? nullptr : &*found;
}

LocatedValue LocatedValue::piece(std::size_t start, std::size_t length) const {
  const auto inside = without_padding(std::string_view(text).substr(start, length));
  LocatedValue result{NodeKind::text, std::string(inside), place};
  if (inside.size() == text.size()) return result;
  if (place.length == text.size() || (place.length == text.size() + 2 && is_in_quotes(place))) {
    const std::size_t quote = (place.length - text.size()) / 2;
    result.place.offset += static_cast<std::uint32_t>(quote + (inside.data() - text.data()));
    result.place.length = static_cast<std::uint32_t>(inside.size());
  }
  return result;
}

LocatedValue to_located_value(Node node) {
  LocatedValue value{node.kind(), node.text(), node.place()};
  value.parts.reserve(node.items().count() + node.members().count());
  for (const Node item : node.items()) value.parts.push_back(to_located_value(item));
  for (const Member member : node.members()) value.parts.push_back(to_located_value(member));
  return value;
}

LocatedValue to_located_value(const Member& member) {
  LocatedValue value = to_located_value(member.value);
  const Place key_place = member.key.place();
  value.key = member.key.text();
  value.key_offset = key_place.offset;
  value.key_length = key_place.length;
  return value;
}

JsonValue to_value(const LocatedValue& value) {
  if (!value.is_list() && !value.is_object()) return scalar_value(value.kind, value.text);
  JsonValue json = value.is_list() ? JsonValue::list() : JsonValue::object();
  for (const LocatedValue& part : value.parts) {
    if (value.is_list()) json.push(to_value(part));
    if (value.is_object()) json.add(part.key, to_value(part));
  }
  return json;
}

std::vector<LocatedValue> pieces_of(const LocatedValue& text, std::string_view separators) {
  std::vector<LocatedValue> pieces;
  for (std::size_t start = 0; start <= text.text.size();) {
    const std::size_t end = std::min(text.text.find_first_of(separators, start), text.text.size());
    pieces.push_back(text.piece(start, end - start));
    start = end + 1;
  }
  return pieces;
}

std::vector<LocatedValue> items_of(const LocatedValue& list,
                                   const std::function<bool(const std::string&)>& is_name) {
  std::vector<LocatedValue> items;
  if (!list.is_list()) {
    if (!list.is_empty()) add_listed(list, is_name, items);
    return items;
  }
  for (const LocatedValue& part : list.parts) {
    if (part.is_cell) {
      add_listed(part, is_name, items);
    } else if (!part.is_empty()) {
      items.push_back(part);
    }
  }
  return items;
}

std::optional<LocatedValue> as_member(const LocatedValue& pair, bool drops_quotes) {
  const std::size_t colon = pair.text.rfind(':');
  if (colon == std::string::npos) return std::nullopt;
  LocatedValue member = pair.piece(colon + 1, std::string::npos);
  LocatedValue name = pair.piece(0, colon);
  if (drops_quotes) {
    member = without_quotes(std::move(member));
    name = without_quotes(std::move(name));
  }
  member.key = name.text;
  member.key_offset = name.place.offset;
  member.key_length = name.place.length;
  return member;
}

std::optional<std::vector<LocatedValue>> members_in(const LocatedValue& value) {
  if (value.is_object()) return value.parts;
  if (value.kind != NodeKind::text) return std::nullopt;
  const bool in_braces = is_enclosed(value.text, '{', '}');
  std::vector<LocatedValue> members;
  const LocatedValue inside = in_braces ? value.piece(1, value.text.size() - 2) : value;
  for (const LocatedValue& line : pieces_of(inside, ";\n")) {
    const std::size_t before = members.size();
    for (const LocatedValue& pair : pieces_of(line, ",")) {
      if (pair.text.empty()) continue;
      if (auto member = as_member(pair, true)) {
        members.push_back(std::move(*member));
      } else if (members.size() > before && is_digits_after_comma(line.text, pair.text)) {
        members.back().text += ',';
        members.back().text += pair.text;
      } else {
        return std::nullopt;
      }
    }
  }
  return members;
}

bool are_equivalent(const LocatedValue& a, const LocatedValue& b) {
  if (a.is_text_or_number() && b.is_text_or_number()) {
    const auto first = parse_number(a.text, DecimalMark::point);
    const auto second = parse_number(b.text, DecimalMark::point);
    return first && second ? first->value == second->value : a.text == b.text;
  }
  if (a.kind != b.kind || a.text != b.text) return false;
  return std::ranges::equal(
      comparable_parts(a), comparable_parts(b), [](const auto& mine, const auto& theirs) {
        return mine.first == theirs.first && are_equivalent(*mine.second, *theirs.second);
      });
}

std::string describe_value(const LocatedValue& value) {
  constexpr std::size_t longest_number = 40;
  switch (value.kind) {
    case NodeKind::null: return "nothing";
    case NodeKind::list: return "a list";
    case NodeKind::object: return "an object";
    case NodeKind::flag: return value.text;
    default: break;
  }
  const bool is_number = value.text.size() <= longest_number && parse_number(value.text);
  return is_number ? printable(value.text) : in_quotes(value.text);
}

}  // namespace perksim
