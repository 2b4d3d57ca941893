#include <algorithm>
#include <iterator>

#include <fmt/core.h>

#include "sim/base/text.hpp"
#include "sim/lint/checks.hpp"
#include "sim/lint/codes.hpp"
#include "sim/reach/tangles.hpp"

namespace perksim {
namespace {

struct Loop {
  std::vector<Subject> members;
  std::vector<std::string> steps;           ///< ids, and the tags and names between them
  const Requirement* first_need = nullptr;  ///< of the first member
};

Loop trace_loop(const Inquiry& inquiry, Tangle knot, Subject first) {
  const Network& network = inquiry.network();
  Loop loop;
  std::vector<NodeIndex> nodes = loop_through(network, knot, first);
  nodes.push_back(first);
  const Requirement* need = nullptr;
  for (const NodeIndex node : nodes) {
    if (!network.is_gate(node)) {
      if (network[node].part != nullptr) need = network[node].part;  // ends up at the leaf
      continue;
    }
    if (loop.first_need == nullptr) loop.first_need = need;
    if (need != nullptr && (need->kind != Requirement::Kind::name || need->target != node)) {
      loop.steps.push_back(describe(*need));
    }
    loop.steps.push_back(inquiry.facts().id(node));
    loop.members.push_back(node);
  }
  loop.members.pop_back();
  return loop;
}

std::string path_text(std::vector<std::string> steps) {
  constexpr std::ptrdiff_t kept_at_each_end = 500;
  const std::ptrdiff_t left_out = std::ssize(steps) - 2 * kept_at_each_end;
  if (left_out > 1) {
    steps[kept_at_each_end] = fmt::format("({} more)", with_commas(left_out));
    steps.erase(steps.begin() + kept_at_each_end + 1, steps.end() - kept_at_each_end);
  }
  return printable(join(steps, " -> "));
}

void report_knot(Inquiry& inquiry, Tangle knot, const std::vector<Subject>& members) {
  const Facts& facts = inquiry.facts();
  // Upgrades come before skills among the subjects, whichever a file lists first.
  const auto written_earlier = [&](Subject a, Subject b) {
    const bool share_a_file = facts.place(a).file == facts.place(b).file;
    return share_a_file && facts.place(a).offset < facts.place(b).offset;
  };
  Subject first = members.front();
  for (const Subject member : members) first = written_earlier(member, first) ? member : first;

  Loop loop = trace_loop(inquiry, knot, first);
  const bool is_alone = loop.members.size() == 1;
  Finding& finding = inquiry.report(
      codes::cycle, first, loop.first_need->place,
      fmt::format("{} {}: {}", facts.label(first),
                  is_alone ? "needs itself" : "needs itself through a loop", path_text(loop.steps)),
      is_alone
          ? "remove this requirement, or name the entry that was meant"
          : "remove one of these requirements, or add a way in with requires_any or \"start\"");
  finding.culprits = members;

  std::ranges::sort(loop.members);
  std::vector<Subject> others;
  std::ranges::set_difference(members, loop.members, std::back_inserter(others));
  if (others.empty()) return;
  std::vector<std::string>& hints = finding.hints;
  hints.insert(hints.begin(), "further loops tie in " + listed(facts, others));
}

}  // namespace

std::vector<Subject> check_loops(Inquiry& inquiry) {
  const Network& network = inquiry.network();
  const auto everything = [](Subject) { return true; };
  Flow flow = hopeful_flow(inquiry.network());
  flow.force(network.tolls());
  flow.run(everything);
  inquiry.record_shut(Verdict::looped, flow);

  std::vector<Subject> looped;
  const auto mend = [&](Tangle knot) {
    const Tangle gates = gates_of(network, knot);
    std::vector<Subject> members;
    for (const Subject gate : gates) {
      if (inquiry.is_proved(Verdict::looped, gate)) members.push_back(gate);
    }
    if (!members.empty() && knot.size() > 1) {
      report_knot(inquiry, knot, members);
      looped.insert(looped.end(), gates.begin(), gates.end());
    }
    flow.force(gates);
  };
  const std::vector<Subject> unseen = untangle(network, flow, everything, mend);
  inquiry.report_cut_short("loops", unseen);
  looped.insert(looped.end(), unseen.begin(), unseen.end());
  return looped;
}

}  // namespace perksim
