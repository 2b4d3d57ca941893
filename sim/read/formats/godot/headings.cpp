#include "sim/read/formats/godot/headings.hpp"

#include <fmt/format.h>

#include "sim/read/formats/godot/locator.hpp"
#include "sim/read/formats/godot/script.hpp"
#include "sim/read/formats/scalars.hpp"

namespace perksim::godot {
namespace {

constexpr std::int64_t newest_format = 4;

std::string* attribute_of(SectionHeading& heading, const std::string& key) {
  if (key == "type") return &heading.type;
  if (key == "id") return &heading.id;
  if (key == "path") return &heading.path;
  if (key == "uid") return &heading.uid;
  if (key == "script_class") return &heading.script_class;
  return key == "format" ? &heading.format : nullptr;
}

}  // namespace

SectionHeading read_heading(Scanner& scanner, VariantReader& values) {
  const TextSpan start = scanner.here();
  if (scanner.peek() != '[') scanner.refuse_next("a section like [resource]");
  values.open('[');
  SectionHeading heading{values.plain_text()};
  while (scanner.peek() != ']') {
    const std::string key = values.plain_text();
    values.expect('=');
    std::string* kept = attribute_of(heading, key);
    if (kept != nullptr) {
      const TextSpan value = scanner.here();
      *kept = values.plain_text();
      if (kept->size() <= longest_path) continue;
      scanner.refuse(value, fmt::format("this {} is past the limit of {} bytes", key, longest_path),
                     "shorten it");
    } else {
      values.value();
    }
  }
  values.close(']');
  heading.span = scanner.since(start);
  return heading;
}

SectionHeading read_top(Scanner& scanner, VariantReader& values) {
  const TextSpan start = scanner.here();
  SectionHeading top =
      scanner.peek() == '[' ? read_heading(scanner, values) : SectionHeading{.span = start};
  if (top.name == "gd_scene") {
    scanner.refuse(top.span, "this is a scene, which is not read",
                   "save its data as resources, in .tres files");
  }
  if (top.name != "gd_resource") {
    scanner.refuse(top.span, "the file does not start with [gd_resource",
                   "save the resource from Godot as a .tres file");
  }
  if (parse_whole(top.format).value_or(0) > newest_format) {
    scanner.refuse(top.span,
                   fmt::format("the resource is in format {}, and the newest that is read is {}",
                               top.format, newest_format),
                   "update perksim, or export the data as JSON");
  }
  return top;
}

}  // namespace perksim::godot
