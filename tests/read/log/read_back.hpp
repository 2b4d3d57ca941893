#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <boost/test/unit_test.hpp>

#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "tests/support/log_bytes.hpp"

namespace perksim {

/// A row in short, such as `run=a level=2 hand=x|y pick=x`.
inline std::string summary_of(const LogRow& row) {
  std::vector<std::string> parts;
  const auto add = [&](const std::string& key, const std::string& value) {
    if (!value.empty()) parts.push_back(key + "=" + value);
  };
  add("run", row.run);
  if (row.level) add("level", std::to_string(*row.level));
  add("source", row.source);
  if (row.offer_size) add("size", std::to_string(*row.offer_size));
  add("variant", row.variant);
  if (row.gap) parts.emplace_back("gap");
  if (row.states_gains) parts.push_back("gain=" + join(row.gains, "|"));
  add("buy", join(row.buys, "|"));
  add("hand", join(row.hand, "|"));
  add("rarities", join(row.rarities, "|"));
  add("pick", join(row.picks, "|"));
  add("banish", row.banish);
  if (row.action == LogRow::Action::reroll) parts.emplace_back("reroll");
  if (row.action == LogRow::Action::skip) parts.emplace_back("skip");
  return join(parts, " ");
}

struct ReadBack {
  std::string rows;   ///< a summary of each, with ` / ` between them
  std::string lines;  ///< their line numbers, with spaces between them
  std::string said;   ///< each note or the error, as `message | hint` on a line

  bool operator==(const ReadBack&) const = default;
};

inline ReadBack read_in_blocks(std::string_view bytes, const std::vector<LogField>& fields,
                               std::size_t block_bytes, const std::string& name = "log") {
  ReadBack result;
  const auto on_row = [&](const LogRow& row) {
    result.rows += (result.lines.empty() ? "" : " / ") + summary_of(row);
    result.lines += (result.lines.empty() ? "" : " ") +
                    (row.place.sheet.empty() ? "" : row.place.sheet + ":") +
                    std::to_string(row.place.line);
  };
  try {
    for (const LogNote& note : read_log_bytes(name, bytes, fields, on_row, block_bytes))
      result.said += "note: " + note.message + " | " + note.hint + "\n";
  } catch (const Error& error) {
    result.said = std::string("error: ") + error.what() + " | " + error.hint() + "\n";
  }
  return result;
}

/// Also checks that the size of the blocks changes nothing.
inline ReadBack read_back(std::string_view bytes, const std::vector<LogField>& fields = {}) {
  ReadBack result = read_in_blocks(bytes, fields, log_block_bytes);
  for (const std::size_t block_bytes : {1, 7, 300}) {
    const ReadBack other = read_in_blocks(bytes, fields, block_bytes);
    BOOST_TEST((other == result),
               "in blocks of " << block_bytes << ": " << other.said << "against " << result.said);
  }
  return result;
}

/// The rows of a log of which the reader has nothing to say.
inline std::string clean_rows(std::string_view bytes, const std::vector<LogField>& fields = {}) {
  const ReadBack result = read_back(bytes, fields);
  return result.said + result.rows;
}

inline void check_says(std::string_view bytes, std::string_view words,
                       const std::vector<LogField>& fields = {}) {
  const std::string said = read_back(bytes, fields).said;
  BOOST_TEST(said.find(words) != std::string::npos,
             bytes.substr(0, 200) << "\nsays " << said << "and not " << words);
}

}  // namespace perksim
