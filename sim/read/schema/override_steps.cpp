#include "sim/read/schema/override_steps.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/read/values/fatal_finding.hpp"

namespace perksim {
namespace {

/// Text such as `weapon:6` keeps its members, and a flag such as pity's `false` is dropped.
void turn_into_object(LocatedValue& value, const LocatedValue& change) {
  if (!value.parts.empty()) {
    throw FatalFinding(codes::bad_value, change.key_place(),
                       in_quotes(change.key) + " reaches into something that is written as a list",
                       "set the whole of it, or write it as an object");
  }
  LocatedValue object{.kind = NodeKind::object, .place = change.key_place(), .key = value.key};
  for (const LocatedValue& pair : items_of(value)) {
    if (auto member = as_member(pair)) object.parts.push_back(std::move(*member));
  }
  value = std::move(object);
}

}  // namespace

std::pair<std::string_view, std::string_view> first_step(std::string_view path) {
  const std::size_t dot = std::min(path.find('.'), path.size());
  return {path.substr(0, dot), path.substr(std::min(dot + 1, path.size()))};
}

void refuse_path(const LocatedValue& change, const std::string& hint, const Code& code) {
  throw FatalFinding(code, change.key_place(), "there is no setting " + in_quotes(change.key),
                     hint);
}

LocatedValue& member_to_change(LocatedValue& object, std::string_view key,
                               const LocatedValue& change, bool is_exact) {
  if (!object.is_object()) turn_into_object(object, change);
  for (LocatedValue& part : object.parts) {
    if (is_exact ? part.key == key : fold(part.key) == fold(key)) return part;
  }
  return object.parts.emplace_back(LocatedValue{.key = std::string(key)});
}

void replace_value(LocatedValue& target, const LocatedValue& change) {
  std::string key = std::move(target.key);
  target = change;
  target.key = std::move(key);
}

}  // namespace perksim
