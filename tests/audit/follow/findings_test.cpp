// Each certain finding, on a few rows whose right answer can be read from docs/model.md.
#include <algorithm>
#include <string>

#include <boost/test/unit_test.hpp>

#include "sim/base/error.hpp"
#include "tests/audit/follow/audited.hpp"
#include "tests/support/program.hpp"

namespace perksim {
namespace {

/// Six plain cards, a to f, and whatever else is given.
std::string six_cards(const std::string& rules = "", const std::string& more_cards = "") {
  return R"({"format": 2, )" + rules + (rules.empty() ? "" : ",") +
         R"("upgrades": [{"id": "a"}, {"id": "b"}, {"id": "c"}, {"id": "d"}, {"id": "e"}, {"id": "f"})" +
         (more_cards.empty() ? "" : ",") + more_cards + "]}";
}

/// Commons a to f and rares x to z.
std::string nine_cards(const std::string& rules) {
  std::string cards;
  for (const char id : std::string("abcdefxyz")) {
    cards += std::string(cards.empty() ? "" : ",") + R"({"id": ")" + id + R"(", "rarity": ")" +
             (id < 'x' ? "common" : "rare") + R"("})";
  }
  return R"({"format": 2, "rarities": {"common": 97, "rare": 3}, )" + rules + R"(, "upgrades": [)" +
         cards + "]}";
}

/// A row with a hand of one-letter ids.
std::string row_with(const std::string& letters, const std::string& more) {
  std::string ids;
  for (const char id : letters) ids += std::string(ids.empty() ? "" : ",") + '"' + id + '"';
  return R"({"hand": [)" + ids + "]" + (more.empty() ? "" : ", ") + more + "}\n";
}
std::string picks(const std::string& letters, char id, const std::string& more = "") {
  return row_with(letters,
                  R"("pick": ")" + std::string(1, id) + '"' + (more.empty() ? "" : ", ") + more);
}
std::string skips(const std::string& letters, const std::string& more = "") {
  return row_with(letters, R"("action": "skip")" + (more.empty() ? "" : ", " + more));
}
std::string rerolls(const std::string& letters) {
  return row_with(letters, R"("action": "reroll")");
}
std::string banishes(const std::string& letters, char id) {
  return row_with(letters, R"("banish": ")" + std::string(1, id) + '"');
}
const std::string gap_row = "{\"gap\": true}\n";

std::string found_in(const std::string& design, const std::string& log, bool is_unordered = false) {
  return findings_in_brief(audit_of_text(design, log, {.is_unordered = is_unordered}));
}

std::string notes_on(const std::string& design, const std::string& log) {
  std::string text;
  for (const AuditNote& note : audit_of_text(design, log).notes) text += note.message + "\n";
  return text;
}

std::string error_in(const std::string& design, const std::string& log) {
  try {
    audit_of_text(design, log);
  } catch (const Error& error) {
    return std::string(error.what()) + " = " + error.hint();
  }
  return "no error";
}

/// The rare odds are 3 - 5 + misses, so 0 up to 2 misses.
const std::string late_rares = nine_cards(R"("pity": {"start": -5, "step": 1})");

}  // namespace

BOOST_AUTO_TEST_SUITE(certain_findings)

BOOST_AUTO_TEST_CASE(one_finding_counts_a_card_and_names_its_first_place) {
  const std::string design = six_cards("", R"({"id": "m", "max_rank": 1})");
  BOOST_TEST(found_in(design, picks("abm", 'm') + skips("abc") + picks("mab", 'm') +
                                  skips("amb")) == "dead-card m x2 @3");
}

BOOST_AUTO_TEST_CASE(each_cause_of_a_dead_card) {
  const auto message = [](const std::string& rules, const std::string& cards) {
    const auto report = audit_of_text(six_cards(rules, cards), picks("abp", 'p') + skips("abq"));
    BOOST_TEST_REQUIRE(findings_in_brief(report) == "dead-card q x1 @2");
    return report.findings[0].message;
  };
  BOOST_TEST(
      contains(message("", R"({"id": "p"}, {"id": "q", "requires": "p:2"})"), "without p:2"));
  BOOST_TEST(
      contains(message("", R"({"id": "p", "excludes": "q"}, {"id": "q"})"), "exclude each other"));
  BOOST_TEST(contains(message(R"("slots": {"arm": 1})",
                              R"({"id": "p", "slot": "arm"}, {"id": "q", "slot": "arm"})"),
                      R"("arm" was full)"));
  BOOST_TEST(contains(message("", R"({"id": "p"}, {"id": "q", "min_level": 3})"),
                      "level 2, below its min_level of 3"));
  BOOST_TEST(contains(message("", R"({"id": "p"}, {"id": "q", "until_level": 1})"),
                      "above its until_level of 1"));
  BOOST_TEST(contains(message(R"("start": ["q"])", R"({"id": "p", "replaces": "q"}, {"id": "q"})"),
                      "replaced"));
}

BOOST_AUTO_TEST_CASE(a_trick_that_is_off_allows_what_it_forbids) {
  const std::string log = picks("abm", 'm') + picks("mma", 'm');
  const std::string card = R"({"id": "m", "max_rank": 1})";
  BOOST_TEST(found_in(six_cards("", card), log) == "dead-card m x1 @2; duplicate-card m x1 @2");
  BOOST_TEST(found_in(six_cards(R"("tricks": {"pick-three": false, "no-dead-picks": false})", card),
                      log) == "");
  BOOST_TEST(found_in(six_cards(R"("tricks": {"pick-three": false})"), skips("abc")) ==
             "illegal-action skip x1 @1");
}

BOOST_AUTO_TEST_CASE(after_a_fault_the_run_goes_on_as_the_game_did) {
  const std::string design =
      six_cards("", R"({"id": "p", "requires": "a"}, {"id": "q", "requires": "p"})");
  BOOST_TEST(found_in(design, picks("bcp", 'p') + skips("bcq")) == "dead-card p x1 @1");
  BOOST_TEST(found_in(design, picks("bcd", 'a') + skips("bcp")) == "illegal-action a x1 @1");
}

BOOST_AUTO_TEST_CASE(a_mistyped_id_does_not_blame_what_needs_it) {
  const std::string design = six_cards("", R"({"id": "ember"}, {"id": "p", "requires": "ember"})");
  const auto takes = [](const std::string& id) {
    return R"({"hand": ["a", "b", ")" + id + R"("], "pick": ")" + id + "\"}\n";
  };
  BOOST_TEST(found_in(design, takes("Ember") + skips("abp")) == "unknown-card Ember x1 @1");
  BOOST_TEST(found_in(design, takes("frost") + skips("abp")) ==
             "unknown-card frost x1 @1; dead-card p x1 @2");
}

BOOST_AUTO_TEST_CASE(a_gain_meets_a_requirement) {
  const std::string design = six_cards("", R"({"id": "p", "requires": "a"})");
  BOOST_TEST(found_in(design, "{\"gain\": \"a\"}\n" + skips("bcp")) == "");
  BOOST_TEST(found_in(design, "{\"gain\": \"zz\"}\n") == "unknown-card zz x1 @1");
}

BOOST_AUTO_TEST_CASE(a_banish_replaces_one_card_for_good) {
  BOOST_TEST(found_in(six_cards(), banishes("abc", 'b') + skips("adc") + skips("def")) == "");
  BOOST_TEST(found_in(six_cards(), banishes("abc", 'b') + skips("adc") + skips("deb")) ==
             "banished-card b x1 @3");
  BOOST_TEST(found_in(six_cards(), banishes("abc", 'b') + skips("def")) ==
             "illegal-action banish x1 @2");
  BOOST_TEST(found_in(six_cards(), banishes("abc", 'b') + skips("ac")) ==
             "hand-size level-up x1 @2");
  BOOST_TEST(found_in(six_cards(R"("starting_banishes": 0)"),
                      banishes("abc", 'b') + skips("adc")) == "illegal-action banish x1 @1");
  BOOST_TEST(found_in(six_cards(R"("once": true)"), picks("abc", 'a') + skips("adb")) ==
             "banished-card b x1 @2");
}

BOOST_AUTO_TEST_CASE(a_reroll_repeats_a_card_only_when_the_others_run_out) {
  BOOST_TEST(found_in(six_cards(), rerolls("abc") + skips("def")) == "");
  BOOST_TEST(found_in(six_cards(), rerolls("abc") + skips("dbe")) == "reroll-repeat b x1 @2");
  BOOST_TEST(found_in(six_cards(R"("offer_size": 4)"), rerolls("abcd") + skips("efab")) == "");
  BOOST_TEST(found_in(six_cards(R"("offer_size": 4)"), rerolls("abcd") + skips("ef")) ==
             "hand-size level-up x1 @2");
  BOOST_TEST(found_in(six_cards(R"("offer_size": 6)"), rerolls("abcdef") + skips("abcdef")) ==
             "illegal-action reroll x1 @2");
}

BOOST_AUTO_TEST_CASE(rerolls_are_counted) {
  const std::string twice = rerolls("abc") + rerolls("def") + picks("abc", 'a');
  BOOST_TEST(found_in(six_cards(R"("starting_rerolls": 1)"), twice) ==
             "illegal-action reroll x1 @2");
  BOOST_TEST(found_in(six_cards(R"("starting_rerolls": 1)"), skips("abc") + twice) == "");
  BOOST_TEST(found_in(six_cards(R"("starting_rerolls": 1, "free_rerolls": 1)"), twice) == "");
}

BOOST_AUTO_TEST_CASE(the_size_of_a_hand) {
  BOOST_TEST(found_in(six_cards(), skips("ab") + skips("abcd") + skips("a")) ==
             "hand-size level-up x2 @1; hand-size level-up x1 @2");
  BOOST_TEST(found_in(six_cards(), skips("abcd", R"("offer_size": 4)") + skips("abc")) == "");
  BOOST_TEST(found_in(six_cards(R"("offer_size": 7)"), skips("abcdef")) == "");
  const std::string wider = six_cards("", R"({"id": "w", "changes": {"offer_size": "+1"}})");
  BOOST_TEST(found_in(wider, picks("abw", 'w') + skips("abcd")) == "");
  BOOST_TEST(found_in(wider, picks("abw", 'w') + skips("abc")) == "hand-size level-up x1 @2");
}

BOOST_AUTO_TEST_CASE(an_empty_hand_is_short_unless_nothing_was_left) {
  BOOST_TEST(found_in(six_cards(), skips("abc", R"("level": 1)") + row_with("", R"("level": 2)") +
                                       skips("", R"("level": 3)")) == "hand-size level-up x2 @2");
  BOOST_TEST(found_in(six_cards(), rerolls("abc") + row_with("", R"("level": 1)")) ==
             "hand-size level-up x1 @2");
  const std::string one_card = R"({"upgrades": [{"id": "a", "max_rank": 1}]})";
  BOOST_TEST(found_in(one_card, picks("a", 'a') + row_with("", R"("level": 2)")) == "");
  // Unity writes an empty list into a row that has no hand.
  BOOST_TEST(found_in(six_cards(),
                      row_with("abc", "") + skips("") + row_with("", R"("gain": "a")")) == "");
}

BOOST_AUTO_TEST_CASE(levels_are_counted_only_where_the_choices_show_them) {
  const std::string design =
      six_cards(R"("sources": [{"id": "chest", "extra": true, "chance": 0.5, "offer_size": 1}])",
                R"({"id": "q", "min_level": 3})");
  const std::string level_up = R"("source": "level-up")";
  BOOST_TEST(found_in(design, skips("abc", level_up) + skips("d", R"("source": "chest")") +
                                  skips("abq", level_up)) == "dead-card q x1 @3");
  const std::string bare = skips("abc") + skips("d") + skips("abc");
  BOOST_TEST(found_in(design, bare) == "");
  BOOST_TEST(contains(notes_on(design, bare), "levels that cannot be counted"));
}

BOOST_AUTO_TEST_CASE(a_card_that_should_not_be_there_may_still_be_picked) {
  const std::string design = six_cards(R"("once": true, "picks": 2)");
  BOOST_TEST(found_in(design, skips("abc") + banishes("dea", 'e') +
                                  row_with("dfa", R"("pick": ["d", "a"])")) ==
             "banished-card a x1 @2");
}

BOOST_AUTO_TEST_CASE(fallbacks_only_fill_up) {
  const std::string gold = R"({"id": "g", "fallback": true})";
  BOOST_TEST(found_in(six_cards(R"("offer_size": 7)", gold), skips("abcdefg")) == "");
  BOOST_TEST(found_in(six_cards(R"("offer_size": 7)", gold), skips("abcdef")) ==
             "hand-size level-up x1 @1");
  BOOST_TEST(found_in(six_cards("", gold), skips("abg")) == "impossible-card g x1 @1");
}

BOOST_AUTO_TEST_CASE(picks_and_purchases) {
  BOOST_TEST(found_in(six_cards(), row_with("abc", R"("pick": ["a", "b"])")) ==
             "illegal-action pick x1 @1");
  BOOST_TEST(found_in(six_cards(R"("picks": 2)"), row_with("abc", R"("pick": ["a", "b"])")) == "");
  BOOST_TEST(found_in(six_cards(), row_with("abc", "") + "{\"pick\": \"a\"}\n") == "");
  BOOST_TEST(found_in(six_cards(),
                      picks("abc", 'a', R"("level": 1)") + picks("abc", 'a', R"("level": 1)")) ==
             "illegal-action choice x1 @2");
  const std::string tree = R"({"skills": [{"id": "s", "cost": 2}, {"id": "t", "requires": "s"}]})";
  const auto buys = [](int level, const char* id) {
    return R"({"level": )" + std::to_string(level) + R"(, "buy": ")" + id + "\"}\n";
  };
  BOOST_TEST(found_in(tree, buys(2, "s") + buys(3, "t")) == "");
  BOOST_TEST(found_in(tree, buys(1, "s") + buys(2, "t")) == "illegal-action s x1 @1");
  BOOST_TEST(found_in(tree, buys(5, "t")) == "illegal-action t x1 @1");
  BOOST_TEST(contains(error_in(tree, "{\"buy\": \"s\"}\n"), R"(no "level")"));
}

BOOST_AUTO_TEST_CASE(a_stated_source_is_believed_unless_it_is_closed) {
  const std::string design = six_cards(
      R"("sources": [{"id": "boss", "levels": [2]}, {"id": "god", "levels": [3], "requires": "f"}])",
      R"({"id": "k", "sources": ["boss"]})");
  BOOST_TEST(found_in(design, skips("abc") + skips("abk")) == "");
  BOOST_TEST(found_in(design, skips("abk")) == "impossible-card k x1 @1");
  BOOST_TEST(found_in(design, skips("abk", R"("source": "boss")")) == "");
  BOOST_TEST(
      contains(notes_on(design, skips("abk", R"("source": "boss")")), "the log was believed"));
  BOOST_TEST(found_in(design, skips("abc", R"("level": 3, "source": "god")")) ==
             "impossible-card god x1 @1");
  BOOST_TEST(found_in(design, picks("abf", 'f') + skips("abc", R"("level": 3, "source": "god")")) ==
             "");
}

BOOST_AUTO_TEST_CASE(an_open_source_is_settled_by_later_hands) {
  // Only the shop's cards leave the pool, and only the shop has k.
  const std::string design = six_cards(
      R"("sources": [{"id": "shop", "weight": 1, "once": true}, {"id": "road", "weight": 1}])",
      R"({"id": "k", "sources": ["shop"]})");
  BOOST_TEST(found_in(design, picks("abc", 'a') + skips("bde")) == "");
  BOOST_TEST(found_in(design, picks("abk", 'a') + skips("bde")) == "banished-card b x1 @2");
}

BOOST_AUTO_TEST_CASE(a_recipe) {
  const std::string design = six_cards(R"("hand": [["owned", "any"], "new"])");
  BOOST_TEST(found_in(design, picks("abc", 'a') + skips("ade")) == "");
  BOOST_TEST(found_in(design, picks("abc", 'a') + skips("dae"), true) == "");
  BOOST_TEST(found_in(design, picks("abc", 'a') + skips("def")) == "impossible-card d x1 @2");
}

BOOST_AUTO_TEST_CASE(pity_and_the_order_of_a_hand) {
  BOOST_TEST(found_in(late_rares, skips("abx")) == "impossible-card x x1 @1");
  BOOST_TEST(found_in(late_rares, skips("abc") + skips("xab")) == "");
  // The rare is possible only as the last card, after which the next needs three misses again.
  const std::string design = nine_cards(R"("pity": {"start": -4, "step": 1})");
  BOOST_TEST(found_in(design, skips("xab")) == "impossible-card x x1 @1");
  BOOST_TEST(found_in(design, skips("xab"), true) == "");
  BOOST_TEST(found_in(design, skips("xab") + skips("xya"), true)
                 .starts_with("impossible-card rare x2 @2"));
}

BOOST_AUTO_TEST_CASE(of_the_cards_that_pity_gave_no_chance_one_that_stands_out_is_named) {
  const auto message = [](const std::string& log) {
    return audit_of_text(late_rares, log).findings.at(0).message;
  };
  const std::string opening = "2 different rare cards came while pity gave them no chance";
  BOOST_TEST(message(skips("xab") + skips("yab")).starts_with(opening + ". The first"));
  BOOST_TEST(message(skips("xab") + skips("yab") + skips("yab"))
                 .starts_with(opening + R"(, mostly "y". The first)"));
}

BOOST_AUTO_TEST_CASE(a_level_with_no_row_moves_no_pity_but_a_gap_may) {
  BOOST_TEST(found_in(late_rares, skips("xab", R"("level": 9)")) == "impossible-card x x1 @1");
  BOOST_TEST(found_in(late_rares, gap_row + skips("xab")) == "");
  BOOST_TEST(found_in(late_rares, gap_row + skips("abx") + skips("yab")) ==
             "impossible-card y x1 @3");
}

BOOST_AUTO_TEST_CASE(a_guarantee_counts_choices) {
  const std::string design = nine_cards(R"("pity": {"step": 0, "guarantee": 3})");
  const std::string two = skips("abc") + skips("abc");
  BOOST_TEST(found_in(design, two + skips("xab") + two) == "");
  BOOST_TEST(found_in(design, two + skips("abc")) == "missed-guarantee rare x1 @3");
  BOOST_TEST(found_in(design, two + skips("abx")) == "missed-guarantee rare x1 @3");
  BOOST_TEST(found_in(design, two + skips("abx"), true) == "");
  BOOST_TEST(found_in(design, two + gap_row + two) == "");
  BOOST_TEST(found_in(design, gap_row + two + skips("abc")) == "missed-guarantee rare x1 @4");
}

BOOST_AUTO_TEST_CASE(after_a_gap_only_what_holds_for_any_picks_is_a_finding) {
  const std::string design =
      six_cards("", R"({"id": "m", "max_rank": 1}, {"id": "p", "requires": "a"})");
  const std::string rest = skips("bmp");
  const AuditReport report = audit_of_text(design, picks("bcm", 'm') + gap_row + rest);
  BOOST_TEST(findings_in_brief(report) == "dead-card m x1 @3");
  BOOST_TEST(report.hands_checked_in_part == 1U);
  const AuditReport listed =
      audit_of_text(design, picks("bcm", 'm') + "{\"gap\": true, \"gain\": []}\n" + rest);
  BOOST_TEST(findings_in_brief(listed) == "dead-card m x1 @3; dead-card p x1 @3");
  BOOST_TEST(listed.hands_checked_in_part == 0U);
  // A hand with no pick hides one too.
  BOOST_TEST(found_in(design, row_with("abc", "") + skips("bcp")) == "");
  BOOST_TEST(contains(notes_on(design, row_with("abc", "") + skips("bcp")), "no pick or action"));
}

BOOST_AUTO_TEST_CASE(a_gap_may_hide_a_banish_only_if_people_banish) {
  const std::string design = six_cards(R"("offer_size": 6)");
  const std::string log = gap_row + skips("abcde");
  BOOST_TEST(found_in(design, log) == "hand-size level-up x1 @2");
  BOOST_TEST(found_in(design, log + banishes("abcde", 'a')) == "");
}

BOOST_AUTO_TEST_CASE(variants_and_levels_past_the_last) {
  const std::string design = six_cards(R"("levels": 2, "variants": {"wide": {"offer_size": 4}})");
  BOOST_TEST(found_in(design, skips("abcd", R"("run": 1, "variant": "wide")") +
                                  skips("abcd", R"("run": 1)") + skips("abc", R"("run": 2)")) ==
             "");
  BOOST_TEST(found_in(design, skips("abc") + skips("abcd", R"("variant": "wide")")) == "");
  BOOST_TEST(found_in(design, skips("ab", R"("level": 700)")) == "hand-size level-up x1 @1");
  BOOST_TEST(
      contains(notes_on(design, skips("abc", R"("level": 700)")), "past the design's 2 levels"));
}

BOOST_AUTO_TEST_CASE(an_unordered_hand_that_is_too_large_is_said_to_be_unweighed) {
  const std::string design = six_cards(
      R"("offer_size": 11)", R"({"id": "g"}, {"id": "h"}, {"id": "i"}, {"id": "j"}, {"id": "k"})");
  const AuditReport report =
      audit_of_text(design, skips("abcdefghijk") + skips("abcdefghijj"), {.is_unordered = true});
  BOOST_TEST(findings_in_brief(report) == "duplicate-card j x1 @2");
  BOOST_TEST(report.hands_checked_in_part == 2U);
}

BOOST_AUTO_TEST_CASE(a_log_of_another_game_says_so_once) {
  const AuditReport report =
      audit_of_text(six_cards(), picks("pqr", 'p') + picks("stu", 's') + picks("vwx", 'x'));
  BOOST_TEST(report.is_another_game);
  BOOST_TEST(findings_in_brief(report) == "unknown-card p x9 @1");
  BOOST_TEST(found_in(six_cards(), picks("abz", 'z') + skips("abc")) == "unknown-card z x1 @1");
  const std::string of_elites = skips("pqa", R"("source": "elite")");
  BOOST_TEST(found_in(six_cards(), of_elites + skips("rst") + skips("uvw")) ==
             "unknown-card p x8 @1");
  BOOST_TEST(contains(error_in(six_cards(), of_elites + skips("abc")),
                      R"(:1: the design has no source "elite")"));
}

BOOST_AUTO_TEST_CASE(a_row_that_cannot_be_followed_is_an_error_at_its_line) {
  BOOST_TEST(
      contains(error_in(six_cards(), skips("abc", R"("level": 5)") + skips("abc", R"("level": 1)")),
               "log.jsonl:2: the level goes back from 5 to 1 = rows with no \"run\""));
  BOOST_TEST(contains(error_in(six_cards(), skips("abc", R"("source": "levelup")")),
                      R"(did you mean "level-up")"));
  BOOST_TEST(
      contains(error_in(late_rares, skips("abc", R"("rarities": ["common", "comon", "common"])")),
               R"(log.jsonl:1: the design has no rarity "comon")"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
