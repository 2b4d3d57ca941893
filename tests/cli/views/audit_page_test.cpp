#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "cli/formats/terminal.hpp"
#include "cli/views/audit/audit_findings.hpp"
#include "cli/views/audit/audit_json.hpp"
#include "cli/views/audit/audit_picks.hpp"
#include "cli/views/audit/audit_verdict.hpp"
#include "sim/audit/codes.hpp"
#include "sim/read/draft.hpp"
#include "tests/support/program.hpp"

namespace perksim::cli {
namespace {

/// A clean audit of a long log, for each test to spoil in its own way.
struct MadeUpAudit {
  Design design = resolve(read_bytes("game.json", R"({"upgrades": [{"id": "a"}]})")).design;
  AuditResult audit{design, Tricks::all_off(), {"log.jsonl"}};
  AuditReport& report = audit.report;

  MadeUpAudit() {
    report.hands = report.offers = 5000;
    report.blind_spots.rarities = {
        {"common", "", 0.041}, {"rare", "boss", 0.3}, {"odd", "", 0.095}};
  }

  std::string verdict() const { return audit_verdict(audit).unstyled(); }
  std::string verdict_in_json() const {
    return *audit_json(audit).find("verdict")->as<std::string>();
  }
  std::string text_of(void (*add)(Page&, const AuditResult&)) const {
    Page page;
    add(page, audit);
    return unwrapped(to_terminal(page, Screen()));
  }
  void add_dead_cards(int count, const std::string& hint) {
    for (int i = 0; i < count; ++i) {
      const std::string id = fmt::format("card{}", report.findings.size());
      report.findings.push_back(
          {&audit_code::dead_card, id, 7, {"log.jsonl", "", 12}, id + " was dead", hint});
    }
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(audit_page, MadeUpAudit)

BOOST_AUTO_TEST_CASE(only_a_long_log_that_was_checked_in_full_gets_a_plain_all_is_well) {
  BOOST_TEST(verdict().starts_with("No fault found. "));
  BOOST_TEST(verdict_in_json() == "clean");
  report.blind_spots.rarities = {{"common", "", 0.1}, {"rare", "", 2}};
  BOOST_TEST(verdict().starts_with("No fault found, but 5,000 hands are too few"));
  report.blind_spots.rarities = {{"common", "", 0.1}};
  report.hands = 99;
  BOOST_TEST(verdict().starts_with("No fault found, but 99 hands are too few"));
  BOOST_TEST(verdict_in_json() == "too-short");
  report.hands_checked_in_part = 1;
  BOOST_TEST(
      verdict().starts_with("No fault found, but 1 of 99 hands could be checked only in part"));
  add_dead_cards(1, "");
  BOOST_TEST(contains(verdict(), "There may be more, as 1 of 99 hands"));
}

BOOST_AUTO_TEST_CASE(purchases_alone_do_not_clear_a_design_with_cards) {
  report = {.purchases = 40};
  BOOST_TEST(verdict() == "No fault found in 40 purchases, but the log has no hand to check.");
  BOOST_TEST(verdict_in_json() == "too-short");
}

BOOST_AUTO_TEST_CASE(what_could_be_hidden_is_rounded_up_and_names_the_worst_and_the_unknown) {
  report.blind_spots.cards = {{"a", "", 1.21}, {"never", "", {}}};
  report.blind_spots.rules = {{"pity.step", "", 0.231}, {"owned_chance", "", {}}};
  audit.tricks.reroll_banish = true;
  report.rerolls = 1;
  const std::string text = text_of(add_blind_spots);
  for (const char* part :
       {R"(rarity could be off by 10% of their value, and those of "rare" from "boss" by 30%.)",
        "card could be off by a factor of 2.3.", "pity.step could be off by 0.24.",
        R"(nothing about the odds of the card "never", owned_chance and banishes.)"}) {
    BOOST_TEST(contains(text, part), part << "\nis not in\n" << text);
  }
}

BOOST_AUTO_TEST_CASE(findings_with_one_cause_are_joined_unless_all_are_asked_for) {
  add_dead_cards(40, "check the ranks");
  add_dead_cards(1, "check the slots");
  const std::string text = text_of(add_audit_findings);
  BOOST_TEST(contains(text, "was dead. Seen 7 times, first at log.jsonl:12."));
  BOOST_TEST(contains(text, R"("card5", and 34 more (273 times in all);)"), text);
  BOOST_TEST(contains(text, "Check the slots."));
  BOOST_TEST(text.find("Check the ranks.") == text.rfind("Check the ranks."));
  BOOST_TEST(!contains(text, "ard39"));
  audit.lists_all = true;
  BOOST_TEST(contains(text_of(add_audit_findings), "ard39 was dead"));
}

BOOST_AUTO_TEST_CASE(many_notes_are_counted_and_a_path_keeps_its_spelling) {
  report.notes.assign(300, {"log.jsonl:9: cut off", ""});
  const std::string text = text_of(add_audit_notes);
  BOOST_TEST(contains(text, "- In log.jsonl:9: cut off. - --all lists 290 more notes."), text);
}

BOOST_AUTO_TEST_CASE(a_card_that_was_hardly_on_offer_is_not_ranked) {
  report.upgrades = {{.id = "lucky", .picked = 2, .on_offer = 2},
                     {.id = "poor", .picked = 0, .on_offer = 10},
                     {.id = "poorer", .picked = 0, .on_offer = 80},
                     {.id = "good", .picked = 45, .on_offer = 50}};
  BOOST_TEST(
      favourites_sentence(audit).unstyled() ==
      "When shown, the card most picked is good (45 of 50), and the least poorer (0 of 80).");
  const std::string text = text_of(add_logged_picks);
  BOOST_TEST(contains(text, "good 90% 45 50 poor 0% 0 10 poorer 0% 0 80"), text);
  BOOST_TEST(!contains(text, "lucky"));
  BOOST_TEST(contains(text, "1 card was on offer fewer than 10 times"));
}

BOOST_AUTO_TEST_CASE(a_ranking_that_luck_explains_says_so) {
  report.upgrades = {{.id = "a", .picked = 37, .on_offer = 100},
                     {.id = "b", .picked = 30, .on_offer = 100}};
  BOOST_TEST(contains(text_of(add_logged_picks), "no more than luck"));
  BOOST_TEST(favourites_sentence(audit).empty());
  report.upgrades[0].picked = 60;
  BOOST_TEST(!contains(text_of(add_logged_picks), "no more than luck"));
}

BOOST_AUTO_TEST_CASE(json_rounds_away_the_digits_that_may_differ_between_platforms) {
  report.rarities = {{"rare", {.seen = 2.9999999, .expected = 0.1 + 0.2}},
                     {"none", {.expected = -1e-17}}};
  BOOST_TEST(
      to_json(*audit_json(audit).find("rarities")) ==
      to_json(JsonValue::object({{"rare", JsonValue::object({{"shown", 3}, {"expected", 0.3}})},
                                 {"none", JsonValue::object({{"shown", 0}, {"expected", 0.0}})}})));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim::cli
