#include "sim/read/import/parts/choose_parts.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "sim/base/command_words.hpp"
#include "sim/design/usual_rarities.hpp"
#include "sim/read/import/parts/find_edges.hpp"
#include "sim/read/import/parts/record_traits.hpp"
#include "sim/read/schema/draft_content.hpp"
#include "sim/read/values/fatal_finding.hpp"
#include "sim/read/words/meanings.hpp"

namespace perksim {
namespace {

/// How much speaks for a container, from the least.
enum class Likelihood : std::uint8_t {
  other_kind,
  other_content,  ///< such as enemies
  nothing,
  part_of_name,
  entry_fields,
  links,
  named
};

/// The step of a path that tells what a list is: `effects` in `nodes.*.effects`, and `items` in
/// `sheets.items.lines`.
std::string telling_step(const std::string& path, Strictness strictness) {
  std::vector<std::string> steps = split(path, '.');
  while (!strictness.is_format_1() && steps.size() > 1 &&
         (fold(steps.back()) == "lines" || fold(steps.back()) == "rows")) {
    steps.pop_back();
  }
  return steps.back();
}

/// Whether a list's only entry fields are links to other parts of the file, as with set bonuses.
bool only_points_elsewhere(const EntryContainer& container) {
  if (container.form != EntryContainer::Form::list && container.form != EntryContainer::Form::keyed)
    return false;
  const Node node = container.spot->node;
  const auto id =
      node.is_list() ? identity_of(*node.items().begin()) : (*node.members().begin()).key;
  return id && !parse_number(id->text()) && !sample_of(node, {}).has_values &&
         !names_siblings(node);
}

Likelihood likelihood_of(const EntryContainer& container, std::optional<bool> skills,
                         Strictness strictness) {
  const auto named = suggests_skills(container.path);
  if (named && skills && named != skills) return Likelihood::other_kind;
  const std::string step = telling_step(container.path, strictness);
  const bool has_word = suggests_skills(step).has_value();
  const bool is_sure = strictness.is_format_1() ? has_word : is_named_for_entries(step);
  if (is_sure || (named && container.has_entry_fields)) return Likelihood::named;
  if (!strictness.is_format_1() && !has_word && has_plain_word(step, other_content_words) &&
      !container.has_links) {
    return Likelihood::other_content;
  }
  if (container.has_links && !strictness.is_format_1()) {
    return only_points_elsewhere(container) ? Likelihood::part_of_name : Likelihood::links;
  }
  if (!strictness.is_format_1() && usual_position_of(step) < usual_rarity_names.size())
    return Likelihood::entry_fields;
  if (container.has_entry_fields) return Likelihood::entry_fields;
  const bool is_of_loot = !strictness.is_format_1() && (has_plain_word(step, level_up_words) ||
                                                        has_plain_word(step, loot_words));
  return has_word || is_of_loot ? Likelihood::part_of_name : Likelihood::nothing;
}

/// Recognises the siblings of some containers: those as deep in the file, with mostly their keys.
class Family {
 public:
  void add(const EntryContainer& container) {
    paths_.insert(container.path);
    // Sheets have no siblings, and a list that is named for its entries stands out from its own.
    const std::string step = telling_step(container.path, {});
    if (container.table != nullptr || !container.path.ends_with(step) || is_named_for_entries(step))
      return;
    keys_by_depth_[depth_of(container)].merge(folded_keys(container));
  }

  bool has(const EntryContainer& container) const {
    if (paths_.contains(container.path)) return true;
    const auto known = keys_by_depth_.find(depth_of(container));
    if (known == keys_by_depth_.end()) return false;
    const std::set<std::string> keys = folded_keys(container);
    const auto shared = static_cast<std::size_t>(std::ranges::count_if(
        keys, [&](const std::string& key) { return known->second.contains(key); }));
    constexpr std::size_t many = 4;
    return (shared >= many && 2 * shared >= keys.size()) ||
           (4 * shared >= 3 * keys.size() && 2 * shared > known->second.size());
  }

 private:
  static std::set<std::string> folded_keys(const EntryContainer& container) {
    std::set<std::string> keys;
    for (const std::string& key : keys_in(container.spot->node)) keys.insert(fold(key));
    return keys;
  }

  static std::ptrdiff_t depth_of(const EntryContainer& container) {
    return std::ranges::count(container.path, '.');
  }

  std::set<std::string> paths_;
  std::map<std::ptrdiff_t, std::set<std::string>> keys_by_depth_;
};

/// Whether nearly all keys of a list are those of another, and some of them change results.
bool has_fields_of(const EntryContainer& list, const EntryContainer& other) {
  if (!list.has_entry_fields) return false;
  const std::set<std::string> keys = field_names_in(list);
  const std::set<std::string> others = field_names_in(other);
  const auto shared = static_cast<std::size_t>(
      std::ranges::count_if(keys, [&](const std::string& key) { return others.contains(key); }));
  return shared > 2 && 4 * shared >= 3 * keys.size() && 2 * shared > others.size();
}

/// The number of entries under each path.
std::map<std::string, std::size_t> sizes_by_path(const std::vector<EntryContainer>& containers) {
  std::map<std::string, std::size_t> sizes;
  for (const EntryContainer& container : containers) sizes[container.path] += container.size();
  return sizes;
}

std::pair<std::string, std::size_t> largest_of(const std::map<std::string, std::size_t>& sizes) {
  return *std::ranges::max_element(sizes, {}, [](const auto& each) { return each.second; });
}

std::vector<std::string> paths_of(const std::vector<EntryContainer>& containers) {
  std::set<std::string> paths;
  for (const EntryContainer& container : containers) paths.insert(container.path);
  return {paths.begin(), paths.end()};
}

void add_doubt(const ParsedFile& file, Strictness strictness, std::string message,
               const std::string& read, const std::string& other, std::vector<Finding>& findings) {
  const auto way_to = [&](const std::string& path) {
    return strictness.is_design ? "give the import \"at\": " + in_quotes(path)
                                : "add " + shell_option("--at", path);
  };
  findings.push_back({&codes::ambiguous_reading,
                      file.top,
                      "at",
                      std::move(message),
                      {"to read the other part, " + way_to(other),
                       fmt::format("to read only {}, {}", in_quotes(read), way_to(read))},
                      severity_of_doubt(strictness.format)});
}

void note_what_is_left(const ParsedFile& file, const std::vector<EntryContainer>& kept,
                       std::vector<std::string> left, std::vector<std::string>& notes) {
  if (file.has_sheets) {
    std::set<const DataTable*> read;
    for (const EntryContainer& container : kept) read.insert(container.table);
    left.clear();
    for (const DataTable& table : file.tables) {
      if (!read.contains(&table) && !table.document.rows.empty() && !is_edge_table(file, table)) {
        left.push_back(table.sheet);
      }
    }
  }
  if (left.empty()) return;
  notes.push_back(fmt::format("{}: skipped {} {}; --at chooses", printable(file.top.file->name()),
                              file.has_sheets ? "the sheets" : "what is at", quoted_list(left)));
}

}  // namespace

void choose_containers(const ParsedFile& file, std::vector<EntryContainer>& containers,
                       std::optional<bool> skills, Strictness strictness, SearchRemarks remarks) {
  if (containers.empty()) return;
  std::vector<Likelihood> likelihoods;
  likelihoods.reserve(containers.size());
  for (const EntryContainer& container : containers) {
    likelihoods.push_back(likelihood_of(container, skills, strictness));
  }
  // A name alone does not outweigh links, nor links alone the rarities of other entries.
  bool is_named_with_fields = strictness.is_format_1();
  for (std::size_t i = 0; i < containers.size(); ++i) {
    is_named_with_fields |= likelihoods[i] == Likelihood::named && containers[i].has_entry_fields;
  }
  const bool has_named = std::ranges::count(likelihoods, Likelihood::named) > 0;
  if (!is_named_with_fields) {
    std::ranges::replace(likelihoods, Likelihood::links,
                         has_named ? Likelihood::named : Likelihood::entry_fields);
  }
  const Likelihood best = std::ranges::max(likelihoods);
  std::vector<EntryContainer> kept;
  for (std::size_t i = 0; i < containers.size(); ++i) {
    if (likelihoods[i] == best) kept.push_back(containers[i]);
  }
  const std::vector<std::string> rivals = paths_of(kept);
  const bool is_toss_up = best <= Likelihood::nothing && rivals.size() > 1;
  if (is_toss_up && strictness.is_format_1()) {
    throw FatalFinding(
        codes::bad_value, file.top, "several parts of this file could hold the entries",
        "name one with --at, or with \"at\" in an import (* is every key): " + suggest("", rivals));
  }
  const std::string largest = largest_of(sizes_by_path(kept)).first;
  Family family;
  for (const EntryContainer& container : kept) {
    if (!is_toss_up || container.path == largest) family.add(container);
  }
  kept.clear();
  std::vector<EntryContainer> left;
  for (std::size_t i = 0; i < containers.size(); ++i) {
    const bool may_join = likelihoods[i] > Likelihood::other_content || best == likelihoods[i];
    const bool is_kept =
        strictness.is_format_1() ? likelihoods[i] == best : may_join && family.has(containers[i]);
    (is_kept ? kept : left).push_back(std::move(containers[i]));
  }
  if (is_toss_up && !left.empty()) {
    add_doubt(
        file, strictness,
        fmt::format("several parts of this file could hold the entries; {} read",
                    quoted_list(paths_of(kept)) + (paths_of(kept).size() > 1 ? " were" : " was")),
        largest, largest_of(sizes_by_path(left)).first, remarks.findings);
  } else {
    warn_of_larger_part(file, kept, left, strictness, remarks.findings);
  }
  note_what_is_left(file, kept, paths_of(left), remarks.notes);
  containers = std::move(kept);
}

void warn_of_larger_part(const ParsedFile& file, const std::vector<EntryContainer>& kept,
                         const std::vector<EntryContainer>& left, Strictness strictness,
                         std::vector<Finding>& findings) {
  if (kept.empty() || left.empty()) return;
  std::size_t read = 0;
  for (const EntryContainer& container : kept) read += container.size();
  // A plain list, such as one of enemies, is no rival to entries that have links or rarities.
  const bool has_fields = std::ranges::any_of(kept, &EntryContainer::has_entry_fields);
  std::vector<EntryContainer> rivals = left;
  std::erase_if(rivals, [&](const auto& each) { return has_fields && !each.has_entry_fields; });
  if (rivals.empty()) return;
  const auto largest = largest_of(sizes_by_path(rivals));
  constexpr std::size_t far_larger = 4;
  const auto twin = std::ranges::find_if(
      rivals, [&](const EntryContainer& each) { return has_fields_of(each, kept[0]); });
  if (largest.second < far_larger * read) {
    if (twin == rivals.end() || strictness.is_format_1()) return;
    return add_doubt(file, strictness,
                     fmt::format("{} has the same fields as {}, but was skipped",
                                 in_quotes(twin->path), in_quotes(kept[0].path)),
                     kept[0].path, twin->path, findings);
  }
  add_doubt(file, strictness,
            fmt::format("{} read at {}, but {} at {} skipped",
                        count_of(read, "entry was", "entries were"), quoted_list(paths_of(kept)),
                        largest.second, in_quotes(largest.first) + " were"),
            kept[0].path, largest.first, findings);
}

}  // namespace perksim
