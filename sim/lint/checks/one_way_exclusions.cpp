#include <algorithm>
#include <unordered_map>

#include <fmt/core.h>

#include "sim/base/text.hpp"
#include "sim/lint/checks.hpp"
#include "sim/lint/codes.hpp"
#include "sim/reach/step_budget.hpp"

namespace perksim {
namespace {

class OneWayCheck {
 public:
  explicit OneWayCheck(LintContext& context)
      : context_(context),
        design_(context.design()),
        budget_(context.graph()),
        excluders_(design_.names.size()),
        is_mutual_(design_.names.size()) {
    for (EntryIndex entry = 0; entry < design_.entry_count(); ++entry) {
      for (const Exclusion& exclusion : design_.entries[entry].excludes) {
        excluders_[exclusion.name].push_back(entry);
      }
    }
    for (NameIndex name = 0; name < design_.names.size(); ++name) {
      is_mutual_[name] = excluders_[name] == design_.names[name].holders;
    }
  }

  void run() {
    for (EntryIndex entry = 0; entry < design_.entry_count(); ++entry) {
      for (const Exclusion& exclusion : design_.entries[entry].excludes) {
        const EntryIndex other_side =
            is_mutual_[exclusion.name] ? none : first_one_way(entry, exclusion);
        if (other_side == none) continue;
        const OptimisticModel& model = context_.model();
        context_.report(codes::one_way_exclusion, entry, exclusion.place,
                        fmt::format("{} excludes {}, which does not say so too", model.label(entry),
                                    model.label(other_side)),
                        fmt::format("if the game checks only one side, add {} to its excludes ({})",
                                    model.label(entry), file_and_line(model.place(other_side))));
      }
    }
    context_.report_cut_short("one-way exclusions", cut_short_);
  }

 private:
  /// Of those that an entry excludes, the first that does not exclude it in return.
  EntryIndex first_one_way(EntryIndex entry, const Exclusion& exclusion) {
    std::int64_t steps_left = budget_.allowance();
    for (const EntryIndex other : design_.names[exclusion.name].holders) {
      if (steps_left <= 0) {
        cut_short_.push_back(entry);
        break;
      }
      bool is_returned = other == entry || design_.entries[other].damaged;
      for_each_name(design_, entry, [&](NameIndex name) {
        is_returned = is_returned || std::ranges::binary_search(excluders_[name], other);
        budget_.spend(1);
        --steps_left;
      });
      if (!is_returned) return other;
    }
    return none;
  }

  LintContext& context_;
  const Design& design_;
  StepBudget budget_;
  std::vector<std::vector<EntryIndex>> excluders_;  ///< by name, ascending
  std::vector<bool> is_mutual_;                     ///< just those that hold the name exclude it
  std::vector<GoalIndex> cut_short_;
};

/// A word, and what is left of it without each byte. Words that are one slip apart share one of
/// these, so no two tags need be compared to find them. Digits stay: tier1 is no slip for tier2.
std::vector<std::string> deletion_variants(const std::string& word) {
  constexpr std::size_t longest = 32;
  std::vector<std::string> variants{word};
  for (std::size_t at = 0; word.size() > 2 && word.size() <= longest && at < word.size(); ++at) {
    if (word[at] < '0' || word[at] > '9')
      variants.push_back(word.substr(0, at) + word.substr(at + 1));
  }
  return variants;
}

void check_lonely_tags(LintContext& context) {
  const std::vector<Tag>& tags = context.design().tags;
  if (std::ranges::none_of(tags, [](const Tag& tag) { return tag.holders.size() == 1; })) return;
  std::unordered_map<std::string, TagIndex> most_used;
  for (TagIndex tag = 0; tag < tags.size(); ++tag) {
    for (std::string& variant : deletion_variants(fold(tags[tag].text))) {
      TagIndex& best = most_used.emplace(std::move(variant), tag).first->second;
      if (tags[tag].holders.size() > tags[best].holders.size()) best = tag;
    }
  }
  for (TagIndex tag = 0; tag < tags.size(); ++tag) {
    if (tags[tag].holders.size() != 1) continue;
    const std::string folded = fold(tags[tag].text);
    for (const std::string& variant : deletion_variants(folded)) {
      const Tag& similar = tags[most_used.at(variant)];
      if (edit_distance(folded, fold(similar.text), 1) != 1) continue;
      const EntryIndex holder = tags[tag].holders.front();
      context.report(codes::lonely_tag, holder, tags[tag].place,
                     fmt::format("only {} has the tag {}", context.model().label(holder),
                                 in_quotes(tags[tag].text)),
                     fmt::format("did you mean {} ({})?", in_quotes(similar.text),
                                 count_of(similar.holders.size(), "entry", "entries")));
      break;
    }
  }
}

std::string share_of_tree(Points points, Points total) {
  if (points >= total) return ", enough for all of it";
  const Points percent = 100 * points / total;
  return percent == 0 ? ", under 1% of it" : fmt::format(", or {}% of it", percent);
}

void note_tree_budget(LintContext& context) {
  const Design& design = context.design();
  const OptimisticModel& model = context.model();
  if (design.skill_count() == 0 || model.rules_damaged()) return;
  Points total = 0;
  bool is_unlimited = false;
  for (EntryIndex skill = design.upgrade_count; skill < design.entry_count(); ++skill) {
    const Entry& entry = design.entries[skill];
    if (entry.damaged) return;
    const Points price = model.price(skill, entry.max_rank);
    is_unlimited = is_unlimited || entry.max_rank == no_limit || price == unlimited_points;
    total += price;
  }
  const Points points = model.points_of_run();
  const std::string cost =
      is_unlimited ? "has no end of ranks to buy" : "costs " + count_of(total, "point");
  const std::string share = is_unlimited ? "" : share_of_tree(points, total);
  context.report(
      codes::tree_budget, design.entries[design.upgrade_count].place,
      fmt::format("the whole tree {}; a run of {}{} has {}{}", cost,
                  count_of(design.levels, "level"), design.levels_stated ? "" : " (the default)",
                  with_commas(points), share),
      {});
}

}  // namespace

void check_habits(LintContext& context) {
  OneWayCheck(context).run();
  check_lonely_tags(context);
  note_tree_budget(context);
}

}  // namespace perksim
