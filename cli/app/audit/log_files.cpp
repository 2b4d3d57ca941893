#include "cli/app/audit/log_files.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>

#include <fmt/format.h>

#include "cli/app/audit/log_copies.hpp"
#include "cli/app/load.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/read/files/folder_walk.hpp"
#include "sim/read/files/storage.hpp"
#include "sim/read/files/utf8_path.hpp"
#include "sim/saved/saved_file.hpp"

namespace perksim::cli {
namespace {

constexpr std::array<std::string_view, 8> log_extensions{".jsonl", ".ndjson", ".json", ".csv",
                                                         ".tsv",   ".xlsx",   ".log",  ".txt"};

/// Whether a file starts as a log does. A design's `hand` or a game's column of that name must not
/// pass, so it takes a pick from a hand, or several rows that each deal a hand or buy something.
bool reads_as_log(const std::string& path, std::span<const LogField> fields) {
  if (path == "-" || DiskStorage().kind_of(path) != PathKind::file) return false;
  struct SeenEnough {};
  constexpr int most_rows = 50;
  int rows = 0;
  int evidence = 0;
  try {
    read_log(path, fields, [&](const LogRow& row) {
      evidence += row.hand.size() > 1 || (!row.buys.empty() && row.level) ? 1 : 0;
      evidence += !row.picks.empty() && std::ranges::count(row.hand, row.picks[0]) > 0 ? 2 : 0;
      if (evidence >= 2 || ++rows == most_rows) throw SeenEnough();
    });
  } catch (const SeenEnough&) {
    return evidence >= 2;
  } catch (const Error&) {
    return false;
  }
  return false;
}

/// As `reads_as_log`, but a name may tell too. A folder counts if it holds logs and no other data.
bool is_surely_log(const std::string& path, std::span<const LogField> fields) {
  const auto is_log_file = [&](const std::string& file) {
    const std::string extension = extension_of(file);
    return extension == ".jsonl" || extension == ".ndjson" || reads_as_log(file, fields);
  };
  const DiskStorage disk;
  if (!disk.is_folder(path)) return is_log_file(path);
  bool has_log = false;
  for (const FolderItem& item : disk.list(path).value_or(std::vector<FolderItem>())) {
    if (is_hidden_name(item.name)) continue;
    if (item.kind != PathKind::file || !is_log_file(path_in(path, item.name))) return false;
    has_log = true;
  }
  return has_log;
}

/// The command as it was typed, with these in place of its design and its logs.
std::string audit_line(const Invocation& invocation, std::vector<std::string> design,
                       std::vector<std::string> logs) {
  constexpr std::size_t most_logs = 20;
  if (design.empty()) design.emplace_back("DESIGN");
  if (logs.empty() || logs.size() > most_logs) logs = {"LOG..."};
  std::vector<std::string> words{std::string(invocation.command.name)};
  for (const std::string& path : design) words.push_back(path_operand(path));
  words.emplace_back(log_option.name);
  for (const std::string& path : logs) words.push_back(path_operand(path));
  std::vector<Option> others = options_of(invocation.command);
  std::erase_if(others, [](const Option& option) { return option.name == log_option.name; });
  for (std::string& word : invocation.arguments.words(others)) words.push_back(std::move(word));
  return shell_command(words);
}

bool is_glob_for_logs(const std::string& path) {
  return path.find_first_of("*?") != std::string::npos &&
         DiskStorage().kind_of(path) == PathKind::missing;
}

/// Whether a value of --log is more likely the design.
bool may_be_design(const std::string& path, std::span<const LogField> fields) {
  const PathKind kind = DiskStorage().kind_of(path);
  return path == demo_operand ||
         ((kind == PathKind::file || kind == PathKind::folder) && !is_surely_log(path, fields));
}

class LogFinder {
 public:
  explicit LogFinder(std::span<const std::string> design_files) {
    for (const std::string& file : design_files) design_files_.insert(disk_.real_path(file));
  }

  void add(const std::string& value) {
    if (disk_.is_folder(value)) return add_folder(value);
    if (!is_glob_for_logs(value)) return add_file(value);
    const std::vector<std::string> files = disk_.matching(value);
    if (files.empty()) throw Error("no file matches --log " + in_quotes(value), "check the path");
    for (const std::string& file : files) add_file(file);
  }

  LogFiles finish() && {
    // A game that writes a file for each run leaves an empty one for a run that ends at once.
    std::vector<std::string> empty;
    std::ranges::copy_if(paths_, std::back_inserter(empty), is_empty_file);
    if (empty.size() < paths_.size()) {
      std::erase_if(paths_, is_empty_file);
      note("skipped the empty", empty, "");
    }
    leave_out_copies();
    note("read only once, though named more often:", repeated_, "");
    note("not taken for logs:", skipped_, "to read such a file, name it after --log");
    return {std::move(paths_), std::move(notes_)};
  }

 private:
  static bool is_empty_file(const std::string& path) {
    std::error_code not_a_file;
    return path != "-" && std::filesystem::file_size(as_path(path), not_a_file) == 0;
  }

  void note(std::string_view about, const std::vector<std::string>& files, std::string hint) {
    if (!files.empty())
      notes_.push_back({fmt::format("{} {}", about, quoted_list(files)), std::move(hint)});
  }

  void leave_out_copies() {
    std::vector<LogCopy> sure;
    std::vector<LogCopy> short_ones;
    std::set<std::string> left_out;
    for (LogCopy& copy : find_log_copies(paths_)) {
      if (!copy.may_be_luck) left_out.insert(copy.path);
      (copy.may_be_luck ? short_ones : sure).push_back(std::move(copy));
    }
    std::erase_if(paths_, [&](const std::string& path) { return left_out.contains(path); });
    const auto first_of = [](const std::vector<LogCopy>& copies) {
      return fmt::format("{} repeats {}{}", in_quotes(copies[0].path),
                         in_quotes(copies[0].original), copies.size() > 1 ? ", and so on" : "");
    };
    if (!sure.empty()) {
      notes_.push_back({fmt::format(
          "left out {}, so that no run counts twice: {}",
          count_of(sure.size(), "copy of another log", "copies of other logs"), first_of(sure))});
    }
    if (short_ones.empty()) return;
    notes_.push_back(
        {fmt::format("{} the same as another, which may be luck, so all were counted: {}",
                     count_of(short_ones.size(), "short log is", "short logs are"),
                     first_of(short_ones)),
         "take out any copy, since runs that count twice can make right odds look wrong"});
  }

  bool is_of_design(const std::string& path) const {
    return design_files_.contains(disk_.real_path(path));
  }

  void add_folder(const std::string& folder) {
    constexpr std::size_t enough_for_a_kind = 400;
    const FolderContents contents = walk_folder(disk_, folder);
    bool has_log = false;
    for (const std::string& file : contents.files) {
      if (is_of_design(file)) continue;
      if (std::ranges::count(log_extensions, extension_of(file)) == 0) {
        skipped_.push_back(file);
      } else if (!claimed_kind(read_file_bytes(file, enough_for_a_kind))) {
        has_log = true;
        add_file(file);
      }
    }
    for (const auto* unread : {&contents.closed, &contents.outside_links})
      skipped_.insert(skipped_.end(), unread->begin(), unread->end());
    if (has_log) return;
    throw Error(
        fmt::format("the folder {} holds no log", in_quotes(folder)),
        fmt::format(
            "a log's name ends in one of {}; name any other after --log",
            join(std::vector<std::string>(log_extensions.begin(), log_extensions.end()), ", ")));
  }

  void add_file(const std::string& path) {
    if (path != "-" && is_of_design(path)) {
      throw Error(in_quotes(path) + " is a file of the design, not a log",
                  "take it out of --log, which takes every name up to the next option");
    }
    const bool is_new = real_paths_.insert(path == "-" ? path : disk_.real_path(path)).second;
    if (is_new && !has_twin(path)) {
      paths_.push_back(path);
    } else if (std::ranges::count(repeated_, path) == 0) {
      repeated_.push_back(path);
    }
  }

  /// Whether the file has come already as a hard link, or as standard input.
  bool has_twin(const std::string& path) {
    std::error_code not_a_file;
    const bool has_other_names =
        path == "-" || std::filesystem::hard_link_count(as_path(path), not_a_file) > 1;
    const auto is_same = [&](const std::string& other) {
      return path == "-" ? would_overwrite(other, path) : would_overwrite(path, other);
    };
    if (has_other_names) return std::ranges::any_of(paths_, is_same);
    return real_paths_.contains("-") && is_same("-");
  }

  DiskStorage disk_;
  std::set<std::string> design_files_;  ///< as real paths
  std::set<std::string> real_paths_;
  std::vector<std::string> paths_;
  std::vector<std::string> repeated_;
  std::vector<std::string> skipped_;
  std::vector<LogNote> notes_;
};

}  // namespace

std::vector<LogField> log_fields(const Arguments& arguments) {
  std::vector<LogField> fields;
  for (const std::string& text : arguments.values(log_column_option)) {
    Override sides = split_assignment(log_column_option, text);
    fields.push_back({std::move(sides.path), std::move(sides.value)});
  }
  return fields;
}

void check_design_and_logs(const Invocation& invocation) {
  const std::vector<LogField> fields = log_fields(invocation.arguments);
  const std::vector<std::string> given = invocation.arguments.values(log_option);
  std::vector<std::string> design;
  std::vector<std::string> logs;
  for (const std::string& operand : invocation.arguments.operands) {
    const bool is_piped_log = operand == "-" && given.empty() && !design.empty();
    (is_piped_log || is_surely_log(operand, fields) ? logs : design).push_back(operand);
  }
  const std::string misplaced = logs.empty() ? "" : logs.front();
  const bool lacks_design = design.empty();
  for (const std::string& value : given)
    (lacks_design && may_be_design(value, fields) ? design : logs).push_back(value);

  const std::string line = audit_line(invocation, design, logs);
  if (!misplaced.empty()) {
    throw Error(in_quotes(misplaced) + " seems to be a log, not a design",
                "the design comes first, and logs follow --log:\n" + line);
  }
  if (lacks_design) {
    throw Error("audit needs a design to hold the log to",
                "name it before --log, which takes every name up to the next option:\n" + line);
  }
  if (given.empty()) {
    std::vector<std::string> replay = design_words(invocation.arguments);
    replay.insert(replay.begin(), "replay");
    throw Error("audit needs the log of a game",
                fmt::format("name it after --log:\n{}\nfor a log to try it on:\n{} --run 1..200 "
                            "--format jsonl > simulated.jsonl",
                            line, shell_command(replay)));
  }
  if (std::ranges::count(design, "-") > 0 && std::ranges::count(logs, "-") > 0) {
    throw Error("the design and the log cannot both come from standard input",
                "save one of them as a file");
  }
}

LogFiles find_logs(const Arguments& arguments, std::span<const std::string> design_files) {
  LogFinder finder(design_files);
  for (const std::string& value : arguments.values(log_option)) finder.add(value);
  return std::move(finder).finish();
}

}  // namespace perksim::cli
