#include "sim/read/log/log_writer.hpp"

#include <algorithm>
#include <span>
#include <string_view>
#include <utility>

#include "sim/base/json_value.hpp"

namespace perksim {
namespace {

/// Whether every reader of JSON would give the same digits back, so no more than a double holds.
bool is_exact_number(const std::string& text) {
  return text.size() <= 15 && text.find_first_not_of("0123456789") == std::string::npos &&
         (text.size() == 1 || text[0] != '0');
}

/// Writes straight into one string, since a JsonValue for each of millions of rows is slow.
class LineWriter {
 public:
  void literal(std::string_view key, std::string_view value) {
    start(key);
    line_ += value;
  }

  void text(std::string_view key, const std::string& value) {
    if (value.empty()) return;
    start(key);
    add_text(value);
  }

  void list(std::string_view key, std::span<const std::string> items) {
    start(key);
    line_ += '[';
    for (const std::string& item : items) {
      if (&item != items.data()) line_ += ", ";
      add_text(item);
    }
    line_ += ']';
  }

  void one_or_list(std::string_view key, std::span<const std::string> items) {
    if (items.size() == 1) text(key, items[0]);
    if (items.size() > 1) list(key, items);
  }

  std::string finish() {
    line_ += "}\n";
    return std::move(line_);
  }

 private:
  void start(std::string_view key) {
    line_ += line_.size() == 1 ? "\"" : ", \"";
    line_ += key;
    line_ += "\": ";
  }

  void add_text(const std::string& text) {
    const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    if (text.empty()) {
      line_ += "null";
    } else if (std::ranges::all_of(text, is_plain)) {
      line_ += '"';
      line_ += text;
      line_ += '"';
    } else {
      line_ += to_json(text);
    }
  }

  std::string line_ = "{";
};

}  // namespace

std::string log_line(const LogRow& row) {
  LineWriter line;
  if (!row.run.empty()) {
    is_exact_number(row.run) ? line.literal("run", row.run) : line.text("run", row.run);
  }
  if (row.level) line.literal("level", std::to_string(*row.level));
  line.text("source", row.source);
  if (!row.hand.empty() || row.states_empty_hand) line.list("hand", row.hand);
  if (!row.rarities.empty()) line.list("rarities", row.rarities);
  line.one_or_list("pick", row.picks);
  line.text("banish", row.banish);
  if (row.action != LogRow::Action::nothing) {
    line.literal("action", row.action == LogRow::Action::reroll ? R"("reroll")" : R"("skip")");
  }
  if (row.offer_size) line.literal("offer_size", std::to_string(*row.offer_size));
  line.text("variant", row.variant);
  line.one_or_list("buy", row.buys);
  line.one_or_list("gain", row.gains);
  if (row.states_gains && row.gains.empty()) line.list("gain", {});
  if (row.gap) line.literal("gap", "true");
  return line.finish();
}

}  // namespace perksim
