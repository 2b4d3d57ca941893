#include <algorithm>
#include <unordered_map>

#include <fmt/core.h>

#include "sim/base/text.hpp"
#include "sim/lint/checks.hpp"
#include "sim/lint/codes.hpp"
#include "sim/reach/effort.hpp"

namespace perksim {
namespace {

class OneWayCheck {
 public:
  explicit OneWayCheck(Inquiry& inquiry)
      : inquiry_(inquiry),
        design_(inquiry.design()),
        effort_(inquiry.network()),
        excluders_(design_.names.size()),
        is_closed_club_(design_.names.size()) {
    for (EntryIndex entry = 0; entry < design_.entry_count(); ++entry) {
      for (const Exclusion& exclusion : design_.entries[entry].excludes) {
        excluders_[exclusion.name].push_back(entry);
      }
    }
    for (NameIndex name = 0; name < design_.names.size(); ++name) {
      is_closed_club_[name] = excluders_[name] == design_.names[name].holders;
    }
  }

  void run() {
    for (EntryIndex entry = 0; entry < design_.entry_count(); ++entry) {
      for (const Exclusion& exclusion : design_.entries[entry].excludes) {
        const EntryIndex silent =
            is_closed_club_[exclusion.name] ? none : first_silent(entry, exclusion);
        if (silent == none) continue;
        const Facts& facts = inquiry_.facts();
        inquiry_.report(codes::one_way_exclusion, entry, exclusion.place,
                        fmt::format("{} excludes {}, which does not say so too", facts.label(entry),
                                    facts.label(silent)),
                        fmt::format("if the game checks only one side, add {} to its excludes ({})",
                                    facts.label(entry), file_and_line(facts.place(silent))));
      }
    }
    inquiry_.report_cut_short("one-way exclusions", cut_short_);
  }

 private:
  /// Of those that an entry excludes, the first that does not exclude it in return.
  EntryIndex first_silent(EntryIndex entry, const Exclusion& exclusion) {
    std::int64_t steps_left = effort_.allowance();
    for (const EntryIndex other : design_.names[exclusion.name].holders) {
      if (steps_left <= 0) {
        cut_short_.push_back(entry);
        break;
      }
      bool answers = other == entry || design_.entries[other].damaged;
      for_each_name(design_, entry, [&](NameIndex name) {
        answers = answers || std::ranges::binary_search(excluders_[name], other);
        effort_.spend(1);
        --steps_left;
      });
      if (!answers) return other;
    }
    return none;
  }

  Inquiry& inquiry_;
  const Design& design_;
  Effort effort_;
  std::vector<std::vector<EntryIndex>> excluders_;  ///< by name, ascending
  std::vector<bool> is_closed_club_;                ///< just those that hold the name exclude it
  std::vector<Subject> cut_short_;
};

/// A word, and what is left of it without each byte. Words that are one slip apart share one of
/// these, so no two tags need be compared to find them. Digits stay: tier1 is no slip for tier2.
std::vector<std::string> slips_of(const std::string& word) {
  constexpr std::size_t longest = 32;
  std::vector<std::string> slips{word};
  for (std::size_t at = 0; word.size() > 2 && word.size() <= longest && at < word.size(); ++at) {
    if (word[at] < '0' || word[at] > '9') slips.push_back(word.substr(0, at) + word.substr(at + 1));
  }
  return slips;
}

void check_lonely_tags(Inquiry& inquiry) {
  const std::vector<Tag>& tags = inquiry.design().tags;
  if (std::ranges::none_of(tags, [](const Tag& tag) { return tag.holders.size() == 1; })) return;
  std::unordered_map<std::string, TagIndex> most_used;
  for (TagIndex tag = 0; tag < tags.size(); ++tag) {
    for (std::string& slip : slips_of(fold(tags[tag].text))) {
      TagIndex& best = most_used.emplace(std::move(slip), tag).first->second;
      if (tags[tag].holders.size() > tags[best].holders.size()) best = tag;
    }
  }
  for (TagIndex tag = 0; tag < tags.size(); ++tag) {
    if (tags[tag].holders.size() != 1) continue;
    const std::string folded = fold(tags[tag].text);
    for (const std::string& slip : slips_of(folded)) {
      const Tag& twin = tags[most_used.at(slip)];
      if (edit_distance(folded, fold(twin.text), 1) != 1) continue;
      const EntryIndex holder = tags[tag].holders.front();
      inquiry.report(codes::lonely_tag, holder, tags[tag].place,
                     fmt::format("only {} has the tag {}", inquiry.facts().label(holder),
                                 in_quotes(tags[tag].text)),
                     fmt::format("did you mean {} ({})?", in_quotes(twin.text),
                                 count_of(twin.holders.size(), "entry", "entries")));
      break;
    }
  }
}

std::string share_of_tree(Points points, Points total) {
  if (points >= total) return ", enough for all of it";
  const Points percent = 100 * points / total;
  return percent == 0 ? ", under 1% of it" : fmt::format(", or {}% of it", percent);
}

void note_tree_budget(Inquiry& inquiry) {
  const Design& design = inquiry.design();
  const Facts& facts = inquiry.facts();
  if (design.skill_count() == 0 || facts.rules_damaged()) return;
  Points total = 0;
  bool is_endless = false;
  for (EntryIndex skill = design.upgrade_count; skill < design.entry_count(); ++skill) {
    const Entry& entry = design.entries[skill];
    if (entry.damaged) return;
    const Points price = facts.price(skill, entry.max_rank);
    is_endless = is_endless || entry.max_rank == no_limit || price == endless_points;
    total += price;
  }
  const Points points = facts.points_of_run();
  const std::string cost =
      is_endless ? "has no end of ranks to buy" : "costs " + count_of(total, "point");
  const std::string share = is_endless ? "" : share_of_tree(points, total);
  inquiry.report(
      codes::tree_budget, design.entries[design.upgrade_count].place,
      fmt::format("the whole tree {}; a run of {}{} has {}{}", cost,
                  count_of(design.levels, "level"), design.levels_stated ? "" : " (the default)",
                  with_commas(points), share),
      {});
}

}  // namespace

void check_habits(Inquiry& inquiry) {
  OneWayCheck(inquiry).run();
  check_lonely_tags(inquiry);
  note_tree_budget(inquiry);
}

}  // namespace perksim
