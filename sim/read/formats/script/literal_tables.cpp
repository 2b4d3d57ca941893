// The part of LiteralReader that reads lists, objects and Lua's tables.

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/read/formats/parse_error.hpp"
#include "sim/read/formats/script/decoding.hpp"
#include "sim/read/formats/script/literals.hpp"

namespace perksim::script {

void LiteralReader::add_unknown(ValueId table, TextSpan code) {
  if (graph_[table].kind == NodeKind::list) return graph_.append(table, add_expression(code));
  graph_.set_member(table, std::string(spread_key), code, add_expression(code));
}

void LiteralReader::make_object(ValueId list) {
  if (graph_[list].kind != NodeKind::list) return;
  graph_[list].kind = NodeKind::object;
  std::size_t index = is(Language::lua) ? 1 : 0;
  for (const ValueId item : std::exchange(graph_[list].parts, {})) {
    graph_.add_member(list, std::to_string(index++), graph_[item].span, item);
  }
}

void LiteralReader::spread(ValueId holder, ValueId source, TextSpan code) {
  const ValueGraph::Value& from = graph_[source];
  if (from.kind != graph_[holder].kind || holder == source) return add_unknown(holder, code);
  // Copying a long key takes as long as copying many parts.
  for (const ValueId part : from.parts) spread_parts_ += 1 + graph_[part].text.size() / 256;
  if (spread_parts_ > limits::values) refuse_value_count(place_of(lexer_.file(), code));
  if (hooks_.spread) hooks_.spread(holder, source);
  if (from.kind == NodeKind::list) {
    for (const ValueId item : from.parts) graph_.append(holder, item);
    return;
  }
  // A key that the source repeats stays repeated.
  std::set<std::string_view> copied;
  for (std::size_t i = 0; i < from.parts.size(); i += 2) {
    const ValueGraph::Value& key = graph_[from.parts[i]];
    if (copied.insert(key.text).second) {
      graph_.set_member(holder, key.text, key.span, from.parts[i + 1]);
    } else {
      graph_.add_member(holder, key.text, key.span, from.parts[i + 1]);
    }
  }
}

void LiteralReader::refuse_in(const Table& table, const std::string& message,
                              const std::string& hint) const {
  const Lexeme& next = lexer_.current();
  if (next.kind == Lexeme::Kind::unclosed) refuse_unclosed_string(lexer_);
  if (next.is_end() || (next.is_closer() && !next.is(closer_of(table.opener)))) {
    lexer_.refuse_unclosed(table.opener);
  }
  lexer_.refuse(next.span(), message, hint);
}

ValueId LiteralReader::read_table() {
  const Lexeme opener = lexer_.take();
  const bool is_list = opener.is("[") || is(Language::lua);
  Table table{graph_.add(is_list ? NodeKind::list : NodeKind::object, "", opener.span()), opener};
  const std::string_view closer = closer_of(opener);
  const Lexeme& next = lexer_.current();
  while (!lexer_.accept(closer)) {
    read_item(table);
    if (next.is(closer) || lexer_.accept(",") || (is(Language::lua) && lexer_.accept(";")))
      continue;
    const std::string found = printable(truncate_utf8(next.text, 60));
    refuse_in(table,
              has_value() ? "a comma is missing before " + found
                          : fmt::format("found {} where a comma or {} belongs", found, closer),
              fmt::format("put a comma after the value before it, or check that each quote and the "
                          "bracket opened on line {} are closed",
                          lexer_.file()->line_of(opener.offset)));
  }
  return table.id;
}

void LiteralReader::read_item(Table& table) {
  const Lexeme& next = lexer_.current();
  if (next.is("...")) return read_spread(table);
  if (is(Language::lua)) return read_lua_field(table);
  if (table.opener.is("[")) {
    const bool is_hole = is(Language::javascript) && next.is(",");
    graph_.append(table.id,
                  is_hole ? graph_.add(NodeKind::null, "", next.span()) : read_part(table));
  } else if (is(Language::gdscript)) {
    read_gdscript_member(table);
  } else {
    read_javascript_member(table);
  }
}

ValueId LiteralReader::read_part(const Table& table) {
  if (lexer_.current().is_end()) lexer_.refuse_unclosed(table.opener);
  return read_inner_value();
}

void LiteralReader::read_spread(Table& table) {
  const Lexeme dots = lexer_.current();
  if (is(Language::lua)) return add_unknown(table.id, graph_[read_part(table)].span);
  lexer_.take();
  const ValueId source = read_part(table);
  spread(table.id, source, lexer_.span_from(dots.offset));
  const ValueGraph::Value& from = graph_[source];
  if (from.kind != NodeKind::object || graph_[table.id].kind != NodeKind::object) return;
  for (std::size_t i = 0; i < from.parts.size(); i += 2) {
    table.inherited.insert(graph_[from.parts[i]].text);
  }
}

void LiteralReader::add_member(Table& table, ValueId key, ValueId value) {
  ValueGraph::Value& name = graph_[key];
  if (name.origin == Origin::expression || name.origin == Origin::reference || is_table(name)) {
    add_unknown(table.id, name.span);
  } else if (table.inherited.erase(name.text) > 0) {
    graph_.set_member(table.id, name.text, name.span, value);
  } else {
    name.kind = NodeKind::text;
    graph_.append(table.id, key);
    graph_.append(table.id, value);
  }
}

ValueId LiteralReader::read_plain_key() {
  const Lexeme key = lexer_.take();
  std::string text(key.text);
  if (key.is_string()) text = decode_string(key.text, lexer_.language());
  if (key.kind == Lexeme::Kind::number) text = decode_number(key.text).value_or(text);
  return graph_.add(NodeKind::text, std::move(text), key.span());
}

ValueId LiteralReader::read_computed_key(const Table& table) {
  const Lexeme opener = lexer_.take();
  const ValueId key = read_part(table);
  skipper_.skip_rest_of_group(opener);
  return key;
}

void LiteralReader::read_lua_field(Table& table) {
  const Lexeme& next = lexer_.current();
  if (next.is("[") || (next.is_name() && lexer_.peek().is("="))) {
    const ValueId key = next.is("[") ? read_computed_key(table) : read_plain_key();
    if (!lexer_.accept("=")) refuse_in(table, "= is missing after the key", "write [key] = value");
    make_object(table.id);
    return add_member(table, key, read_part(table));
  }
  const ValueId item = read_part(table);
  ++table.positional;
  if (graph_[table.id].kind == NodeKind::list) return graph_.append(table.id, item);
  graph_.add_member(table.id, std::to_string(table.positional), graph_[item].span, item);
}

void LiteralReader::read_gdscript_member(Table& table) {
  const bool is_plain = lexer_.current().is_name() && lexer_.peek().is("=");
  const ValueId key = is_plain ? read_plain_key() : read_part(table);
  if (!lexer_.accept(":") && !lexer_.accept("=")) {
    refuse_in(table, "a colon is missing after the key", "write \"key\": value");
  }
  add_member(table, key, read_part(table));
}

void LiteralReader::read_javascript_member(Table& table) {
  const Lexeme& next = lexer_.current();
  const std::size_t start = next.offset;
  if (next.is_any({"get", "set", "async"})) {
    const Lexeme after = lexer_.peek();
    if (after.kind != Lexeme::Kind::mark || after.is_any({"[", "*"})) lexer_.take();
  }
  lexer_.accept("*");
  const Lexeme first = next;
  if (!first.is_name() && !first.is_string() && first.kind != Lexeme::Kind::number &&
      !first.is("[")) {
    refuse_in(table, "found " + printable(truncate_utf8(first.text, 60)) + " where a key belongs",
              fmt::format("add the key, or check that the bracket opened on line {} is closed",
                          lexer_.file()->line_of(table.opener.offset)));
  }
  const ValueId key = first.is("[") ? read_computed_key(table) : read_plain_key();
  if (lexer_.accept(":")) return add_member(table, key, read_part(table));
  if (next.is("<")) skipper_.skip_angles();
  if (next.is("(")) {
    skipper_.skip_group();
    if (lexer_.accept(":")) skipper_.skip_type();
    if (!next.is("{")) refuse_in(table, "this method has no body", "write name() { ... }");
    skipper_.skip_group();
    // A getter and a setter have the same key.
    const ValueId method = add_expression(lexer_.span_from(start));
    return graph_.set_member(table.id, graph_[key].text, graph_[key].span, method);
  }
  if (first.is_name() && next.is_any({",", "}"})) {
    return add_member(table, key, value_of(Name{{std::string(first.text)}, first.span()}));
  }
  // Only a pattern, as in `({size = 1}) => size`, has defaults.
  if (first.is_name() && next.is("=")) return add_member(table, key, skip_rest(start, true));
  refuse_in(table, "a colon is missing after the key", "write key: value");
}

}  // namespace perksim::script
