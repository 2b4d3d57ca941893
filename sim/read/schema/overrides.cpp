#include "sim/read/schema/overrides.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/read/formats/json.hpp"
#include "sim/read/schema/change_paths.hpp"
#include "sim/read/schema/entry_overrides.hpp"
#include "sim/read/schema/override_steps.hpp"
#include "sim/read/schema/rule_overrides.hpp"
#include "sim/read/values/fatal_finding.hpp"
#include "sim/read/values/shape.hpp"

namespace perksim {

bool is_whole_setting(std::string_view path) {
  const auto step = first_step(path);
  if (const auto rule = changed_rule_in(path)) {
    return only_grows(*rule) || rule == RuleChange::Rule::offer_size ||
           rule == RuleChange::Rule::source_offer_size;
  }
  if (fold(step.first) == "pity" && fold(first_step(step.second).first) == "guarantee") return true;
  const std::string_view last = path.substr(path.rfind('.') + 1);
  const KeyInfo* key = find_key(rules_shape().keys, step.first);
  const Shape* shape = key != nullptr ? &key->shape : nullptr;
  if (fold(step.first) == "upgrades" || fold(step.first) == "skills") shape = &entry_shape();
  if (shape != nullptr && !shape->item.empty()) shape = shape->item.data();
  if (shape != nullptr && shape->type == Shape::Type::record) {
    key = find_key(shape->keys, last);
    shape = key != nullptr ? &key->shape : nullptr;
  }
  if (shape != nullptr && shape->type == Shape::Type::list) shape = shape->item.data();
  return shape != nullptr && shape->type == Shape::Type::whole;
}

bool is_weight_setting(std::string_view path) {
  if (changed_rule_in(path)) return false;
  std::vector<std::string> steps = split(path, '.');
  std::ranges::transform(steps, steps.begin(), fold);
  const std::string& last = steps.back();
  if (steps.size() < 3) return steps.size() == 2 && steps[0] == "rarities";
  if (steps[0] == "rarities") return last != "from" && last != "min" && last != fold("per_level");
  if (steps[0] == "upgrades") return last == "weight";
  // An id may hold dots, so the odds of a source may start at any later step.
  return steps[0] == "sources" &&
         (last == "weight" || std::count(steps.begin() + 2, steps.end() - 1, "rarities") > 0);
}

LocatedValue parse_change(const std::string& path, const std::string& value) {
  const std::string name = fmt::format("--set {}={}", path, value);
  const auto file = std::make_shared<SourceFile>(name, std::string(trim(value)));
  LocatedValue change{NodeKind::text, file->text(),
                      Place{file, 0, static_cast<std::uint32_t>(file->text().size())}};
  if (change.text.find_first_of("[{\"") == 0 || change.text == "null") {
    try {
      const Document document = parse_json(file);
      change = to_located_value(Node(document));
    } catch (const ParseError& error) {
      rethrow_as_finding(error);
    }
  }
  // As a JSON number, 1.250 is the same whichever decimal mark the entry's own table has.
  if (change.text.find_first_not_of("0123456789.-") == std::string::npos &&
      parse_number(change.text) && std::ranges::count(change.text, '.') < 2) {
    change.kind = NodeKind::number;
  }
  change.key = trim(path);
  return change;
}

void apply_change(EditedDraft& draft, const LocatedValue& change) {
  const auto step = first_step(change.key);
  const std::string first = fold(step.first);
  if (first == "upgrades" || first == "skills") {
    change_entries(draft, first == "skills", step.second, change);
  } else {
    change_rule(draft, change);
  }
}

}  // namespace perksim
