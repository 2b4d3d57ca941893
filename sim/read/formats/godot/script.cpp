#include "sim/read/formats/godot/script.hpp"

#include <algorithm>
#include <memory>
#include <span>

#include "sim/base/text.hpp"
#include "sim/read/formats/godot/constructor.hpp"
#include "sim/read/formats/script/decoding.hpp"

namespace perksim::godot {
namespace {

/// The members for arguments like `"Slow", "Fast:5"`; none if any is no text.
Enum choices_of(std::span<const Term> arguments) {
  Enum choices;
  for (const Term& argument : arguments) {
    if (argument.form != Term::Form::text) return {};
    const std::string_view text = argument.text;
    const std::size_t colon = text.find(':');
    EnumMember member{std::string(trim(text.substr(0, colon)))};
    if (colon != std::string_view::npos) {
      member.value = Term{Term::Form::number, std::string(trim(text.substr(colon + 1)))};
    }
    choices.push_back(std::move(member));
  }
  return choices;
}

/// For the arguments of Godot 3's `export(Array, int, "A", "B")`.
Export export_of_hints(std::span<const Term> hints) {
  Export variable;
  if (hints.empty() || hints[0].form != Term::Form::name) return variable;
  variable.type.name = hints[0].text;
  if (hints[0].text == "Array" && hints.size() > 1) {
    hints = hints.subspan(1);
    variable.type.parts.push_back(hints[0].text);
  }
  if (hints[0].text == "int") variable.choices = choices_of(hints.subspan(1));
  return variable;
}

/// Reads the statements that are not indented, and so skips functions and inner classes.
class DeclarationReader {
 public:
  explicit DeclarationReader(std::string text)
      : lexer_(std::make_shared<SourceFile>("", std::move(text)), script::Language::gdscript),
        next_(lexer_.current()),
        terms_(lexer_) {}

  Script read() && {
    while (!next_.is_end()) {
      if (next_.starts_line && next_.indent > 0) {
        skip_block();
      } else {
        read_declaration();
      }
    }
    return std::move(script_);
  }

 private:
  void skip_block() {
    do {
      terms_.skip();
    } while (!next_.is_end() && (!next_.starts_line || next_.indent > 0));
  }

  void read_declaration() {
    if (lexer_.accept("@")) return read_annotation();
    if (lexer_.accept("export")) {
      script_.is_godot_3 = true;
      pending_ = export_of_hints(terms_.arguments());
    } else if (lexer_.accept("class_name")) {
      script_.class_name = terms_.name();
    } else if (lexer_.accept("extends")) {
      read_base();
    } else if (lexer_.accept("var")) {
      read_variable();
    } else if (lexer_.accept("const")) {
      read_constant();
    } else if (lexer_.accept("enum")) {
      read_enum();
    } else if (next_.is("func") && lexer_.peek().is("_init")) {
      lexer_.take();
      lexer_.take();
      script_.constructor = read_constructor(lexer_, terms_);
    } else if (next_.is_any({"func", "class"})) {
      skip_block();
    } else {
      terms_
          .skip();  // a word like `tool` or `static`, a signal, or a text that serves as a comment
    }
  }

  void read_annotation() {
    const std::string name = terms_.name();
    const std::vector<Term> arguments = terms_.arguments();
    if (!name.starts_with("export") || name.ends_with("group") || name == "export_category" ||
        name == "export_tool_button") {
      return;
    }
    pending_ = Export{.choices = name == "export_enum" ? choices_of(arguments) : Enum{}};
    if (name == "export_enum" || name.starts_with("export_flags")) pending_->type.name = "int";
  }

  void read_base() {
    if (!next_.is_string()) {
      script_.base = {Term::Form::name, terms_.dotted_name()};
      return;
    }
    const std::size_t start = next_.offset;
    script_.base = {Term::Form::load,
                    script::decode_string(lexer_.take().text, script::Language::gdscript)};
    if (!lexer_.accept(".")) return;
    terms_.dotted_name();  // an inner class
    script_.base = terms_.code_from(start);
  }

  void read_variable() {
    if (std::optional<Export> variable = std::exchange(pending_, std::nullopt)) {
      variable->name = terms_.name();
      Type type;
      variable->value = terms_.type_and_value(type);
      // In Godot 3 the hint says more than the type does.
      const bool has_hint = script_.is_godot_3 && !variable->type.name.empty();
      if (!has_hint && !type.name.empty()) variable->type = std::move(type);
      script_.exports.push_back(std::move(*variable));
    }
    terms_.skip_statement();
  }

  void read_constant() {
    const std::string name = terms_.name();
    const script::Lexer start = lexer_;
    Type type;
    Term value = terms_.type_and_value(type).value_or(Term{Term::Form::expression, name});
    if (value.form == Term::Form::expression && value.text.starts_with("preload(")) {
      read_member_of_preload(start, value);
    }
    script_.constants.emplace(name, std::move(value));
    terms_.skip_statement();
  }

  /// Reads a constant again, in case it is like `preload("card.gd").Rarity`.
  static void read_member_of_preload(script::Lexer lexer, Term& value) {
    while (!lexer.current().is_end() && !lexer.take().is("(")) {
    }
    const script::Lexeme path = lexer.take();
    if (!path.is_string() || !lexer.accept(")") || !lexer.accept(".")) return;
    const script::Lexeme member = lexer.take();
    if (!member.is_name() || !(lexer.current().starts_line || lexer.current().is_end())) return;
    value = {Term::Form::load,
             script::decode_string(path.text, script::Language::gdscript),
             {{Term::Form::name, std::string(member.text)}}};
  }

  void read_enum() {
    std::string name = next_.is_name() ? terms_.name() : "";
    Enum members;
    if (!lexer_.accept("{")) lexer_.refuse(next_.span(), "a { is missing", "add it");
    while (!lexer_.accept("}")) {
      EnumMember member{terms_.name()};
      if (lexer_.accept("=")) member.value = terms_.value();
      members.push_back(std::move(member));
      lexer_.accept(",");
    }
    script_.enums.emplace_back(std::move(name), std::move(members));
  }

  script::Lexer lexer_;
  const script::Lexeme& next_;
  TermReader terms_;
  std::optional<Export> pending_;  ///< for the next variable
  Script script_;
};

}  // namespace

Script parse_declarations(std::string text) { return DeclarationReader(std::move(text)).read(); }

bool is_list_type(std::string_view type) {
  const bool is_packed = type.starts_with("Packed") || type.starts_with("Pool");
  return type == "Array" || (is_packed && type.ends_with("Array"));
}

}  // namespace perksim::godot
