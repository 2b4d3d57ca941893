#include "sim/read/formats/xml/survey.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "sim/read/formats/parse_error.hpp"

namespace perksim {
namespace {

class XmlSurvey {
 public:
  XmlSurvey(std::shared_ptr<const SourceFile> file, XmlEntities& entities)
      : file_(std::move(file)), text_(file_->text()), entities_(entities) {}

  TextSpan run() {
    refuse_zero_bytes(file_);
    while (skip_blanks(), at_ < text_.size()) step();
    if (!open_.empty()) {
      refuse(open_.back(), fmt::format("the file ends before <{}> is closed", shown(open_.back())),
             fmt::format("add the missing </{}>, or check whether the file was cut short",
                         shown(open_.back())));
    }
    if (!has_root_) refuse({0, 0}, "the file holds no XML element", "check that it was saved");
    return doctype_;
  }

 private:
  void step() {
    const bool is_first_inside = std::exchange(is_just_opened_, false);
    if (text_[at_] != '<' || is_at("<![CDATA[")) {
      // An element's first text is its value, which was counted with it.
      if (!is_first_inside) count(1);
      return text();
    }
    if (skip_comment_or_declaration()) return;
    if (is_at("<!DOCTYPE") && !has_root_ && doctype_.length == 0) return doctype();
    if (is_at("</")) return end_tag();
    start_tag();
  }

  bool is_at(std::string_view mark) const { return text_.substr(at_).starts_with(mark); }
  bool is_at_quote() const { return is_at("\"") || is_at("'"); }
  void skip_blanks() { at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size()); }
  TextSpan name() {
    const std::size_t start = std::exchange(at_, xml_name_end(text_, at_));
    return {start, at_ - start};
  }
  std::string_view written(TextSpan span) const { return text_.substr(span.offset, span.length); }
  std::string shown(TextSpan span) const { return printable(truncate_utf8(written(span), 60)); }

  /// Skips what lies between two marks, if it starts at the cursor.
  bool skip(std::string_view opener, std::string_view closer, const char* what) {
    if (!is_at(opener)) return false;
    const std::size_t end = text_.find(closer, at_ + opener.size());
    if (end == std::string_view::npos) {
      refuse({at_, opener.size()}, fmt::format("this {} never ends", what),
             fmt::format("close it with {}, or check whether the file was cut short", closer));
    }
    at_ = end + closer.size();
    return true;
  }

  bool skip_comment_or_declaration() {
    return skip("<!--", "-->", "comment") || skip("<?", "?>", "declaration");
  }

  /// The text inside the quotes at the cursor.
  TextSpan quoted() {
    const std::size_t start = at_;
    skip(text_.substr(at_, 1), text_.substr(at_, 1), "quoted text");
    return {start + 1, at_ - start - 2};
  }

  void text() {
    if (open_.empty()) {
      refuse({at_, 1}, "there is text outside the outermost element",
             "remove it, or look for a tag that closes too early");
    }
    if (skip("<![CDATA[", "]]>", "CDATA section")) return;
    at_ = std::min(text_.find('<', at_), text_.size());
  }

  void start_tag() {
    ++at_;
    const TextSpan tag = name();
    if (tag.length == 0 && at_ < text_.size()) {
      refuse({at_ - 1, 1}, "this < starts no tag", "write a < in text as &lt;");
    }
    if (open_.empty() && std::exchange(has_root_, true)) {
      refuse(tag, fmt::format("<{}> stands after the end of the outermost element", shown(tag)),
             "put everything inside one element, or look for a tag that closes too early");
    }
    count(2);
    if (open_.size() == limits::nesting) refuse_nesting(place_of(file_, tag), "tags");
    while (skip_blanks(), !is_at(">") && !is_at("/>")) attribute(tag);
    is_just_opened_ = is_at(">");
    if (is_just_opened_) open_.push_back(tag);
    at_ += is_just_opened_ ? 1 : 2;
  }

  void attribute(TextSpan tag) {
    count(2);
    const TextSpan key = name();
    skip_blanks();
    if (key.length == 0 || at_ == text_.size()) refuse_unfinished(tag);
    const bool has_equals = is_at("=");
    at_ += has_equals ? 1 : 0;
    skip_blanks();
    if (!has_equals || !is_at_quote()) {
      refuse(key, fmt::format("the attribute {} has no value in quotes", in_quotes(written(key))),
             R"(write key="value", in straight quotes; a < in text is written &lt;)");
    }
    const TextSpan value = quoted();
    if (at_ < text_.size() && is_xml_name_byte(text_[at_])) {
      refuse({value.offset - 1, 1}, "this value lacks its closing quote, or a space after it",
             "close it and put a space before the next attribute; a \" inside is written &quot;");
    }
  }

  void end_tag() {
    at_ += 2;
    const TextSpan tag = name();
    skip_blanks();
    if (!is_at(">")) refuse_unfinished(tag);
    ++at_;
    const auto matches = [&](TextSpan opened) { return written(opened) == written(tag); };
    if (open_.empty()) {
      refuse(tag, fmt::format("</{}> closes nothing", shown(tag)),
             "remove it, or add the tag that opens it");
    }
    const TextSpan last = open_.back();
    if (matches(last)) return open_.pop_back();
    if (std::ranges::any_of(open_, matches)) {
      refuse(last, fmt::format("<{}> is never closed", shown(last)),
             fmt::format("add </{}> before the </{}> on line {}", shown(last), shown(tag),
                         file_->line_of(tag.offset)));
    }
    refuse(tag, fmt::format("found </{}> where </{}> belongs", shown(tag), shown(last)),
           fmt::format("spell it like the tag on line {}, with the same capitals",
                       file_->line_of(last.offset)));
  }

  void doctype() {
    const std::size_t start = at_++;
    bool is_inside = false;  // the [ ] that holds declarations
    bool is_attribute_list = false;
    while (is_inside || !is_at(">")) {
      if (at_ == text_.size()) {
        refuse({start, 9}, "this DOCTYPE never ends",
               "close it with ]>, or check whether the file was cut short");
      }
      if (skip_comment_or_declaration()) continue;
      if (is_at("<!")) is_attribute_list = is_at("<!ATTLIST");
      if (is_at("<!ENTITY")) {
        entity();
      } else if (is_at("%")) {
        refuse_parameter_entity();
      } else if (is_at_quote() && is_attribute_list) {
        refuse(quoted(), "the DOCTYPE gives an attribute a default, which is not read",
               "write the attribute in each element, and remove the default");
      } else if (is_at_quote()) {
        quoted();
      } else {
        is_inside = is_at("[") || (is_inside && !is_at("]"));
        ++at_;
      }
    }
    doctype_ = {start, ++at_ - start};
  }

  void entity() {
    count(2);
    at_ += std::string_view("<!ENTITY").size();
    skip_blanks();
    if (is_at("%")) refuse_parameter_entity();
    const TextSpan key = name();
    skip_blanks();
    if (is_at_quote()) return entities_.declare(written(key), quoted());
    if (is_at("SYSTEM") || is_at("PUBLIC")) {
      refuse(key,
             fmt::format("the entity {} is in another file, which is not read",
                         in_quotes(written(key))),
             "paste what it stands for into this file, and remove its declaration");
    }
    refuse(key, "this entity has no text in quotes", R"(write <!ENTITY name "text">)");
  }

  void count(std::size_t values) {
    if ((values_ += values) > limits::values) refuse_value_count(place_of(file_, {at_, 0}));
  }

  [[noreturn]] void refuse_parameter_entity() {
    ++at_;
    skip_blanks();
    const TextSpan key = name();
    refuse(key, fmt::format("the parameter entity {} is not read", in_quotes(written(key))),
           "write what it stands for in its place, and remove its declaration");
  }

  [[noreturn]] void refuse_unfinished(TextSpan tag) const {
    if (at_ == text_.size()) {
      refuse(tag, "the file ends inside this tag", "check whether the file was cut short");
    }
    refuse(tag, "this tag does not end where it should",
           R"(write tags like <name key="value"> and </name>, and a < in text as &lt;)");
  }

  [[noreturn]] void refuse(TextSpan span, const std::string& message,
                           const std::string& hint) const {
    throw ParseError(place_of(file_, span), message, hint);
  }

  std::shared_ptr<const SourceFile> file_;
  std::string_view text_;
  XmlEntities& entities_;
  std::size_t at_ = 0;
  std::vector<TextSpan> open_;  ///< the names of the elements that are not yet closed
  bool is_just_opened_ = false;
  bool has_root_ = false;
  TextSpan doctype_;
  std::size_t values_ = 0;
};

}  // namespace

TextSpan survey_xml(const std::shared_ptr<const SourceFile>& file, XmlEntities& entities) {
  return XmlSurvey(file, entities).run();
}

}  // namespace perksim
