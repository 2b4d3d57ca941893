// Finds the statements of a script that make data, and follows them.

#include "sim/base/text.hpp"
#include "sim/read/formats/parse_error.hpp"
#include "sim/read/formats/script.hpp"
#include "sim/read/formats/script/decoding.hpp"
#include "sim/read/formats/script/tree.hpp"

namespace perksim::script {
namespace {

/// How often the same code may be read as a value and then again for the statements in it.
constexpr std::size_t max_rereads = 3;
constexpr std::size_t max_key_bytes = 200;

class StatementReader {
 public:
  StatementReader(const ParserInput& input, Language language)
      : lexer_(input.file, language),
        graph_(input.file),
        is_followed_(input.file->text().size() + 1) {}

  Document read() {
    const Lexer start = lexer_;
    while (!next_.is_end()) {
      blocks_.arrive();
      if (!read_statement()) blocks_.step();
    }
    blocks_.finish();
    const std::vector<TopTable> tables = assignments_.finish();
    if (!tables.empty())
      note_other_additions(start, names_, graph_, reader_, assignments_.gathered(), is_followed_);
    names_.settle();
    return graph_.to_document(make_tree(tables, names_.sharing(), *lexer_.file(), graph_));
  }

 private:
  bool is(Language language) const { return lexer_.language() == language; }

  /// False if nothing was read.
  bool read_statement() {
    if (next_.is("=>")) return read_arrow();
    if (!next_.is_name() || lexer_.previous().is_any({".", "?."})) return false;
    const Block& block = blocks_.top();
    if (next_.is("enum") && !is(Language::lua)) return read_enum();
    if (is_at_declaration()) {
      lexer_.take();
      if (next_.is_name() && !next_.is_any({"function", "enum"})) read_declaration(false);
      return true;
    }
    if (block.kind == Block::Kind::brackets) return false;
    if (block.kind == Block::Kind::type && is(Language::javascript)) {
      if (!lexer_.peek().is_any({"=", ":", "!"})) return false;
      read_declaration(true);
    } else if (block.is_declaring && lexer_.previous().is(",") &&
               lexer_.peek().is_any({"=", ":"})) {
      read_declaration(false);
    } else if (next_.is("return") || (next_.is("default") && lexer_.previous().is("export"))) {
      lexer_.take();
      if (is(Language::lua) || !next_.starts_line || !block.is_in_function) {
        read_result(block.function.empty() ? "default" : block.function);
      }
    } else if (is_keyword()) {
      return false;
    } else {
      read_assignment_or_call();
    }
    return true;
  }

  bool is_at_declaration() const {
    if (is(Language::lua)) return next_.is("local");
    if (next_.is("let")) return is(Language::javascript);
    return next_.is_any({"const", "var"}) && !lexer_.previous().is("as");
  }

  bool is_keyword() const {
    if (next_.is_any({"if", "else", "for", "while", "in"})) return true;
    if (!is(Language::javascript) && next_.is_any({"and", "or", "not"})) return true;
    if (is(Language::lua)) {
      return next_.is_any({"function", "then", "do", "repeat", "end", "until", "elseif"});
    }
    if (is(Language::gdscript))
      return next_.is_any({"func", "elif", "match", "class", "class_name"});
    if (next_.is_any({"type", "interface", "namespace"})) return lexer_.peek().is_name();
    return next_.is_any({"function", "class"}) || lexer_.previous().is("function") ||
           (lexer_.previous().is("=") && lexer_.peek().is("=>"));
  }

  /// Reads a value. If it is code, the lexer is left at its start, to look for data in it.
  Given read_given(std::size_t start) {
    const std::size_t unknown_uses = names_.unknown_uses();
    if (is(Language::gdscript) ? next_.is("func") : next_.is_any({"function", "class"})) {
      const TextSpan code = rest_of_line(*lexer_.file(), next_.offset);
      return {reader_.add_expression(code), blocks_.top(), code, true};
    }
    const Lexer before = lexer_;
    const ValueId value = reader_.read_value();
    const TextSpan code = lexer_.span_from(start);
    if (graph_[value].origin == Origin::expression) go_back(before);
    return {value, blocks_.top(), code, names_.unknown_uses() == unknown_uses};
  }

  void go_back(const Lexer& before) {
    std::erase_if(reread_ends_, [&](std::size_t end) { return end <= before.current().offset; });
    if (reread_ends_.size() == max_rereads) return;
    reread_ends_.push_back(next_.offset);
    lexer_ = before;
  }

  Given read_named_value(std::size_t start, std::string_view name) {
    const Given given = read_given(start);
    blocks_.name_next_function(graph_[given.value].origin == Origin::expression ? name : "");
    return given;
  }

  void read_declaration(bool is_field) {
    std::vector<Lexeme> declared{lexer_.take()};
    if (is(Language::lua)) {
      if (next_.is("<")) skipper_.skip_angles();
      while (lexer_.accept(",") && next_.is_name() && declared.size() < limits::nesting) {
        declared.push_back(lexer_.take());
      }
    }
    lexer_.accept("!");
    if (lexer_.accept(":") && !(next_.starts_line && is(Language::gdscript))) skipper_.skip_type();
    bool has_value = lexer_.accept("=") || lexer_.accept(":=");
    if (!has_value && !is_field && !next_.starts_line && next_.is_any({"[", "{"})) {
      lexer_.refuse(next_.span(), "= is missing before this bracket", "write name = value");
    }
    for (const Lexeme& name : declared) {
      std::optional<ValueId> value;
      if (has_value) value = read_named_value(name.offset, name.text).value;
      const Region region = blocks_.top().region;
      Binding& binding = names_.declare((is_field ? "." : "") + std::string(name.text), name.span(),
                                        is_field ? 0 : region);
      binding.value = value;
      binding.region = region;
      has_value = declared.size() > 1 && lexer_.accept(",");
    }
    blocks_.top().is_declaring = is(Language::javascript) && !is_field;
  }

  bool read_enum() {
    Lexer ahead = lexer_;
    ahead.take();
    const Lexeme name = ahead.current().is_name() ? ahead.take() : Lexeme();
    if (!ahead.current().is("{")) return false;
    lexer_ = ahead;
    const Lexeme opener = lexer_.take();
    const ValueId members = graph_.add(NodeKind::object, "", opener.span());
    while (next_.is_name() || next_.is_string()) {
      const Lexeme member = lexer_.take();
      const std::string key = member.is_name() ? std::string(member.text)
                                               : decode_string(member.text, lexer_.language());
      std::string text = key;
      if (lexer_.accept("=")) {
        if (next_.is_string()) text = decode_string(next_.text, lexer_.language());
        skipper_.skip_expression(false, true);
      }
      const ValueId value = graph_.add(NodeKind::text, std::move(text), member.span());
      graph_.add_member(members, key, member.span(), value);
      if (name.is_end()) names_.declare(key, member.span(), 0).value = value;
      lexer_.accept(",");
    }
    skipper_.skip_rest_of_group(opener);
    if (name.is_name()) {
      Binding& binding = names_.declare(std::string(name.text), name.span(), 0);
      binding.value = members;
      binding.is_enum = true;
    }
    return true;
  }

  /// A function like `() => [...]`.
  bool read_arrow() {
    const std::string_view name = blocks_.next_function();
    if (name.empty() || !lexer_.previous().is(")") || blocks_.top().kind == Block::Kind::brackets ||
        blocks_.has_parameters() || !lexer_.peek().is_any({"[", "("})) {
      return false;
    }
    lexer_.take();
    read_result(name);
    return true;
  }

  void read_result(std::string_view key) {
    if (!reader_.has_value() || (is(Language::lua) && is_keyword())) return;
    const Lexeme keyword = lexer_.previous();
    const Given given = read_named_value(keyword.offset, "");
    assignments_.offer(std::string(truncate_utf8(key, max_key_bytes)),
                       {given.value, given.block, keyword.span(), given.is_fixed});
  }

  void read_assignment_or_call() {
    const bool is_statement = blocks_.is_at_statement();
    const bool is_counter = is(Language::lua) && lexer_.previous().is("for");
    if (is(Language::javascript)) lexer_.accept("new");
    if (!next_.is_name() || is_keyword()) return;
    const Target target = read_target(lexer_, names_, graph_);
    const std::size_t start = target.span.offset;
    if (is_statement && lexer_.accept("=")) {
      const std::string_view all = lexer_.file()->text();
      const std::string_view name = all.substr(target.last_step.offset, target.last_step.length);
      is_followed_[start] = assignments_.assign(target, read_named_value(start, name));
    } else if (next_.is_any({"=", "+=", "-=", "*=", "/=", "++", "--"})) {
      Binding* binding = names_.find(target.path[0], start);
      if (binding != nullptr && !is_counter && target.path.size() == 1 &&
          target.rest == Target::Rest::nothing) {
        assignments_.rebind(*binding, rest_of_line(*lexer_.file(), start));
        is_followed_[start] = true;
      }
    } else if (next_.is("(") || (is(Language::lua) && (next_.is("{") || next_.is_string()))) {
      if (target.rest == Target::Rest::nothing) read_call(target, is_statement);
    }
  }

  /// Whether the arguments start like `({`, `([` or `("id", {`.
  bool has_table_argument() const {
    Lexer ahead = lexer_;
    ahead.accept("(");
    for (int steps = 0; steps < 8 && !ahead.current().is_opener(); ++steps) {
      const Lexeme passed = ahead.take();
      if (passed.is(",") || (passed.is_string() && !ahead.current().is(","))) break;
      if (passed.kind == Lexeme::Kind::mark && !passed.is(".")) return false;
    }
    return ahead.current().is_any({"{", "["});
  }

  void read_call(Target target, bool is_statement) {
    const std::size_t start = target.span.offset;
    const std::string callee = join(target.path, ".");
    const bool is_insert = callee == "table.insert";
    const bool is_append = target.path.size() > 1 && is_appender(target.path.back());
    if (lexer_.previous().is_any({"switch", "catch"}) || callee == "Object.assign" ||
        callee == "super" || target.path[0] == "console")
      return;
    if (!is_statement || !(is_insert || is_append || has_table_argument())) return;
    const Lexer before = lexer_;
    if (is_insert) {
      if (read_insert(start)) return;
      return go_back(before);
    }
    const std::size_t unknown_uses = names_.unknown_uses();
    const std::vector<ValueId> arguments = reader_.read_arguments();
    Given given{0, blocks_.top(), lexer_.span_from(start), names_.unknown_uses() == unknown_uses};
    if (is_append) {
      target.path.pop_back();
      for (const ValueId argument : arguments) {
        given.value = argument;
        is_followed_[start] = assignments_.append(target, given);
      }
      return;
    }
    // A call like `list.unshift({...})` changes a table of this file.
    if (names_.find_value(std::span(target.path).first(target.path.size() - 1), start) &&
        is_adder(target.path.back()))
      return;
    const bool is_list = arguments.size() == 1 && graph_[arguments[0]].kind == NodeKind::list;
    const auto table = is_list ? arguments[0] : reader_.wrapped_object(arguments);
    if (!table) return go_back(before);
    given.value = *table;
    is_followed_[start] = assignments_.gather(target, given);
  }

  /// Reads the arguments of `table.insert`. False if they are not a known list and one item.
  bool read_insert(std::size_t start) {
    if (!next_.is("(")) return false;
    const Lexeme opener = lexer_.take();
    bool is_read = false;
    if (next_.is_name() && !is_keyword()) {
      const Target list = read_target(lexer_, names_, graph_);
      const std::size_t unknown_uses = names_.unknown_uses();
      if (list.rest == Target::Rest::nothing && lexer_.accept(",")) {
        const ValueId item = reader_.read_value();
        is_read = next_.is(")") &&
                  assignments_.append(list, {item, blocks_.top(), lexer_.span_from(start),
                                             names_.unknown_uses() == unknown_uses});
      }
    }
    skipper_.skip_rest_of_group(opener);
    is_followed_[start] = is_read;
    return is_read;
  }

  Lexer lexer_;
  const Lexeme& next_ = lexer_.current();
  ValueGraph graph_;
  Skipper skipper_{lexer_};
  Names names_{lexer_, graph_};
  Blocks blocks_{lexer_, names_};
  LiteralReader reader_{
      lexer_,
      graph_,
      {.name = [this](const Name& name) { return names_.use(name); },
       .spread = [this](ValueId holder,
                        ValueId source) { names_.sharing().spreads.emplace(holder, source); }}};
  Assignments assignments_{names_, graph_, reader_};
  std::vector<bool> is_followed_;  ///< by the offset at which a statement starts
  std::vector<std::size_t> reread_ends_;
};

FileContent parse_script(const ParserInput& input, Language language) {
  refuse_zero_bytes(input.file,
                    "give the script's source, not its compiled form, and save it as UTF-8");
  return {.tree = StatementReader(input, language).read(), .is_code = true};
}

}  // namespace
}  // namespace perksim::script

namespace perksim {

FileContent parse_javascript(const ParserInput& input) {
  return script::parse_script(input, script::Language::javascript);
}

FileContent parse_gdscript(const ParserInput& input) {
  return script::parse_script(input, script::Language::gdscript);
}

FileContent parse_lua(const ParserInput& input) {
  return script::parse_script(input, script::Language::lua);
}

}  // namespace perksim
