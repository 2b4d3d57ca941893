#include "cli/app/git/repository.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/read/files/storage.hpp"
#include "sim/read/files/utf8_path.hpp"

namespace perksim::cli {
namespace {

constexpr std::chrono::seconds git_timeout{600};

bool has_succeeded(const ProcessResult& result) {
  return result.outcome == ProcessResult::Outcome::done;
}

/// Takes the text before the next `end` off the front, and that character too.
std::string_view take_until(std::string_view& text, char end) {
  const std::string_view piece = text.substr(0, text.find(end));
  text.remove_prefix(std::min(text.size(), piece.size() + 1));
  return piece;
}

/// What git wrote, as the first lines of a hint.
std::string words_of_git(std::string_view complaint) {
  constexpr std::size_t most_lines = 6;
  std::string text;
  std::size_t count = 0;
  for (const std::string& line : split(complaint, '\n')) {
    if (!line.empty() && count++ < most_lines) text += fmt::format("git: {}\n", printable(line));
  }
  return text;
}

/// Takes a line "ID blob SIZE" of `git cat-file` off the front. Empty for any other line.
std::optional<std::size_t> take_blob_size(std::string_view& text) {
  std::string_view line = take_until(text, '\n');
  take_until(line, ' ');
  std::size_t size = 0;
  if (take_until(line, ' ') != "blob" ||
      std::from_chars(line.data(), line.data() + line.size(), size).ec != std::errc()) {
    return std::nullopt;
  }
  return size;
}

/// Where to ask git about a path: the nearest folder with a `.git`, else the nearest that exists.
/// A hook may run with GIT_DIR set, and git then takes any folder for the top of the working tree.
std::string folder_to_ask_in(const std::string& path) {
  const DiskStorage disk;
  std::string nearest;
  for (std::string above = path;; above = folder_of(above)) {
    if (nearest.empty() && disk.is_folder(above)) nearest = above;
    if (disk.kind_of(path_in(above, ".git")) != PathKind::missing) return above;
    if (folder_of(above) == above) return nearest;
  }
}

}  // namespace

ProcessResult GitRepository::run(std::vector<std::string> words, std::string_view input) const {
  std::vector<std::string> line{"git", "-C", top_};
  // A partial clone would fetch what it lacks, which writes to it and may ask for a password.
  for (const char* protocol : {"", "file.", "git.", "http.", "https.", "ssh."})
    line.insert(line.end(), {"-c", fmt::format("protocol.{}allow=never", protocol)});
  std::ranges::move(words, std::back_inserter(line));
  ProcessResult result = run_process(line, input, git_timeout);
  if (result.outcome == ProcessResult::Outcome::missing) {
    throw GitFailure{Error("--base needs the program git, which is not on the PATH",
                           "install git (https://git-scm.com), or keep a copy of the old design "
                           "and compare the two: perksim diff OLD NEW")};
  }
  if (result.outcome == ProcessResult::Outcome::timed_out) {
    throw GitFailure{Error(fmt::format("git gave no answer in {} seconds", git_timeout.count()),
                           "see whether this works: " + command("status"))};
  }
  return result;
}

std::string GitRepository::answer(std::vector<std::string> words) const {
  ProcessResult result = run(std::move(words));
  if (!has_succeeded(result)) return {};
  if (result.out.ends_with('\n')) result.out.pop_back();
  return result.out;
}

GitRepository GitRepository::around(const std::string& path) {
  const DiskStorage disk;
  const ProcessResult found =
      GitRepository(folder_to_ask_in(path)).run({"rev-parse", "--show-toplevel"});
  std::string_view out = found.out;
  const std::string top(take_until(out, '\n'));
  if (!has_succeeded(found) || top.empty()) {
    throw GitFailure{Error("--base finds no git repository that holds " + in_quotes(path),
                           words_of_git(found.err) +
                               "name a design in a clone of your repository, or keep a copy of the "
                               "old design and compare the two: perksim diff OLD NEW")};
  }
  GitRepository repository(disk.real_path(top));
  const std::string here = disk.real_path(".");
  for (GitRepository outer = repository; !is_within(outer.top_, here);) {
    const std::string above = outer.answer({"rev-parse", "--show-superproject-working-tree"});
    if (above.empty() || is_within(outer.top_, disk.real_path(above))) break;
    outer = GitRepository(disk.real_path(above));
    if (is_within(outer.top_, here)) return outer;
  }
  return repository;
}

std::string GitRepository::commit_named(const std::string& ref) const {
  const std::string examples = "name a branch, tag or commit, such as main, HEAD or HEAD~1";
  if (ref.starts_with('-')) throw GitFailure{Error("--base cannot be " + in_quotes(ref), examples)};
  const ProcessResult found = run({"rev-parse", "--verify", "--quiet", ref + "^{commit}"});
  std::string id(trim(found.out));
  if (has_succeeded(found) && !id.empty() &&
      id.find_first_not_of("0123456789abcdef") == std::string::npos) {
    return id;
  }
  std::string cure;
  if (answer({"rev-parse", "--is-shallow-repository"}) == "true") {
    cure = "this is a shallow clone, which lacks older commits; fetch them with: " +
           command("fetch --unshallow") + "\nin GitHub Actions, raise fetch-depth";
  } else if (has_commit("refs/remotes/origin/" + ref)) {
    cure = "did you mean " + in_quotes("origin/" + ref) + "?";
  } else {
    cure = examples + "\na shallow clone, or one of a single branch, has to fetch it first";
  }
  throw GitFailure{
      Error(fmt::format("git finds no commit {} in {}", in_quotes(ref), in_quotes(top_)),
            words_of_git(found.err) + cure)};
}

bool GitRepository::has_commit(const std::string& id) const {
  return !answer({"rev-parse", "--verify", "--quiet", id + "^{commit}"}).empty();
}

std::vector<TreeEntry> GitRepository::entries_of(const std::string& commit) const {
  const ProcessResult listed = run({"ls-tree", "-r", "-z", "--full-tree", commit});
  if (!has_succeeded(listed)) throw unreadable("the list of files", commit, listed.err);
  std::vector<TreeEntry> entries;
  for (std::string_view rest = listed.out; !rest.empty();) {
    std::string_view line = take_until(rest, '\0');  // MODE TYPE ID, a tab, and the path
    TreeEntry& entry = entries.emplace_back();
    entry.mode = take_until(line, ' ');
    take_until(line, ' ');
    entry.id = take_until(line, '\t');
    entry.path = line;
  }
  return entries;
}

std::optional<std::vector<std::size_t>> GitRepository::sizes_of(std::span<const std::string> ids,
                                                                std::string& complaint) const {
  const ProcessResult result = run({"cat-file", "--batch-check"}, join(ids, "\n") + '\n');
  complaint = result.err;
  if (!has_succeeded(result)) return std::nullopt;
  std::vector<std::size_t> sizes;
  for (std::string_view rest = result.out; sizes.size() < ids.size();) {
    const auto size = take_blob_size(rest);
    if (!size) return std::nullopt;
    sizes.push_back(*size);
  }
  return sizes;
}

std::optional<std::vector<std::string>> GitRepository::contents_of(std::span<const std::string> ids,
                                                                   std::string& complaint) const {
  const ProcessResult result = run({"cat-file", "--batch"}, join(ids, "\n") + '\n');
  complaint = result.err;
  if (!has_succeeded(result)) return std::nullopt;
  std::vector<std::string> contents;
  for (std::string_view rest = result.out; contents.size() < ids.size();) {
    const auto size = take_blob_size(rest);
    if (!size || *size >= rest.size() || rest[*size] != '\n') return std::nullopt;
    contents.emplace_back(rest.substr(0, *size));
    rest.remove_prefix(*size + 1);
  }
  return contents;
}

GitFailure GitRepository::unreadable(const std::string& what, const std::string& commit,
                                     std::string_view complaint) const {
  const bool is_partial =
      !answer({"config", "--get-regexp", R"(^(remote\..*\.promisor|extensions\.partialclone)$)"})
           .empty();
  return {Error(
      fmt::format("git cannot read {} of the commit {}", what, commit),
      is_partial ? "this is a partial clone, and perksim fetches nothing; this fetches the files "
                   "that have changed: " +
                       command("diff --stat " + commit)
                 : words_of_git(complaint) +
                       "the repository is damaged; clone it again, or see: " + command("fsck"))};
}

bool GitRepository::ignores_case() const {
  return answer({"config", "--bool", "core.ignorecase"}) == "true";
}

std::string GitRepository::lfs_objects() const {
  const std::string storage = answer({"config", "lfs.storage"});
  // Either answer may be an absolute path, which then replaces what is before it.
  return as_text(as_path(top_) / as_path(answer({"rev-parse", "--git-common-dir"})) /
                 as_path(storage.empty() ? "lfs" : storage) / "objects");
}

std::string GitRepository::command(std::string_view words) const {
  if (top_ == DiskStorage().real_path(".")) return fmt::format("git {}", words);
  return fmt::format("git -C {} {}", printable(shell_word(top_)), words);
}

}  // namespace perksim::cli
