#include "sim/read/formats/xml/entities.hpp"

#include <charconv>

#include <fmt/format.h>

#include "sim/base/utf8.hpp"
#include "sim/read/formats/parse_error.hpp"

namespace perksim {

void XmlEntities::decode(TextSpan span, XmlText where, std::string& out) {
  const std::string_view text = text_.substr(0, span.offset + span.length);
  for (std::size_t at = span.offset; at < text.size(); ++at) {
    char c = text[at];
    if (c == '&' && where != XmlText::cdata) {
      const std::size_t name = at + (text.substr(at).starts_with("&#") ? 2 : 1);
      const std::size_t end = xml_name_end(text, name);
      if (end > name && text.substr(end).starts_with(';')) {
        expand({at, end + 1 - at}, out);
        at = end;
        continue;
      }
    }
    if (c == '\r' && text.substr(at).starts_with("\r\n")) continue;
    if (c == '\r') c = '\n';
    out += where == XmlText::attribute && (c == '\n' || c == '\t') ? ' ' : c;
  }
}

void XmlEntities::expand(TextSpan use, std::string& out) {
  static const std::map<std::string_view, char> built_in{
      {"lt", '<'}, {"gt", '>'}, {"amp", '&'}, {"quot", '"'}, {"apos", '\''}};
  const std::string_view name = text_.substr(use.offset + 1, use.length - 2);
  if (name.starts_with('#')) return append_utf8(out, character_of(use));
  if (const auto mark = built_in.find(name); mark != built_in.end()) {
    return out.push_back(mark->second);
  }
  const auto found = entities_.find(name);
  if (found == entities_.end()) {
    refuse(use, "is not declared in this file",
           "write the text that it stands for; a plain & is written &amp;");
  }
  const std::string& text = text_of(found->second, use);
  if ((bytes_ += text.size()) > limits::file_bytes) {
    refuse_size(place_of(file_, use), "the file, with its entities written out,");
  }
  out += text;
}

char32_t XmlEntities::character_of(TextSpan use) const {
  const bool is_hex = text_[use.offset + 2] == 'x';
  const char* end = &text_[use.offset + use.length - 1];
  std::uint32_t code = 0;
  const auto read =
      std::from_chars(&text_[use.offset + (is_hex ? 3 : 2)], end, code, is_hex ? 16 : 10);
  if (read.ptr != end || code == 0 || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) {
    refuse(use, "is not a character", "write the character itself; a plain & is written &amp;");
  }
  return code;
}

const std::string& XmlEntities::text_of(Entity& entity, TextSpan use) {
  if (entity.text) return *entity.text;
  constexpr const char* write_out = "write what it stands for in its place";
  if (entity.is_open) refuse(use, "holds itself", write_out);
  if (++depth_ > limits::nesting) {
    refuse(use, fmt::format("is nested past the limit of {} deep", limits::nesting), write_out);
  }
  // XML decodes the numbered characters of a declaration first, and reads the result as markup.
  const std::string_view written = text_.substr(entity.written.offset, entity.written.length);
  for (const char* markup : {"<", "&#60;", "&#x3C;", "&#x3c;", "&#38;", "&#x26;"}) {
    if (written.find(markup) != std::string_view::npos) {
      refuse(use, "holds markup, and only plain text is read from one", write_out);
    }
  }
  entity.is_open = true;
  std::string text;
  decode(entity.written, XmlText::content, text);
  --depth_;
  return entity.text.emplace(std::move(text));
}

void XmlEntities::refuse(TextSpan use, const std::string& problem, const std::string& hint) const {
  throw ParseError(
      place_of(file_, use),
      fmt::format("the entity {} {}", in_quotes(text_.substr(use.offset, use.length)), problem),
      hint);
}

}  // namespace perksim
