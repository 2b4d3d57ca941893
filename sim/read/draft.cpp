#include "sim/read/draft.hpp"

#include <algorithm>
#include <functional>

#include "sim/read/duplicate_keys.hpp"
#include "sim/read/game_odds.hpp"
#include "sim/read/import/entries/parents.hpp"
#include "sim/read/import/follow_import.hpp"
#include "sim/read/import/review/guess_notes.hpp"
#include "sim/read/loader.hpp"
#include "sim/read/read_collections.hpp"
#include "sim/read/resolve.hpp"
#include "sim/read/values/codes.hpp"
#include "sim/read/values/fatal_finding.hpp"

namespace perksim {
namespace {

/// An option that names a field is a mistake only if no file has the field.
void follow_imports(DesignLoader& loader, DraftContent& content) {
  std::map<const SourceFile*, std::size_t> misses;
  const auto with_options =
      static_cast<std::size_t>(std::ranges::count_if(loader.collections, [](const auto& each) {
        return each.import.is_from_options && !each.rows.empty();
      }));
  for (Collection& collection : loader.collections) {
    for (Finding& finding : follow_import(collection, content, loader)) {
      if (!collection.import.is_from_options) {
        loader.findings.push_back(std::move(finding));
        content.is_complete = false;
      } else if (++misses[finding.place.file.get()] == with_options) {
        refuse_option(finding);
      }
    }
  }
}

void turn_into_entries(DesignLoader& loader, DraftContent& content) {
  read_collections(loader.files, loader.collections, content, loader);
  read_game_odds(loader.game_odds, content, loader, loader.notes);
  std::size_t position = 0;
  for (DraftEntry& entry : content.entries) entry.position = position++;
  std::ranges::stable_sort(content.entries, {}, &DraftEntry::is_skill);
  for (const ParsedFile& file : loader.files) {
    if (file.tree) warn_of_duplicate_keys(Node(*file.tree), loader);
  }
  if (loader.collections.empty() && !loader.has_entry_key) {
    loader.report(codes::bad_value, content.place, "the design has no upgrades or skills",
                  "add \"upgrades\" or \"skills\", name the file that holds them as well, or say "
                  "where they are with --at PATH");
  }
}

/// Runs a step. A fatal finding ends it, and leaves the draft incomplete.
void attempt(DesignLoader& loader, DraftContent& content, const std::function<void()>& step) {
  try {
    step();
  } catch (const FatalFinding& fatal) {
    loader.findings.push_back(fatal.finding());
    content.is_complete = false;
  }
}

/// Options apply only to entries in the files that the command names, and not to imported ones.
void check_options_used(const DesignLoader& loader, const ReadOptions& options) {
  const bool has_options = !options.as.empty() || !options.where.empty() || !options.fields.empty();
  const auto takes_options = [](const Collection& each) { return each.import.is_from_options; };
  if (has_options && !loader.collections.empty() &&
      std::ranges::none_of(loader.collections, takes_options)) {
    throw Error("--as, --where and --field do not apply to an import",
                R"(write "where" or "fields" in the import, or name the imported file itself)");
  }
}

std::string design_name(const Storage& storage, const std::string& path) {
  if (storage.is_folder(path)) return file_name_of(storage.real_path(path));
  return path == "-" ? "stdin" : stem_of(path);
}

/// Each path once, without the engines' side files that a shell's `*` brings along.
std::vector<std::string> distinct_operands(const Storage& storage,
                                           std::span<const std::string> paths,
                                           std::set<std::string>& real_paths) {
  std::vector<std::string> operands;
  for (const std::string& path : paths) {
    if (paths.size() > 1 && is_side_file(storage, path)) continue;
    if (real_paths.insert(storage.real_path(path)).second) operands.push_back(path);
  }
  return operands;
}

Draft read_all(const Storage& storage, std::span<const std::string> paths,
               const std::function<std::string(const std::string&)>& bytes_of,
               const ReadOptions& options, const ReadingInspector& inspect = {}) {
  const auto content = std::make_shared<DraftContent>();
  if (!paths.empty()) content->name = design_name(storage, paths[0]);
  DesignLoader loader(storage, import_from(options), *content);
  std::set<std::string> seen;
  std::vector<const ParsedFile*> named;
  std::vector<std::string> folders;
  std::optional<std::string> design;  // the one that a folder stands for
  const std::vector<std::string> operands = distinct_operands(storage, paths, loader.named_paths);
  for (const std::string& path : operands) {
    seen.insert(path);
    attempt(loader, *content, [&] {
      if (!storage.is_folder(path)) return named.push_back(&loader.open(path, bytes_of(path)));
      if (paths.size() == 1 && !inspect) design = loader.design_in(path);
      if (!design) return folders.push_back(path);
      content->name = stem_of(*design);
      named.push_back(&loader.open(*design, storage.read(*design)));
    });
  }
  for (const ParsedFile* file : named) attempt(loader, *content, [&] { loader.add_file(*file); });
  for (const std::string& folder : folders)
    attempt(loader, *content, [&] { loader.add_folder(folder); });
  attempt(loader, *content, [&] { loader.join_edge_files(); });
  if (loader.at_error && !loader.is_at_used) refuse_option(*loader.at_error);
  if (content->is_complete) {
    check_options_used(loader, options);
    follow_imports(loader, *content);
  }
  if (content->is_complete) {
    attempt(loader, *content, [&] {
      turn_into_entries(loader, *content);
      loader.settle_players();
    });
  }
  if (design && content->is_complete) loader.report_unimported(paths[0], *design);
  content->findings = std::move(loader.findings);

  Draft draft{content};
  for (const ParsedFile& file : loader.files) seen.insert(file.path);
  seen.insert(loader.project.opened().begin(), loader.project.opened().end());
  draft.files.assign(seen.begin(), seen.end());
  if (!content->is_complete) return draft;
  for (const Collection& collection : loader.collections) {
    for (std::string& guess : describe_guesses(collection))
      draft.guesses.push_back(std::move(guess));
  }
  draft.guesses.insert(draft.guesses.end(), loader.notes.begin(), loader.notes.end());
  if (inspect) inspect(loader, *content);
  content->variant_findings = check_variants(*content);
  return draft;
}

}  // namespace

Draft read_files(const Storage& storage, std::span<const std::string> paths,
                 const ReadOptions& options, const ReadingInspector& inspect) {
  return read_all(
      storage, paths, [&](const std::string& path) { return storage.read(path); }, options,
      inspect);
}

Draft read_files(std::span<const std::string> paths, const ReadOptions& options) {
  return read_files(DiskStorage(), paths, options);
}

Draft read_bytes(const std::string& name, std::string bytes, const ReadOptions& options) {
  return read_all(
      DiskStorage(), {&name, 1}, [&](const std::string& /*path*/) { return std::move(bytes); },
      options);
}

std::optional<OtherReading> other_reading_of(const Draft& draft) {
  if (!draft.content->doubt_about_parents) return std::nullopt;
  const auto content = std::make_shared<DraftContent>(*draft.content);
  take_any_parent(*content);
  return OtherReading{{content}, *draft.content->doubt_about_parents};
}

Resolution resolve(const Draft& draft, const std::optional<std::string>& variant,
                   std::span<const Override> overrides) {
  return resolve_content(*draft.content, variant, overrides);
}

}  // namespace perksim
