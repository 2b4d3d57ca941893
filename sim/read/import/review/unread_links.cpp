#include "sim/read/import/review/unread_links.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "sim/base/command_words.hpp"
#include "sim/read/import/fields/guess_links.hpp"
#include "sim/read/import/fields/hints.hpp"
#include "sim/read/import/parts/record_traits.hpp"
#include "sim/read/values/codes.hpp"

namespace perksim {
namespace {

/// The readings that the links bear out, the likeliest first. One that would loop is left out.
std::vector<std::string> hints_for_ids(Evidence& evidence, const Column& column,
                                       const Meaning* meaning) {
  const Collection& collection = evidence.collection;
  const auto hint = [&](const char* words, std::string_view field) {
    return fmt::format("if it names {}, {}", words, way_to_read(collection, field, column.name));
  };
  if (meaning != nullptr && meaning->values == Values::ids && meaning->field != "links") {
    return {"to read it, " + way_to_read(collection, meaning->field, column.name)};
  }
  const Profile& profile = evidence.of(column);
  const std::vector<RowLink> known = directed_links(evidence);
  const auto would_loop = [&](bool is_backward) {
    std::vector<RowLink> links = known;
    for (const RowLink& link : profile.links) {
      links.push_back(is_backward ? link : RowLink(link.second, link.first));
    }
    return has_loop(std::move(links), collection.rows.size());
  };
  const bool loops_already = has_loop(known, collection.rows.size());
  std::vector<std::string> hints;
  if (loops_already || !would_loop(true)) hints.push_back(hint("what comes first", "requires"));
  if (loops_already || !would_loop(false)) hints.push_back(hint("what comes next", "unlocks"));
  const Direction signs = direction_of(evidence, profile.links);
  if (signs.forward > signs.backward) std::ranges::reverse(hints);
  const bool is_two_way = hints.empty() || profile.is_mutual();
  if (is_two_way || (meaning != nullptr && meaning->field == "links")) {
    hints.insert(hints.begin(), hint("neighbours, any of which opens it", "links"));
  }
  if (is_two_way || has_word(column.name, "exclude|blocked|locked"))
    hints.push_back(hint("what cannot be owned with it", "excludes"));
  return hints;
}

/// The hints for a column that is named like a requirement, but whose values are no ids.
std::vector<std::string> hints_for_other_values(Evidence& evidence, const Column& column) {
  const Collection& collection = evidence.collection;
  const Profile& profile = evidence.of(column);
  if (profile.count(Values::whole) < profile.filled) {
    if (profile.unknown.empty() || !is_plain_word(profile.unknown[0], "_-.:") ||
        profile.count(Values::flag) == profile.filled || has_word(column.name, "type|kind|stat")) {
      return {};
    }
    return {fmt::format("if names such as {} are entries of another file, name that file too",
                        in_quotes(profile.unknown[0]))};
  }
  const char* of_ranks =
      R"(if it is the rank needed of another entry, write that after the id: "ID:3")";
  if (has_word(column.name, "rank|parent")) return {of_ranks};
  if (has_word(column.name, "level")) {
    return {"if it is the player's level, " + way_to_read(collection, "min_level", column.name),
            of_ranks};
  }
  if (!collection.skills || !has_word(column.name, "point|spent|tier")) return {};
  return {"if it is the points to spend first, " +
          way_to_read(collection, "min_spent", column.name)};
}

/// The doubt about a column of ids whose name says nothing. Cards name each other for many reasons,
/// but in what may be a tree it is likely a link.
std::optional<UnreadDoubt> doubt_about_ids(Evidence& evidence, const Column& column) {
  if (column.match.is("id") || !evidence.holds_other_ids(column)) return std::nullopt;
  const bool may_restrict =
      evidence.collection.skills || evidence.collection.is_kind_in_doubt ||
      has_word(column.name, "required|prerequisite|exclude|blocked|locked|link|parent");
  return UnreadDoubt{
      "names other entries", hints_for_ids(evidence, column, nullptr),
      may_restrict && !evidence.of(column).links.empty() ? Severity::warning : Severity::note};
}

/// The ids among a small value's texts, which may be joined by an arrow.
void add_ids_in(Node value, const KnownNames& known, std::set<std::string>& ids) {
  for (const Node item : value.items()) {
    if (item.is_scalar()) add_ids_in(item, known, ids);
  }
  for (const Member member : value.members()) {
    if (member.value.is_scalar()) add_ids_in(member.value, known, ids);
  }
  if (value.kind() != NodeKind::text) return;
  if (known.ids.contains(value.text())) {
    ids.insert(value.text());
    return;
  }
  for (const std::string& side : split(value.text(), '>')) {
    const std::string id = side.substr(0, side.find_last_not_of("-=< ") + 1);
    if (known.ids.contains(id)) ids.insert(id);
  }
}

}  // namespace

bool has_misspelt_id(Evidence& evidence, const Profile& profile) {
  // Comparing with every id must not cost quadratic time where there are very many columns.
  constexpr std::size_t most_compared = 20'000'000;
  if (evidence.known.ids.size() * evidence.collection.columns.size() > most_compared) return false;
  return std::ranges::any_of(profile.unknown, [&](const std::string& name) {
    return name.size() > 2 && !parse_number(name) &&
           std::ranges::any_of(evidence.known.ids, [&](const std::string& id) {
             return edit_distance(name, id, 1) <= 1 ||
                    (id.size() / 2 <= name.size() && fold(id) == fold(name));
           });
  });
}

void check_lists_beside(const Evidence& evidence, std::vector<Finding>& findings) {
  const Collection& collection = evidence.collection;
  if (!collection.skills) return;
  for (const Member& member : collection.beside) {
    const std::string name = member.key.text();
    const auto is_it = [&](const auto& list) {
      return list->place.offset == member.value.place().offset;
    };
    const auto names_pair = [&](Node item) {
      std::set<std::string> ids;
      add_ids_in(item, evidence.known, ids);
      return ids.size() > 1;
    };
    if (find_key(rules_shape().keys, name) != nullptr ||
        std::ranges::any_of(collection.edge_lists, is_it) ||
        std::ranges::count(collection.import.ignored, name, &LocatedValue::text) > 0 ||
        2 * member.value.items().count_if(names_pair) <= member.value.items().count()) {
      continue;
    }
    findings.push_back(
        {&codes::unread_field,
         member.key.place(),
         name,
         in_quotes(name) + " was not read, but it looks like a list of links",
         {R"(to have it read, write each like {"from": "dig", "to": "mine"}, and call the list "edges")",
          "if it means nothing here, " + way_to_ignore(collection, name)}});
  }
}

std::optional<UnreadDoubt> doubt_about_links(Evidence& evidence, const Column& column,
                                             const Meaning* meaning) {
  const Collection& collection = evidence.collection;
  const Profile& profile = evidence.of(column);
  if (meaning == nullptr || !is_link(*meaning)) return doubt_about_ids(evidence, column);
  const std::string noun = meaning->field == "excludes" ? "an exclusion" : "a requirement";
  const bool is_firm = meaning->trust != Trust::neutral;
  const bool has_numbers = (meaning->has_wildcard() || meaning->trust == Trust::suspect) &&
                           profile.numbers == profile.referring &&
                           (profile.small_numbers > 0 || !profile.mostly_names());
  if (profile.mostly_names() && !has_numbers) {
    UnreadDoubt doubt{is_firm ? "looks like " + noun : "names other entries",
                      hints_for_ids(evidence, column, meaning)};
    const KeyInfo* own = find_key(entry_shape().keys, column.name);
    if (own != nullptr && own->first_format > 1 && collection.strictness.is_format_1()) {
      doubt.hints = {R"(to read it, write "format": 2)"};
    }
    return doubt;
  }
  const bool names_some = profile.naming_ids > 0 && !has_numbers;
  if (names_some || (!is_firm && has_misspelt_id(evidence, profile))) {
    UnreadDoubt doubt{fmt::format("looks like {}; most of its values name no entry, like {}",
                                  is_firm ? noun : "a link",
                                  in_quotes(profile.unknown.empty() ? "" : profile.unknown[0]))};
    for (const std::string& hint : hints_for_ids(evidence, column, meaning)) {
      doubt.hints.push_back(hint + "; each unknown name is then an error");
    }
    return doubt;
  }
  if (is_firm) return UnreadDoubt{"looks like " + noun, hints_for_other_values(evidence, column)};
  if (profile.referring == 0 || collection.strictness.is_design) return std::nullopt;
  return UnreadDoubt{"is named like a link; none of its values names an entry", {}, Severity::note};
}

std::optional<UnreadDoubt> doubt_about_inner_entries(Evidence& evidence, const Column& column) {
  const Collection& collection = evidence.collection;
  const Strictness strictness{.is_design = collection.strictness.is_design};
  std::size_t inner = 0;
  std::size_t plain = 0;
  bool are_children = false;
  for (const ColumnValue& cell : column.cells) {
    if (!holds_objects(cell.value) || collection.is_table()) continue;
    const MemberSample sample = sample_of(cell.value, strictness);
    are_children |= may_hold_children(Member(cell.key)) && evidence.of(column).naming_ids == 0;
    constexpr std::size_t most_plain = 20;
    if (!sample.has_entry_fields || sample.identified == 0) {
      if (++plain == most_plain) break;
      continue;
    }
    inner += cell.value.items().count() + cell.value.members().count();
  }
  if (are_children && !collection.strictness.may_guess()) {
    return UnreadDoubt{
        "holds entries of its own",
        {collection.strictness.is_format_1()
             ? R"(to read them, take out "format", or list them beside the others)"
             : "to read them, " + way_to_read(collection, "requires", parent_column)}};
  }
  if (inner < 2 * collection.rows.size() || !collection.import.at.empty() ||
      !(is_named_for_entries(column.name) || column.meanings.empty()) ||
      collection.strictness.is_design || has_word(column.name, "effect|modifier|stat|bonus")) {
    return std::nullopt;
  }
  const std::string& path = collection.parts[collection.rows[column.cells[0].row].part].path;
  const std::string at = (path.empty() ? "" : path + ".") + "*." + column.name;
  return UnreadDoubt{fmt::format("holds {} of its own", count_of(inner, "entry", "entries")),
                     {"to read those instead, add " + shell_option("--at", at)}};
}

}  // namespace perksim
