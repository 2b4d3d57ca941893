#include "cli/app/audit/players_file.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/base/command_words.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/read/draft.hpp"
#include "sim/read/files/storage.hpp"
#include "sim/read/formats/json.hpp"

namespace perksim::cli {
namespace {

bool reader_accepts_player(const std::string& name) {
  const Resolution read =
      resolve(read_bytes("--learn", R"({"upgrades": [{"id": "x"}], "players": {)" + to_json(name) +
                                        R"(: {"skip": 1}}})"));
  const auto& players = read.design.players;
  return read.findings.empty() && players.size() == 1 && players.front().id == name;
}

/// Null unless the value is `{"players": {NAME: {...}, ...}}` and no more.
const JsonValue::Object* only_players_of(const JsonValue& file) {
  const JsonValue* value = file.find("players");
  if (value == nullptr || file.as<JsonValue::Object>()->size() > 1) return nullptr;
  return value->as<JsonValue::Object>();
}

}  // namespace

void check_player_name(const std::string& name, const Design& design) {
  if (name == "each") {
    throw Error(R"(a player cannot be called "each", as --policy player:each means all of them)",
                "choose another name, as in --learn testers");
  }
  if (!reader_accepts_player(name)) {
    throw Error("a player cannot be called " + in_quotes(name),
                "start the name with a letter, and use no comma and no space at its end, as in "
                "--learn testers");
  }
  const auto is_taken = [&](const std::string& id) {
    return std::ranges::count(design.players, id, &Player::id) > 0;
  };
  if (!is_taken(name)) return;
  int number = 2;
  while (is_taken(fmt::format("{}-{}", name, number))) ++number;
  throw Error("the design has a player called " + in_quotes(name) + " already",
              fmt::format("choose another name, as in {}\nto learn it anew, leave its file out of "
                          "the design",
                          shell_option("--learn", fmt::format("{}-{}", name, number))));
}

JsonValue::Object players_saved_in(const std::string& path) {
  if (DiskStorage().kind_of(path) != PathKind::file) return {};
  const std::string bytes = read_file_bytes(path);
  if (trim(bytes).empty()) return {};
  const auto refusal = [&](std::string_view what) {
    return Error(fmt::format("--output {} holds {}, which would be lost", in_quotes(path), what),
                 "name a new file; several files of players can be given beside a design");
  };
  JsonValue file;
  try {
    file = read_json(path, bytes);
  } catch (const Error&) {
    throw refusal("something other than players");
  }
  const JsonValue::Object* players = only_players_of(file);
  if (players == nullptr) throw refusal("something other than players");
  // The parser drops comments, and each has a slash.
  if (std::ranges::count(bytes, '/') > std::ranges::count(to_json(file), '/'))
    throw refusal("comments");
  return *players;
}

std::string joined_players_text(JsonValue::Object earlier, const JsonValue& learned) {
  for (const auto& player : *only_players_of(learned)) {
    const auto twin =
        std::ranges::find(earlier, player.first, &JsonValue::Object::value_type::first);
    (twin == earlier.end() ? earlier.emplace_back() : *twin) = player;
  }
  constexpr int line_for_each_card = 3;
  return to_json(JsonValue::object({{"players", std::move(earlier)}}), line_for_each_card) + '\n';
}

}  // namespace perksim::cli
