#include "sim/read/formats/unity/objects.hpp"

#include <algorithm>
#include <set>

#include "sim/base/text.hpp"
#include "sim/read/formats/parse_error.hpp"
#include "sim/read/formats/scalars.hpp"
#include "sim/read/formats/unity/dialect.hpp"

namespace perksim::unity {
namespace {

constexpr std::string_view block_mark = "--- !u!";

[[noreturn]] void refuse_damage(const YamlExcerpt& file, TextSpan span,
                                const std::string& message) {
  throw ParseError(place_of(file.file, span), message,
                   "restore the file from version control, or save it again in Unity");
}

[[noreturn]] void refuse_other_format(const YamlExcerpt& file, const std::string& message) {
  throw ParseError(place_of(file.file, file.locate({})), message,
                   "in Unity, set Project Settings > Editor > Asset Serialization to Force Text");
}

std::size_t next_block(std::string_view text, std::size_t at) {
  while ((at = text.find(block_mark, at)) != std::string_view::npos) {
    if (at == 0 || text[at - 1] == '\n') return at;
    ++at;
  }
  return text.size();
}

Block read_header(const YamlExcerpt& file, std::size_t start, std::size_t end) {
  const std::string_view text = file.text.substr(start, end - start);
  const std::size_t line_end = std::min(text.find('\n'), text.size());
  std::string_view line = trim(text.substr(0, line_end));
  Block block{.is_stripped = line.ends_with(" stripped"),
              .header = file.locate({start, line.size()}),
              .body = text.substr(std::min(line_end + 1, text.size()))};
  line =
      line.substr(0, block.is_stripped ? line.rfind(' ') : line.size()).substr(block_mark.size());
  const std::size_t gap = line.find(" &");
  const auto class_id = parse_whole(line.substr(0, gap));
  const auto id = gap == std::string_view::npos ? std::nullopt : parse_whole(line.substr(gap + 2));
  if (!class_id || !id)
    refuse_damage(file, block.header, "this is not the header of a Unity object");
  block.class_id = *class_id;
  block.id = *id;
  return block;
}

/// No class has this many fields, and naming them takes more memory than the values do.
void refuse_wide_objects(const YamlExcerpt& file, const ValueGraph& graph, ValueId value) {
  constexpr std::size_t most_fields = 100'000;
  if (graph[value].kind == NodeKind::object && graph[value].parts.size() > 2 * most_fields) {
    refuse_damage(file, graph[value].span,
                  "this object is past the limit of " + with_commas(most_fields) + " fields");
  }
  for (const ValueId part : graph[value].parts) refuse_wide_objects(file, graph, part);
}

/// Reads `references`, where version 2 has a list with ids and version 1 numbers its members.
void read_managed(ValueGraph& graph, ValueId table, Script& script) {
  const auto add = [&](const std::string& id, ValueId entry) {
    const auto type = graph.find(entry, "type");
    const auto data = graph.find(entry, "data");
    const bool has_fields = data && graph[*data].kind == NodeKind::object;
    script.managed[id] = {type ? text_at(graph, *type, "class") : "",
                          has_fields ? *data : graph.add(NodeKind::object, "", graph[entry].span)};
  };
  script.managed_key = text_at(graph, table, "version") == "1" ? "id" : "rid";
  for (const ValueId entry : items_at(graph, table, "RefIds"))
    add(text_at(graph, entry, "rid"), entry);
  if (script.managed_key != "id") return;
  for (const ValueId entry : graph[table].parts) {
    if (graph[entry].kind == NodeKind::object) add(std::to_string(script.managed.size()), entry);
  }
}

}  // namespace

std::vector<Block> split_blocks(const YamlExcerpt& file) {
  if (file.text.find('\0') != std::string_view::npos) {
    refuse_other_format(file, "this Unity file is binary");
  }

  std::vector<Block> blocks;
  std::set<FileId> script_ids;
  for (std::size_t start = next_block(file.text, 0); start < file.text.size();) {
    const std::size_t end = next_block(file.text, start + 1);
    const Block& block = blocks.emplace_back(read_header(file, start, end));
    if (block.class_id == class_id::mono_behaviour && !script_ids.insert(block.id).second) {
      refuse_damage(file, block.header, "an object above has the same id as this one");
    }
    // The smallest object has four keys and values.
    if (blocks.size() > limits::values / 4) refuse_value_count(place_of(file.file, block.header));
    start = end;
  }
  if (blocks.empty() && file.text.find("\r--- !u!") != std::string_view::npos) {
    refuse_damage(file, file.locate({}), "the lines of this file end in CR alone, unlike Unity's");
  }
  if (blocks.empty()) refuse_other_format(file, "the file holds no Unity object as text");
  return blocks;
}

ValueId read_block(const YamlExcerpt& file, const Block& block, ValueGraph& graph) {
  const auto start = static_cast<std::size_t>(block.body.data() - file.text.data());
  const auto locate = [&](TextSpan span) {
    return file.locate({start + span.offset, span.length});
  };
  const ValueGraph::Value& top = graph[read_dialect({file.file, block.body, locate}, graph)];
  if (top.kind != NodeKind::object || top.parts.empty() ||
      graph[top.parts[1]].kind != NodeKind::object) {
    refuse_damage(file, block.header, "this object has no class name with fields below it");
  }
  if (top.parts.size() > 2) {
    refuse_damage(file, graph[top.parts[2]].span,
                  "this key is not indented like its object's others");
  }
  refuse_wide_objects(file, graph, top.parts[1]);
  return top.parts[1];
}

Script read_script(const YamlExcerpt& file, const Block& block, ValueGraph& graph) {
  Script script{block.id, read_block(file, block, graph), block.header};
  const auto table = graph.find(script.fields, "references");
  if (table && graph.find(*table, "version")) read_managed(graph, *table, script);
  return script;
}

const std::string& text_at(const ValueGraph& graph, ValueId object, const std::string& key) {
  static const std::string none;
  const auto value = graph.find(object, key);
  return value ? graph[*value].text : none;
}

const std::vector<ValueId>& items_at(const ValueGraph& graph, ValueId object,
                                     const std::string& key) {
  static const std::vector<ValueId> none;
  const auto value = graph.find(object, key);
  return value && graph[*value].kind == NodeKind::list ? graph[*value].parts : none;
}

std::optional<Pointer> as_pointer(const ValueGraph& graph, ValueId value) {
  if (graph[value].parts.size() > 6) return std::nullopt;
  const auto id = parse_whole(text_at(graph, value, "fileID"));
  if (!id) return std::nullopt;
  return Pointer{*id, text_at(graph, value, "guid"), text_at(graph, value, "type") == "3"};
}

Pointer pointer_at(const ValueGraph& graph, ValueId object, const std::string& key) {
  const auto value = graph.find(object, key);
  return value ? as_pointer(graph, *value).value_or(Pointer{}) : Pointer{};
}

}  // namespace perksim::unity
