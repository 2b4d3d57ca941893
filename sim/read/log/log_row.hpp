#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/design/types.hpp"

// sim/read/log reads and writes the log of a real game: what it offered, and what the player did.
// A log can be far larger than memory, so it is handed on a row at a time. The folder checks the
// shape of each row, and leaves its names as text for sim/audit to look up. docs/logs.md has the
// format.

namespace perksim {

/// Where a row stands.
struct LogPlace {
  std::string file;        ///< as it was opened; `-` for standard input
  std::string sheet;       ///< only in a workbook
  std::uint64_t line = 0;  ///< from 1; in a workbook, the row

  /// "log.jsonl:12", or "book.xlsx[Runs]:12".
  std::string text() const {
    return file + (sheet.empty() ? "" : "[" + sheet + "]") + ":" + std::to_string(line);
  }
};

/// One hand, or one other event. A text or a list that the row does not give is empty.
///
/// The parts of a row happen in this order: the gap, gains, purchases, the hand, the picks, and
/// then the action or the banish. The last three may also come in a later row than their hand. A
/// reroll or a banish never shares a row with a pick or with each other.
struct LogRow {
  enum class Action : std::uint8_t { nothing, reroll, skip };

  LogPlace place;
  std::string run;
  std::optional<Level> level;  ///< from 0 to `limits::levels`; with a hand, from 1
  std::string source;
  std::optional<int> offer_size;  ///< from 1 to `limits::offer_size`
  std::string variant;

  bool gap = false;
  /// The row has a `gain`, even an empty list. In a gap's row that lists all that was got in it.
  bool states_gains = false;
  std::vector<std::string> gains;
  std::vector<std::string> buys;

  std::vector<std::string> hand;  ///< at most `limits::offer_size` ids, none of them empty
  /// The row's `hand` is an empty list. Some engines write that for a row that has none.
  bool states_empty_hand = false;
  /// Empty, or one for each card of the hand. An empty text leaves that card's rarity open.
  std::vector<std::string> rarities;
  std::vector<std::string> picks;
  std::string banish;
  Action action = Action::nothing;
};

}  // namespace perksim
