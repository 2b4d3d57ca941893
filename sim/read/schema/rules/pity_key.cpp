// The rule `pity`, and the keys inside it.

#include <algorithm>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/read/schema/rules/rule_keys.hpp"
#include "sim/read/values/codes.hpp"

namespace perksim {
namespace {

void read_pity_rarity(Resolver& in, Pity& /*pity*/, const LocatedValue& given, const KeyInfo& key) {
  const auto name = in.text(given, key);
  const RarityIndex rarity = name ? in.rarity_named(*name, given.place) : none;
  if (rarity == 0) {
    in.report(codes::bad_value, given.place,
              fmt::format("pity cannot favour {}, the commonest rarity", in_quotes(*name)),
              "name a rarer one; rarities are listed commonest first");
  } else if (rarity != none) {
    in.design.rare_tier = rarity;
  }
}

void read_pity_counts(Resolver& in, Pity& pity, const LocatedValue& given, const KeyInfo& key) {
  std::vector<RarityIndex> counts;
  for (const LocatedValue& word : in.names_in(given, key)) {
    const RarityIndex rarity = in.rarity_named(word.text, word.place);
    if (in.design.is_rare(rarity)) {
      in.report(codes::bad_value, word.place,
                fmt::format("a card of {} resets pity, so it cannot count as a miss",
                            in_quotes(word.text)),
                R"(take it out of "counts", or set pity's "rarity" to a rarer one)");
    } else if (rarity != none) {
      counts.push_back(rarity);
    }
  }
  sort_and_deduplicate(counts);
  if (!counts.empty()) pity.counts = std::move(counts);
}

/// `--set pity.guarantee.epic=N` keeps a plain guarantee as a first member with no key. It is that
/// of pity's own rarity, unless another member is.
void name_plain_guarantee(const Resolver& in, std::vector<LocatedValue>& members) {
  if (members.empty() || !members[0].key.empty() || members[0].key_length > 0) return;
  const RarityIndex rare = in.design.rare_tier;
  const auto is_rare = [&](const LocatedValue& member) {
    return in.rarities.find(member.key) == rare;
  };
  if (rare == none || std::ranges::any_of(members, is_rare)) {
    members.erase(members.begin());
  } else {
    members[0].key = in.design.rarities[rare].id;
  }
}

void read_guarantee(Resolver& in, Pity& pity, const LocatedValue& given, const KeyInfo& key) {
  if (!given.is_object() && given.text.find(':') == std::string::npos) {
    if (const auto choices = in.number(given, key, key.shape))
      store_number(pity.guarantee, *choices);
    return;
  }
  std::vector<LocatedValue> members = in.members_by_rarity(given, key);
  name_plain_guarantee(in, members);
  for (const LocatedValue& member : members) {
    const RarityIndex rarity = in.rarity_named(member.key, member.key_place());
    if (member.kind == NodeKind::null) continue;
    const auto choices = in.number(member, key, key.shape);
    const auto first = std::ranges::find(pity.guarantees, rarity, &Guarantee::rarity);
    if (rarity == 0) {
      in.report(codes::bad_value, member.key_place(),
                fmt::format("every card meets a guarantee of {}, the commonest rarity",
                            in_quotes(member.key)),
                "name a rarer one; rarities are listed commonest first");
    } else if (first != pity.guarantees.end()) {
      in.report_duplicate_key(member, first->place);
    } else if (rarity != none && choices) {
      pity.guarantees.push_back({rarity, static_cast<int>(*choices), member.key_place()});
    }
  }
  std::ranges::sort(pity.guarantees, {}, &Guarantee::rarity);
}

JsonValue write_guarantee(const Design& design, const Pity& pity) {
  if (pity.guarantees.empty()) return stored_value(pity.guarantee);
  JsonValue by_rarity = JsonValue::object();
  for (const Guarantee& each : pity.guarantees)
    by_rarity.add(design.rarities[each.rarity].id, each.choices);
  return by_rarity;
}

const Keys<Pity>& pity_keys() {
  const auto points = [] { return Shape::number(-max_count, max_count); };
  static const Keys<Pity> keys{
      custom_key<Pity>("rarity", {}, "the rarity that pity makes likelier", read_pity_rarity,
                       [](const Design& design, const Pity& /*pity*/) {
                         return JsonValue(design.rarities[design.rare_tier].id);
                       }),
      plain_key("step", &Pity::step, points(), "percentage points that each miss adds"),
      plain_key("start", &Pity::start, points(), "the bonus with no misses, in percentage points"),
      plain_key("after", &Pity::after, Shape::whole(0, max_count), "misses that add nothing"),
      plain_key("cap", &Pity::cap, points(), "the largest bonus, in percentage points"),
      custom_key<Pity>(
          "counts", Shape::list({}), "the rarities whose cards are misses", read_pity_counts,
          [](const Design& design, const Pity& pity) {
            return list_or_null(pity.counts,
                                [&](RarityIndex rarity) { return design.rarities[rarity].id; });
          }),
      custom_key<Pity>("guarantee",
                       Shape::whole(1, max_count).or_else(Shape::map(Shape::whole(1, max_count))),
                       R"(a rare card at least once in this many choices; by rarity, {"epic": 10})",
                       read_guarantee, write_guarantee),
  };
  return keys;
}

void read_pity(Resolver& in, Design& design, const LocatedValue& given, const KeyInfo& key) {
  design.pity.reset();
  const auto is_on =
      given.is_text_or_number() && means_nothing(given.text) ? false : parse_flag(given.text);
  if (is_on == false) return;
  Pity pity{.place = given.key_place()};
  const std::size_t findings = in.findings.size();
  if (!is_on) read_record(in, pity_keys(), pity, given, key, key.shape);
  if (design.rare_tier != none) {
    design.pity = std::move(pity);
  } else if (!in.rarities.all().empty() && in.findings.size() == findings) {
    in.report(codes::bad_value, pity.place, "pity does nothing in a design with one rarity",
              "give the upgrades rarities, or take \"pity\" out")
        .severity = Severity::warning;
  }
}

}  // namespace

Key<Design> pity_key() {
  return custom_key<Design>("pity", record_of(pity_keys()).or_else(Shape::of(Shape::Type::flag)),
                            "raises the odds of a rare card with each miss; false for none",
                            read_pity, [](const Design& design, const Design& /*same*/) {
                              return design.pity ? write_record(design, pity_keys(), *design.pity)
                                                 : JsonValue(false);
                            });
}

}  // namespace perksim
