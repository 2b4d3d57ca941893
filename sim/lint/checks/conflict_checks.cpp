#include <algorithm>

#include <fmt/core.h>

#include "sim/base/text.hpp"
#include "sim/lint/checks.hpp"
#include "sim/lint/codes.hpp"
#include "sim/reach/pathfinder.hpp"

namespace perksim {
namespace {

struct Clash {
  std::string story;  ///< follows the subject in a sentence
  std::string hint;
};

const Exclusion* exclusion_between(const Design& design, EntryIndex writer, EntryIndex other) {
  for (const Exclusion& exclusion : design.entries[writer].excludes) {
    if (std::ranges::binary_search(design.names[exclusion.name].holders, other)) return &exclusion;
  }
  return nullptr;
}

Clash exclusion_clash(const Facts& facts, Subject subject, const Obstacle& obstacle) {
  const Exclusion* written = exclusion_between(facts.design(), obstacle.other, obstacle.entry);
  const bool other_wrote_it = written != nullptr;
  if (!other_wrote_it) written = exclusion_between(facts.design(), obstacle.entry, obstacle.other);
  const std::string drop = fmt::format("drop the exclusion ({})", file_and_line(written->place));
  const std::string needed = facts.label(obstacle.entry);
  const std::string other = facts.label(obstacle.other);

  if (facts.start(obstacle.other) > 0) {
    const std::string who = obstacle.entry == subject ? "" : "needs " + needed + ", which ";
    return {fmt::format("{}cannot be owned with {}, and every run starts with that", who, other),
            fmt::format("{}, or take {} out of \"start\"", drop, other)};
  }
  const std::string hint = drop + ", or the requirement that leads there";
  if (obstacle.other == subject) {
    return {
        fmt::format("needs {}, which {}", needed, other_wrote_it ? "it excludes" : "excludes it"),
        hint};
  }
  return {fmt::format("needs both {} and {}, which exclude each other", other, needed), hint};
}

Clash clash_of(const Facts& facts, Subject subject, const std::optional<Obstacle>& obstacle) {
  if (!obstacle) return {"needs more than can be owned together", "ask for less"};
  if (obstacle->kind == Obstacle::Kind::exclusion)
    return exclusion_clash(facts, subject, *obstacle);

  const Design& design = facts.design();
  const Slot& slot = design.slots[design.entries[obstacle->entry].slot];
  const std::string name = fmt::format("the slot {}", in_quotes(slot.id));
  const std::string widen = fmt::format("give {} more room in \"slots\"", name);
  if (obstacle->kind == Obstacle::Kind::crowded_tag) {
    return {fmt::format("needs {} entries with the tag {}, but {} holds only {}", obstacle->rank,
                        in_quotes(design.tags[obstacle->other].text), name, slot.capacity),
            widen + ", or ask for fewer"};
  }
  if (obstacle->entry == subject) {
    return {fmt::format("finds {} full from the start of every run", name),
            widen + ", or start with less in it"};
  }
  return {
      fmt::format("needs more than the {} that {} holds: {} finds no room",
                  count_of(slot.capacity, "entry", "entries"), name, facts.label(obstacle->entry)),
      widen + ", or take an entry out of it"};
}

class ConflictCheck {
 public:
  explicit ConflictCheck(Inquiry& inquiry)
      : inquiry_(inquiry),
        facts_(inquiry.facts()),
        atlas_(inquiry.facts(), inquiry.network()),
        flow_(hopeful_flow(inquiry.network())) {}

  std::vector<bool> run() {
    std::vector<bool> conflicted(facts_.subject_count());
    std::vector<Subject> cleared;
    // A gate is asked only once there is a way to it past all conflicts found so far.
    Pathfinder pathfinder(atlas_);
    Pathfinder paying(atlas_);
    const bool minds_tolls = !atlas_.network.tolls().empty() &&
                             std::ranges::none_of(facts_.design().entries, &Entry::damaged);
    flow_.run([&](Subject gate) {
      if (!facts_.is_on_offer(gate)) return false;
      conflicted[gate] = is_refuted(pathfinder, {gate}) ||
                         (minds_tolls && is_refuted(paying, {.subject = gate, .pays_tolls = true}));
      if (!conflicted[gate]) cleared.push_back(gate);
      return !conflicted[gate];
    });
    // What stays shut may hide a conflict of its own, among the needs that can be met.
    Pathfinder lenient(atlas_);
    for (Subject gate = 0; gate < facts_.subject_count(); ++gate) {
      if (flow_.holds(gate) || conflicted[gate]) continue;
      conflicted[gate] = is_refuted(lenient, {.subject = gate, .excused = &flow_});
    }
    report_conflicts(conflicted);

    Pathfinder for_options(atlas_);
    for (const Subject gate : cleared) check_options(for_options, atlas_.network.root(gate));
    inquiry_.report_cut_short("conflicts", cut_short_);
    return conflicted;
  }

 private:
  bool is_refuted(Pathfinder& pathfinder, const Question& question) {
    const Answer answer = pathfinder.ask(question);
    if (answer.kind == Answer::Kind::unknown) cut_short_.push_back(question.subject);
    if (answer.kind == Answer::Kind::no) refuted_.emplace_back(question, answer);
    return answer.kind == Answer::Kind::no;
  }

  void report_conflicts(const std::vector<bool>& conflicted) {
    // A variant that merely does not offer an entry does not share its conflict.
    Flow unhindered = hopeful_flow(inquiry_.network());
    unhindered.run([&](Subject gate) { return !conflicted[gate]; });
    inquiry_.record_shut(Verdict::conflicted, unhindered);
    for (const auto& [question, answer] : refuted_) {
      if (!inquiry_.is_proved(Verdict::conflicted, question.subject)) continue;
      question.pays_tolls ? report_unpaid(question.subject)
                          : report_clash(question.subject, answer);
    }
  }

  void report_clash(Subject subject, const Answer& answer) {
    const Clash clash = clash_of(facts_, subject, answer.obstacle);
    const std::string lead = answer.had_choices ? "has a conflict on every path: on one, it " : "";
    inquiry_.report(codes::exclusion_conflict, subject, {},
                    fmt::format("{} {}{}", facts_.label(subject), lead, clash.story), clash.hint);
  }

  void report_unpaid(Subject subject) {
    const Points toll = facts_.min_spent(subject);
    const std::string need =
        toll > 0 ? count_of(toll, "point") + " spent first" : "a min_spent paid on the way";
    inquiry_.report(codes::unreachable, subject, {},
                    fmt::format("{} needs {}, but exclusions or slots leave too few ranks to buy",
                                facts_.label(subject), need),
                    "lower the min_spent, or add ranks that can be owned together with it");
  }

  void check_options(Pathfinder& pathfinder, NodeIndex node) {
    const Network::Node& group = atlas_.network[node];
    for (NodeIndex i = 0; i < group.part->parts.size(); ++i) {
      const NodeIndex part = group.first_part + i;
      if (!flow_.holds(part)) continue;
      if (!group.part->is_any_of() || !is_refuted(pathfinder, {group.owner, part})) {
        check_options(pathfinder, part);
      } else if (inquiry_.prove(Verdict::dead_part, group.owner, &group.part->parts[i])) {
        report_option(group.owner, group.part->parts[i]);
      }
    }
  }

  void report_option(Subject owner, const Requirement& option) {
    inquiry_.report(codes::dead_alternative, owner, option.place,
                    fmt::format("one option of {} can never hold: {} cannot be owned together with "
                                "it and what else it needs",
                                facts_.label(owner), quote(option)),
                    "remove the option, or the exclusion or slot that stands in its way");
  }

  Inquiry& inquiry_;
  const Facts& facts_;
  Atlas atlas_;
  Flow flow_;
  std::vector<std::pair<Question, Answer>> refuted_;
  std::vector<Subject> cut_short_;
};

}  // namespace

std::vector<bool> check_conflicts(Inquiry& inquiry) {
  const auto can_clash = [](const Entry& entry) {
    return entry.slot != none || !entry.excludes.empty();
  };
  if (std::ranges::any_of(inquiry.design().entries, can_clash)) return ConflictCheck(inquiry).run();
  return std::vector<bool>(inquiry.facts().subject_count());
}

}  // namespace perksim
