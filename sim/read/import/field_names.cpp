#include "sim/read/import/field_names.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "sim/base/text.hpp"

namespace perksim {
namespace {

const std::unordered_map<std::string, FieldMatch>& fields_by_folded_name() {
  static const auto fields = [] {
    std::unordered_map<std::string, FieldMatch> all;
    for (const KeyInfo& key : entry_shape().keys) {
      all[fold(key.name)] = {&key, 0};
      std::size_t preference = 0;
      for (const std::string& name : key.other_names) all[fold(name)] = {&key, preference += 2};
    }
    return all;
  }();
  return fields;
}

/// A numbered column, or one that ends in `id`, may use the singular: `tag1`, `require_id`.
FieldMatch find_field(const std::string& folded, bool may_be_singular) {
  const auto& fields = fields_by_folded_name();
  auto found = fields.find(folded);
  if (found == fields.end() && may_be_singular && folded != "source") {
    found = fields.find(folded + "s");
  }
  return found == fields.end() ? FieldMatch{} : found->second;
}

FieldMatch match_with_id_ending(const std::string& folded, bool may_be_singular) {
  FieldMatch match = find_field(folded, may_be_singular);
  if (match.key != nullptr || !(folded.ends_with("id") || folded.ends_with("ids"))) return match;
  match = find_field(folded.substr(0, folded.rfind("id")), true);
  ++match.preference;
  return match;
}

/// Splits `SkillTree_v2` into skill, tree and v.
std::vector<std::string> words_of_name(std::string_view name) {
  std::vector<std::string> words(1);
  bool after_lower = false;
  for (const char c : name) {
    const bool is_upper = c >= 'A' && c <= 'Z';
    const bool is_lower = c >= 'a' && c <= 'z';
    if ((!is_lower && !is_upper) || (is_upper && after_lower)) words.emplace_back();
    if (is_lower || is_upper) words.back() += static_cast<char>(c | 0x20);
    after_lower = is_lower;
  }
  return words;
}

}  // namespace

bool FieldMatch::is_entry_specific() const {
  return is("rarity") || is("weight") || is("cost") || is("max_rank") || is_reference();
}

std::string list_name_of(std::string_view name) {
  std::string folded = fold(name);
  folded.resize(folded.find_last_not_of("0123456789[]().#") + 1);
  return folded;
}

FieldMatch match_field(std::string_view name) {
  const std::string folded = fold(name);
  const FieldMatch match = match_with_id_ending(folded, false);
  if (match.key != nullptr) return match;
  const std::string list_name = list_name_of(folded);
  if (list_name == folded) return {};
  const FieldMatch listed = match_with_id_ending(list_name, true);
  return listed.key != nullptr && listed.key->takes_list() ? listed : FieldMatch{};
}

std::optional<bool> suggests_skills(std::string_view name) {
  static constexpr std::array<std::string_view, 9> skill_words{
      "skill", "node",      "talent",   "research",   "tech",
      "tree",  "skilltree", "techtree", "technologie"};
  static constexpr std::array<std::string_view, 5> upgrade_words{"upgrade", "perk", "card", "boon",
                                                                 "item"};
  std::optional<bool> skills;  // the last word decides: a perk tree is a tree
  for (std::string& word : words_of_name(name.substr(0, 200))) {
    if (word.ends_with('s')) word.pop_back();
    if (std::ranges::count(skill_words, word) > 0) skills = true;
    if (std::ranges::count(upgrade_words, word) > 0) skills = false;
  }
  return skills;
}

}  // namespace perksim
