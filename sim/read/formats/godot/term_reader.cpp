#include "sim/read/formats/godot/term_reader.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/read/formats/scalars.hpp"

namespace perksim::godot {
namespace {

constexpr std::size_t longest_name = 256;

/// The value of code like `1 << 3`, as the members of an enum often have.
std::optional<std::int64_t> shifted_number(std::string_view code) {
  const std::size_t shift = code.find("<<");
  if (shift == std::string_view::npos || trim(code.substr(0, shift)) != "1") return std::nullopt;
  const auto bits = parse_whole(trim(code.substr(shift + 2)));
  if (!bits || *bits < 0 || *bits > 62) return std::nullopt;
  return std::int64_t{1} << *bits;
}

}  // namespace

TermReader::TermReader(script::Lexer& lexer)
    : lexer_(lexer),
      graph_(lexer.file()),
      literals_(lexer, graph_,
                {.name = [this](const script::Name& name) { return value_of(name); },
                 .call = [this](const script::Call& call) { return value_of(call); }}) {}

/// Keeps the whole name, which is looked up later.
std::optional<ValueId> TermReader::value_of(const script::Name& name) {
  if (name.has_index || name.span.length > longest_name) return literals_.add_expression(name.span);
  return graph_.add(NodeKind::text, join(name.parts, "."), name.span, Origin::symbol);
}

/// Gives a constructor the value that it would have in a resource's file.
std::optional<ValueId> TermReader::value_of(const script::Call& call) {
  const std::string& name = call.callee.parts[0];
  const std::vector<ValueId>& arguments = call.arguments;
  const bool is_path = arguments.size() == 1 && graph_[arguments[0]].kind == NodeKind::text &&
                       graph_[arguments[0]].origin == Origin::literal;
  if (call.callee.parts.size() > 1 && !call.callee.has_index) {
    return literals_.add_expression(call.span);
  }
  if ((name == "preload" || name == "load") && is_path) {
    return graph_.add(NodeKind::text, graph_[arguments[0]].text, call.span, Origin::reference);
  }
  if ((name == "NodePath" || name == "StringName") && is_path) return arguments[0];
  if ((is_list_type(name) || name == "Dictionary") && arguments.size() <= 1) {
    const NodeKind kind = name == "Dictionary" ? NodeKind::object : NodeKind::list;
    return arguments.empty() ? graph_.add(kind, "", call.span) : arguments[0];
  }
  if ((name == "Vector2" || name == "Vector2i") && arguments.size() == 2) {
    const ValueId vector = graph_.add(NodeKind::object, "", call.span);
    graph_.add_member(vector, "x", call.span, arguments[0]);
    graph_.add_member(vector, "y", call.span, arguments[1]);
    return vector;
  }
  if ((name == "Vector3" || name == "Vector3i" || name == "Color") && arguments.size() >= 3) {
    const ValueId list = graph_.add(NodeKind::list, "", call.span);
    graph_[list].parts = arguments;
    return list;
  }
  return literals_.add_expression(call.span);
}

Term TermReader::term_of(ValueId id) const {
  const ValueGraph::Value& value = graph_[id];
  if (value.origin == Origin::symbol) return {Term::Form::name, value.text};
  if (value.origin == Origin::reference) return {Term::Form::load, value.text};
  if (value.origin == Origin::expression) {
    const auto number = shifted_number(value.text);
    return number ? Term{Term::Form::number, std::to_string(*number)}
                  : Term{Term::Form::expression, value.text};
  }
  switch (value.kind) {
    case NodeKind::null: return {};
    case NodeKind::flag: return {Term::Form::flag, value.text};
    case NodeKind::number: return {Term::Form::number, value.text};
    case NodeKind::text: return {Term::Form::text, value.text};
    case NodeKind::list:
    case NodeKind::object: break;
  }
  Term term{value.kind == NodeKind::list ? Term::Form::list : Term::Form::object};
  term.parts.reserve(value.parts.size());
  for (const ValueId part : value.parts) term.parts.push_back(term_of(part));
  return term;
}

std::vector<Term> TermReader::arguments() {
  std::vector<Term> terms;
  if (is_at_statement_end()) return terms;
  for (const ValueId argument : literals_.read_arguments()) terms.push_back(term_of(argument));
  return terms;
}

Term TermReader::code_from(std::size_t offset) {
  return {Term::Form::expression, graph_[literals_.add_expression(lexer_.span_from(offset))].text};
}

std::string TermReader::name() {
  const script::Lexeme& next = lexer_.current();
  if (!next.is_name() || next.text.size() > longest_name) {
    lexer_.refuse(next.span(), "a name is missing", "add it");
  }
  return std::string(lexer_.take().text);
}

std::string TermReader::dotted_name() {
  std::string whole = name();
  while (whole.size() < longest_name && lexer_.accept(".")) whole += '.' + name();
  return whole;
}

std::optional<Term> TermReader::type_and_value(Type& type) {
  const script::Lexeme& next = lexer_.current();
  // A colon may also open the block of a setter or a getter.
  if (lexer_.accept(":") && next.is_name() && !next.starts_line && !next.is_any({"set", "get"})) {
    type.name = dotted_name();
    if (!next.starts_line && lexer_.accept("[")) {
      do {
        type.parts.push_back(dotted_name());
      } while (lexer_.accept(","));
      if (!lexer_.accept("]")) lexer_.refuse(next.span(), "a ] is missing", "add it");
    }
  }
  if (lexer_.accept("=") || lexer_.accept(":=")) return value();
  return std::nullopt;
}

bool TermReader::is_at_statement_end() const {
  const script::Lexeme& next = lexer_.current();
  return next.is_end() || next.starts_line || next.is(";");
}

void TermReader::skip() {
  const script::Lexeme& next = lexer_.current();
  if (next.kind == script::Lexeme::Kind::unclosed) script::refuse_unclosed_string(lexer_);
  if (next.is_opener()) {
    script::Skipper(lexer_).skip_group();
  } else {
    lexer_.take();
  }
}

void TermReader::skip_statement() {
  while (!is_at_statement_end()) skip();
}

}  // namespace perksim::godot
