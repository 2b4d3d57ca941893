#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// What a GDScript file declares, as far as it bears on the values of a resource.

namespace perksim::godot {

/// A value as the script writes it, with its names not yet looked up.
struct Term {
  enum class Form : std::uint8_t {
    null,
    flag,
    number,
    text,
    list,
    object,  ///< its parts are keys and values by turns
    name,    ///< like `MAX` or `Card.Rarity.RARE`
    load,    ///< `preload` or `load`; its text is the path, and it may have a member as its part
    expression,  ///< its text is the start of the code
  };

  Form form = Form::null;
  std::string text;
  std::vector<Term> parts;
};

struct EnumMember {
  std::string name;
  std::optional<Term> value;  ///< without one, it follows the member before it
};
using Enum = std::vector<EnumMember>;

struct Type {
  std::string name;                ///< empty if it is not declared
  std::vector<std::string> parts;  ///< the `T` of `Array[T]`, or the key's and the value's
};

struct Export {
  std::string name;
  Type type;
  Enum choices;  ///< as in `@export_enum("A", "B:5")`
  std::optional<Term> value;
};

/// The function `_init`, which Godot calls with no arguments before it sets what a file holds.
struct Constructor {
  struct Assignment {
    std::string variable;
    Term value;
    std::optional<std::size_t> parameter;  ///< the one that is assigned, if any
  };

  std::vector<Term> parameters;  ///< their defaults

  std::vector<Assignment> assignments;
  /// How many of the assignments come before the call of the parent's `_init`, if there is one.
  std::optional<std::size_t> parent_call;
  bool passes_arguments = false;
};

struct Script {
  std::string class_name;
  Term base;  ///< a null if it extends nothing
  std::map<std::string, Term> constants;
  std::vector<std::pair<std::string, Enum>> enums;  ///< the name is empty if there is none
  std::vector<Export> exports;
  std::optional<Constructor> constructor;
  bool is_godot_3 = false;  ///< it exports a variable in the old way
};

/// Reads the declarations of GDScript 1 or 2. Throws a ParseError if they cannot be told apart.
Script parse_declarations(std::string text);

/// Whether a type is Array, or one like PackedInt32Array.
bool is_list_type(std::string_view type);
}  // namespace perksim::godot
