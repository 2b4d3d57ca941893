#include "cli/views/audit/audit_odds.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <span>
#include <vector>

#include <fmt/format.h>

#include "cli/views/common/design_text.hpp"
#include "cli/views/common/metric_figures.hpp"
#include "cli/views/common/numbers.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

constexpr std::size_t most_audit_charts = 12;

std::string whole_count_text(double count) {
  return with_commas(static_cast<std::uint64_t>(std::round(std::max(count, 0.0))));
}

std::string expected_count_text(double count) {
  return count < 10 ? show_number(count, 1) : whole_count_text(count);
}

/// How far chance alone takes a count from what is expected, 19 times in 20.
double reach_of_chance(const SeenAndExpected& count) {
  constexpr double standard_errors = 1.96;
  return standard_errors * std::sqrt(std::max(count.variance, 0.0));
}

Chart seen_and_expected_chart(Chart::Kind kind, std::string title, Text note, std::string x_title) {
  return {.kind = kind,
          .title = std::move(title),
          .note = std::move(note),
          .x_title = std::move(x_title),
          .series = {{"shown", {Colour::Kind::series}}, {"expected", {Colour::Kind::muted}}}};
}

/// Adds a point to both series. In a chart of percentages they are shares of `total`.
void add_seen_point(Chart& chart, std::string name, const SeenAndExpected& count,
                    double total = 1) {
  const double low = std::max(count.expected - reach_of_chance(count), 0.0);
  double high = count.expected + reach_of_chance(count);
  if (chart.is_percent) high = std::min(high, total);
  const auto with_share = [&](const std::string& text, double number) {
    if (!chart.is_percent) return text;
    return fmt::format("{} of {}, {}", text, whole_count_text(total), show_percent(number / total));
  };
  const double seen = count.seen / total;
  chart.x_names.push_back(std::move(name));
  chart.series[0].points.emplace_back(
      Chart::Point{seen, seen, seen, with_share(whole_count_text(count.seen), count.seen)});
  chart.series[1].points.emplace_back(
      Chart::Point{count.expected / total, low / total, high / total,
                   fmt::format("{} (by chance {} to {})",
                               with_share(expected_count_text(count.expected), count.expected),
                               whole_count_text(low), whole_count_text(high))});
}

double cards_among(std::span<const AuditedRarity> rarities) {
  double seen = 0;
  double expected = 0;
  for (const AuditedRarity& rarity : rarities) {
    seen += rarity.shown.seen;
    expected += rarity.shown.expected;
  }
  return std::max(seen, expected);
}

Chart rarities_of_source_chart(const AuditedSource& source) {
  const double cards = cards_among(source.rarities);
  Chart chart = seen_and_expected_chart(
      Chart::Kind::dots, "From " + source.id,
      fmt::format("Each rarity's share of {} cards.", whole_count_text(cards)), "rarity");
  chart.is_percent = true;
  for (const AuditedRarity& rarity : source.rarities)
    add_seen_point(chart, rarity.id, rarity.shown, cards);
  return chart;
}

std::vector<Cell> seen_rarity_row(const Design& design, const AuditedRarity& rarity) {
  const double reach = reach_of_chance(rarity.shown);
  return {logged_rarity_cell(design, rarity.id), logged_count_cell(rarity.shown.seen),
          expected_count_cell(rarity.shown.expected),
          faint("±" + whole_count_text(std::ceil(reach)))};
}

Table seen_rarity_table() {
  return {
      {{"rarity"},
       {"shown", Align::right, "", "cards of this rarity in the log, in rerolled hands too"},
       {"expected", Align::right, "", "how many the design gives on average, for the same choices"},
       {"luck allows", Align::right, "",
        "luck alone stays within this of what is expected, 19 times in 20"}}};
}

Table rarities_by_source_table(const AuditResult& audit) {
  Table table = seen_rarity_table();
  table.columns.insert(table.columns.begin(), {"source"});
  table.name_columns = 2;
  for (const AuditedSource& source : audit.report.sources) {
    for (const AuditedRarity& rarity : source.rarities) {
      if (rarity.shown.seen == 0 && rarity.shown.expected == 0) continue;
      auto& row = table.rows.emplace_back(seen_rarity_row(audit.design, rarity));
      row.emplace(row.begin(), source.id);
    }
  }
  return table;
}

double distance_from_expected(const AuditedCard* card) {
  return std::abs(card->shown.seen - card->shown.expected) / (reach_of_chance(card->shown) + 1);
}

Chart seen_cards_chart(const std::string& title, std::vector<const AuditedCard*> cards) {
  constexpr std::size_t most_cards = 40;
  std::string note = "Times shown, in the design's order.";
  if (cards.size() > most_cards) {
    note =
        fmt::format("Times shown, for the {} of {} cards that are furthest from what is expected.",
                    most_cards, with_commas(cards.size()));
    std::ranges::stable_sort(cards, std::greater<>(), distance_from_expected);
    cards.resize(most_cards);
    std::ranges::sort(cards);
  }
  Chart chart = seen_and_expected_chart(Chart::Kind::dots, title, note, "card");
  for (const AuditedCard* card : cards) add_seen_point(chart, card->name_or_id(), card->shown);
  return chart;
}

}  // namespace

Cell logged_count_cell(double count) {
  Cell cell = whole_count_text(count);
  cell.sort_key = std::round(count);
  return cell;
}

Cell expected_count_cell(double count) {
  Cell cell = expected_count_text(count);
  cell.sort_key = std::round(100 * count) / 100;
  return cell;
}

Cell logged_rarity_cell(const Design& design, const std::string& id) {
  for (RarityIndex rarity{0}; rarity < design.rarities.end_index(); ++rarity) {
    if (design.rarities[rarity].id != id) continue;
    Cell cell = rich_cell(rarity_text(design, rarity), rarity_badge(design, rarity));
    cell.sort_key = static_cast<double>(rarity);
    return cell;
  }
  return id;
}

void add_seen_rarities(Page& page, const AuditResult& audit) {
  const AuditReport& report = audit.report;
  if (report.rarities.size() < 2 || cards_among(report.rarities) == 0) return;
  page.section({"Rarity", "Rarities, shown and expected",
                "A whisker spans what luck alone gives 19 times in 20. The figures by source have "
                "only the hands that the statistics could use."});
  page.heading("Rarities");
  Table table = seen_rarity_table();
  for (const AuditedRarity& rarity : report.rarities)
    table.rows.push_back(seen_rarity_row(audit.design, rarity));
  page.add(std::move(table));
  if (report.hands_checked_in_part > 0) {
    page.paragraph(
        "This includes the hands that were checked only in part. What is expected of those is "
        "rough, and a difference there was not tested.");
  }
  page.add_detail([&] {
    Gallery charts;
    for (const AuditedSource& source : report.sources) {
      if (cards_among(source.rarities) > 0 && charts.items.size() < most_audit_charts)
        charts.items.emplace_back(rarities_of_source_chart(source));
    }
    return charts;
  });
  if (report.sources.size() > 1 && page.choose(audit.lists_all, true)) {
    Table by_source = rarities_by_source_table(audit);
    by_source.title = "By source";
    page.heading("Rarities by source, in the hands that the statistics could use");
    page.add(std::move(by_source));
  }
}

void add_seen_pity(Page& page, const AuditResult& audit) {
  constexpr double least_draws = 20;

  Chart chart = seen_and_expected_chart(
      Chart::Kind::lines, "Cards that were rare",
      fmt::format(
          "The band spans what luck alone gives 19 times in 20. A value of the counter with "
          "fewer than {} cards is left out.",
          least_draws),
      "misses on the pity counter");
  chart.is_percent = true;
  for (const PityPoint& point : audit.report.pity) {
    if (point.draws < least_draws || chart.xs.size() == most_chart_points) continue;
    chart.xs.push_back(point.misses);
    add_seen_point(chart, std::to_string(point.misses), point.rare, point.draws);
  }
  if (chart.xs.size() < 2) return;
  page.section({"Pity", "Pity", "Does the chance of a rare card follow the counter?"});
  page.add(Gallery{{std::move(chart)}});
}

void add_seen_cards(Page& page, const AuditResult& audit) {
  std::map<std::string, std::vector<const AuditedCard*>> by_rarity;
  for (const AuditedCard& card : audit.report.upgrades) {
    if (card.shown.seen > 0 || card.shown.expected > 0) by_rarity[card.rarity].push_back(&card);
  }
  Gallery charts;
  const auto add_chart = [&](const std::string& rarity, const std::string& title) {
    if (by_rarity.contains(rarity) && charts.items.size() < most_audit_charts)
      charts.items.emplace_back(seen_cards_chart(title, by_rarity[rarity]));
  };
  for (const AuditedRarity& rarity : audit.report.rarities)
    add_chart(rarity.id,
              audit.report.rarities.size() > 1 ? "Cards that are " + rarity.id : "Cards");
  add_chart("", "Fallbacks, and cards whose rarity is rolled");
  page.section(
      {"Cards", "Cards, shown and expected",
       "A whisker spans what luck alone gives 19 times in 20, so in a sound game about one "
       "card in 20 lies outside it. A finding takes far more than that."});
  page.add(std::move(charts));
}

}  // namespace perksim::cli
