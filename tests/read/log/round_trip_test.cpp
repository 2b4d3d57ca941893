// Random rows, written in every format and as people save files, must read back the same.
#include <array>

#include <boost/locale/encoding_utf.hpp>
#include <boost/test/unit_test.hpp>

#include "sim/base/json_value.hpp"
#include "sim/base/random.hpp"
#include "sim/read/log/log_writer.hpp"
#include "tests/read/log/read_back.hpp"
#include "tests/support/parsed_json.hpp"
#include "tests/support/workbook.hpp"

namespace perksim {
namespace {

using Cells = std::vector<std::string>;

std::string any_of_these(Random& random, const Cells& texts) {
  return texts[random.below(texts.size())];
}

Cells random_ids(Random& random, std::size_t count) {
  Cells ids;
  while (ids.size() < count) {
    ids.push_back(any_of_these(random, {"ember", "7", "Fire, Greater", "say \"hi\"", "épée", "🔥",
                                        "a\\b", "x;y", "{odd}", "url//x"}));
  }
  return ids;
}

LogRow random_row(Random& random) {
  const auto sometimes = [&] { return random.below(4) == 0; };
  LogRow row{.run = any_of_these(random, {"1", "007", "run b", "123456789012345678901"})};
  if (!sometimes()) row.level = static_cast<Level>(1 + random.below(limits::levels));
  if (sometimes()) row.source = any_of_these(random, {"elite", "level"});
  if (sometimes()) row.offer_size = static_cast<int>(1 + random.below(100));
  if (sometimes()) row.variant = "hard";
  row.gap = sometimes();
  row.states_gains = sometimes();
  if (row.states_gains) row.gains = random_ids(random, random.below(3));
  if (sometimes()) row.buys = random_ids(random, 1 + random.below(2));
  row.hand = random_ids(random, random.below(5));
  if (!row.hand.empty() && sometimes()) {
    while (row.rarities.size() < row.hand.size())
      row.rarities.push_back(any_of_these(random, {"", "rare", "common"}));
    row.rarities[random.below(row.hand.size())] = "epic";
  }
  if (sometimes()) {
    row.action = LogRow::Action::reroll;
  } else if (sometimes()) {
    row.banish = random_ids(random, 1)[0];
  } else {
    row.picks = random_ids(random, random.below(3));
    if (sometimes()) row.action = LogRow::Action::skip;
  }
  return row;
}

const Cells log_header{"Run", "LEVEL", "source",   "Offer Size", "variant", "gap",   "gain",
                       "buy", "hand",  "rarities", "pick",       "banish",  "action"};

Cells cells_of_row(const LogRow& row) {
  const auto list = [](const Cells& items) {
    return items.empty() ? "" : to_json(JsonValue::list(items));
  };
  const auto number = [](std::optional<int> value) { return value ? std::to_string(*value) : ""; };
  const std::array<const char*, 3> actions{"", "Reroll", "SKIP"};
  return {row.run,
          number(row.level),
          row.source,
          number(row.offer_size),
          row.variant,
          row.gap ? "TRUE" : "0",
          row.states_gains ? to_json(JsonValue::list(row.gains)) : "",
          list(row.buys),
          list(row.hand),
          join(row.rarities, "|"),
          list(row.picks),
          row.banish,
          actions.at(static_cast<std::size_t>(row.action))};
}

std::string with_each(std::string_view text, char from, std::string_view to) {
  std::string result;
  for (const char c : text) c == from ? result += to : result += c;
  return result;
}

std::string csv_line(const Cells& cells, char separator) {
  std::string line;
  for (const std::string& cell : cells) {
    const bool is_plain = cell.find_first_of(std::string{'"', separator}) == std::string::npos;
    line += (is_plain ? cell : '"' + with_each(cell, '"', "\"\"") + '"') + separator;
  }
  line.back() = '\n';
  return line;
}

std::string sheet_row(const Cells& cells) {
  std::string row = "<row>";
  for (const std::string& cell : cells)
    row += R"(<c t="inlineStr"><is><t>)" + cell + "</t></is></c>";
  return row + "</row>";
}

std::string as_utf16(const std::string& text, bool is_big_endian) {
  std::string bytes;
  for (const char16_t unit : u'\uFEFF' + boost::locale::conv::utf_to_utf<char16_t>(text)) {
    bytes += static_cast<char>(is_big_endian ? unit >> 8 : unit & 0xFF);
    bytes += static_cast<char>(is_big_endian ? unit & 0xFF : unit >> 8);
  }
  return bytes;
}

/// The rows are longer than the samples by which the reader chooses a format and a separator.
struct RandomLog {
  RandomLog() {
    Random random(18);
    Cells summaries;
    while (rows.size() < 1200)
      summaries.push_back(summary_of(rows.emplace_back(random_row(random))));
    expected = join(summaries, " / ");
  }

  template <class Write>
  std::string each_row(Write write) const {
    std::string text;
    for (const LogRow& row : rows) text += write(row);
    return text;
  }

  std::string csv(char separator) const {
    return csv_line(log_header, separator) +
           each_row([&](const LogRow& row) { return csv_line(cells_of_row(row), separator); });
  }

  void check(const std::string& bytes, const std::string& rows_wanted) const {
    const ReadBack result = read_back(bytes);
    BOOST_TEST(result.said == "");
    BOOST_TEST((result.rows == rows_wanted),
               "the rows differ for " << printable(bytes.substr(0, 80)));
  }

  void check_as_saved(const std::string& text) const {
    check(text, expected);
    check("\xEF\xBB\xBF" + with_each(text, '\n', "\r\n"), expected);
    check(with_each(text, '\n', "\r"), expected);
    check(as_utf16(with_each(text, '\n', "\r\n"), false), expected);
    check(as_utf16(text, true), expected);
    check(text + "\n\n\xEF\xBB\xBF" + text + std::string(100, '\0'), expected + " / " + expected);
  }

  std::vector<LogRow> rows;
  std::string expected;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(log_round_trip, RandomLog)

BOOST_AUTO_TEST_CASE(json_lines) { check_as_saved(each_row(log_line)); }

BOOST_AUTO_TEST_CASE(a_json_list_on_one_line_or_many) {
  const std::string items =
      each_row([](const LogRow& row) { return with_each(log_line(row), '\n', ","); });
  check("[" + items.substr(0, items.size() - 1) + "]", expected);
  check_as_saved("[\n" + each_row([](const LogRow& row) {
                   return "  " + with_each(log_line(row), '\n', ",\n");
                 }) +
                 "]\n");
}

BOOST_AUTO_TEST_CASE(csv_with_each_separator) {
  check_as_saved(csv(','));
  for (const char separator : {';', '\t', '|'}) check(csv(separator), expected);
  check("sep=:\n" + csv(':'), expected);
}

BOOST_AUTO_TEST_CASE(a_workbook) {
  const std::string sheet = sheet_row(log_header) + each_row([](const LogRow& row) {
                              return sheet_row(cells_of_row(row));
                            });
  check(workbook_of({{"Runs", sheet}}), expected);
}

BOOST_AUTO_TEST_CASE(another_parser_reads_what_the_writer_writes) {
  for (const LogRow& row : rows) {
    const ParsedJson line(log_line(row));
    Cells hand;
    if (line.has("hand")) {
      for (const auto& card : line["hand"].items()) hand.push_back(card.text());
    }
    BOOST_TEST(hand == row.hand);
    BOOST_TEST(line["run"].dump() == (row.run == "1" ? "1" : '"' + row.run + '"'));
  }
  const LogRow row{.run = "3",
                   .level = 2,
                   .source = "elite",
                   .hand = {"a", "b"},
                   .rarities = {"rare", ""},
                   .picks = {"a"},
                   .action = LogRow::Action::skip};
  BOOST_TEST(
      log_line(row) ==
      R"({"run": 3, "level": 2, "source": "elite", "hand": ["a", "b"], "rarities": ["rare", null], "pick": "a", "action": "skip"})"
      "\n");
}

BOOST_AUTO_TEST_CASE(json_that_is_cut_at_any_byte_keeps_its_whole_rows) {
  rows.resize(12);
  const std::string text = each_row(log_line);
  for (std::size_t size = text.find('\n') + 1; size <= text.size(); ++size) {
    const std::string cut = text.substr(0, size);
    const bool is_whole = size == text.size() || cut.ends_with('\n') || text[size] == '\n';
    const ReadBack result = read_in_blocks(cut, {}, 64);
    BOOST_TEST(result.rows ==
               read_in_blocks(is_whole ? cut : cut.substr(0, cut.rfind('\n')), {}, 64).rows);
    BOOST_TEST((is_whole ? result.said.empty()
                         : result.said.starts_with("note:") &&
                               result.said.find("is cut off") != std::string::npos),
               cut << result.said);
  }
}

BOOST_AUTO_TEST_CASE(a_quoted_line_break_may_cross_any_block) {
  std::string text = "level,hand,remark\n";
  std::string lines;
  for (int level = 1; level <= 3000; ++level) {
    text += std::to_string(level) + ",\"a\nb\",\"say \"\"caf\xE9\"\"\n\n\"\n";
    lines += (level == 1 ? "" : " ") + std::to_string(4 * level - 2);
  }
  const ReadBack result = read_back(text + "3001,\"a\"b\n\",\n1,\"a\nb\"c\n");
  BOOST_TEST(result.lines.starts_with(lines));
  BOOST_TEST(result.rows.starts_with("level=1 hand=a|b / level=2 hand=a|b"));
  BOOST_TEST(
      result.said.starts_with("error: log:12003: the quote that opens this cell does not close it"),
      result.said);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace perksim
