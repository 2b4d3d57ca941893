#include "sim/read/schema/requirements.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/read/schema/keys.hpp"
#include "sim/read/values/codes.hpp"

namespace perksim {
namespace {

using RequirementKind = Requirement::Kind;

Requirement broken_requirement(const LocatedValue& written, std::string text) {
  return {
      .kind = RequirementKind::broken, .count = 1, .text = std::move(text), .place = written.place};
}

/// Reads a rank or a count. It is 1 if it is not given, and after an error.
std::int32_t read_count(Resolver& in, const LocatedValue* given, bool is_rank) {
  static const KeyInfo rank{"a required rank", Shape::whole(1, max_count),
                            "a number, or max for the entry's own limit"};
  static const KeyInfo count{"a required count", Shape::whole(1, max_count),
                             "how many different ones are needed"};
  if (given == nullptr || given->kind == NodeKind::null) return 1;
  if (is_rank && fold(given->text) == "max") return Requirement::top_rank;
  const KeyInfo& key = is_rank ? rank : count;
  return static_cast<std::int32_t>(in.number(*given, key, key.shape).value_or(1));
}

Requirement name_leaf(Resolver& in, const LocatedValue& written, std::string name,
                      const LocatedValue* rank, const KeyInfo& key) {
  name = in.spelling_of(name, written.place);
  const NameIndex target = in.names.find(name);
  const std::string_view verb = key.name == "start" ? "start has" : "requires";
  if (target == none && !in.accept_as_external(name, written.place, verb)) {
    in.report_unknown_id(name, written.place, verb).field = key.name;
    return broken_requirement(written, rank != nullptr ? name + ":" + rank->text : name);
  }
  return {.kind = target == none ? RequirementKind::external : RequirementKind::name,
          .target = target,
          .count = read_count(in, rank, true),
          .text = std::move(name),
          .place = written.place};
}

Requirement tag_leaf(Resolver& in, const LocatedValue& written, const std::string& tag,
                     const LocatedValue* count) {
  const TagIndex target = in.tags.find(tag);
  if (target == none) {
    in.report(
        codes::unknown_reference, written.place,
        fmt::format("{} requires the tag {}, which no entry has",
                    in.current_id.empty() ? "start" : in_quotes(in.current_id), in_quotes(tag)),
        in.did_you_mean(tag, in.tags.all()).value_or("add it to some entry's \"tags\""));
    return broken_requirement(written, "#" + tag + (count != nullptr ? ":" + count->text : ""));
  }
  return {.kind = RequirementKind::tag,
          .target = target,
          .count = read_count(in, count, false),
          .text = tag,
          .place = written.place};
}

/// Reads `ember`, `ember:3`, `#fire` or `#fire:2`.
Requirement read_leaf(Resolver& in, const LocatedValue& word, const KeyInfo& key) {
  if (in.knows(word.text)) return name_leaf(in, word, word.text, nullptr, key);
  if (word.text.starts_with('#') && in.tags.has(word.text.substr(1))) {
    return tag_leaf(in, word, word.text.substr(1), nullptr);
  }
  const std::size_t colon = word.text.rfind(':');
  std::string name = word.piece(0, colon).text;
  std::optional<LocatedValue> count;
  if (colon != std::string::npos) {
    count = word.piece(colon + 1, std::string::npos);
    // In `mod:embre` the colon is part of a misspelt id, and so it is in `moon:1` beside `sun:1`.
    const auto is_rank = [&] {
      if (fold(count->text) == "max") return true;
      return parse_number(count->text) &&
             (name.starts_with('#') || !in.looks_like_one_id(word.text));
    };
    if (!in.knows(name) && !in.knows(without_zero_fraction(name)) && !is_rank()) {
      name = word.text;
      count.reset();
    }
  }
  const LocatedValue* amount = count ? &*count : nullptr;
  if (name.starts_with('#') && !in.knows(name)) return tag_leaf(in, word, name.substr(1), amount);
  return name_leaf(in, word, name, amount, key);
}

Requirement read_text_form(Resolver& in, const LocatedValue& word, const KeyInfo& key) {
  if (word.text.find('|') == std::string::npos || in.name_test()(word.text)) {
    return read_leaf(in, word, key);
  }
  Requirement any{.count = 1, .place = word.place};
  for (const LocatedValue& option : pieces_of(word, "|")) {
    if (!option.text.empty()) any.parts.push_back(read_leaf(in, option, key));
  }
  if (!any.parts.empty()) return any;
  in.report_bad_value(word, key, Shape::of(Shape::Type::requirement).in_words());
  return broken_requirement(word, word.text);
}

Requirement read_any_of(Resolver& in, const LocatedValue& list, const LocatedValue* count,
                        const KeyInfo& key) {
  Requirement any = read_all_of(in, list, key);
  if (any.parts.empty()) return any;
  any.count = read_count(in, count, false);
  if (count != nullptr && any.count > std::ssize(any.parts)) {
    in.report(
        codes::bad_value, count->place,
        fmt::format("{} of {} can never hold", any.count, count_of(any.parts.size(), "option")),
        "lower the count, or add options");
    return broken_requirement(*count, describe(any));
  }
  return any;
}

/// Whether the object is like `{"ember": 2, "grit": 1}`, as many games write requirements.
bool maps_ids_to_ranks(const Resolver& in, const LocatedValue& object) {
  return std::ranges::any_of(object.parts,
                             [&](const LocatedValue& part) { return in.knows(part.key); }) &&
         std::ranges::all_of(
             object.parts, [](const LocatedValue& part) { return part.kind == NodeKind::number; });
}

Requirement read_object_form(Resolver& in, const LocatedValue& object, const KeyInfo& key) {
  static const std::vector<KeyInfo> keys{{"id"}, {"rank"}, {"tag"}, {"count"}, {"all"}, {"any"}};
  const auto forms = std::ranges::count_if(object.parts, [](const LocatedValue& part) {
    const std::string form = fold(part.key);
    return form == "id" || form == "tag" || form == "all" || form == "any";
  });
  if (forms == 0 && maps_ids_to_ranks(in, object)) {
    Requirement all{.count = static_cast<std::int32_t>(object.parts.size()), .place = object.place};
    for (const LocatedValue& part : object.parts) {
      all.parts.push_back(name_leaf(in, {.place = part.key_place()}, part.key, &part, key));
    }
    return all;
  }
  if (object.parts.empty()) return {};
  if (forms != 1) {
    in.report_bad_value(object, key,
                        R"(an object with exactly one of "id", "tag", "all" and "any")");
    return broken_requirement(object, "?");
  }
  const LocatedValue known{.parts = in.known_members(object, {"a requirement"}, keys)};
  const LocatedValue* id = known.find("id");
  if (const LocatedValue* stray = known.find(id != nullptr ? "count" : "rank")) {
    in.report(codes::bad_value, stray->key_place(),
              fmt::format("{} means nothing in this requirement", in_quotes(stray->key)),
              R"("rank" goes with "id", and "count" with "tag" or "any")");
  }
  if (const LocatedValue* any = known.find("any"))
    return read_any_of(in, *any, known.find("count"), key);
  if (const LocatedValue* all = known.find("all")) return read_all_of(in, *all, key);
  const LocatedValue* name = id != nullptr ? id : known.find("tag");
  if (name == nullptr || !name->is_text_or_number()) {
    in.report_bad_value(name != nullptr ? *name : object, key, "an id or a tag as text");
    return broken_requirement(object, "?");
  }
  return id != nullptr ? name_leaf(in, *id, id->text, known.find("rank"), key)
                       : tag_leaf(in, *name, name->text, known.find("count"));
}

/// Whether a leaf's text could be taken for something else. Only an id with one of the marks of the
/// short forms can cause that.
bool needs_object(const Design& design, const Requirement& leaf) {
  const auto has_marks = [](const std::string& text) {
    return text.find_first_of(":|#") != std::string::npos || trim(text) != text;
  };
  if (leaf.kind != RequirementKind::tag && leaf.count == 1) return false;
  if (has_marks(leaf.text)) return true;
  constexpr std::size_t max_names_searched = 500;  // past this, the safe form beats quadratic time
  if (design.names.size() + design.external.size() + design.tags.size() > max_names_searched)
    return true;
  const std::string text = describe(leaf);
  const auto is_same_tag = [&](const Tag& tag) { return leaf.count > 1 && "#" + tag.text == text; };
  return std::ranges::count(design.names, text, &Name::text) > 0 ||
         std::ranges::count(design.names, "#" + leaf.text, &Name::text) > 0 ||
         std::ranges::count(design.external, text) > 0 ||
         std::ranges::any_of(design.tags, is_same_tag);
}

}  // namespace

Requirement read_requirement(Resolver& in, const LocatedValue& item, const KeyInfo& key) {
  if (item.is_text_or_number()) return read_text_form(in, item, key);
  if (item.is_list()) return read_all_of(in, item, key);
  if (item.is_object()) return read_object_form(in, item, key);
  in.report_bad_value(item, key, Shape::of(Shape::Type::requirement).in_words());
  return broken_requirement(item, item.text);
}

Requirement read_all_of(Resolver& in, const LocatedValue& list, const KeyInfo& key) {
  Requirement all{.place = list.place};
  for (const LocatedValue& item : items_of(list, in.name_test())) {
    if (item.is_text_or_number() && means_nothing(item.text) && !in.knows(item.text)) continue;
    Requirement part = read_requirement(in, item, key);
    if (!part.is_empty()) all.parts.push_back(std::move(part));
  }
  all.count = static_cast<std::int32_t>(all.parts.size());
  return all;
}

JsonValue write_all_of(const Design& design, const Requirement& all) {
  JsonValue::List parts;
  for (const Requirement& part : all.parts) {
    if (!part.is_implied) parts.push_back(write_requirement(design, part));
  }
  return parts.empty() ? JsonValue() : JsonValue(std::move(parts));
}

JsonValue write_requirement(const Design& design, const Requirement& requirement) {
  if (requirement.kind == RequirementKind::group) {
    JsonValue parts = JsonValue::list();
    for (const Requirement& part : requirement.parts) parts.push(write_requirement(design, part));
    if (!requirement.is_any_of()) return JsonValue::object({{"all", parts}});
    JsonValue any = JsonValue::object({{"any", parts}});
    if (requirement.count > 1) any.add("count", requirement.count);
    return any;
  }
  if (requirement.kind == RequirementKind::broken) return requirement.text;
  if (!needs_object(design, requirement)) return describe(requirement);
  if (requirement.kind == RequirementKind::tag) {
    return JsonValue::object({{"tag", requirement.text}, {"count", requirement.count}});
  }
  const bool is_top = requirement.count == Requirement::top_rank;
  return JsonValue::object({{"id", requirement.text},
                            {"rank", is_top ? JsonValue("max") : JsonValue(requirement.count)}});
}

}  // namespace perksim
