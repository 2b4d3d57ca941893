#include "sim/read/formats/script/names.hpp"

#include <algorithm>
#include <limits>

#include "sim/read/formats/parse_error.hpp"
#include "sim/read/formats/scalars.hpp"

namespace perksim::script {
namespace {

constexpr std::size_t max_names = 1'000'000;

}  // namespace

void Names::count_name(TextSpan span) {
  if (++name_count_ > max_names) {
    throw ParseError(
        place_of(lexer_.file(), span),
        "the file declares more than the limit of " + with_commas(max_names) + " names",
        "split it into smaller files", ParseError::Cause::too_large);
  }
}

Binding& Names::declare(const std::string& name, TextSpan span, Region scope) {
  count_name(span);
  auto& [key, same_name] = *by_name_.try_emplace(name).first;
  Binding* hidden = find(name, span.offset);
  Binding& binding = bindings_.emplace_back(Binding{key, span, scope, scope});
  if (scope == 0) {
    same_name.global = &binding;
    return binding;
  }
  if (hidden != nullptr && hidden->scope == scope) hidden = hidden->outer;
  if (hidden != nullptr && hidden->scope != 0) binding.outer = hidden;
  same_name.locals.push_back(&binding);
  scope_ends_.emplace(scope, std::numeric_limits<std::size_t>::max());
  return binding;
}

void Names::end_scope(Region scope, std::size_t offset) {
  if (const auto found = scope_ends_.find(scope); found != scope_ends_.end())
    found->second = offset;
}

std::vector<std::string> Names::shorten(std::vector<std::string> path) const {
  if (path.size() > 1 && path[0] == "module" && path[1] == "exports") path.erase(path.begin());
  if (path.size() == 1 && path[0] == "exports") return {"default"};
  if (path.size() == 1) return path;
  const std::string& owner = path[0];
  const bool is_field = owner == "this" || owner == "self" || classes_.contains(owner);
  if (is_field || owner == "exports" || owner == "window" || owner == "globalThis" ||
      owner == "global" || owner == "_G") {
    path.erase(path.begin());
  }
  if (is_field && lexer_.language() != Language::gdscript) path[0].insert(0, ".");
  return path;
}

Binding* Names::find(std::string_view name, std::size_t offset) {
  const auto found = by_name_.find(name);
  if (found == by_name_.end()) return nullptr;
  const std::vector<Binding*>& locals = found->second.locals;
  const auto after = std::ranges::upper_bound(
      locals, offset, {}, [](const Binding* binding) { return binding->span.offset; });
  Binding* local = after == locals.begin() ? nullptr : *(after - 1);
  while (local != nullptr && scope_ends_.at(local->scope) <= offset) local = local->outer;
  return local != nullptr ? local : found->second.global;
}

std::optional<std::size_t> Names::position_of(const std::string& key) const {
  const std::size_t first = lexer_.language() == Language::lua ? 1 : 0;
  const auto index = parse_whole<std::size_t>(key);
  if (!index || *index < first) return std::nullopt;
  return *index - first;
}

std::optional<ValueId> Names::find_part(ValueId table, const std::string& key) const {
  if (graph_[table].kind != NodeKind::list) return graph_.find(table, key);
  const auto position = position_of(key);
  const std::vector<ValueId>& items = graph_[table].parts;
  return position && *position < items.size() ? std::optional(items[*position]) : std::nullopt;
}

std::optional<ValueId> Names::find_value(std::span<const std::string> path, std::size_t offset) {
  const Binding* binding = path.empty() ? nullptr : find(path[0], offset);
  if (binding == nullptr) return std::nullopt;
  std::optional<ValueId> value = binding->value;
  for (const std::string& key : path.subspan(1)) {
    if (value) value = find_part(*value, key);
  }
  return value;
}

void Names::note_table(ValueId table, std::span<const std::string> path) {
  sharing_.uses.try_emplace(table, Sharing::Use{key_of(path.back()), path.size() > 1});
}

std::optional<ValueId> Names::use(const Name& name) {
  const std::vector<std::string> path = shorten(name.parts);
  const Binding* binding = find(path[0], name.span.offset);
  const auto found = find_value(path, name.span.offset);
  if (found && is_table(graph_[*found])) {
    note_table(*found, path);
    return found;
  }
  if (found && graph_[*found].origin != Origin::expression) {
    const ValueGraph::Value& scalar = graph_[*found];
    const ValueId copy = graph_.add(scalar.kind, scalar.text, name.span, scalar.origin);
    scalar_uses_.push_back({copy, binding});
    return copy;
  }
  const bool is_local = binding != nullptr && binding->scope != 0;
  if (is_local) ++unknown_uses_;
  // A member of what a call gave, like `require("rarity").RARE`, is as good as an imported one.
  const bool is_parameter = is_local && !binding->value;
  // Constants and enums start with a capital, and `player.level` is neither.
  const bool is_variable = path.size() > 1 && binding != nullptr &&
                           std::ranges::none_of(name.parts, [](const std::string& part) {
                             return part[0] >= 'A' && part[0] <= 'Z';
                           });
  if (found || name.has_index || (is_parameter && path.size() == 1) || (is_local && is_variable)) {
    return add_expression(graph_, *lexer_.file(), name.span);
  }
  const ValueId symbol = graph_.add(NodeKind::text, name.parts.back(), name.span, Origin::symbol);
  if (binding == nullptr) scalar_uses_.push_back({symbol, nullptr});
  return symbol;
}

void Names::settle_symbol(ValueId symbol) {
  ValueGraph::Value& value = graph_[symbol];
  const std::string_view all = lexer_.file()->text();
  const auto path = shorten(split(all.substr(value.span.offset, value.span.length), '.'));
  const Binding* binding = find(path[0], value.span.offset);
  const auto found = find_value(path, value.span.offset);
  if (!found || binding->is_rebound || value.origin != Origin::symbol) return;
  const ValueGraph::Value& bound = graph_[*found];
  if (is_table(bound)) {
    note_table(*found, path);
    sharing_.late_tables.emplace(symbol, *found);
  } else {
    value = std::move(graph_[graph_.add(bound.kind, bound.text, value.span, bound.origin)]);
  }
}

void Names::settle() {
  for (const auto& [id, binding] : scalar_uses_) {
    if (binding == nullptr) {
      settle_symbol(id);
    } else if (binding->is_rebound) {
      graph_[id] = std::move(graph_[add_expression(graph_, *lexer_.file(), graph_[id].span)]);
    }
  }
}

}  // namespace perksim::script
