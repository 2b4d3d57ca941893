#include "sim/read/formats/godot/script_library.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/read/formats/merge_conflict.hpp"
#include "sim/read/formats/parse_error.hpp"
#include "sim/read/formats/scalars.hpp"

namespace perksim::godot {

/// Counts one level of recursion while it lives.
class ScriptLibrary::Step {
 public:
  explicit Step(std::size_t& depth) : depth_(depth) { ++depth_; }
  Step(const Step&) = delete;
  Step& operator=(const Step&) = delete;
  ~Step() { --depth_; }

  bool is_too_deep() const { return depth_ > limits::nesting; }

 private:
  std::size_t& depth_;
};

LoadedScript::LoadedScript(Script its_script, Locator its_locator)
    : script(std::move(its_script)), locator(std::move(its_locator)) {
  for (const auto& [name, term] : script.constants) declared[name] = {this, &term};
  for (const auto& [name, members] : script.enums) {
    if (!name.empty()) {
      declared[name] = {this, nullptr, &members};
      continue;
    }
    for (const EnumMember& member : members) {
      declared[member.name] = {this, nullptr, &members, &member};
    }
  }
}

LoadedScript* ScriptLibrary::add_built_in(const Locator& from, std::string source) {
  // A parsed script takes many times its size, and is kept.
  constexpr std::size_t most_bytes = std::size_t{6} << 20;
  if (source.size() > most_bytes - parsed_bytes_ || find_conflict_marker(source)) return nullptr;
  parsed_bytes_ += source.size();
  try {
    scripts_.push_back(std::make_shared<LoadedScript>(parse_declarations(std::move(source)), from));
    return scripts_.back().get();
  } catch (const ParseError&) {
    return nullptr;
  }
}

LoadedScript* ScriptLibrary::open(const Locator& from, const Location& location) {
  const auto [known, is_new] = by_path_.try_emplace(location.path);
  if (is_new && location.path.ends_with(".gd")) {
    if (auto text = from.text_of(location)) {
      known->second = add_built_in(from.of(location), std::move(*text));
    }
  }
  return known->second;
}

LoadedScript* ScriptLibrary::load(LoadedScript& from, const std::string& path) {
  const auto location = from.locator.find(path, "");
  return location ? open(from.locator, *location) : nullptr;
}

LoadedScript* ScriptLibrary::global_class(LoadedScript& from, const std::string& name) {
  if (name == from.script.class_name) return &from;
  const auto location = from.locator.script_of_class(name);
  LoadedScript* script = location ? open(from.locator, *location) : nullptr;
  return script != nullptr && script->script.class_name == name ? script : nullptr;
}

LoadedScript* ScriptLibrary::parent_of(LoadedScript& script) {
  if (script.parent) return *script.parent;
  const Term& base = script.script.base;
  LoadedScript* parent = nullptr;
  if (base.form == Term::Form::load) parent = load(script, base.text);
  if (base.form == Term::Form::name && base.text != "Resource" && base.text != "Node") {
    parent = global_class(script, base.text);
  }
  script.parent = parent;
  return parent;
}

std::vector<LoadedScript*> ScriptLibrary::lineage(LoadedScript& script) {
  std::vector<LoadedScript*> scripts{&script};
  while (scripts.size() < limits::nesting) {
    LoadedScript* parent = parent_of(*scripts.back());
    if (parent == nullptr || std::ranges::count(scripts, parent) > 0) break;
    scripts.push_back(parent);
  }
  return scripts;
}

Meaning ScriptLibrary::meaning_of(LoadedScript& scope, const std::string& name) {
  const Step step(depth_);
  if (step.is_too_deep()) return {};
  // While a name is being looked up, it means nothing.
  const auto [known, is_new] = meanings_.try_emplace({&scope, name});
  if (is_new) known->second = look_up(scope, name);
  return known->second;
}

Meaning ScriptLibrary::type_named(LoadedScript& scope, const std::string& name) {
  if (name.find('.') != std::string::npos) return meaning_of(scope, name);
  return inside({&scope}, name);
}

Meaning ScriptLibrary::look_up(LoadedScript& scope, const std::string& name) {
  constexpr std::ptrdiff_t most_dots = 16;
  if (std::ranges::count(name, '.') > most_dots) return {};
  if (const std::size_t dot = name.rfind('.'); dot != std::string::npos) {
    return inside(meaning_of(scope, name.substr(0, dot)), name.substr(dot + 1));
  }
  if (const Meaning own = inside({&scope}, name); own.script != nullptr) return own;
  const auto autoload = scope.locator.autoload(name);
  return {autoload ? open(scope.locator, *autoload) : global_class(scope, name)};
}

Meaning ScriptLibrary::inside(const Meaning& outer, const std::string& name) {
  if (outer.script == nullptr || outer.term != nullptr || outer.member != nullptr) return {};
  if (outer.enumeration != nullptr) {
    const auto& members = table_of(*outer.script, *outer.enumeration).members;
    const auto found = members.find(name);
    if (found == members.end()) return {};
    return {outer.script, nullptr, outer.enumeration, found->second};
  }
  LoadedScript* script = outer.script;
  for (std::size_t i = 0; script != nullptr && i < limits::nesting; ++i) {
    const auto found = script->declared.find(name);
    if (found != script->declared.end()) return followed(found->second);
    script = parent_of(*script);
  }
  return {};
}

Meaning ScriptLibrary::followed(const Meaning& meaning) {
  if (meaning.term == nullptr) return meaning;
  const std::string& text = meaning.term->text;
  if (meaning.term->form == Term::Form::name) return meaning_of(*meaning.script, text);
  if (meaning.term->form == Term::Form::load && !meaning.term->parts.empty()) {
    const Step step(depth_);
    if (step.is_too_deep()) return {};
    return inside({load(*meaning.script, text)}, meaning.term->parts[0].text);
  }
  const bool may_be_script = text.ends_with(".gd") || text.starts_with("uid://");
  if (meaning.term->form == Term::Form::load && may_be_script) {
    if (LoadedScript* script = load(*meaning.script, text)) return {script};
  }
  return meaning;
}

ScriptLibrary::EnumTable& ScriptLibrary::table_of(LoadedScript& scope, const Enum& enumeration) {
  const auto [known, is_new] = tables_.try_emplace(&enumeration);
  EnumTable& table = known->second;
  if (!is_new) return table;
  std::optional<std::int64_t> next = 0;
  for (const EnumMember& member : enumeration) {
    table.members.emplace(member.name, &member);
    if (member.value) next = whole_number(scope, *member.value, table);
    if (!next) continue;
    table.numbers.emplace(&member, *next);
    table.names.emplace(*next, member.name);
    const bool is_last = *next == std::numeric_limits<std::int64_t>::max();
    next = is_last ? std::nullopt : std::optional(*next + 1);
  }
  return table;
}

std::optional<std::int64_t> ScriptLibrary::whole_number(LoadedScript& scope, const Term& term,
                                                        const EnumTable& table) {
  const Step step(depth_);
  if (term.form == Term::Form::number) return parse_whole(term.text);
  if (term.form != Term::Form::name || step.is_too_deep()) return std::nullopt;
  if (const auto earlier = table.members.find(term.text); earlier != table.members.end()) {
    const auto number = table.numbers.find(earlier->second);
    return number == table.numbers.end() ? std::nullopt : std::optional(number->second);
  }
  const Meaning meaning = meaning_of(scope, term.text);
  if (meaning.term != nullptr && meaning.term->form == Term::Form::number) {
    return parse_whole(meaning.term->text);
  }
  return number_of(meaning);
}

const EnumNames& ScriptLibrary::names_of(LoadedScript& scope, const Enum& enumeration) {
  return table_of(scope, enumeration).names;
}

std::optional<std::int64_t> ScriptLibrary::number_of(const Meaning& member) {
  if (member.member == nullptr) return std::nullopt;
  const auto& numbers = table_of(*member.script, *member.enumeration).numbers;
  const auto found = numbers.find(member.member);
  return found == numbers.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace perksim::godot
