#include "sim/read/formats/godot/variant_reader.hpp"

#include <algorithm>
#include <utility>

#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/read/files/size_limits.hpp"
#include "sim/read/formats/parse_error.hpp"
#include "sim/read/formats/scalars.hpp"

namespace perksim::godot {
namespace {

/// Removes the digits at the start of a text, and returns them.
std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

/// A number as DocumentBuilder asks for it. Godot also takes `007` and `1.`.
std::optional<std::string> plain_decimal(std::string_view word) {
  std::string plain = word.starts_with('-') ? "-" : "";
  word.remove_prefix(plain.size());
  const std::string_view whole = take_digits(word);
  if (whole.empty()) return std::nullopt;
  plain += whole.substr(std::min(whole.find_first_not_of('0'), whole.size() - 1));
  if (word.starts_with('.')) {
    word.remove_prefix(1);
    const std::string_view fraction = take_digits(word);
    plain.append(".").append(fraction.empty() ? "0" : fraction);
  }
  if (word.starts_with('e') || word.starts_with('E')) {
    plain += word;
    word.remove_prefix(word.size() > 1 && (word[1] == '-' || word[1] == '+') ? 2 : 1);
    if (take_digits(word).empty()) return std::nullopt;
  }
  const bool may_overflow = plain.size() > 300 || plain.find_first_of("eE") != std::string::npos;
  if (!word.empty() || (may_overflow && !parse_number(plain, DecimalMark::point))) {
    return std::nullopt;
  }
  return plain;
}

}  // namespace

void VariantReader::refuse_next(std::string_view wanted) {
  scanner_.refuse_next(wanted, brackets_.empty() ? TextSpan{} : brackets_.back());
}

void VariantReader::expect(char mark) {
  if (!scanner_.accept(mark)) refuse_next(std::string(1, mark));
}

void VariantReader::open(char bracket) {
  const TextSpan span = scanner_.here();
  expect(bracket);
  brackets_.push_back(span);
  if (brackets_.size() > limits::nesting) refuse_nesting(scanner_.place(span));
}

void VariantReader::close(char bracket) {
  expect(bracket);
  brackets_.pop_back();
}

template <class ReadItem>
void VariantReader::read_items(char opening, char closing, ReadItem read_item) {
  open(opening);
  while (scanner_.peek() != closing) {
    read_item();
    if (scanner_.peek() != closing && !scanner_.accept(',')) {
      refuse_next(fmt::format("a comma or {}", closing));
    }
  }
  close(closing);
}

std::string VariantReader::plain_text() {
  if (scanner_.peek() == '"') return scanner_.string();
  const std::string_view word = scanner_.word();
  if (word.empty()) refuse_next("a name or a number");
  return std::string(word);
}

Variant VariantReader::value() {
  const TextSpan start = scanner_.here();
  if (scanner_.peek() == '[') return {list('[', ']', start)};
  if (scanner_.peek() == '{') return {dictionary()};
  const bool has_prefix = scanner_.accept('&') || scanner_.accept('^') || scanner_.accept('@');
  if (scanner_.peek() == '"') {
    std::string text = scanner_.string();
    return {linker_.text(std::move(text), scanner_.since(start))};
  }
  if (has_prefix) refuse_next("a text in quotes");

  const std::string word(scanner_.word());
  if (word.empty()) refuse_next("a value");
  const TextSpan span = scanner_.since(start);
  if (auto number = plain_decimal(word)) {
    return {graph_.add(NodeKind::number, std::move(*number), span)};
  }
  if (word == "true" || word == "false") return {graph_.add(NodeKind::flag, word, span)};
  if (word == "null" || word == "nil") return {graph_.add(NodeKind::null, "", span)};
  if (word == "inf" || word == "-inf" || word == "inf_neg" || word == "nan" || word[0] == '#') {
    return {graph_.add(NodeKind::text, word == "inf_neg" ? "-inf" : word, span)};
  }
  if (word == "Array" || word == "Dictionary") return {typed_collection()};
  if (word[0] < 'A' || word[0] > 'Z' || scanner_.peek() != '(') {
    scanner_.refuse(span, in_quotes(word) + " is not a value that Godot writes",
                    "put text in double quotes, or restore the file from version control");
  }
  return constructed(word, span);
}

ValueId VariantReader::list(char opening, char closing, TextSpan span) {
  const ValueId id = graph_.add(NodeKind::list, "", span);
  read_items(opening, closing, [&] {
    if (const Variant item = value(); item.asset == nullptr) graph_.append(id, item.id);
  });
  return id;
}

ValueId VariantReader::dictionary() {
  const ValueId id = graph_.add(NodeKind::object, "", scanner_.here());
  read_items('{', '}', [&] {
    graph_.append(id, key());
    expect(':');
    graph_.append(id, value().id);
  });
  return id;
}

ValueId VariantReader::key() {
  const TextSpan start = scanner_.here();
  const ValueId id = value().id;
  const TextSpan span = scanner_.since(start);
  ValueGraph::Value& written = graph_[id];
  if (written.kind == NodeKind::number || written.kind == NodeKind::flag) {
    written.kind = NodeKind::text;
  }
  if (written.kind == NodeKind::text) return id;
  if (auto name = linker_.name_of(id)) return graph_.add_reference(std::move(*name), span);
  std::string text(scanner_.text_of(span));
  std::erase(text, '\r');
  return graph_.add(NodeKind::text, std::move(text), span);
}

/// `Array[T]([...])` or `Dictionary[K, V]({...})`, after its first word.
ValueId VariantReader::typed_collection() {
  if (scanner_.peek() == '[') {
    read_items('[', ']', [&] {
      const TextSpan start = scanner_.here();
      const std::string type = plain_text();
      const TextSpan span = scanner_.since(start);
      if (scanner_.peek() == '(') resource(type, span);
    });
  }
  open('(');
  if (scanner_.peek() != '[' && scanner_.peek() != '{') refuse_next("[ or {");
  const ValueId id = value().id;
  close(')');
  return id;
}

Variant VariantReader::constructed(std::string_view name, TextSpan span) {
  if (name == "ExtResource" || name == "SubResource" || name == "Resource") {
    return resource(name, span);
  }
  if (name == "Object") return object(span);
  const ValueId id = list('(', ')', span);
  std::vector<ValueId>& parts = graph_[id].parts;
  const bool is_one_text = parts.size() == 1 && graph_[parts[0]].kind == NodeKind::text;
  if ((name == "NodePath" || name == "StringName") && is_one_text) return {parts[0]};
  if (name == "PackedByteArray" && is_one_text) return {bytes_of(parts[0], span)};
  if ((name == "Vector2" || name == "Vector2i") && parts.size() == 2) {
    return {vector_of(parts[0], parts[1], span)};
  }
  if (name.ends_with("Vector2Array") && parts.size() % 2 == 0) {
    for (std::size_t i = 0; i < parts.size(); i += 2) {
      parts[i / 2] = vector_of(parts[i], parts[i + 1], graph_[parts[i]].span);
    }
    parts.resize(parts.size() / 2);
  }
  if (parts.empty() && !name.ends_with("Array")) graph_[id].kind = NodeKind::null;
  return {id};
}

Variant VariantReader::resource(std::string_view name, TextSpan span) {
  open('(');
  const std::string first = plain_text();
  const std::string second = name == "Resource" && scanner_.accept(',') ? plain_text() : "";
  close(')');
  span = scanner_.since(span);
  if (name == "ExtResource") return linker_.external(first, span);
  if (name == "SubResource") return linker_.internal(first, span);
  return first.starts_with("uid://") ? linker_.file(second, first, span)
                                     : linker_.file(first, second, span);
}

Variant VariantReader::object(TextSpan span) {
  std::optional<std::string> type;
  std::vector<Property> properties;
  read_items('(', ')', [&] {
    if (!type) {
      type = plain_text();
      return;
    }
    const ValueId name = key();
    expect(':');
    properties.push_back({name, value()});
  });
  return linker_.object(type.value_or(""), properties, span);
}

/// Format 4 writes bytes in base64. Long runs of them are images or meshes, and become a null.
ValueId VariantReader::bytes_of(ValueId base64, TextSpan span) {
  constexpr std::size_t longest = 4096;
  const std::string& text = graph_[base64].text;
  if (text.size() > longest) return graph_.add(NodeKind::null, "", span);
  const ValueId id = graph_.add(NodeKind::list, "", span);
  namespace archive = boost::archive::iterators;
  using Byte = archive::transform_width<archive::binary_from_base64<const char*>, 8, 6>;
  const std::size_t count = std::min(text.find('='), text.size()) * 6 / 8;
  try {
    Byte byte(text.data());
    for (std::size_t i = 0; i < count; ++i, ++byte) {
      graph_.append(id, graph_.add(NodeKind::number, std::to_string(*byte & 0xFF), span));
    }
  } catch (const archive::dataflow_exception&) {
    scanner_.refuse(graph_[base64].span, "these bytes are not in base64",
                    "restore the file from version control");
  }
  return id;
}

ValueId VariantReader::vector_of(ValueId x, ValueId y, TextSpan span) {
  const ValueId id = graph_.add(NodeKind::object, "", span);
  graph_.add_member(id, "x", graph_[x].span, x);
  graph_.add_member(id, "y", graph_[y].span, y);
  return id;
}

}  // namespace perksim::godot
