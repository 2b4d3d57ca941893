#include "sim/read/formats/yaml.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <new>
#include <set>
#include <utility>

#include <fmt/format.h>
#include <yaml.h>

#include "sim/base/decimal.hpp"
#include "sim/base/text.hpp"
#include "sim/read/formats/parse_error.hpp"
#include "sim/read/formats/scalars.hpp"
#include "sim/read/formats/yaml/errors.hpp"

namespace perksim {
namespace {

/// libyaml compares each %TAG line with all before it, and copies its prefix into each tag.
constexpr std::size_t yaml_tag_limit = 1000;

/// libyaml's events, with positions in bytes.
class YamlEvents {
 public:
  explicit YamlEvents(const YamlExcerpt& excerpt) : excerpt_(excerpt) {
    if (yaml_parser_initialize(&parser_) == 0) throw std::bad_alloc();
    const std::string_view text = excerpt.text;
    first_ = byte_ = text.starts_with("\uFEFF") ? 3 : 0;
    yaml_parser_set_encoding(&parser_, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(
        &parser_, reinterpret_cast<const yaml_char_t*>(text.empty() ? "" : text.data()) + first_,
        text.size() - first_);
  }
  YamlEvents(const YamlEvents&) = delete;
  YamlEvents& operator=(const YamlEvents&) = delete;
  ~YamlEvents() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
  }

  const yaml_event_t& current() const { return event_; }
  yaml_event_type_t advance() {
    yaml_event_delete(&event_);
    if (yaml_parser_parse(&parser_, &event_) != 0) return event_.type;
    if (parser_.error == YAML_MEMORY_ERROR) throw std::bad_alloc();
    if (parser_.error == YAML_READER_ERROR) {
      refuse_yaml(excerpt_, {std::min(first_ + parser_.problem_offset, excerpt_.text.size()), 0},
                  "YAML does not allow this invisible character", "delete it");
    }
    const std::size_t at = offset_of(parser_.problem_mark);
    refuse_yaml_syntax(excerpt_, parser_.problem, at,
                       parser_.context == nullptr ? at : offset_of(parser_.context_mark));
  }

  /// Of the current event, in the excerpt.
  TextSpan span() {
    const std::size_t start = offset_of(event_.start_mark);
    const std::string_view written =
        excerpt_.text.substr(start, offset_of(event_.end_mark) - start);
    return {start, written.find_last_not_of(" \t\r\n") + 1};
  }

 private:
  /// A mark counts characters. Marks come nearly in order, so a cursor follows them in linear time.
  std::size_t offset_of(const yaml_mark_t& mark) {
    const std::string_view text = excerpt_.text;
    for (; character_ < mark.index && byte_ < text.size(); ++character_) {
      while (++byte_ < text.size() && is_continuation_byte(text[byte_])) continue;
    }
    for (; character_ > mark.index; --character_) {
      while (--byte_ > 0 && is_continuation_byte(text[byte_])) continue;
    }
    return byte_;
  }

  const YamlExcerpt& excerpt_;
  yaml_parser_t parser_{};
  yaml_event_t event_{};
  std::size_t first_ = 0;  ///< after the byte order mark
  std::size_t byte_ = 0;
  std::size_t character_ = 0;
};

std::string_view yaml_text(const yaml_char_t* text) {
  return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

/// The core schema. A null keeps its text, since it may be a key.
std::pair<NodeKind, std::string> typed_yaml_scalar(std::string_view text) {
  if (text.empty() || text == "~" || text == "null" || text == "Null" || text == "NULL") {
    return {NodeKind::null, std::string(text)};
  }
  if (text == "true" || text == "True" || text == "TRUE") return {NodeKind::flag, "true"};
  if (text == "false" || text == "False" || text == "FALSE") return {NodeKind::flag, "false"};
  if (text.starts_with("0x") || text.starts_with("0o")) {
    const auto value = parse_whole<std::uint64_t>(text.substr(2), text[1] == 'x' ? 16 : 8);
    if (value) return {NodeKind::number, std::to_string(*value)};
  }
  if (auto number = yaml_decimal(text)) return {NodeKind::number, std::move(*number)};
  return {NodeKind::text, std::string(text)};
}

/// Turns events into values. An untyped reading has no types, aliases or merges.
class YamlComposer {
 public:
  YamlComposer(const YamlExcerpt& excerpt, ValueGraph& graph, bool is_typed)
      : excerpt_(excerpt), events_(excerpt), graph_(graph), is_typed_(is_typed) {}

  /// The root of each document that is not empty.
  std::vector<ValueId> documents() {
    std::size_t directives = 0;
    for (std::size_t at = 0; (at = excerpt_.text.find("%TAG", at)) != std::string::npos; ++at) {
      if (++directives > yaml_tag_limit) refuse_tags({at, 4});
    }
    std::vector<ValueId> roots;
    while (events_.advance() != YAML_STREAM_END_EVENT) {
      if (events_.current().type != YAML_DOCUMENT_START_EVENT) continue;
      anchors_.clear();
      events_.advance();
      if (const ValueId root = value(); graph_[root].kind != NodeKind::null) roots.push_back(root);
    }
    return roots;
  }

 private:
  [[noreturn]] void refuse_tags(TextSpan span) const {
    refuse_yaml(excerpt_, span, "the file's tags are too many or too long", "remove them");
  }

  /// The value that starts with the current event.
  ValueId value() {
    const auto& data = events_.current().data;
    switch (events_.current().type) {
      case YAML_ALIAS_EVENT: return alias(yaml_text(data.alias.anchor));
      case YAML_SEQUENCE_START_EVENT:
        return collection(NodeKind::list, data.sequence_start.anchor, data.sequence_start.tag);
      case YAML_MAPPING_START_EVENT:
        return collection(NodeKind::object, data.mapping_start.anchor, data.mapping_start.tag);
      default: return scalar();
    }
  }

  ValueId add(NodeKind kind, std::string text, const yaml_char_t* anchor, const yaml_char_t* tag) {
    TextSpan span = events_.span();
    if (yaml_text(tag).size() > yaml_tag_limit) refuse_tags(span);
    if (kind == NodeKind::list) span.length = std::max<std::size_t>(span.length, 1);
    const ValueId id = graph_.add(kind, std::move(text), excerpt_.locate(span));
    if (anchor != nullptr && is_typed_) anchors_[std::string(yaml_text(anchor))] = id;
    return id;
  }

  ValueId scalar() {
    const auto& event = events_.current().data.scalar;
    const std::string_view text(reinterpret_cast<const char*>(event.value), event.length);
    const std::string_view tag = yaml_text(event.tag);
    const bool has_type = tag == YAML_INT_TAG || tag == YAML_FLOAT_TAG || tag == YAML_BOOL_TAG;
    const bool is_plain =
        event.style == YAML_PLAIN_SCALAR_STYLE && tag != YAML_STR_TAG && tag != "!";
    auto typed = is_typed_ && (is_plain || has_type) ? typed_yaml_scalar(text)
                                                     : std::pair(NodeKind::text, std::string(text));
    is_merge_key_ = is_typed_ && is_plain && text == "<<";
    return add(typed.first, std::move(typed.second), event.anchor, event.tag);
  }

  ValueId alias(std::string_view name) {
    const auto found = anchors_.find(name);
    if (found == anchors_.end()) {
      refuse_yaml(excerpt_, events_.span(),
                  "nothing above is marked " + in_quotes("&" + std::string(name)),
                  "mark the value to repeat before it is used, or put this text in quotes");
    }
    if (std::ranges::count(open_, found->second) > 0) {
      refuse_yaml(excerpt_, events_.span(), "this value holds itself", "write an id in its place");
    }
    is_merge_key_ = false;
    return found->second;
  }

  ValueId collection(NodeKind kind, const yaml_char_t* anchor, const yaml_char_t* tag) {
    if (open_.size() == limits::nesting) {
      refuse_nesting(place_of(excerpt_.file, excerpt_.locate(events_.span())));
    }
    const ValueId id = add(kind, "", anchor, tag);
    open_.push_back(id);
    if (kind == NodeKind::object) read_members(id);
    while (kind == NodeKind::list && events_.advance() != YAML_SEQUENCE_END_EVENT) append(id);
    open_.pop_back();
    return id;
  }

  /// Aliases add no values, so uses are counted as well.
  ValueId append(ValueId holder) {
    const ValueId part = value();
    count(part, 0);
    graph_.append(holder, part);
    return part;
  }

  void count(ValueId part, std::size_t bytes) {
    const auto place = [&] { return place_of(excerpt_.file, graph_[part].span); };
    if (++uses_ > limits::values) refuse_value_count(place());
    if ((merged_bytes_ += bytes) > limits::file_bytes) {
      refuse_size(place(), "the file, with what it repeats written out,");
    }
  }

  void read_members(ValueId object) {
    std::vector<bool> is_merge;
    while (events_.advance() != YAML_MAPPING_END_EVENT) {
      const TextSpan span = events_.span();
      // Such indentation is valid YAML, but puts the key at the wrong depth.
      if (excerpt_.text.substr(span.offset).starts_with(no_break_space))
        refuse_no_break_space(excerpt_, span.offset);
      const ValueGraph::Value& key = graph_[append(object)];
      if (key.kind == NodeKind::list || key.kind == NodeKind::object) {
        refuse_yaml(excerpt_, span, "this key is a list or an object",
                    "use a name for it; text that starts with a bracket needs quotes");
      }
      if (graph_[object].span.length == 0) graph_[object].span = key.span;
      if (key.kind != NodeKind::text) {
        graph_[object].parts.back() = graph_.add(NodeKind::text, key.text, key.span);
      }
      is_merge.push_back(is_merge_key_);
      events_.advance();
      append(object);
    }
    if (std::ranges::count(is_merge, true) > 0) merge(object, is_merge);
  }

  /// Replaces each `<<` by the members that neither the object nor an earlier source has.
  void merge(ValueId object, const std::vector<bool>& is_merge) {
    const std::vector<ValueId> written = std::exchange(graph_[object].parts, {});
    std::set<std::string_view> taken;
    for (std::size_t i = 0; i < written.size(); i += 2) {
      if (is_merge[i / 2]) continue;
      count(written[i], graph_[written[i]].text.size());
      taken.insert(graph_[written[i]].text);
    }
    for (std::size_t i = 0; i < written.size(); i += 2) {
      const ValueGraph::Value& value = graph_[written[i + 1]];
      if (!is_merge[i / 2]) {
        graph_.append(object, written[i]);
        graph_.append(object, written[i + 1]);
      } else if (value.kind == NodeKind::list) {
        for (const ValueId source : value.parts) inherit(object, written[i], source, taken);
      } else {
        inherit(object, written[i], written[i + 1], taken);
      }
    }
  }

  void inherit(ValueId object, ValueId key, ValueId source, std::set<std::string_view>& taken) {
    if (graph_[source].kind != NodeKind::object) {
      throw ParseError(place_of(excerpt_.file, graph_[key].span), "<< can only merge objects",
                       "write `<<: *name`, where &name marks keys with their values");
    }
    count(key, 0);
    const std::vector<ValueId>& parts = graph_[source].parts;
    for (std::size_t i = 0; i < parts.size(); i += 2) {
      count(key, graph_[parts[i]].text.size());
      if (taken.contains(graph_[parts[i]].text)) continue;
      graph_.append(object, parts[i]);
      graph_.append(object, parts[i + 1]);
    }
    for (std::size_t i = 0; i < parts.size(); i += 2) taken.insert(graph_[parts[i]].text);
  }

  const YamlExcerpt& excerpt_;
  YamlEvents events_;
  ValueGraph& graph_;
  bool is_typed_;
  bool is_merge_key_ = false;  ///< the last scalar is `<<`
  std::map<std::string, ValueId, std::less<>> anchors_;
  std::vector<ValueId> open_;
  std::size_t uses_ = 0;
  std::size_t merged_bytes_ = 0;
};

}  // namespace

std::optional<std::string> yaml_decimal(std::string_view text) {
  const bool is_negative = text.starts_with('-');
  if (is_negative || text.starts_with('+')) text.remove_prefix(1);
  const std::size_t whole = std::min(text.find_first_not_of("0123456789"), text.size());
  if (whole == 0 ? !text.starts_with('.') : whole > 1 && text[0] == '0') return std::nullopt;
  if (!decimal_number(text)) return std::nullopt;
  std::string number(text);
  if (number[whole] == '.' && (number[whole + 1] < '0' || number[whole + 1] > '9')) {
    number.insert(whole + 1, "0");
  }
  return fmt::format("{}{}{}", is_negative ? "-" : "", whole == 0 ? "0" : "", number);
}

ValueId read_untyped_yaml(const YamlExcerpt& excerpt, ValueGraph& graph) {
  const std::vector<ValueId> roots = YamlComposer(excerpt, graph, false).documents();
  if (roots.size() != 1) {
    refuse_yaml(excerpt, {}, "this object is empty, or is cut in two by a --- line",
                "restore the file from version control");
  }
  return roots[0];
}

FileContent parse_yaml(const ParserInput& input) {
  const YamlExcerpt whole{input.file, input.file->text()};

  ValueGraph graph(input.file);
  std::vector<ValueId> roots = YamlComposer(whole, graph, true).documents();
  if (roots.empty()) refuse_yaml(whole, {}, "the file holds no YAML value", "add the data to it");
  ValueId root = roots[0];
  if (roots.size() > 1) {
    root = graph.add(NodeKind::list, "", graph[root].span);
    graph[root].parts = std::move(roots);
  }
  return {.tree = graph.to_document(root)};
}

}  // namespace perksim
