#include "cli/views/audit/audit_verdict.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include <fmt/format.h>

#include "cli/views/audit/audit_findings.hpp"
#include "cli/views/common/numbers.hpp"
#include "cli/views/common/phrases.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

/// The spots of which the log says something, the smallest error first.
std::vector<const BlindSpot*> measured_spots(std::span<const BlindSpot> spots) {
  std::vector<const BlindSpot*> measured;
  for (const BlindSpot& spot : spots) {
    if (spot.error) measured.push_back(&spot);
  }
  std::ranges::stable_sort(measured, {}, &BlindSpot::error);
  return measured;
}

/// The median; of two in the middle, the larger.
std::optional<double> typical_error(std::span<const BlindSpot> spots) {
  const auto measured = measured_spots(spots);
  return measured.empty() ? std::nullopt : measured[measured.size() / 2]->error;
}

/// Rounded up, so that it never promises too much.
std::string size_of_error(double error) {
  const double percent = std::ceil(100 * error);
  if (percent < 100) return fmt::format("{:.0f}%", percent);
  const double times = error < 9 ? std::ceil(10 * (1 + error)) / 10 : std::ceil(1 + error);
  return "a factor of " + show_number(times, 1);
}

std::string spot_name(const BlindSpot& spot) {
  return in_quotes(spot.id) + (spot.source.empty() ? "" : " from " + in_quotes(spot.source));
}

void add_hidden_odds(List& list, std::string_view noun, std::span<const BlindSpot> spots) {
  const auto measured = measured_spots(spots);
  if (measured.empty()) return;
  const std::string typical = size_of_error(typical_error(spots).value_or(0));
  const std::string worst = size_of_error(measured.back()->error.value_or(0));
  std::string text = fmt::format("The odds of a typical {} could be off by {}{}", noun, typical,
                                 typical.ends_with('%') ? " of their value" : "");
  if (worst != typical)
    text += fmt::format(", and those of {} by {}", spot_name(*measured.back()), worst);
  list.items.push_back({text + "."});
}

void add_hidden_rules(List& list, std::span<const BlindSpot> rules) {
  Text text;
  for (const BlindSpot& rule : rules) {
    if (!rule.error) continue;
    const double scale = *rule.error < 0.1 ? 1000 : *rule.error < 1 ? 100 : 10;
    text += text.empty() ? code(rule.id) + " could be off by " : ", and " + code(rule.id) + " by ";
    text += show_number(std::ceil(scale * *rule.error) / scale, 3);
  }
  if (!text.empty()) list.items.push_back({text + "."});
}

/// "any card", or "the cards "a" and "b"".
void add_unknown_spots(std::vector<std::string>& unknown, std::string_view noun,
                       std::string_view plural, std::span<const BlindSpot> spots) {
  constexpr std::size_t most_named = 4;
  std::vector<std::string> names;
  for (const BlindSpot& spot : spots) {
    if (!spot.error) names.push_back(spot_name(spot));
  }
  if (names.empty()) return;
  if (names.size() == spots.size()) {
    unknown.push_back(fmt::format("the odds of any {}", noun));
  } else if (names.size() == 1) {
    unknown.push_back(fmt::format("the odds of the {} {}", noun, names[0]));
  } else {
    unknown.push_back(fmt::format("the odds of {} ({})", count_of(names.size(), noun, plural),
                                  first_few(names, ", ", most_named)));
  }
}

std::vector<std::string> what_the_log_lacks(const AuditResult& audit) {
  const AuditReport& report = audit.report;
  const Design& design = audit.design;
  std::vector<std::string> unknown;
  add_unknown_spots(unknown, "rarity", "rarities", report.blind_spots.rarities);
  add_unknown_spots(unknown, "card", "cards", report.blind_spots.cards);
  for (const BlindSpot& rule : report.blind_spots.rules) {
    if (!rule.error) unknown.push_back(rule.id);
  }
  if (audit.tricks.reroll_banish && design.upgrade_count > 0) {
    if (report.rerolls == 0 && design.starting_rerolls + design.free_rerolls > 0)
      unknown.emplace_back("rerolls");
    if (report.banishes == 0 && design.starting_banishes > 0) unknown.emplace_back("banishes");
  }
  if (report.purchases == 0 && design.skill_count() > 0) unknown.emplace_back("buying skills");
  return unknown;
}

std::string partly_checked(const AuditReport& report) {
  return fmt::format("{} of {} could be checked only in part",
                     with_commas(report.hands_checked_in_part), count_of(report.hands, "hand"));
}

Text clean_verdict(const AuditResult& audit) {
  const AuditReport& report = audit.report;
  if (report.hands_checked_in_part > 0) {
    return Text("No fault found, but " + partly_checked(report) + ".", Style::warning) +
           " The notes say why.";
  }
  if (report.hands == 0) {
    const std::string found = "No fault found in " + hands_and_purchases(report);
    return audit.design.upgrade_count == 0
               ? Text(found + ".", Style::good)
               : Text(found + ", but the log has no hand to check.", Style::warning);
  }
  if (is_too_short_for_odds(report)) {
    return Text(fmt::format("No fault found, but {} {} too few to tell whether the odds are "
                            "right.",
                            count_of(report.hands, "hand"), report.hands == 1 ? "is" : "are"),
                Style::warning) +
           " Log more runs.";
  }
  return Text("No fault found.", Style::good) +
         " The design allows every hand, and the odds fit it as far as this much log can tell.";
}

}  // namespace

std::string hands_and_purchases(const AuditReport& report) {
  std::vector<std::string> counts;
  if (report.hands > 0) counts.push_back(count_of(report.hands, "hand"));
  if (report.purchases > 0) counts.push_back(count_of(report.purchases, "purchase"));
  return join_with_and(counts);
}

bool is_too_short_for_odds(const AuditReport& report) {
  constexpr std::uint64_t least_hands = 100;
  constexpr double largest_error = 0.5;
  const BlindSpots& spots = report.blind_spots;
  const auto of_rarities = typical_error(spots.rarities);
  const auto error = of_rarities ? of_rarities : typical_error(spots.cards);
  return report.hands < least_hands || !error || *error > largest_error;
}

Text audit_verdict(const AuditResult& audit) {
  const AuditReport& report = audit.report;
  if (report.findings.empty()) return clean_verdict(audit);
  if (report.is_another_game) {
    const AuditFinding& only = report.findings.front();
    return with_hint(Text(only.message, Style::bad), only.hint);
  }
  std::vector<std::string> codes;
  for (const AuditFinding& finding : report.findings) add_if_new(codes, finding.code->name);
  Text text =
      Text("The game does not follow its design:", Style::bad) +
      fmt::format(" {} ({}).", count_of(report.findings.size(), "finding"), join(codes, ", "));
  if (report.hands_checked_in_part > 0)
    text += " There may be more, as " + partly_checked(report) + ".";
  return text;
}

void add_blind_spots(Page& page, const AuditResult& audit) {
  if (!audit.report.findings.empty()) return;
  const BlindSpots& spots = audit.report.blind_spots;
  List list;
  add_hidden_odds(list, "rarity", spots.rarities);
  add_hidden_odds(list, "card", spots.cards);
  add_hidden_rules(list, spots.rules);
  if (!list.items.empty()) {
    list.items.push_back(
        {"Errors of that size are found 9 times in 10. Four times as many runs about halve them."});
  }
  if (const auto unknown = what_the_log_lacks(audit); !unknown.empty())
    list.items.push_back({"The log says nothing about " + join_with_and(unknown) + "."});
  if (list.items.empty()) return;
  const std::string title = "What this much log could hide";
  page.section({"Limits", title});
  page.heading(title);
  page.add(std::move(list));
}

}  // namespace perksim::cli
