#include "sim/read/pin.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/read/describe.hpp"
#include "sim/read/import/fields/choose_fields.hpp"
#include "sim/read/import/parts/paths.hpp"
#include "sim/read/loader.hpp"
#include "sim/read/resolve.hpp"
#include "sim/read/values/fatal_finding.hpp"

namespace perksim {
namespace {

JsonValue one_or_list(const std::vector<std::string>& names) {
  return names.size() == 1 ? JsonValue(names[0]) : JsonValue::list(names);
}

/// One pattern with `*` where the paths differ, if that names no other part with content. A group
/// that is added later is then read too.
std::vector<std::string> generalised(const ParsedFile& file,
                                     const std::vector<std::string>& paths) {
  if (paths.size() < 2 || !file.tree) return paths;
  std::vector<std::string> steps = split(paths[0], '.');
  for (const std::string& path : paths) {
    const std::vector<std::string> own = split(path, '.');
    if (own.size() != steps.size()) return paths;
    for (std::size_t i = 0; i < own.size(); ++i) {
      if (own[i] != steps[i]) steps[i] = "*";
    }
  }
  const std::string pattern = join(steps, ".");
  const auto has_content = [](const TreeSpot& spot) {
    return !spot.node.is_scalar() && !is_blank(spot.node);
  };
  const auto found = std::ranges::count_if(follow_path(Node(*file.tree), pattern, {}), has_content);
  return found == std::ssize(paths) ? std::vector{pattern} : paths;
}

/// Writes the import for the rows of a collection that come from some of its files.
class ImportWriter {
 public:
  ImportWriter(const Collection& collection, std::set<const ParsedFile*> files,
               const std::string& design_path)
      : collection_(collection), files_(std::move(files)), design_path_(design_path) {}

  JsonValue write(const std::string& from) const {
    JsonValue import = JsonValue::object({{"from", path_from(design_path_, from)}});
    const auto add = [&](const char* key, JsonValue value) {
      if (value != JsonValue::list() && value != JsonValue::object())
        import.add(key, std::move(value));
    };
    add("at", one_or_list(paths()));
    add("where", to_value({.kind = NodeKind::object, .parts = collection_.import.where}));
    if (collection_.has_labels) add("labels", true);
    add("edges", edges());
    add("fields", fields());
    add("ignored", JsonValue::list(ignored()));
    return import;
  }

 private:
  bool has(const Column& column) const {
    const auto is_here = [&](const ColumnValue& cell) {
      return files_.contains(collection_.parts[collection_.rows[cell.row].part].file);
    };
    return column.cells.empty()
               ? collection_.parts.size() == 1 || collection_.folder || column.name == file_column
               : std::ranges::any_of(column.cells, is_here);
  }

  std::vector<std::string> paths() const {
    std::vector<std::string> paths;
    if (collection_.folder) {
      if (!collection_.folder->selector.empty()) paths.push_back(collection_.folder->selector);
      for (const LocatedValue& at : collection_.import.at) paths.push_back(at.text);
      return paths;
    }
    for (const CollectionPart& part : collection_.parts) {
      if (files_.contains(part.file) && !part.path.empty()) paths.push_back(part.path);
    }
    return generalised(**files_.begin(), paths);
  }

  JsonValue edges() const {
    JsonValue sources = JsonValue::list();
    for (const auto& list : collection_.edge_lists) {
      if (list->read_as.empty() || !owns(*list)) continue;
      if (files_.contains(list->file)) {
        sources.push(list->path);
        continue;
      }
      JsonValue source = JsonValue::object({{"from", path_from(design_path_, list->file->path)}});
      if (!list->path.empty()) source.add("at", list->path);
      sources.push(std::move(source));
    }
    return sources;
  }

  /// A list that several collections share is written into the first import only.
  bool owns(const EdgeList& list) const { return list.judged_by == &collection_; }

  JsonValue fields() const {
    JsonValue fields = JsonValue::object();
    for (const KeyInfo& key : entry_shape().keys) {
      std::vector<std::string> names;
      for (const Column* column : collection_.columns_read_as(key.name)) {
        if (has(*column) && key.applies_to(collection_.skills)) names.push_back(column->name);
      }
      for (const auto& list : collection_.edge_lists) {
        const bool is_natural = key.name == "links" || key.name == "excludes";
        if (list->read_as == key.name && owns(*list) && (!is_natural || list->is_stated)) {
          names.push_back(list->name());
        }
      }
      if (!names.empty()) fields.add(key.name, one_or_list(names));
    }
    return fields;
  }

  static bool would_be_read(const Column& column) {
    return find_key(entry_shape().keys, column.name) != nullptr ||
           (column.match.key != nullptr && !column.match.is_reference() && some_value_fits(column));
  }

  /// The skipped columns and lists. A column that got a warning is left off, so that the warning
  /// stays, unless the design would then read the column by its name.
  std::vector<std::string> ignored() const {
    std::vector<std::string> names;
    for (const Column& column : collection_.columns) {
      if (!column.read_as.empty() || column.cells.empty() || !has(column) ||
          is_comment_key(column.name)) {
        continue;
      }
      const auto is_reported_inside = [&](const Column& inner) {
        return inner.is_reported && inner.name.starts_with(column.name + ".");
      };
      const bool keeps_warning =
          column.is_reported ? !would_be_read(column)
                             : column.cells[0].value.is_object() &&
                                   std::ranges::any_of(collection_.columns, is_reported_inside);
      if (!keeps_warning) names.push_back(column.name);
    }
    for (const auto& list : collection_.edge_lists) {
      const bool is_elsewhere = !list->read_as.empty() && !owns(*list);
      if (files_.contains(list->file) && (list->is_redundant || is_elsewhere))
        names.push_back(list->name());
    }
    return names;
  }

  const Collection& collection_;
  std::set<const ParsedFile*> files_;
  const std::string& design_path_;
};

/// A glob for files of one entry each, if it matches them and no others; or else empty.
std::string glob_for(const Storage& storage, const std::set<const ParsedFile*>& files) {
  if (files.size() < 2) return "";
  const std::string& first = (*files.begin())->path;
  std::string glob = path_beside(first, "*" + extension_of(first));
  std::set<std::string> paths;
  for (const ParsedFile* file : files) paths.insert(file->path);
  return std::ranges::equal(paths, storage.matching(glob)) ? glob : "";
}

void add_imports(const Storage& storage, const Collection& collection,
                 const std::string& design_path, JsonValue::List& imports) {
  std::vector<const ParsedFile*> in_order;
  std::set<const ParsedFile*> files;
  for (const CollectionPart& part : collection.parts) {
    if (files.insert(part.file).second) in_order.push_back(part.file);
  }
  if (collection.folder) {
    imports.push_back(
        ImportWriter(collection, files, design_path).write(path_in(collection.folder->path, ".")));
    return;
  }
  if (const std::string glob = glob_for(storage, files); !glob.empty()) {
    imports.push_back(ImportWriter(collection, files, design_path).write(glob));
    return;
  }
  for (const ParsedFile* file : in_order) {
    imports.push_back(ImportWriter(collection, {file}, design_path).write(file->path));
  }
}

/// The entries that stand in for the root of a web that marks none.
std::vector<std::string> assumed_roots(const Resolution& guessed, bool skills) {
  std::vector<std::string> roots;
  for (const Entry& entry : guessed.design.entries) {
    if (entry.is_skill == skills && entry.is_assumed_root) roots.push_back(entry.id);
  }
  return roots;
}

/// The design's `ignore`, which also lists the files that this reading has left out, so that only
/// those that come later are pointed out.
std::vector<std::string> ignore_list(const DesignLoader& loader, const DraftContent& content,
                                     const std::string& design_path) {
  std::vector<std::string> items;
  for (const LocatedValue& rule : content.rules) {
    if (rule.key != "ignore") continue;
    for (const LocatedValue& item : items_of(rule)) items.push_back(item.text);
  }
  for (const Lookalike& each : loader.lookalikes()) {
    items.push_back(
        fmt::format("{}:{}", codes::ambiguous_reading.name, path_from(design_path, each.path)));
  }
  return items;
}

JsonValue design_with_imports(const Storage& storage, const DesignLoader& loader,
                              const DraftContent& content, const std::string& design_path) {
  const Resolution guessed = resolve_content(content, {}, {});
  JsonValue design = JsonValue::object({{"format", design_format}});
  if (std::ranges::count(content.rules, "name", &LocatedValue::key) == 0) {
    design.add("name", content.name);
  }
  for (const LocatedValue& rule : content.rules) {
    if (rule.key != "format" && rule.key != "ignore") design.add(rule.key, to_value(rule));
  }
  if (const auto items = ignore_list(loader, content, design_path); !items.empty())
    design.add("ignore", JsonValue::list(items));
  if (!content.variants.empty()) {
    design.add("variants", to_value({.kind = NodeKind::object, .parts = content.variants}));
  }
  for (const bool skills : {false, true}) {
    JsonValue::List imports;
    for (const Collection& collection : loader.collections) {
      if (!collection.import.is_from_options) {
        throw Error(in_quotes(collection.file) + " is imported by a design already",
                    "to start a new one, name that file itself after --from");
      }
      if (collection.skills == skills) add_imports(storage, collection, design_path, imports);
    }
    if (imports.empty()) continue;
    if (const auto roots = assumed_roots(guessed, skills); !roots.empty())
      imports.back().add("roots", JsonValue::list(roots));
    design.add(skills ? "skills" : "upgrades", imports.size() == 1 ? imports[0] : imports);
  }
  return design;
}

/// The design cannot repeat a doubt that it settles, so a comment keeps it in view.
std::string with_comments(const JsonValue& design, const std::vector<Finding>& findings) {
  std::string text =
      "// Written by `perksim init --from`. Each import says how a file of the game is read.\n"
      "// Add your rules here, such as \"levels\" and \"rarities\"; `perksim show` lists them "
      "all.\n";
  for (const Finding& finding : findings) {
    const bool is_doubt =
        finding.code == &codes::unread_field || finding.code == &codes::ambiguous_reading;
    if (is_doubt && finding.severity == Severity::warning) {
      text += "// To check: " + printable(finding.message) + ".\n";
    }
  }
  constexpr int open_depth = 4;
  return text + std::string(trim(to_json(design, open_depth))) + "\n";
}

/// Storage with one more file, which is not saved yet.
class StorageWithDesign : public Storage {
 public:
  StorageWithDesign(const Storage& others, std::string path, std::string text)
      : others_(others), path_(std::move(path)), text_(std::move(text)) {}

  std::string read(const std::string& path) const override {
    return path == path_ ? text_ : others_.read(path);
  }
  std::vector<std::string> matching(const std::string& pattern) const override {
    return others_.matching(pattern);
  }
  PathKind kind_of(const std::string& path) const override {
    return path == path_ ? PathKind::file : others_.kind_of(path);
  }
  std::optional<std::vector<FolderItem>> list(const std::string& folder) const override {
    return others_.list(folder);
  }
  std::string real_path(const std::string& path) const override { return others_.real_path(path); }

 private:
  const Storage& others_;
  std::string path_;
  std::string text_;
};

}  // namespace

PinnedDesign pin_reading(const Storage& storage, std::span<const std::string> paths,
                         const ReadOptions& options, const std::string& design_path) {
  JsonValue design;
  PinnedDesign pinned{read_files(
      storage, paths, options, [&](const DesignLoader& loader, const DraftContent& content) {
        design = design_with_imports(storage, loader, content, design_path);
      })};
  if (design == JsonValue()) return pinned;
  const Resolution guessed = resolve(pinned.guessed);
  pinned.text = with_comments(design, guessed.findings);
  const Resolution again =
      resolve(read_files(StorageWithDesign(storage, design_path, pinned.text), {&design_path, 1}));
  if (design_digest(again.design) != design_digest(guessed.design)) {
    throw Error("an import cannot say how these files were read",
                "`perksim show FILE --format json` writes a design with a copy of the entries");
  }
  return pinned;
}

}  // namespace perksim
