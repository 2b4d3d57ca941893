#include "sim/read/folder/choose_group.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/base/command_words.hpp"
#include "sim/read/folder/group_score.hpp"
#include "sim/read/formats/formats.hpp"
#include "sim/read/schema/draft_content.hpp"
#include "sim/read/values/fatal_finding.hpp"

namespace perksim {
namespace {

using Choices = std::vector<const FileGroup*>;

bool has_file_in(const FileGroup& group, const std::string& folder) {
  return std::ranges::any_of(group.files,
                             [&](const DataFile* file) { return is_within(folder, file->path); });
}

std::string operand_for(const std::string& path) {
  return shell_word(path.empty() ? "." : path_operand(path));
}

/// What to type after a command to read just this group.
std::string operands_for(const FileGroup& group, const std::vector<FileGroup>& groups) {
  if (group.files.size() == 1) return operand_for(group.files[0]->path);
  const std::string folder = common_folder(group);
  const auto is_rival = [&](const FileGroup& other) {
    const bool is_clear = group.score >= likely_score && other.score < possible_score;
    return &other != &group && !is_clear && has_file_in(other, folder);
  };
  if (std::ranges::none_of(groups, is_rival)) return operand_for(folder);
  if (const std::string selector = selector_for(group, groups, folder); !selector.empty()) {
    return operand_for(folder) + " " + shell_option("--at", selector);
  }
  std::vector<std::string> files;
  for (const DataFile* file : group.files) files.push_back(operand_for(file->path));
  return join(files, " ");
}

/// Like `12 with "cost" and "name": perksim lint data/skills`.
std::string choice_line(const FileGroup& group, const std::vector<FileGroup>& groups) {
  constexpr std::size_t most_keys = 3;
  std::vector<std::string> keys;
  for (const bool is_main : {true, false}) {
    for (const std::string& key : group.files[0]->keys) {
      if (keys.size() < most_keys && group.main_keys.contains(fold(key)) == is_main)
        keys.push_back(key);
    }
  }
  return fmt::format("{}{}: perksim lint {}", count_of(group.records, "entry", "entries"),
                     keys.empty() ? "" : " with " + quoted_list(keys),
                     printable(operands_for(group, groups)));
}

/// Unlikely choices get only a few lines.
std::vector<std::string> choice_lines(const Choices& choices, const std::vector<FileGroup>& groups,
                                      const std::string& label = "") {
  constexpr std::size_t few = 4;
  constexpr std::size_t most = 12;
  std::vector<std::string> lines;
  for (const FileGroup* group : choices) {
    if (lines.size() >= (group->score < likely_score ? few : most)) {
      lines.push_back(fmt::format("and {} less likely; name a subfolder to see more",
                                  choices.size() - lines.size()));
      break;
    }
    lines.push_back(label + choice_line(*group, groups));
  }
  return lines;
}

/// What else the folder holds that may be the reason why nothing was found.
std::vector<std::string> other_causes(const Survey& survey) {
  std::vector<std::string> hints;
  std::set<std::string> extensions;
  for (const std::string& path : survey.unreadable) {
    if (const std::string extension = extension_of(path); extensions.insert(extension).second) {
      hints.push_back(fmt::format("perksim does not read {} files, such as {}; {}", extension,
                                  in_quotes(path), way_to_export(extension).value_or("")));
    }
  }
  if (!survey.broken.empty()) {
    hints.push_back(fmt::format("{} could not be read; to see why: perksim lint {}",
                                quoted_list(survey.broken),
                                printable(operand_for(survey.broken[0]))));
  }
  if (!survey.unopened.empty())
    hints.push_back(quoted_list(survey.unopened) +
                    " could not be opened, or leads outside the folder; name it in the command");
  return hints;
}

[[noreturn]] void refuse_choice(const Survey& survey, const std::vector<FileGroup>& groups,
                                const Choices& choices) {
  std::vector<std::string> hints = choice_lines(choices, groups);
  for (std::string& cause : other_causes(survey)) hints.push_back(std::move(cause));
  if (hints.empty())
    hints.push_back("name a folder or a file that holds them, as " + format_names());
  throw FatalFinding(
      {&codes::bad_value,
       place_of(survey),
       {},
       choices.empty()
           ? "no upgrades or skills were found in this folder"
           : "nothing in this folder is plainly upgrades or skills; choose what to read",
       std::move(hints)});
}

/// Whether a group that is not likely is still what the user must have meant.
bool is_only_choice(const Survey& survey, const Choices& choices) {
  const FileGroup& best = *choices[0];
  const auto is_far_behind = [&](const FileGroup* other) {
    return other == &best || (other->score + possible_score <= best.score) ||
           (other->score <= best.score && 3 * other->records <= best.records);
  };
  const bool is_at_the_top = is_within(common_folder(best), survey.folder);
  return (is_at_the_top || best.score >= possible_score) &&
         std::ranges::all_of(choices, is_far_behind);
}

}  // namespace

std::optional<LocatedValue> take_field_selector(Import& import) {
  if (import.at.empty() || !import.at[0].text.starts_with(field_selector)) return std::nullopt;
  LocatedValue selector = std::move(import.at[0]);
  import.at.erase(import.at.begin());
  selector.text.erase(0, field_selector.size());
  return selector;
}

const FileGroup& choose_group(const Survey& survey, const std::vector<FileGroup>& groups,
                              const std::optional<LocatedValue>& selector, Strictness strictness,
                              SearchRemarks remarks) {
  Choices choices;
  for (const FileGroup& group : groups) {
    if (!selector || group.keys.contains(fold(selector->text))) choices.push_back(&group);
  }
  if (selector && choices.empty()) {
    std::vector<std::string> keys;
    if (!groups.empty())
      keys.assign(groups[0].files[0]->keys.begin(), groups[0].files[0]->keys.end());
    throw FatalFinding(codes::bad_value, selector->place,
                       fmt::format("no entries in {} have a field {}", in_quotes(survey.shown()),
                                   in_quotes(selector->text)),
                       suggest(selector->text, keys));
  }
  if (choices.empty() ||
      (!selector && choices[0]->score < likely_score && !is_only_choice(survey, choices))) {
    refuse_choice(survey, groups, choices);
  }
  const FileGroup& best = *choices[0];
  std::erase_if(choices, [&](const FileGroup* other) {
    return other == &best || (!selector && other->score < possible_score);
  });
  if (choices.empty()) return best;
  if (choices[0]->score < likely_score && !selector) {
    remarks.notes.push_back(fmt::format("{}: skipped what looks less like upgrades or skills:\n{}",
                                        printable(survey.shown()),
                                        join(choice_lines(choices, groups), "\n")));
    return best;
  }
  std::vector<std::string> lines = choice_lines(choices, groups, "not read: ");
  lines.insert(lines.begin(), "read: " + choice_line(best, groups));
  if (strictness.is_design)
    lines.emplace_back(R"(in an import, that path is "from" and --at is "at")");
  remarks.findings.push_back(
      {&codes::ambiguous_reading, place_of(survey), "at",
       "several groups of files here look like upgrades or skills, and only one was read",
       std::move(lines)});
  return best;
}

std::string selector_for(const FileGroup& group, const std::vector<FileGroup>& groups,
                         const std::string& folder) {
  std::set<std::string> taken;
  for (const FileGroup& other : groups) {
    if (&other != &group && has_file_in(other, folder))
      taken.insert(other.keys.begin(), other.keys.end());
  }
  std::map<std::string, std::size_t> uses;
  for (const DataFile* file : group.files) {
    for (const std::string& key : file->keys) {
      if (!taken.contains(fold(key)) && !fold(key).empty()) ++uses[key];
    }
  }
  const auto best = std::ranges::max_element(uses, {}, [&](const auto& use) {
    return std::pair(use.second, group.main_keys.contains(fold(use.first)));
  });
  return best == uses.end() ? "" : std::string(field_selector) + best->first;
}

Place place_of(const Survey& survey) { return {std::make_shared<SourceFile>(survey.shown(), "")}; }

}  // namespace perksim
