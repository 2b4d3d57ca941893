#include "sim/read/import/fields/choose_kind.hpp"

#include <algorithm>

#include "sim/read/import/fields/choose_fields.hpp"
#include "sim/read/schema/draft_content.hpp"
#include "sim/read/values/codes.hpp"

namespace perksim {
namespace {

class KindEvidence {
 public:
  explicit KindEvidence(Evidence& evidence)
      : evidence_(evidence), collection_(evidence.collection) {}

  /// Whether a column gives the field under a name that format 1 reads, or that the user has
  /// stated.
  bool has_named(std::string_view field) {
    return std::ranges::any_of(collection_.columns, [&](const Column& column) {
      if (column.cells.empty() || (!column.is_read_as(field) && !column.match.is(field)))
        return false;
      if (column.is_read_as(field) || column.match.is_own_name() || column.match.is_reference())
        return true;
      return some_value_fits(column) && !is_tier_of_a_tree(column);
    });
  }

  /// Whether a column of any other name fits one of its meanings. `test` picks the meanings that
  /// count.
  template <class Test>
  bool has_guessed(Test test) {
    if (!collection_.strictness.may_guess()) return false;
    return std::ranges::any_of(collection_.columns, [&](const Column& column) {
      return column.is_open && column.match.key == nullptr && column.read_as.empty() &&
             std::ranges::any_of(column.meanings, [&](const Meaning* meaning) {
               return test(*meaning, column) && evidence_.fits(column, *meaning);
             });
    });
  }

  bool has_costs() {
    // Cards and weapons have a price in a shop too.
    return has_named("cost") || has_guessed([](const Meaning& meaning, const Column& column) {
             return meaning.field == "cost" && !has_word(column.name, "price");
           });
  }

  bool has_links() {
    const auto opens = [](std::string_view field) {
      return field != "excludes" && field != "replaces" && entry_key(field) != nullptr &&
             entry_key(field)->names_entries;
    };
    const auto is_stated = [&](const Column& column) {
      return !column.cells.empty() &&
             std::ranges::any_of(column.read_as, [&](auto* key) { return opens(key->name); });
    };
    return has_named("requires") || has_named("requires_any") ||
           std::ranges::any_of(collection_.columns, is_stated) ||
           std::ranges::any_of(collection_.edge_lists,
                               [&](const auto& list) { return opens(list->read_as); }) ||
           has_guessed([&](const Meaning& meaning, const Column&) { return opens(meaning.field); });
  }

  const std::string* telling_name() const {
    const auto hint = std::ranges::find_if(collection_.kind_hints, [](const std::string& name) {
      return suggests_skills(name).has_value();
    });
    return hint == collection_.kind_hints.end() ? nullptr : &*hint;
  }

 private:
  /// In a tree, `minor` and `keystone` are no rarities.
  bool is_tier_of_a_tree(const Column& column) {
    if (!collection_.strictness.may_guess() || !fold(column.name).starts_with("tier")) return false;
    const std::string* name = telling_name();
    const bool is_named = name != nullptr && *suggests_skills(*name);
    if (has_costs()) return has_links() || is_named;
    return is_named && has_links() && evidence_.of(column).rarity_names == 0;
  }

  Evidence& evidence_;
  const Collection& collection_;
};

/// Whether they are skills, and the reason for the note.
std::pair<bool, std::string> guess_kind(Evidence& evidence) {
  KindEvidence has(evidence);
  if (has.has_named("rarity")) return {false, "their rarities"};
  if (has.has_named("weight")) return {false, "their weights"};
  const auto is_firm = [](std::string_view field) {
    return [field](const Meaning& meaning, const Column& /*column*/) {
      return meaning.field == field &&
             (meaning.trust == Trust::firm || meaning.values == Values::rare_flag);
    };
  };
  if (has.has_guessed(is_firm("rarity")) || has_rarity_groups(evidence)) {
    return {false, "their rarities"};
  }
  if (has.has_guessed(is_firm("weight"))) return {false, "their weights"};
  if (const std::string* name = has.telling_name()) {
    std::string telling = *name;
    std::ranges::replace(telling, '/', '.');
    for (const std::string& step : split(telling, '.')) {
      if (suggests_skills(step)) telling = step;
    }
    return {*suggests_skills(*name), "the name " + in_quotes(telling)};
  }
  // What a shop sells has a cost too.
  const auto is_loot = [](const std::string& name) { return has_word(name, loot_words); };
  const auto loot = std::ranges::find_if(evidence.collection.kind_hints, is_loot);
  if (loot != evidence.collection.kind_hints.end() && !has.has_links())
    return {false, "the name " + in_quotes(*loot)};
  if (has.has_costs()) return {true, "their costs"};
  if (has.has_links()) return {true, "their requirements"};
  evidence.collection.is_kind_in_doubt = true;
  return {false, "their lack of costs"};
}

/// A rarity or a weight makes upgrades, even of what otherwise is plainly a tree.
void check_for_tree(Evidence& evidence, ValueReader& reader) {
  const Collection& collection = evidence.collection;
  KindEvidence has(evidence);
  const std::string* name = has.telling_name();
  if (name == nullptr || !*suggests_skills(*name) || !has.has_costs() || !has.has_links()) return;
  reader.findings.push_back({&codes::ambiguous_reading,
                             collection.rows[0].node.place(),
                             "kind",
                             "these entries were read as upgrades, going by " +
                                 collection.kind_reason +
                                 ", but they have the costs and links of skills",
                             {"if they are bought with points, add --as skills",
                              "if they are offered as cards, add --as upgrades"},
                             severity_of_doubt(collection.strictness.format)});
}

}  // namespace

void choose_kind(Evidence& evidence, ValueReader& reader) {
  Collection& collection = evidence.collection;
  if (collection.import.skills) {
    collection.skills = *collection.import.skills;
  } else {
    std::tie(collection.skills, collection.kind_reason) = guess_kind(evidence);
    if (!collection.skills) check_for_tree(evidence, reader);
  }
}

}  // namespace perksim
