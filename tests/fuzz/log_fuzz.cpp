// Reads a log and audits it. The input is the log or the rows of a sheet, then lines of
// FIELD=COLUMN, then anything at all for --unordered.
#include <cstdio>
#include <cstdlib>

#include "sim/audit/follow/auditor.hpp"
#include "sim/audit/learn.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/read/log/log_writer.hpp"
#include "tests/fuzz/exercise.hpp"
#include "tests/support/log_bytes.hpp"
#include "tests/support/workbook.hpp"

namespace perksim {
namespace {

/// It uses most rules, and has ids so short that the fuzzer hits on them.
constexpr const char* design_text =
    R"({"format": 2, "levels": 12, "owned_chance": 0.2, "slots": {"arm": 2, "patron": 1},
  "rarities": [{"id": "c", "weight": 60, "per_level": -2, "min": 40}, {"id": "u", "weight": 30},
               {"id": "r", "weight": 10}],
  "pity": {"step": 3, "start": -5, "cap": 40, "guarantee": 4},
  "sources": [
    {"id": "elite", "every": 3, "weight": 1, "offer_size": 4, "rarities": {"u": 1, "r": 1}},
    {"id": "fair", "every": 3, "weight": 1, "picks": 2, "once": true, "slot": "patron", "pity": false},
    {"id": "chest", "extra": true, "chance": 0.3, "requires": ["a"], "choices": {"1": 3, "2": 1},
     "free_rerolls": 1, "hand": [["#fire", "owned"], {"#ice": 1, "new": 3}, "any"]}],
  "upgrades": [
    {"id": "a", "tags": ["fire"], "slot": "arm", "max_rank": 3},
    {"id": "b", "tags": ["ice"], "slot": "arm", "excludes": ["d"], "until_level": 8},
    {"id": "d", "rarity": ["c", "u", "r"], "tags": ["fire"], "max_rank": 5, "weight": 2},
    {"id": "e", "rarity": "r", "requires": ["a:2"], "replaces": ["a"], "slot": "arm"},
    {"id": "f", "rarity": "u", "max_rank": 2,
     "changes": {"offer_size": "+1", "rarities.r": "+5", "upgrades.#ice.weight": "*2", "rerolls": "+1"}},
    {"id": "g", "rarity": "u", "min_level": 4, "tags": ["ice"], "max_rank": 4},
    {"id": "h", "rarity": "r", "requires": ["s"], "max_rank": 2},
    {"id": "i", "max_rank": 9}, {"id": "j", "max_rank": 2}, {"id": "z", "fallback": true}],
  "skills": [{"id": "s", "max_rank": 2, "cost": 2}, {"id": "t", "requires": ["s"], "cost": 3,
              "changes": {"slots.arm": "+1", "sources.chest.chance": "+0.2"}}],
  "variants": {"v": {"draw": "weights", "pity": {"guarantee": {"u": 2, "r": 5}}},
               "w": {"empty_rarity": "downgrade", "offer_size": 2, "start": ["a"]}}})";

void expect(bool holds, const std::string& what) {
  if (holds) return;
  std::fprintf(stderr, "check failed: %s\n", what.c_str());
  std::abort();
}

AuditedDesign design_of(const std::string& variant) {
  static const auto designs = [] {
    const Draft draft = read_bytes("design.json", design_text);
    std::map<std::string, std::shared_ptr<const Design>> resolved;
    for (const std::string name : {"", "v", "w"}) {
      Resolution resolution = resolve(draft, name.empty() ? std::nullopt : std::optional(name));
      expect(resolution.findings.empty(), "the design is sound");
      resolved[name] = std::make_shared<const Design>(std::move(resolution.design));
    }
    return resolved;
  }();
  const auto found = designs.find(variant);
  if (found == designs.end()) throw Error("there is no such variant");
  return {found->second, found->second->tricks};
}

/// What log_row.hpp promises.
void check_row(const LogRow& row) {
  expect(row.place.line > 0, "line");
  expect(!row.level || (*row.level >= (row.hand.empty() ? 0 : 1) && *row.level <= limits::levels),
         "level");
  expect(!row.offer_size || (*row.offer_size >= 1 && *row.offer_size <= limits::offer_size),
         "offer_size");
  expect(std::ssize(row.hand) <= limits::offer_size, "the size of a hand");
  expect(row.rarities.empty() || row.rarities.size() == row.hand.size(), "rarities");
  expect(row.states_gains || row.gains.empty(), "gains");
  for (const auto* ids : {&row.hand, &row.picks, &row.buys, &row.gains})
    expect(std::ranges::none_of(*ids, &std::string::empty), "an empty id");
  const bool is_reroll = row.action == LogRow::Action::reroll;
  expect((row.picks.empty() ? 0 : 1) + (row.banish.empty() ? 0 : 1) + (is_reroll ? 1 : 0) <= 1,
         "one decision");
}

/// Adds the rows, and returns them as text with all that the reader said.
std::string read_all(const std::string& bytes, std::span<const LogField> fields,
                     std::size_t block_bytes, std::vector<LogRow>& rows) {
  std::string account;
  const auto on_row = [&](const LogRow& row) {
    check_row(row);
    account += row.place.text() + log_line(row);
    rows.push_back(row);
  };
  try {
    for (const LogNote& note : read_log_bytes("log", bytes, fields, on_row, block_bytes))
      account += note.message;
  } catch (const Error& error) {
    account += error.what();
  }
  return account;
}

void audit(const std::vector<LogRow>& rows, bool is_unordered) {
  PickCounts picks;
  Auditor auditor(design_of, {is_unordered, [&](const LoggedPick& pick) { picks.add(pick); }});
  try {
    for (const LogRow& row : rows) auditor.add(row);
    auditor.finish();
  } catch (const Error&) {
    return;  // a log may be refused, but must not crash
  }
  if (picks.picks() > picks.skips()) learn_player(picks);
}

void exercise_log(const std::vector<std::string>& pieces) {
  const std::string bytes =
      pieces[0].starts_with("<row") ? workbook_of({{"Runs", pieces[0]}}) : pieces[0];
  std::vector<LogField> fields;
  for (const std::string& line : split(pieces[1], '\n')) {
    const std::size_t equals = line.find('=');
    if (equals != std::string::npos)
      fields.push_back({line.substr(0, equals), line.substr(equals + 1)});
  }
  std::vector<LogRow> rows;
  std::vector<LogRow> again;
  const std::string account = read_all(bytes, fields, log_block_bytes, rows);
  const std::string other = read_all(bytes, fields, 1 + bytes.size() % 97, again);
  expect(account == other, "small blocks give\n" + other + "\nand not\n" + account);
  // An audit takes thirty times as long as the reading, so this gives each half of the time.
  const bool is_audited = std::hash<std::string>{}(bytes) % 32 == 0;
  if (is_audited && !rows.empty()) audit(rows, !pieces[2].empty());
}

}  // namespace
}  // namespace perksim

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  perksim::exercise_log(perksim::pieces_of_input(data, size, 3));
  return 0;
}
