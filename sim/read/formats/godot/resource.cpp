#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/read/formats/godot.hpp"
#include "sim/read/formats/godot/headings.hpp"
#include "sim/read/formats/godot/members.hpp"
#include "sim/read/formats/parse_error.hpp"

namespace perksim::godot {
namespace {

/// Whether a .tres file of this type holds art, sound or the like, and no game's data.
bool is_asset_type(std::string_view type) {
  constexpr auto types = std::to_array<std::string_view>({"Animation",      "AnimationLibrary",
                                                          "ArrayMesh",      "AudioStream",
                                                          "Curve",          "Curve2D",
                                                          "Curve3D",        "DynamicFont",
                                                          "Environment",    "Font",
                                                          "FontFile",       "FontVariation",
                                                          "GDScript",       "Gradient",
                                                          "LabelSettings",  "Material",
                                                          "Mesh",           "PackedScene",
                                                          "Script",         "Shader",
                                                          "ShaderMaterial", "Shape",
                                                          "Shape2D",        "Shape3D",
                                                          "SpriteFrames",   "StyleBox",
                                                          "Texture",        "Texture2D",
                                                          "AtlasTexture",   "Theme",
                                                          "TileSet"});
  return std::ranges::count(types, type) > 0;
}

/// Reads the sections in order, as Godot does, so an id is declared before it is used.
class ResourceReader : public Linker {
 public:
  ResourceReader(const ParserInput& input, ScriptLibrary& library)
      : file_(input.file),
        scanner_(input.file),
        graph_(input.file),
        values_(scanner_, graph_, *this),
        locator_(input.options.project, input.file->name()),
        links_(input.file, graph_),
        library_(library),
        members_(input.file, graph_, links_, library) {}

  FileContent read() && {
    const SectionHeading top = read_top(scanner_, values_);
    for (SectionHeading last = top;;) {
      if (scanner_.peek() == 0) {
        scanner_.refuse(last.span, "the file ends before its [resource] section",
                        "restore it from version control, or save it again from Godot");
      }
      last = read_heading(scanner_, values_);
      if (last.name == "resource") return read_main(top, last);
      if (last.name != "ext_resource" && last.name != "sub_resource") {
        scanner_.refuse(last.span, "a resource has no section " + in_quotes(last.name),
                        "its sections are [ext_resource], [sub_resource] and [resource]");
      }
      if (last.id.empty()) refuse_lack(last, "id");
      count_section(last.span);
      last.name == "ext_resource" ? declare_external(last) : read_internal(last);
    }
  }

  Variant external(const std::string& id, TextSpan span) override {
    const auto found = externals_.find(id);
    if (found == externals_.end()) refuse_id("ext_resource", id, span);
    External& file = found->second;
    if (file.is_data) {
      const auto link = links_.to_file(locator_, file.asset.path, file.asset.uid, span);
      file.is_data = link.has_value();
      if (link) return {*link};
    }
    return asset_at(file.asset, span);
  }

  Variant internal(const std::string& id, TextSpan span) override {
    const auto found = internals_.find(id);
    if (found == internals_.end()) refuse_id("sub_resource", id, span);
    return found->second.asset == nullptr ? found->second : asset_at(*found->second.asset, span);
  }

  Variant file(const std::string& path, const std::string& uid, TextSpan span) override {
    if (const auto link = links_.to_file(locator_, path, uid, span)) return {*link};
    count_section(span);
    return asset_at(assets_.emplace_back(Asset{path, uid}), span);
  }

  ValueId text(std::string text, TextSpan span) override {
    return links_.text(locator_, std::move(text), span);
  }

  Variant object(const std::string& type, const std::vector<Property>& properties,
                 TextSpan span) override {
    count_section(span);
    return complete_part(graph_.add(NodeKind::object, "", span), type, properties);
  }

  std::optional<Reference> name_of(ValueId object) const override {
    const auto id = ids_.find(object);
    return id == ids_.end() ? std::nullopt : std::optional(reference_to_part(id->second));
  }

 private:
  struct External {
    Asset asset;
    bool is_data = false;
  };

  [[noreturn]] void refuse_id(const char* section, const std::string& id, TextSpan span) const {
    scanner_.refuse(span, fmt::format("no [{}] above has the id {}", section, in_quotes(id)),
                    "declare it before it is used, or restore the file from version control");
  }

  [[noreturn]] void refuse_lack(const SectionHeading& heading, const char* attribute) const {
    scanner_.refuse(heading.span, fmt::format("this [{}] has no {}", heading.name, attribute),
                    "add it, or restore the file from version control");
  }

  void count_section(TextSpan span) {
    constexpr std::size_t most_sections = 200'000;
    if (++sections_ <= most_sections) return;
    scanner_.refuse(
        span, "the file has more than the limit of " + with_commas(most_sections) + " resources",
        "split it into smaller files");
  }

  Variant asset_at(const Asset& asset, TextSpan span) {
    return {graph_.add(NodeKind::null, "", span), &asset};
  }

  Reference reference_to_part(const std::string& id) const {
    return {locator_.file() + "::" + id, id};
  }

  std::vector<Property> read_properties() {
    std::vector<Property> properties;
    while (scanner_.peek() != 0 && scanner_.peek() != '[') {
      const TextSpan start = scanner_.here();
      std::string name = scanner_.key();
      const ValueId key = graph_.add(NodeKind::text, std::move(name), scanner_.since(start));
      values_.expect('=');
      properties.push_back({key, values_.value()});
    }
    return properties;
  }

  const Property* property_named(const std::vector<Property>& properties, const char* key) const {
    const auto found = std::find_if(properties.rbegin(), properties.rend(),
                                    [&](const auto& each) { return graph_[each.key].text == key; });
    return found == properties.rend() ? nullptr : &*found;
  }

  void declare_external(const SectionHeading& heading) {
    if (heading.path.empty() && heading.uid.empty()) refuse_lack(heading, "path");
    const bool is_uid = heading.path.starts_with("uid://");
    Asset asset = is_uid ? Asset{"", heading.path} : Asset{heading.path, heading.uid};
    const bool is_data = !is_asset_type(heading.type);
    if (!externals_.emplace(heading.id, External{std::move(asset), is_data}).second) {
      refuse_repeat(heading);
    }
  }

  [[noreturn]] void refuse_repeat(const SectionHeading& heading) const {
    scanner_.refuse(heading.span, "the id " + in_quotes(heading.id) + " is declared twice",
                    "give one of them another id, there and where it is used");
  }

  void read_internal(const SectionHeading& heading) {
    const ValueId object = graph_.add(NodeKind::object, "", heading.span);
    // It may name itself.
    const auto [declared, is_new] = internals_.emplace(heading.id, Variant{object});
    if (!is_new) refuse_repeat(heading);
    ids_.emplace(object, heading.id);
    declared->second = complete_part(object, heading.type, read_properties());
    if (declared->second.asset == nullptr) graph_.add_anchor(object, reference_to_part(heading.id));
  }

  /// A part with no script is an asset, and may be a script itself.
  Variant complete_part(ValueId object, const std::string& type,
                        const std::vector<Property>& properties) {
    if (const ResourceClass* its_class = complete(object, type, properties, false)) {
      if (content_.missing_defaults.empty() && !its_class->problem.empty()) {
        content_.missing_defaults = "a sub-resource's " + its_class->problem;
      }
      return {object};
    }
    // Godot's own types are art, but a tool may write a plain resource with fields of its own.
    if (type == "Resource") {
      members_.write(object, properties, nullptr, {});
      return {object};
    }
    graph_[object].kind = NodeKind::null;
    const Property* source = property_named(properties, "script/source");
    Asset& asset = assets_.emplace_back();
    if (source != nullptr) asset.source = graph_[source->value.id].text;
    return {object, &asset};
  }

  /// Returns null if there is no script.
  const ResourceClass* complete(ValueId object, const std::string& type,
                                const std::vector<Property>& properties, bool is_main) {
    const Property* script = property_named(properties, "script");
    if (script == nullptr || script->value.asset == nullptr) {
      if (is_main) members_.write(object, properties, nullptr, {});
      return nullptr;
    }
    TextSpan line = graph_[script->key].span;
    const TextSpan value = graph_[script->value.id].span;
    line.length = value.offset + value.length - line.offset;
    const auto [known, is_new] = classes_.try_emplace(script->value.asset);
    if (is_new) {
      links_.count(line);
      known->second = class_of(*script->value.asset, type, locator_, library_);
      declarations_ += known->second.declarations;
      if (declarations_ > limits::values) refuse_value_count(place_of(file_, line));
    }
    members_.write(object, properties, &known->second, line);
    return &known->second;
  }

  FileContent read_main(const SectionHeading& top, const SectionHeading& heading) {
    const ValueId root = graph_.add(NodeKind::object, "", heading.span);
    const std::vector<Property> properties = read_properties();
    if (scanner_.peek() != 0) {
      scanner_.refuse(scanner_.here(), "there is another section after [resource]",
                      "move it above [resource], or restore the file from version control");
    }
    if (properties.empty() && sections_ > 0) {
      scanner_.refuse(heading.span, "the file ends before the values of its [resource] section",
                      "restore it from version control, or save it again from Godot");
    }
    if (!properties.empty()) {
      const ValueGraph::Value& last = graph_[properties.back().value.id];
      if (last.kind == NodeKind::number &&
          last.span.offset + last.span.length == scanner_.here().offset) {
        content_.notes.emplace_back("it stops right after a number, so it may be cut short");
      }
    }
    content_.type_name = top.script_class.empty() ? top.type : top.script_class;
    if (const ResourceClass* its_class = complete(root, top.type, properties, true)) {
      if (!its_class->problem.empty()) content_.missing_defaults = "its " + its_class->problem;
      const bool is_named = its_class->problem.empty() || top.script_class.empty();
      if (is_named && !its_class->name.empty()) content_.type_name = its_class->name;
    } else if (!top.script_class.empty()) {
      content_.missing_defaults = "it names no script for its class " + in_quotes(top.script_class);
    }
    const std::string name = stem_of(locator_.file());
    graph_.add_anchor(root, {locator_.file(), name});
    if (!top.uid.empty()) graph_.add_anchor(root, {top.uid, name});
    content_.tree = graph_.to_document(root);
    return std::move(content_);
  }

  std::shared_ptr<const SourceFile> file_;
  Scanner scanner_;
  ValueGraph graph_;
  VariantReader values_;
  Locator locator_;
  Links links_;
  ScriptLibrary& library_;
  MemberWriter members_;
  std::map<std::string, External> externals_;
  std::map<std::string, Variant> internals_;
  std::map<ValueId, std::string> ids_;
  std::deque<Asset> assets_;
  std::map<const Asset*, ResourceClass> classes_;
  std::size_t sections_ = 0;
  std::size_t declarations_ = 0;
  FileContent content_;
};

}  // namespace
}  // namespace perksim::godot

namespace perksim {

FileContent parse_godot(const ParserInput& input) {
  godot::ScriptLibrary own;
  ProjectFiles* project = input.options.project;
  auto& library = project == nullptr ? own : project->cache<godot::ScriptLibrary>();
  return godot::ResourceReader(input, library).read();
}

bool looks_like_godot(std::string_view text) {
  for (text = trim(text); text.starts_with(';');) {
    text = trim(text.substr(std::min(text.find('\n'), text.size())));
  }
  return text.starts_with("[gd_resource ");
}

bool is_scripted_resource(std::string_view text) {
  if (text.find("[resource]") == std::string_view::npos ||
      text.starts_with("[gd_resource type=\"Resource\""))
    return true;
  constexpr std::string_view key = "script";
  for (std::size_t at = 0; (at = text.find(key, at)) != std::string_view::npos;) {
    at += key.size();
    const std::size_t next = text.find_first_not_of(" \t\"=:", at);
    if (next == std::string_view::npos) return true;
    const std::string_view value = text.substr(next);
    for (const char* start : {"ExtResource", "SubResource", "Resource(", "_class="}) {
      if (value.starts_with(start)) return true;
    }
  }
  return text.find("type=\"Script\"") != std::string_view::npos;
}

}  // namespace perksim
