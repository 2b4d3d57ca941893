#include "sim/read/formats/godot/resource_class.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "sim/base/text.hpp"

namespace perksim::godot {
namespace {

class ClassBuilder {
 public:
  ClassBuilder(ResourceClass& result, ScriptLibrary& library) : class_(result), library_(library) {}

  void add_fields(LoadedScript& owner) {
    is_godot_3_ |= owner.script.is_godot_3;
    class_.declarations += owner.script.exports.size();
    for (const Export& variable : owner.script.exports) {
      if (!class_.positions.emplace(variable.name, class_.fields.size()).second) continue;
      Field field{&variable, variable.value ? &*variable.value : nullptr, &owner};
      find_enums(field, owner);
      class_.fields.push_back(field);
    }
  }

  /// Applies the first `_init` of a lineage, and those that it calls.
  void construct(std::span<LoadedScript* const> lineage, bool has_arguments) {
    while (!lineage.empty() && !lineage[0]->script.constructor) lineage = lineage.subspan(1);
    if (lineage.empty()) return;
    const auto& constructor = lineage[0]->script.constructor;
    if (!constructor) return;
    const auto& assignments = constructor->assignments;
    class_.declarations += assignments.size();
    // Godot 3 always calls the parent's first.
    const auto parent_call = is_godot_3_ ? std::optional<std::size_t>(0) : constructor->parent_call;
    for (std::size_t i = 0; i <= assignments.size(); ++i) {
      if (parent_call == i) construct(lineage.subspan(1), constructor->passes_arguments);
      if (i == assignments.size()) break;
      const auto position = class_.positions.find(assignments[i].variable);
      if (position == class_.positions.end()) continue;
      Field& field = class_.fields[position->second];
      const auto parameter = assignments[i].parameter;
      field.value = parameter ? &constructor->parameters[*parameter] : &assignments[i].value;
      field.scope = lineage[0];
      field.is_unknown = has_arguments && parameter;
    }
  }

 private:
  const EnumNames* enum_named(LoadedScript& scope, const std::string& type) {
    const Meaning meaning = library_.type_named(scope, type);
    if (meaning.enumeration == nullptr || meaning.member != nullptr) return nullptr;
    return &library_.names_of(*meaning.script, *meaning.enumeration);
  }

  void find_enums(Field& field, LoadedScript& owner) {
    const Export& variable = *field.variable;
    const Type& type = variable.type;
    if (!variable.choices.empty()) {
      field.names = &library_.names_of(owner, variable.choices);
    } else if (!type.parts.empty()) {
      field.names = enum_named(owner, type.parts.back());
      if (type.parts.size() == 2) field.key_names = enum_named(owner, type.parts[0]);
      return;
    } else if (type.name.empty() && variable.value && variable.value->form == Term::Form::name) {
      const Meaning meaning = library_.meaning_of(owner, variable.value->text);
      if (meaning.member != nullptr) {
        field.names = &library_.names_of(*meaning.script, *meaning.enumeration);
      }
    } else {
      field.names = enum_named(owner, type.name);
    }
    // Of the types that can be exported, only an enum has a dot in its name.
    field.is_number = field.names != nullptr || type.name.find('.') != std::string::npos;
  }

  ResourceClass& class_;
  ScriptLibrary& library_;
  bool is_godot_3_ = false;
};

/// Says why a lineage stops before it reaches one of the engine's classes, if it does.
std::string break_in(const std::vector<LoadedScript*>& lineage, const std::string& engine_type) {
  const LoadedScript& last = *lineage.back();
  if (lineage.size() == limits::nesting) {
    return fmt::format("extends more than the limit of {} scripts", limits::nesting - 1);
  }
  if (last.parent.value_or(nullptr) != nullptr) return "extends scripts that extend each other";
  const Term& base = last.script.base;
  if (base.form == Term::Form::null) return {};
  for (const char* name : {"Resource", "RefCounted", "Reference", "Object", engine_type.c_str()}) {
    if (base.text == name) return {};
  }
  return fmt::format("extends {}, which was not found or could not be read", in_quotes(base.text));
}

}  // namespace

ResourceClass class_of(const Asset& script, const std::string& engine_type, const Locator& locator,
                       ScriptLibrary& library) {
  const auto location = script.source ? std::nullopt : locator.find(script.path, script.uid);
  const std::string& path = script.path.empty() ? script.uid : script.path;
  const std::string subject = script.source ? "built-in script" : "script " + in_quotes(path);
  ResourceClass result{.name = script.source ? "" : stem_of(location ? location->path : path)};
  LoadedScript* loaded = script.source ? library.add_built_in(locator, *script.source) : nullptr;
  if (location) loaded = library.open(locator, *location);
  if (loaded == nullptr) {
    const bool is_c_sharp = (location ? location->path : path).ends_with(".cs");
    result.problem = subject + (is_c_sharp                  ? " is C#, which is not read"
                                : location || script.source ? " could not be read as GDScript"
                                                            : " was not found");
    return result;
  }
  if (!loaded->script.class_name.empty()) result.name = loaded->script.class_name;
  const std::vector<LoadedScript*> lineage = library.lineage(*loaded);
  if (const std::string problem = break_in(lineage, engine_type); !problem.empty()) {
    result.problem = subject + ' ' + problem;
  }
  ClassBuilder builder(result, library);
  std::for_each(lineage.rbegin(), lineage.rend(),
                [&](LoadedScript* each) { builder.add_fields(*each); });
  builder.construct(lineage, false);
  return result;
}

}  // namespace perksim::godot
