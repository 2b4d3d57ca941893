#include "sim/read/folder/survey.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "sim/read/formats/formats.hpp"
#include "sim/read/import/field_names.hpp"
#include "sim/read/import/parts/file_search.hpp"
#include "sim/read/import/parts/record_traits.hpp"
#include "sim/read/schema/keys.hpp"
#include "sim/read/values/fatal_finding.hpp"
#include "sim/read/words/meanings.hpp"

namespace perksim {
namespace {

/// Files of packages, compilers and editors, some of which list "dependencies".
bool is_file_of_a_tool(const std::string& name) {
  static const std::vector<std::string> patterns = split(
      "package.json CMake*Presets.json *-lock.json *-lock.yaml *.lock tsconfig*.json jsconfig.json "
      "composer.json "
      "*.schema.json *.deps.json *.min.js *.bundle.js *.d.ts *.config.* Cargo.toml pyproject.toml "
      "pom.xml pubspec.yaml docker-compose.*",
      ' ');
  return std::ranges::any_of(patterns, [&](const auto& each) { return glob_matches(each, name); });
}

/// Scenes, art and code, of which many are XML, YAML or JSON inside.
bool is_scene_art_or_code(const std::string& extension) {
  static const std::vector<std::string> listed = split(
      ".tscn .escn .scn .import .uid .godot .gdshader .translation .meta .unity .mat .anim "
      ".controller .overridecontroller .mask .mixer .lighting .preset .physicmaterial .shader "
      ".physicsmaterial2d .shadergraph .shadersubgraph .vfx .inputactions .spriteatlas .asmdef "
      ".spriteatlasv2 .rendertexture .playable .uxml .uss .png .jpg .jpeg .gif .webp .bmp .tga "
      ".psd "
      ".svg .exr .hdr .ico .ase .aseprite .tmx .tmj .ldtk .fbx .obj .glb .gltf .dae .blend .wav "
      ".ogg "
      ".mp3 .mp4 .ttf .otf .fnt .woff .woff2 .zip .pck .dll .so .exe .wasm .pdf .md .html .htm "
      ".css "
      ".map .c .h .cpp .hpp .java .py .rs .sh .csproj .sln .cfg .log .po .bak .orig .tmp",
      ' ');
  static const std::set<std::string> known(listed.begin(), listed.end());
  return extension.empty() || known.contains(extension);
}

/// A log has an object on each line, and so is not one JSON value.
bool is_likely_log(const std::string& path) {
  const std::string extension = extension_of(path);
  return (extension == ".jsonl" || extension == ".ndjson") && !is_named_for_entries(stem_of(path));
}

std::vector<Reference> files_listed_in(Node list) {
  std::vector<Reference> references;
  for (const Node item : list.items()) {
    if (item.origin() == Origin::reference) references.push_back({item.target(), item.text()});
  }
  return references;
}

void add_mentions(Node value, std::set<std::size_t>& mentions) {
  constexpr std::size_t most_kept = 64;
  for (const Node item : value.items()) {
    if (mentions.size() == most_kept) return;
    if (item.is_scalar()) add_mentions(item, mentions);
  }
  if (value.kind() != NodeKind::text || mentions.size() == most_kept) return;
  mentions.insert(hash_of(value.origin() == Origin::reference ? value.target() : value.text()));
}

void summarise_record(const ParsedFile& file, DataFile& summary) {
  const Node record(*file.tree);
  summary.is_one_record = true;
  summary.type_name = file.type_name;
  summary.has_links = traits_of(record, {}).has_links;
  summary.ids.insert(hash_of(stem_of(file.path)));
  if (const auto id = identity_of(record)) summary.ids.insert(hash_of(id->text()));
  for (const Anchor& anchor : record.anchors())
    summary.ids.insert(hash_of(anchor.reference.target));
  const auto is_record = [](Node item) {
    return item.origin() == Origin::reference || item.is_object();
  };
  for (const Member member : record.members()) {
    add_mentions(member.value, summary.mentions);
    if (member.value.items().count_if(is_record) > 0 && is_named_for_entries(member.key.text()) &&
        !names_a_field(member.key.text())) {
      summary.file_lists.push_back(files_listed_in(member.value));
    }
  }
  for (const std::size_t own : summary.ids) summary.mentions.erase(own);
}

void summarise_list(const EntryContainer& container, DataFile& summary) {
  constexpr std::size_t most_kept = 1000;
  const auto add = [&](std::optional<Node> id) {
    // Lists of different things are often numbered alike.
    if (id && !parse_number(id->text())) summary.ids.insert(hash_of(id->text()));
  };
  summary.has_links |= container.has_links;
  if (container.table != nullptr) {
    const Document& table = container.table->document;
    const std::size_t end = std::min(table.rows.size(), container.header + most_kept);
    for (std::size_t row = container.header + 1; row < end; ++row)
      add(*cells_of(table, row).begin());
    return;
  }
  const Node node = container.spot->node;
  if (container.form == EntryContainer::Form::single) return add(identity_of(node));
  summary.has_links |= names_siblings(node);
  for (const Node item : node.items()) {
    if (summary.ids.size() >= most_kept) break;
    add(identity_of(item));
  }
  for (const Member member : node.members()) {
    if (summary.ids.size() >= most_kept) break;
    add(identity_of(member.value).value_or(member.key));
  }
}

DataFile summary_of(const ParsedFile& file, const std::vector<EntryContainer>& containers) {
  constexpr std::size_t most_sampled = 16;
  DataFile summary{file.path};
  std::size_t largest = 0;
  for (std::size_t i = 0; i < containers.size(); ++i) {
    const EntryContainer& container = containers[i];
    summary.records += container.size();
    if (container.size() > largest) summary.at = container.path;
    largest = std::max(largest, container.size());
    if (i >= most_sampled) continue;
    summary.keys.merge(field_names_in(container));
    container.is_whole_file() ? summarise_record(file, summary)
                              : summarise_list(container, summary);
  }
  return summary;
}

/// The values of `upgrades` and `skills` at the top of a file.
std::vector<Node> listed_entries(const ParsedFile& file) {
  std::vector<Node> listed;
  for (const char* key : {"upgrades", "skills"}) {
    if (const auto value = file.tree ? Node(*file.tree).find(key) : std::nullopt) {
      listed.push_back(*value);
    }
  }
  return listed;
}

bool holds_only_rules(const ParsedFile& file) {
  if (!file.tree || file.is_code || !file.type_name.empty()) return false;
  bool has_rule = false;
  for (const Member member : Node(*file.tree).members()) {
    const std::string key = member.key.text();
    if (is_comment_key(key) || key == "name" || key == "format") continue;
    if (find_key(rules_shape().keys, key) == nullptr && key != "variants") return false;
    if (fold(key) == "players" && likeness_to_tastes(member.value) == TasteLikeness::unlike)
      return false;
    // A game's own `levels` or `builds` are mostly lists.
    has_rule |= !member.value.is_list() && !holds_objects(member.value);
  }
  return has_rule;
}

class Surveyor {
 public:
  Surveyor(const Storage& storage, const Import& wanted, const ParseOptions& options,
           Survey& survey)
      : storage_(storage), wanted_(wanted), options_(options), survey_(survey) {}

  void look_at(const std::string& path) {
    const std::string extension = extension_of(path);
    if (is_scene_art_or_code(extension) || is_file_of_a_tool(file_name_of(path))) return;
    // Classes are everywhere, so only those that are named for entries are worth a word.
    if (extension == ".cs" && !has_plain_word(stem_of(path), level_up_words)) return;
    if (way_to_export(extension)) return survey_.unreadable.push_back(path);
    // A game may have an extension of its own, for its data or for anything else.
    constexpr std::size_t most_tries = 20;
    const bool is_known =
        has_known_extension(path) || (extension == ".txt" && is_named_for_entries(stem_of(path)));
    if (!is_known && misses_[extension] == most_tries) return;
    const auto bytes = read(path);
    if (!bytes) return;
    if (may_hold_data(path, *bytes, is_known)) {
      add(path, *bytes);
    } else if (!is_known) {
      ++misses_[extension];
    }
  }

 private:
  std::optional<std::string> read(const std::string& path) {
    std::optional<std::string> bytes;
    try {
      bytes = storage_.read(path);
    } catch (const UnwantedFile&) {
      return std::nullopt;
    } catch (const Error&) {
      survey_.unopened.push_back(path);
      return std::nullopt;
    }
    if ((bytes_ += bytes->size()) > limits::folder_bytes) {
      throw Error(fmt::format("the data files in {} are past the limit of {} MiB",
                              in_quotes(survey_.shown()), limits::folder_bytes >> 20),
                  "name the folder that holds the upgrades or skills");
    }
    return bytes;
  }

  void add(const std::string& path, const std::string& bytes) {
    try {
      add(parse_file(path, bytes, options_));
    } catch (const ParseError&) {
      if (!is_likely_log(path)) survey_.broken.push_back(path);
    } catch (const FatalFinding&) {
      survey_.broken.push_back(path);
    }
  }

  void add(const ParsedFile& file) {
    const std::vector<Node> listed = listed_entries(file);
    if (std::ranges::any_of(listed, holds_import)) return survey_.designs.push_back(file.path);
    if (holds_only_rules(file)) return survey_.rule_files.push_back(file.path);
    if (holds_only_edges(file)) return survey_.edge_files.push_back(file.path);
    std::vector<std::string> notes;
    std::vector<Finding> findings;
    const auto containers = find_records(file, wanted_, {notes, findings});
    if (containers.empty()) {
      // Most scripts and many prefabs hold no data, wherever they stand.
      if (!file.is_code && extension_of(file.path) != ".prefab" && wanted_.at.empty())
        survey_.blank.push_back(file.path);
      return;
    }
    survey_.files.push_back(summary_of(file, containers));
    survey_.files.back().is_design = !listed.empty() && Node(*file.tree).find("format");
  }

  const Storage& storage_;
  const Import& wanted_;
  const ParseOptions& options_;
  Survey& survey_;
  std::map<std::string, std::size_t> misses_;  ///< files that held no data, by extension
  std::size_t bytes_ = 0;
};

}  // namespace

Survey survey_folder(const Storage& storage, const std::string& folder, const Import& wanted,
                     const ParseOptions& options, const std::set<std::string>& known) {
  const FolderContents contents = walk_folder(storage, folder);
  if (!contents.loops.empty()) {
    throw Error("the symbolic link " + in_quotes(contents.loops[0]) + " loops",
                "remove the link, or name a folder that does not hold it");
  }
  Survey survey{.folder = folder,
                .name = file_name_of(storage.real_path(folder)),
                .unopened = contents.closed};
  for (const std::string& link : contents.outside_links) {
    if (storage.kind_of(link) == PathKind::folder || has_known_extension(link)) {
      survey.unopened.push_back(link);
    }
  }
  Surveyor surveyor(storage, wanted, options, survey);
  const std::string real_folder = storage.real_path(folder);
  for (const std::string& path : contents.files) {
    // The walk follows no link, so the rest of a path is real already.
    const std::string real = path_in(real_folder, path.substr(path_in(folder, "").size()));
    if (std::ranges::none_of(known, [&](const std::string& each) { return is_within(each, real); }))
      surveyor.look_at(path);
  }
  // A broken file of a kind that no sound one has may only have seemed to be data.
  std::set<std::string> extensions;
  for (const DataFile& file : survey.files) extensions.insert(extension_of(file.path));
  survey.has_typescript = extensions.contains(".ts");
  std::erase_if(survey.broken, [&](const std::string& path) {
    return !survey.files.empty() && !has_known_extension(path) &&
           !extensions.contains(extension_of(path));
  });
  return survey;
}

}  // namespace perksim
