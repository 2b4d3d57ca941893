#include "sim/read/resolve.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "sim/base/slips.hpp"
#include "sim/base/text.hpp"
#include "sim/read/schema/entries/changes.hpp"
#include "sim/read/schema/entries/entry_keys.hpp"
#include "sim/read/schema/entries/links.hpp"
#include "sim/read/schema/entries/replacements.hpp"
#include "sim/read/schema/overrides.hpp"
#include "sim/read/schema/rules/percentages.hpp"
#include "sim/read/schema/rules/rarities.hpp"
#include "sim/read/schema/rules/rule_keys.hpp"
#include "sim/read/schema/rules/sources.hpp"
#include "sim/read/values/codes.hpp"
#include "sim/read/values/fatal_finding.hpp"

namespace perksim {
namespace {

/// An empty value means "not given", except from --set: `--set offer_size=` is surely a mistake, so
/// it is read in order to be refused.
bool is_given_rule(const LocatedValue& given, const KeyInfo& key) {
  if (key.shape.is_numeric() && given.kind == NodeKind::text && given.place.length == 0)
    return true;
  if (given.is_empty()) return false;
  const bool none_is_a_value = key.name == "pity" || key.name == "name";
  return none_is_a_value || !given.is_text_or_number() || !means_nothing(given.text);
}

void read_rules(Resolver& in, bool late) {
  for (const auto& key : rule_keys()) {
    if (key.info.is_read_late != late) continue;
    const LocatedValue* given = in.draft.rule(key.info.name);
    if (given != nullptr && is_given_rule(*given, key.info)) {
      key.read(in, in.design, *given, key.info);
      if (key.info.name == "levels") in.design.levels_stated = true;
    }
    if (key.info.name == "rarities") resolve_rarities(in);
  }
}

void read_fields(Resolver& in, Entry& entry, const DraftEntry& written, bool late) {
  const std::size_t findings = in.findings.size();
  in.current_id = entry.id;
  in.decimal_mark = written.decimal_mark;
  for (const auto& key : entry_keys()) {
    if (key.info.is_read_late != late) continue;
    if (const LocatedValue* given = written.field(key.info.name))
      key.read(in, entry, *given, key.info);
  }
  // An unknown reference leaves a broken requirement, which lint understands.
  entry.damaged |= std::any_of(in.findings.begin() + static_cast<std::ptrdiff_t>(findings),
                               in.findings.end(), [](const Finding& finding) {
                                 return finding.severity == Severity::error &&
                                        finding.code != &codes::unknown_reference;
                               });
  in.current_id.clear();
  in.decimal_mark = DecimalMark::likely_point;
}

bool is_written_before(const DraftEntry& a, const DraftEntry& b) {
  return a.place.file == b.place.file ? a.place.offset < b.place.offset : a.position < b.position;
}

/// Upgrades are resolved before skills, whichever were written first.
void report_duplicate_id(Resolver& in, const DraftEntry& one, const DraftEntry& other) {
  const auto [earlier, later] = std::minmax(one, other, is_written_before);
  in.report(codes::duplicate_id, later.place,
            fmt::format("the id {} is already used at {}", in_quotes(later.id),
                        file_and_line(earlier.place)),
            "rename or remove one of the two")
      .id = later.id;
}

void read_entries(Resolver& in) {
  Design& design = in.design;
  const std::size_t count = in.draft.content.entries.size();
  design.entries.reserve(count);
  for (EntryIndex index{0}; index < count; ++index) {
    in.names.append(in.draft.entry(index).id);
    design.names.push_back({in.names.all().back(), {index}});
  }
  for (EntryIndex index{0}; index < count; ++index) {
    const DraftEntry& written = in.draft.entry(index);
    Entry entry{.id = written.id, .is_skill = written.is_skill, .place = written.place};
    entry.damaged = written.damaged;
    entry.coordinates = written.coordinates;
    if (entry.is_skill) entry.max_rank = 1;
    read_fields(in, entry, written, false);
    if (!entry.is_skill && !entry.fallback && entry.rarities.empty())
      entry.rarities = {RarityIndex{0}};
    if (const EntryIndex first = entry_of(in.names.find(entry.id)); first != index) {
      report_duplicate_id(in, in.draft.entry(first), written);
      design.entries[first].damaged = entry.damaged = true;
    }
    if (!entry.is_skill) ++design.upgrade_count;
    design.entries.push_back(std::move(entry));
  }
  for (Name& name : design.names) std::ranges::sort(name.holders);
  for (EntryIndex index{0}; index < count; ++index) {
    read_fields(in, design.entries[index], in.draft.entry(index), true);
  }
}

/// Warns of each unlisted slot that is one slip from a listed one, and of a listed slot that no
/// entry uses, if entries use an unlisted one of nearly that name.
void check_slot_names(Resolver& in, std::size_t listed) {
  const SlipIndex listed_names(std::span(in.slots.all()).first(listed));
  std::vector<bool> is_used(in.design.slots.size());
  std::vector<bool> is_reported(listed);
  std::vector<std::string> unlisted;
  const auto check_use = [&](const auto& user) {
    if (user.slot == none || is_used[user.slot]) return;
    is_used[user.slot] = true;
    if (user.slot < listed) return;
    const Slot& slot = in.design.slots[user.slot];
    const auto meant = listed_names.find(slot.id);
    if (!meant) return unlisted.push_back(slot.id);
    is_reported[*meant] = true;
    in.report(codes::unknown_slot, in.place_to_warn(slot.place),
              fmt::format(R"({} is in the slot {}, which "slots" does not list)",
                          in_quotes(user.id), in_quotes(slot.id)),
              fmt::format(R"(did you mean {}? If not, list it in "slots")",
                          in_quotes(in.slots.all()[*meant])))
        .id = user.id;
  };
  std::ranges::for_each(in.design.entries, check_use);
  std::ranges::for_each(in.design.sources, check_use);
  for (SlotIndex index{0}; index < listed; ++index) {
    const Slot& slot = in.design.slots[index];
    const bool is_set = slot.place.is_override();
    if (is_used[index] || (is_reported[index] && !is_set)) continue;
    std::vector<std::string> used;
    for (SlotIndex other{0}; is_set && other < is_used.size(); ++other) {
      if (is_used[other]) used.push_back(in.design.slots[other].id);
    }
    const auto hint = is_set ? suggest(slot.id, used) : in.did_you_mean(slot.id, unlisted);
    if (hint) {
      in.report(codes::unknown_field, slot.place, "no entry uses the slot " + in_quotes(slot.id),
                *hint);
    }
  }
}

/// Keeps one finding for each mistake. An import's bad default is read once for every entry, and a
/// duplicate key is seen both by the check of the whole file, as a warning, and where it is read.
void drop_duplicate_findings(std::vector<Finding>& findings) {
  std::set<std::tuple<const Code*, const SourceFile*, std::uint32_t>> errors;
  const auto position_of = [](const Finding& finding) {
    return std::tuple(finding.code, finding.place.file.get(), finding.place.offset);
  };
  std::erase_if(findings, [&](const Finding& finding) {
    return finding.severity == Severity::error && finding.code != &codes::unknown_reference &&
           finding.place.length > 0 && !errors.insert(position_of(finding)).second;
  });
  std::erase_if(findings, [&](const Finding& finding) {
    return finding.severity != Severity::error && errors.contains(position_of(finding));
  });
}

Resolution build_design(const EditedDraft& draft, std::vector<Finding> findings) {
  Resolver in(draft);
  in.findings = std::move(findings);
  Design& design = in.design;
  design.name = draft.content.name;
  design.place = draft.content.place;
  design.sources.push_back({.id = "level-up"});
  in.sources.append(design.sources[level_up_source].id);

  read_rules(in, false);
  for (const std::string& id : draft.content.external) in.external.intern(id);
  const std::size_t listed_slots = design.slots.size();
  read_entries(in);
  design.external = in.external.all();
  design.branches = in.branches.all();
  finish_sources(in);
  read_changes(in);
  check_replacements(in);
  read_rules(in, true);
  join_links(in);
  require_replaced(design);
  check_slot_names(in, listed_slots);
  check_schedule(in);
  check_payouts(in);
  check_percentages(in);
  drop_duplicate_findings(in.findings);
  return {std::move(design), std::move(in.findings)};
}

void apply_variant(EditedDraft& draft, const LocatedValue& variant,
                   std::vector<Finding>& findings) {
  for (const LocatedValue& change : variant.parts) {
    try {
      if (!is_comment_key(change.key)) apply_change(draft, change);
    } catch (const FatalFinding& fatal) {
      findings.push_back(fatal.finding());
    }
  }
}

const LocatedValue& variant_named(const DraftContent& content, const std::string& name) {
  std::vector<std::string> names;
  for (const LocatedValue& variant : content.variants) {
    if (variant.key == name) return variant;
    names.push_back(variant.key);
  }
  throw Error("there is no variant " + in_quotes(name),
              names.empty() ? "this design has no \"variants\"" : suggest(name, names));
}

auto identity_of(const Finding& finding) {
  return std::tuple(finding.place.file.get(), finding.place.offset, finding.message);
}

}  // namespace

std::vector<VariantFinding> check_variants(const DraftContent& content) {
  std::vector<VariantFinding> found;
  if (content.variants.empty()) return found;
  std::set<decltype(identity_of(found[0].finding))> seen;
  for (const Finding& finding : build_design(EditedDraft(content), {}).findings) {
    seen.insert(identity_of(finding));
  }
  for (const LocatedValue& variant : content.variants) {
    EditedDraft draft(content);
    std::vector<Finding> findings;
    apply_variant(draft, variant, findings);
    for (Finding& finding : build_design(draft, std::move(findings)).findings) {
      if (!seen.insert(identity_of(finding)).second) continue;
      finding.message =
          fmt::format("in the variant {}, {}", in_quotes(variant.key), finding.message);
      if (finding.id.empty()) finding.id = variant.key;
      found.push_back({variant.key, std::move(finding)});
    }
  }
  return found;
}

Resolution resolve_content(const DraftContent& content, const std::optional<std::string>& variant,
                           std::span<const Override> overrides) {
  // With a file missing, every name in the others would look unknown.
  if (!content.is_complete) {
    const DraftContent empty{.name = content.name, .place = content.place};
    return build_design(EditedDraft(empty), content.findings);
  }
  EditedDraft edited(content);
  std::vector<Finding> findings = content.findings;
  if (variant) apply_variant(edited, variant_named(content, *variant), findings);
  std::set<std::shared_ptr<const SourceFile>> options;
  try {
    for (const Override& override : overrides) {
      const LocatedValue change = parse_change(override.path, override.value);
      options.insert(change.place.file);
      apply_change(edited, change);
    }
  } catch (const FatalFinding& fatal) {
    refuse_option(fatal.finding());
  }

  Resolution resolution = build_design(edited, std::move(findings));
  std::set<std::pair<const SourceFile*, std::uint32_t>> reported;
  for (const Finding& finding : resolution.findings) {
    if (options.contains(finding.place.file)) refuse_option(finding);
    reported.emplace(finding.place.file.get(), finding.place.offset);
  }
  for (const VariantFinding& each : content.variant_findings) {
    const Place& place = each.finding.place;
    if (each.variant != variant && !reported.contains({place.file.get(), place.offset})) {
      resolution.findings.push_back(each.finding);
    }
  }
  for (const LocatedValue& each : content.variants) resolution.design.variants.push_back(each.key);
  return resolution;
}

}  // namespace perksim
