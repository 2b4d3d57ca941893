#include <algorithm>

#include <fmt/core.h>

#include "sim/base/text.hpp"
#include "sim/lint/checks.hpp"
#include "sim/lint/codes.hpp"
#include "sim/reach/tangles.hpp"

namespace perksim {
namespace {

/// Why a leaf cannot hold although all faults before it are mended.
struct Shortage {
  const Requirement* leaf = nullptr;
  bool is_never_offered = false;
  std::string reason;  ///< follows the leaf in a sentence
  std::string hint;
};

Shortage shortage_of_one(const Facts& facts, const Requirement& leaf, EntryIndex holder) {
  const Entry& entry = facts.design().entries[holder];
  const std::string where = fmt::format("{} ({})", facts.label(holder), file_and_line(entry.place));
  const std::string which =
      holder == leaf.target ? "which"
                            : fmt::format("which only {} provides, and that", facts.label(holder));
  if (!facts.is_on_offer(holder)) {
    const bool has_weight = entry.fallback || entry.is_drawn();
    return {&leaf, true,
            fmt::format("{} is never offered{}", which, has_weight ? "" : " (its weight is 0)"),
            fmt::format("give {} {}; if the game hands it out, put it in \"start\"", where,
                        has_weight ? "a source and a rarity that come up" : "a weight above 0")};
  }
  if (facts.start(holder) > 0) {
    return {&leaf, false,
            fmt::format("{} never rises above its starting rank of {}", which, facts.start(holder)),
            fmt::format("ask for less, or see to the requirement of {}", where)};
  }
  return {&leaf, false, which + " cannot be owned before it",
          fmt::format("see to the requirement of {}", where)};
}

Shortage shortage_of(const Facts& facts, const Requirement& leaf) {
  const Design& design = facts.design();
  const bool is_tag = leaf.kind == Requirement::Kind::tag;
  const auto& holders =
      is_tag ? design.tags[leaf.target].holders : design.names[leaf.target].holders;
  if (!is_tag && holders.size() == 1) return shortage_of_one(facts, leaf, holders.front());
  return {&leaf, true,
          is_tag ? "but too few entries with that tag can be had"
                 : "but nothing that provides it can be had at that rank",
          "let more of them be offered, or put one in \"start\""};
}

/// For a part that does not hold: of the leaves to blame, the first that is never offered, or else
/// the first.
Shortage find_shortage(const Inquiry& inquiry, const Flow& flow, NodeIndex node) {
  const Network::Node& found = inquiry.network()[node];
  if (found.first_part == none) return shortage_of(inquiry.facts(), *found.part);
  Shortage first;
  for (NodeIndex i = 0; i < found.part->parts.size(); ++i) {
    if (flow.holds(found.first_part + i)) continue;
    Shortage shortage = find_shortage(inquiry, flow, found.first_part + i);
    if (shortage.is_never_offered) return shortage;
    if (first.leaf == nullptr) first = std::move(shortage);
  }
  return first;
}

/// Whether the leaf is the whole story, rather than one option among several that fail.
bool is_compulsory(const Requirement& part, const Requirement* leaf) {
  const auto leads_to_leaf = [&](const Requirement& inner) { return is_compulsory(inner, leaf); };
  return &part == leaf || (!part.is_any_of() && std::ranges::any_of(part.parts, leads_to_leaf));
}

/// Reports the member of a tangle that is most plainly short of something; `none` if a variant or
/// the start saves each of them.
Subject report_starved(Inquiry& inquiry, const Flow& flow, Tangle gates) {
  Subject culprit = none;
  Shortage shortage;
  for (const Subject gate : gates) {
    if (shortage.is_never_offered || !inquiry.is_proved(Verdict::starved, gate)) continue;
    Shortage own = find_shortage(inquiry, flow, inquiry.network().root(gate));
    if (culprit != none && !own.is_never_offered) continue;
    culprit = gate;
    shortage = std::move(own);
  }
  if (culprit == none) return none;

  const Facts& facts = inquiry.facts();
  const bool has_options = !is_compulsory(facts.requirement(culprit), shortage.leaf);
  inquiry.report(
      codes::unreachable, culprit, shortage.leaf->place,
      fmt::format("{} needs {}, {}{}", facts.label(culprit), quote(*shortage.leaf), shortage.reason,
                  has_options ? ", and its other options fall short" : ""),
      shortage.hint);
  return culprit;
}

void report_toll(Inquiry& inquiry, const Flow& flow, EntryIndex skill) {
  const Entry& entry = inquiry.design().entries[skill];
  const std::string where =
      entry.branch == none ? "the tree"
                           : "the branch " + in_quotes(inquiry.design().branches[entry.branch]);
  const Points supply = flow.received(inquiry.network().spending(entry.branch));
  inquiry.report(codes::unreachable, skill, {},
                 fmt::format("{} needs {} spent in {}, where only {} can be spent before it",
                             inquiry.facts().label(skill), count_of(entry.min_spent, "point"),
                             where, with_commas(supply)),
                 fmt::format("lower its min_spent to {}, or add ranks to {}", supply, where));
}

/// Opens gates in `free`, which pays no tolls, and reports those that `paying` cannot follow.
void check_tolls(Inquiry& inquiry, Flow free, Flow& paying) {
  const Facts& facts = inquiry.facts();
  const Network& network = inquiry.network();
  free.force(network.tolls());
  Flow everything = free;
  everything.run(inquiry.on_offer());
  // A toll that nothing could pay goes first, as its mending may pay for others.
  const auto urgency = [&](Subject gate) -> Points {
    if (facts.min_spent(gate) == 0) return 0;
    const Entry& skill = facts.design().entries[gate];
    const Points supply = everything.received(network.spending(skill.branch));
    return supply - facts.price(gate, skill.max_rank) < skill.min_spent ? 0 : skill.min_spent;
  };
  free.run_lowest_first(urgency, [&](Subject gate) {
    if (paying.holds(gate)) return true;
    if (facts.min_spent(gate) == 0 || !inquiry.is_proved(Verdict::starved, gate)) return false;
    report_toll(inquiry, paying, gate);
    paying.force(gate);
    paying.run(inquiry.on_offer());
    return true;
  });
}

void report_dead_options(Inquiry& inquiry, const Flow& mended, NodeIndex node) {
  const Network::Node& group = inquiry.network()[node];
  for (NodeIndex i = 0; i < group.part->parts.size(); ++i) {
    const Requirement& option = group.part->parts[i];
    if (mended.holds(group.first_part + i)) {
      report_dead_options(inquiry, mended, group.first_part + i);
    } else if (inquiry.prove(Verdict::dead_part, group.owner, &option)) {
      const Shortage shortage = find_shortage(inquiry, mended, group.first_part + i);
      inquiry.report(
          codes::dead_alternative, group.owner, option.place,
          fmt::format("one option of {} can never hold: it needs {}, {}",
                      inquiry.facts().label(group.owner), quote(*shortage.leaf), shortage.reason),
          "remove the option, or " + shortage.hint);
    }
  }
}

}  // namespace

Flow check_supply(Inquiry& inquiry, const std::vector<Subject>& looped) {
  const Network& network = inquiry.network();
  Flow unrun = hopeful_flow(inquiry.network());
  for (const Subject member : looped) {
    if (inquiry.facts().is_on_offer(member)) unrun.force(member);
  }
  Flow mended = unrun;
  mended.run(inquiry.on_offer());
  inquiry.record_shut(Verdict::starved, mended);

  Flow toll_free = mended;
  toll_free.force(network.tolls());
  const auto mend = [&](Tangle tangle) {
    const Subject culprit = report_starved(inquiry, toll_free, gates_of(network, tangle));
    if (culprit == none) return;
    for (Flow* flow : {&unrun, &mended, &toll_free}) flow->force(culprit);
  };
  inquiry.report_cut_short("unreachable entries",
                           untangle(network, toll_free, inquiry.on_offer(), mend));
  mended.run(inquiry.on_offer());
  if (!network.tolls().empty()) check_tolls(inquiry, std::move(unrun), mended);
  return mended;
}

void check_alternatives(Inquiry& inquiry, const Flow& mended) {
  std::vector<bool> is_unreachable(inquiry.facts().subject_count());
  for (const Finding& finding : inquiry.findings()) {
    if (finding.code == &codes::unreachable) is_unreachable[finding.culprits.front()] = true;
  }
  for (Subject subject = 0; subject < inquiry.facts().subject_count(); ++subject) {
    const NodeIndex root = inquiry.network().root(subject);
    if (is_unreachable[subject] || !mended.holds(subject) || !mended.holds(root)) continue;
    report_dead_options(inquiry, mended, root);
  }
}

}  // namespace perksim
