// The part of DesignLoader that reads a folder, whether the command names it or an import does.
#include <algorithm>

#include <fmt/format.h>

#include "sim/base/command_words.hpp"
#include "sim/read/folder/choose_group.hpp"
#include "sim/read/folder/left_out.hpp"
#include "sim/read/import/parts/add_rows.hpp"
#include "sim/read/import/parts/file_search.hpp"
#include "sim/read/loader.hpp"
#include "sim/read/values/fatal_finding.hpp"

namespace perksim {
namespace {

/// A folder's path as the start of its files' paths: empty for the current one.
std::string plain_folder(const std::string& path) {
  return folder_of(path_beside("", path_in(path, "file")));
}

bool has_options(const Import& options) {
  return options.skills || !options.at.empty() || !options.where.empty() || !options.fields.empty();
}

}  // namespace

const Survey& DesignLoader::survey_of(const std::string& folder, Import wanted) {
  take_field_selector(wanted);
  // The kind is left open, so that a pinned design finds the groups that its first reading found.
  const auto known = surveys_.try_emplace({folder, wanted.at.empty() ? "" : wanted.at[0].text});
  if (known.second) {
    std::set<std::string> inside;
    const std::string real = storage_.real_path(folder);
    for (const std::string& path : named_paths) {
      if (path != real && is_within(real, path)) inside.insert(path);
    }
    known.first->second =
        survey_folder(storage_, plain_folder(folder), {.at = wanted.at}, parse_options_, inside);
  }
  return known.first->second;
}

std::optional<std::string> DesignLoader::design_in(const std::string& folder) {
  const Survey& survey = survey_of(folder, options_);
  if (survey.designs.empty() || has_options(options_)) return std::nullopt;
  if (survey.designs.size() > 1) {
    Finding finding{
        &codes::bad_value, place_of(survey), {}, "this folder holds several designs; choose one"};
    for (const std::string& path : survey.designs)
      finding.hints.push_back("perksim lint " + shell_word(path_operand(path)));
    throw FatalFinding(std::move(finding));
  }
  notes.push_back(fmt::format("{}: read the design {}, and only what it imports",
                              printable(survey.shown()), in_quotes(survey.designs[0])));
  return survey.designs[0];
}

std::vector<Lookalike> DesignLoader::lookalikes() const {
  std::set<std::string> read;
  for (const ParsedFile& file : files) read.insert(storage_.real_path(file.path));
  std::vector<Lookalike> all;
  std::set<std::string> seen;
  for (const auto& survey : surveys_) {
    if (!named_paths.contains(storage_.real_path(survey.second.shown()))) continue;
    for (Lookalike& each : find_lookalikes(storage_, survey.second, read)) {
      if (seen.insert(each.path).second) all.push_back(std::move(each));
    }
  }
  return all;
}

void DesignLoader::report_unimported(const std::string& folder, const std::string& design) {
  std::set<std::string> ignored;
  for (const LocatedValue& rule : content_.rules) {
    if (rule.key != "ignore") continue;
    for (const LocatedValue& item : items_of(rule)) ignored.insert(item.text);
  }
  const std::string code = codes::ambiguous_reading.name;
  if (ignored.contains(code)) return;
  // The import of a folder has its own finding for the other groups there.
  std::vector<std::string> reported;
  for (const Finding& finding : findings) {
    if (finding.code == &codes::ambiguous_reading && finding.id == "at" && finding.place.known())
      reported.push_back(storage_.real_path(finding.place.file->name()));
  }
  std::vector<std::string> paths;
  for (const Lookalike& each : lookalikes()) {
    const std::string from = path_from(design, each.path);
    const std::string item = fmt::format("{}:{}", code, from);
    const auto covers = [&](const std::string& outer) {
      return is_within(outer, storage_.real_path(each.path));
    };
    if (ignored.contains(item) || std::ranges::any_of(reported, covers)) continue;
    paths.push_back(each.path);
    findings.push_back(
        {&codes::ambiguous_reading,
         content_.place,
         from,
         fmt::format("{} looks like {}, but the design does not import it", in_quotes(each.path),
                     in_quotes(each.model)),
         {fmt::format(R"(to read it, list a copy of that import with "from": {})", in_quotes(from)),
          fmt::format(R"(to leave it out, give the design "ignore": [{}])", in_quotes(item))},
         severity_of_doubt(content_.format)});
  }
  // A finding that is only a note is not shown unless asked for.
  if (paths.empty() || severity_of_doubt(content_.format) != Severity::note) return;
  notes.push_back(fmt::format(
      "{}: does not import {}, which may hold entries too\n`perksim lint {} --notes` says what to "
      "write",
      printable(design), quoted_list(paths), printable(shell_word(path_operand(folder)))));
}

void DesignLoader::add_folder(const std::string& folder) {
  is_at_used |= !options_.at.empty();
  try {
    add_folder(folder, options_, false);
  } catch (const FatalFinding& fatal) {
    if (!options_.at.empty() && fatal.finding().place.file == options_.at[0].place.file)
      refuse_option(fatal.finding());
    throw;
  }
}

void DesignLoader::report_broken_files(const std::vector<std::string>& broken_files) {
  // Reading the file by itself gives its finding, which the survey did not keep.
  constexpr std::size_t most_shown = 10;
  std::vector<Finding> faults;
  for (const std::string& path :
       std::span(broken_files).first(std::min(broken_files.size(), most_shown))) {
    try {
      find_containers(file_at(path), {}, {}, remarks());
    } catch (const FatalFinding& fatal) {
      faults.push_back(fatal.finding());
    }
  }
  if (faults.empty()) return;
  findings.insert(findings.end(), faults.begin(), faults.end() - 1);
  throw FatalFinding(faults.back());
}

Collection* DesignLoader::add_folder(const std::string& folder, Import import, bool is_design) {
  const Survey& survey = survey_of(folder, import);
  if (!content_.place.known()) content_.place = place_of(survey);
  const std::vector<FileGroup> groups = group_files(survey);
  report_broken_files(broken_entry_files(storage_, survey, nullptr));
  const auto selector = take_field_selector(import);
  if (groups.empty() && !import.at.empty()) {
    throw FatalFinding(codes::bad_value, import.at[0].place,
                       fmt::format("no file in {} has entries at {}", in_quotes(survey.shown()),
                                   in_quotes(import.at[0].text)),
                       "leave it out to see what the folder holds");
  }
  const FileGroup& group = choose_group(survey, groups, selector, strictness(is_design), remarks());
  report_broken_files(broken_entry_files(storage_, survey, &group));
  report_left_out(survey, group, remarks());
  if (!is_design) report_unread_rules(survey, remarks());

  const DataFile& first = *group.files[0];
  const std::string inner = common_folder(group);
  for (const std::string& path : survey.edge_files) {
    const auto is_beside = [&](const DataFile* file) {
      return folder_of(file->path) == folder_of(path);
    };
    if (!is_design && std::ranges::any_of(group.files, is_beside))
      edges_.loose_files.push_back(&file_at(path));
  }
  // A file by itself may have rules too, such as the odds of its rarities.
  if (group.files.size() == 1 && !first.is_one_record && !is_design && !selector) {
    add_entry_file(open(first.path, storage_.read(first.path)));
    return nullptr;
  }
  Collection& collection = start_collection(group.files.size() == 1 ? first.path
                                            : inner.empty()         ? "."
                                                                    : inner,
                                            import, strictness(is_design));
  collection.has_own_slots = is_design;
  collection.folder = {survey.shown(), selector_for(group, groups, survey.folder),
                       group.files.size()};
  collection.kind_hints = {first.at, first.is_one_record ? "" : stem_of(first.path),
                           file_name_of(storage_.real_path(inner)), first.type_name, inner};
  std::size_t bytes = 0;
  for (const DataFile* member : group.files) {
    const ParsedFile& file = file_at(member->path);
    if ((bytes += file.top.file->text().size()) > limits::group_bytes) {
      throw FatalFinding(codes::bad_value, place_of(survey),
                         fmt::format("the files with entries are past the limit of {} MiB",
                                     limits::group_bytes >> 20),
                         "name a folder with fewer of them");
    }
    const Containers containers = find_records(file, {.at = import.at}, remarks());
    for (const EntryContainer& container : containers) add_rows(collection, file, container, *this);
    edges_.add_surroundings(file, containers, collections.size() - 1);
  }
  return &collection;
}

}  // namespace perksim
