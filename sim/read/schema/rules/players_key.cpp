// The rule `players`: simulated players who each like some entries and tags more than others.
#include <map>

#include <fmt/format.h>

#include "sim/design/appeal.hpp"
#include "sim/read/schema/rules/rule_keys.hpp"
#include "sim/read/values/codes.hpp"
#include "sim/read/words/meanings.hpp"

namespace perksim {
namespace {

/// Whether a player, or one of its numbers, has been taken out, as --set and variants can do.
bool is_taken_out(const LocatedValue& value) {
  return value.kind == NodeKind::null || (!value.text.empty() && means_nothing(value.text));
}

/// Reads one item of `players`.
class PlayerReader {
 public:
  PlayerReader(Resolver& in, const LocatedValue& given, const KeyInfo& key)
      : in_(in), given_(given), key_(key), player_{.id = given.key, .place = given.key_place()} {}

  Player read() && {
    check_name();
    const auto members = given_.is_empty() ? std::nullopt : members_in(given_);
    if (!members) report_shape();
    for (const LocatedValue& member : members.value_or(std::vector<LocatedValue>())) {
      const bool is_comment = is_comment_key(member.key) && in_.entry_with_id(member.key) == none;
      if (!is_comment && !is_taken_out(member)) read_member(member);
    }
    std::ranges::sort(player_.entries, {}, &Liking<EntryIndex>::of);
    std::ranges::sort(player_.tags, {}, &Liking<TagIndex>::of);
    check_products();
    return std::move(player_);
  }

 private:
  /// --policy must be able to name it, and splits its list at commas.
  void check_name() {
    const std::string& name = player_.id;
    if (!name.empty() && trim(name) == name && name.find(',') == std::string::npos) return;
    in_.report(
        codes::bad_value, player_.place,
        name.empty() ? "a player has no name" : "a player cannot be called " + in_quotes(name),
        "give it a name for --policy player:NAME, with no comma and no space at either end");
  }

  void report_shape() {
    const bool lacks_name = player_.id.starts_with('#') || player_.id == "skip" ||
                            in_.entry_with_id(player_.id) != none;
    in_.report(
        codes::bad_value, given_.place,
        fmt::format("the player {} cannot be {}", in_quotes(player_.id), describe_value(given_)),
        lacks_name ? fmt::format(R"(name the player first, as in "players": {{"fan": {{{}: 5}}}})",
                                 in_quotes(player_.id))
                   : R"(write an object of numbers, like {"#fire": 6, "ember": 20, "skip": 0.5})");
  }

  void read_member(const LocatedValue& member) {
    const EntryIndex entry = member.key == "skip" ? none : in_.entry_with_id(member.key);
    const TagIndex tag = member.key.starts_with('#') ? in_.tags.find(member.key.substr(1)) : none;
    if (entry != none) {
      if (const auto appeal = number_for(member.key, member))
        player_.entries.push_back({entry, *appeal});
    } else if (tag != none) {
      if (const auto appeal = number_for("#" + in_.design.tags[tag].text, member))
        player_.tags.push_back({tag, *appeal});
    } else if (fold(member.key) == "skip") {
      player_.skip = number_for("skip", member).value_or(0);
      warn_of_entry_called_skip(member);
    } else {
      report_unknown(member);
    }
  }

  /// `what` is the usual spelling of the member's key.
  std::optional<double> number_for(const std::string& what, const LocatedValue& member) {
    if (const auto first = seen_.emplace(what, member.key_place()); !first.second) {
      in_.report_duplicate_key(member, first.first->second);
      return std::nullopt;
    }
    const Shape& shape = key_.shape.item[0].item[0];
    const std::size_t findings = in_.findings.size();
    const auto number = in_.number(member, key_, shape);
    if (in_.findings.size() > findings) {
      Finding& finding = in_.findings.back();
      finding.message = fmt::format("the appeal of {} to the player {} cannot be {}",
                                    in_quotes(what), in_quotes(player_.id), describe_value(member));
      finding.hints.resize(1);
      finding.hints.emplace_back(
          "0 is never, 1 is as any other card, and 5 is five times as likely");
    }
    return number;
  }

  void warn_of_entry_called_skip(const LocatedValue& member) {
    if (in_.entry_with_id(member.key) == none) return;
    in_.report(
        codes::ambiguous_reading, in_.place_to_warn(member.key_place()),
        fmt::format(
            R"("skip" of the player {} is read as skipping a hand, not as the entry "skip")",
            in_quotes(player_.id)),
        R"(to give the entry a number, give it a tag of its own and name that, as in "#skip")");
  }

  void report_unknown(const LocatedValue& member) {
    const std::string& typed = member.key;
    const std::string verb = "has a number for";
    if (typed.starts_with('#')) {
      const std::string bare = typed.substr(1);
      std::vector<std::string> tags;
      tags.reserve(in_.design.tags.size());
      for (const Tag& tag : in_.design.tags) tags.push_back("#" + tag.text);
      const auto near = in_.entry_with_id(bare) != none ? "did you mean " + in_quotes(bare) + "?"
                                                        : in_.did_you_mean(typed, tags);
      in_.report(codes::unknown_reference, member.key_place(),
                 fmt::format("the player {} {} the tag {}, which no entry has",
                             in_quotes(player_.id), verb, in_quotes(bare)),
                 near.value_or(R"(take it out, or add it to some entry's "tags")"));
      return;
    }
    in_.report(codes::unknown_reference, member.key_place(),
               fmt::format("the player {} {} {}, which is no upgrade or skill",
                           in_quotes(player_.id), verb, in_quotes(typed)),
               hint_for_id(typed));
  }

  std::string hint_for_id(const std::string& typed) {
    if (in_.tags.has(typed)) return "did you mean the tag " + in_quotes("#" + typed) + "?";
    if (in_.names.has(typed))
      return "that is a name that entries provide; write their ids, or give them a tag";
    if (in_.draft.content.dropped.contains(typed))
      return R"(its row was left out by "where"; widen that filter to keep it)";
    const auto ids = std::span(in_.names.all()).first(in_.design.entry_count());
    if (auto near = in_.did_you_mean(typed, ids)) return *near;
    return in_.did_you_mean(typed, std::vector<std::string>{"skip"})
        .value_or(R"(write an entry's id, "#" and a tag, or "skip")");
  }

  /// The limits on one number hold for a product too, so that sums of appeals stay finite.
  void check_products() {
    double most = 1;
    double least = 1;
    std::vector<bool> is_refused(in_.design.tags.size());
    for (const auto& tag : player_.tags) {
      is_refused[tag.of] = tag.appeal == 0;
      if (tag.appeal > 0) (tag.appeal > 1 ? most : least) *= tag.appeal;
    }
    const auto is_in_range = [](double appeal) {
      return appeal <= limits::weight && appeal >= 1 / limits::weight;
    };
    if (is_in_range(most) && is_in_range(least)) return;
    for (EntryIndex index{0}; index < in_.design.entry_count(); ++index) {
      const Entry& entry = in_.design.entries[index];
      const double appeal = appeal_of(in_.design, player_, index);
      if (is_in_range(appeal) ||
          std::ranges::binary_search(player_.entries, index, {}, &Liking<EntryIndex>::of) ||
          std::ranges::any_of(entry.tags, [&](TagIndex tag) -> bool { return is_refused[tag]; }))
        continue;
      in_.report(
          codes::bad_value, player_.place,
          fmt::format("the numbers of the player {} for the tags of {} multiply to {} than {}",
                      in_quotes(player_.id), in_quotes(entry.id), appeal > 1 ? "more" : "less",
                      appeal > 1 ? limits::weight : 1 / limits::weight),
          "use numbers nearer to 1, or give that entry a number of its own");
      return;
    }
  }

  Resolver& in_;
  const LocatedValue& given_;
  const KeyInfo& key_;
  Player player_;
  std::map<std::string, Place> seen_;
};

void read_players(Resolver& in, Design& design, const LocatedValue& given, const KeyInfo& key) {
  if (!given.is_object()) {
    return in.report_bad_value(given, key, R"(an object like {"pyromaniac": {"#fire": 6}})");
  }
  std::map<std::string, Place> seen;
  for (const LocatedValue& member : in.members(given, key)) {
    if (design.players.size() == limits::players) {
      in.report(codes::bad_value, member.key_place(),
                fmt::format("a design can have at most {} players", with_commas(limits::players)),
                "keep the others in a file of their own, and give it in place of this one");
      break;
    }
    in.current_id = member.key;
    if (const auto first = seen.emplace(member.key, member.key_place()); !first.second) {
      in.report_duplicate_key(member, first.first->second);
    } else if (!is_taken_out(member)) {
      design.players.push_back(PlayerReader(in, member, key).read());
    }
  }
  in.current_id.clear();
}

JsonValue write_players(const Design& design, const Design& /*same*/) {
  JsonValue players = JsonValue::object();
  for (const Player& player : design.players) {
    JsonValue numbers = JsonValue::object();
    for (const auto& tag : player.tags) numbers.add("#" + design.tags[tag.of].text, tag.appeal);
    for (const auto& entry : player.entries) numbers.add(design.entries[entry.of].id, entry.appeal);
    if (player.skip > 0) numbers.add("skip", player.skip);
    players.add(player.id, std::move(numbers));
  }
  return design.players.empty() ? JsonValue() : players;
}

}  // namespace

Key<Design> players_key() {
  return custom_key<Design>("players", Shape::map(Shape::map(Shape::number(0, limits::weight))),
                            "named players with a taste: the appeal to each of ids, #tags and skip",
                            read_players, write_players)
      .naming_entries()
      .added_later();
}

}  // namespace perksim
