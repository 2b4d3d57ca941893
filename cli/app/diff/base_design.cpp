#include "cli/app/diff/base_design.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "cli/app/findings.hpp"
#include "cli/app/git/commit_storage.hpp"
#include "sim/base/text.hpp"
#include "sim/lint/lint.hpp"

namespace perksim::cli {
namespace {

using PathList = std::vector<std::string>;

class DesignsInCommit : public CommitStorage {
 public:
  using CommitStorage::CommitStorage;
  std::string read(const std::string& path) const override {
    return unless_result(path, CommitStorage::read(path));
  }
};

GitRepository repository_of(const PathList& operands) {
  for (const std::string& path : operands) {
    if (path != "-" && path != demo_operand) continue;
    throw Error(fmt::format("--base cannot look up {} in a commit",
                            path == "-" ? "standard input" : "the built-in demo"),
                "name the design's files or folder in a git repository, or leave out --base and "
                "compare two designs: perksim diff OLD NEW");
  }
  const DiskStorage disk;
  GitRepository repository = GitRepository::around(disk.real_path(operands.front()));
  for (const std::string& path : operands) {
    if (is_within(repository.top(), disk.real_path(path))) continue;
    throw Error(fmt::format("{} lies outside the repository {}", in_quotes(path),
                            in_quotes(repository.top())),
                "with --base, all the files that you name must be in one repository");
  }
  return repository;
}

std::string name_of_operands(const PathList& paths) {
  if (paths.size() <= 2) return join_with_and(paths);
  return paths.front() + " and " + count_of(paths.size() - 1, "other");
}

LoadedSide load_working_tree(const Invocation& invocation, const PathList& paths) {
  LoadedSide side{name_of_operands(paths), load_draft(invocation, paths)};
  side.loaded = load_design(invocation, side.draft);
  side.scenarios = load_scenarios(invocation, side.loaded);
  return side;
}

/// The first error that stops a simulation, with its place; empty if there is none.
std::string stopping_error(std::span<const Finding> findings) {
  for (const Finding& error : findings_from(Severity::error, findings)) {
    if (!stops_simulation(error)) continue;
    return error.place.known() ? fmt::format("{}: {}", file_and_line(error.place), error.message)
                               : error.message;
  }
  return {};
}

std::variant<LoadedSide, NoBase> load_base(const Invocation& invocation, const Storage& storage,
                                           const std::string& ref, const PathList& paths) {
  if (paths.empty())
    return NoBase{.name = ref + ':' + name_of_operands(invocation.arguments.operands)};
  LoadedSide side{ref + ':' + name_of_operands(paths)};
  try {
    side.draft = read_files(storage, paths, invocation.options.read);
    side.loaded = lint_design(invocation, side.draft);
    if (std::string problem = stopping_error(side.loaded.findings); !problem.empty())
      return NoBase{NoBase::Reason::broken, side.name, std::move(problem)};
    side.scenarios = load_scenarios(invocation, side.loaded);
  } catch (const Error& error) {
    return NoBase{NoBase::Reason::broken, side.name, error.what()};
  }
  return side;
}

/// A shell's `cards/*.json` names only the files that are there today. These are the ones that it
/// would have named in the commit as well, and that the base has not read.
PathList deleted_beside(const PathList& operands, const Storage& commit, const Draft& base) {
  const DiskStorage disk;
  std::set<std::string> patterns;
  std::set<std::string> named;
  for (const std::string& path : operands) {
    named.insert(disk.real_path(path));
    if (!disk.is_folder(path)) patterns.insert(path_in(folder_of(path), '*' + extension_of(path)));
  }
  std::set<std::string> read;
  for (const std::string& path : base.files) read.insert(commit.real_path(path));
  const auto is_named = [&](const auto& path) { return named.contains(disk.real_path(path)); };
  PathList deleted;
  for (const std::string& pattern : patterns) {
    if (!std::ranges::all_of(disk.matching(pattern), is_named)) continue;
    for (const std::string& path : commit.matching(pattern)) {
      if (disk.kind_of(path) == PathKind::missing && !read.contains(commit.real_path(path)))
        deleted.push_back(path);
    }
  }
  return deleted;
}

/// `sentence` has a `{}` for the paths.
template <class Paths>
void warn_about(Output& output, const Paths& paths, std::string_view sentence) {
  if (paths.empty()) return;
  const std::string listed = quoted_list({paths.begin(), paths.end()});
  output.warn(Text(fmt::format(fmt::runtime(sentence), listed), Style::warning));
}

void tell_of_blind_spots(Invocation& invocation, const CommitStorage& storage,
                         const LoadedSide& base, const LoadedSide& working_tree) {
  Draft only_in_base = base.draft;
  std::erase_if(only_in_base.guesses, [&](const std::string& guess) {
    return std::ranges::count(working_tree.draft.guesses, guess) > 0;
  });
  for (std::string& guess : only_in_base.guesses) guess.insert(0, "in the base: ");
  print_guesses(only_in_base);

  const auto& outside = storage.outside_files();
  invocation.output.protect(PathList(outside.begin(), outside.end()));
  warn_about(invocation.output, outside,
             "Outside the repository, and so read as today on both sides: {}. An edit there is "
             "not seen.");
  warn_about(invocation.output, storage.absent_submodules(),
             "Submodules that are not checked out, and so left out on both sides: {}.");
  warn_about(invocation.output, deleted_beside(invocation.arguments.operands, storage, base.draft),
             "Deleted since the base, and left out of it because the command does not name it: "
             "{}. If it was part of the design, name it too, or name the folder.");
}

BaseAndWorkingTree load_both_sides(Invocation& invocation, const std::string& ref) {
  const PathList& operands = invocation.arguments.operands;
  const GitRepository repository = repository_of(operands);
  const DesignsInCommit storage(repository, repository.commit_named(ref));
  PathList then;
  PathList now;
  for (const std::string& path : operands) {
    const bool was_there = storage.kind_of(path) != PathKind::missing;
    if (was_there) then.push_back(path);
    // A file that neither side has is a mistake, which reading it reports.
    if (!was_there || DiskStorage().kind_of(path) != PathKind::missing) now.push_back(path);
  }
  LoadedSide working_tree = load_working_tree(invocation, now.empty() ? operands : now);
  auto base = load_base(invocation, storage, ref, then);
  if (const auto* side = std::get_if<LoadedSide>(&base)) {
    tell_of_blind_spots(invocation, storage, *side, working_tree);
  } else if (!storage.absent_submodules().empty()) {
    throw Error(fmt::format("the base may need the submodule {}, which is not checked out",
                            in_quotes(*storage.absent_submodules().begin())),
                "check it out with: " + repository.command("submodule update --init --recursive"));
  }
  return {std::move(base), std::move(working_tree)};
}

}  // namespace

BaseAndWorkingTree load_with_base(Invocation& invocation, const std::string& ref) {
  try {
    return load_both_sides(invocation, ref);
  } catch (const GitFailure& failure) {
    throw Error(failure.error);
  }
}

}  // namespace perksim::cli
