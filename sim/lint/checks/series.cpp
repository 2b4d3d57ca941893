#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/design/names.hpp"
#include "sim/lint/checks.hpp"
#include "sim/lint/codes.hpp"

namespace perksim {
namespace {

/// Text such as `aim_2` or `Aim II`, taken apart.
struct Numbered {
  std::string stem;  ///< folded
  int number = 0;
};

std::optional<Numbered> as_numbered(std::string_view text) {
  constexpr std::array<std::string_view, 10> roman{"i",  "ii",  "iii",  "iv", "v",
                                                   "vi", "vii", "viii", "ix", "x"};
  constexpr std::size_t most_digits = 3;
  const std::size_t digits = text.find_last_not_of("0123456789") + 1;
  if (digits < text.size()) {
    if (text.size() - digits > most_digits) return std::nullopt;
    return Numbered{fold(text.substr(0, digits)), std::stoi(std::string(text.substr(digits)))};
  }
  const std::size_t word = text.find_last_of(" _-") + 1;
  if (word == 0) return std::nullopt;
  const auto numeral = std::ranges::find(roman, fold(text.substr(word))) - roman.begin();
  if (numeral == std::ssize(roman)) return std::nullopt;
  return Numbered{fold(text.substr(0, word)), static_cast<int>(numeral) + 1};
}

/// Whether the number is only a serial one, as in `node_7`, or ends a coordinate, as in `fire_2_1`.
bool is_serial(const Numbered& numbered) {
  constexpr std::array<std::string_view, 12> words{"node",   "skill",   "perk",     "upgrade",
                                                   "talent", "card",    "item",     "tech",
                                                   "entry",  "ability", "research", "passive"};
  const std::string& stem = numbered.stem;
  return stem.size() < 3 || stem.find_first_of("0123456789") != std::string::npos ||
         std::ranges::any_of(words, [&](std::string_view word) { return stem.ends_with(word); });
}

/// Where an entry stands in a series, going by its name or else by its id.
std::optional<Numbered> step_of(const Entry& entry) {
  for (const std::string& text : {entry.name, entry.id}) {
    if (auto step = as_numbered(text); step && !is_serial(*step)) return step;
  }
  return std::nullopt;
}

/// The entry that a leaf on a name asks for by its id; `entry_count()` or more if there is none.
EntryIndex entry_named_by(const Design& design, const Requirement& leaf) {
  return leaf.is_implied ? holders_of(design, leaf).front() : entry_of(leaf.name());
}

/// Whether the requirement of `entry` leads to `wanted`, by any option and through other entries.
/// Where that is not known, because the search gives up or meets a tag, the answer is yes.
bool leads_to(const Design& design, EntryIndex entry, EntryIndex wanted) {
  constexpr std::size_t most_steps = 200;
  std::vector<EntryIndex> queue{entry};
  std::set<EntryIndex> seen{entry};
  std::size_t steps = 0;
  bool may = false;
  for (std::size_t next = 0; next < queue.size() && !may; ++next) {
    for_each_leaf(design.entries[queue[next]].requirement, [&](const Requirement& leaf) {
      if (may || leaf.kind == Requirement::Kind::external) return;
      may = ++steps > most_steps || leaf.kind != Requirement::Kind::name ||
            holds_name(design, wanted, leaf.name());
      if (may) return;
      const EntryIndex needed = entry_named_by(design, leaf);
      if (needed < design.entry_count() && seen.insert(needed).second) queue.push_back(needed);
    });
  }
  return may;
}

bool names_directly(const Design& design, EntryIndex entry, EntryIndex other) {
  bool is_named = false;
  for_each_leaf(design.entries[entry].requirement, [&](const Requirement& leaf) {
    is_named =
        is_named || (leaf.kind == Requirement::Kind::name && entry_named_by(design, leaf) == other);
  });
  return is_named;
}

/// How the steps of one series follow each other.
struct SeriesLinks {
  std::size_t linked = 0;
  std::vector<std::pair<EntryIndex, EntryIndex>> gaps;  ///< a step, and the step before it
};

SeriesLinks links_within(const Design& design, const std::multimap<int, EntryIndex>& steps) {
  SeriesLinks links;
  for (auto step = steps.begin(), before = step++; step != steps.end(); before = step++) {
    if (step->first == before->first) return {};  // several series share the name
    if (step->first != before->first + 1) continue;
    if (names_directly(design, step->second, before->second)) {
      ++links.linked;
    } else if (!leads_to(design, step->second, before->second) &&
               !exclude_each_other(design, step->second, before->second)) {
      links.gaps.emplace_back(step->second, before->second);
    }
  }
  return links;
}

}  // namespace

void check_series(LintContext& context) {
  const Design& design = context.design();
  if (std::ranges::all_of(design.entries,
                          [](const Entry& entry) { return entry.requirement.is_empty(); }))
    return;
  std::map<std::string, std::multimap<int, EntryIndex>> series;
  for (EntryIndex index{0}; index < design.entry_count(); ++index) {
    const Entry& entry = design.entries[index];
    if (entry.damaged || entry.is_unlinked) continue;
    if (const auto step = step_of(entry)) series[step->stem].emplace(step->number, index);
  }
  std::vector<SeriesLinks> all;
  std::size_t linked = 0;
  std::size_t gaps = 0;
  for (const auto& each : series) {
    all.push_back(links_within(design, each.second));
    linked += all.back().linked;
    gaps += all.back().gaps.size();
  }
  // A short series shows little by itself, so then the design's other series have to show the rule.
  const bool is_the_rule = linked >= 3 * gaps;
  const OfferGate gate = context.gate_at_start();
  for (const SeriesLinks& links : all) {
    if (links.gaps.size() != 1 || links.linked < (is_the_rule ? 1 : 2)) continue;
    const auto [step, before] = links.gaps.front();
    if (!gate.is_dealt(step)) continue;  // the step before may be what lets it be dealt
    const std::string label = label_of(context.model(), before);
    context.report(codes::series_gap, step, design.entries[step].requirement.place,
                   {fmt::format("does not need {}, though each other step of its series needs the "
                                "one before",
                                label),
                    fmt::format("add {} to its requirement, unless a player may skip it", label)});
  }
}

}  // namespace perksim
