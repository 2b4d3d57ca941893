#include "cli/app/output.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include "cli/app/options.hpp"
#include "cli/formats/html/html.hpp"
#include "cli/formats/markdown.hpp"
#include "cli/formats/text_layout.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/read/files/storage.hpp"

namespace perksim::cli {
namespace {

/// Plain text under one of these names would open as a broken file. Any other extension says
/// nothing, as in "run.log" or a name from mktemp.
constexpr std::array<std::string_view, 12> foreign_extensions{".xlsx", ".xls", ".ods",  ".tsv",
                                                              ".pdf",  ".png", ".jpg",  ".jpeg",
                                                              ".docx", ".xml", ".yaml", ".yml"};

Format implied_format(const Command& command, const std::string& path) {
  const std::string extension = extension_of(path);
  if (extension.empty()) return command.formats.front();
  const auto has_extension = [&](const FormatInfo& format) {
    return std::ranges::count(format.extensions, extension) > 0;
  };
  std::vector<std::string> possible;
  for (const Format format : command.formats) {
    const FormatInfo& name = info_of(format);
    if (has_extension(name)) return format;
    if (!name.extensions[0].empty()) possible.emplace_back(name.extensions[0]);
  }
  const bool misleads = std::ranges::any_of(all_formats, has_extension) ||
                        std::ranges::count(foreign_extensions, extension) > 0;
  // The first release, which had no JSON Lines, took those names for any format.
  if (!misleads || extension == ".txt" || has_extension(info_of(Format::jsonl)))
    return command.formats.front();
  throw Error(fmt::format("{} cannot write a {} file", command.name, extension),
              fmt::format("end the name in one of {}, or say what to write with --format",
                          join(possible, ", ")));
}

PrivatePaths with_places(PrivatePaths paths) {
  const DiskStorage disk;
  paths.places = {disk.real_path(".")};
  for (const std::string& operand : paths.operands) paths.places.push_back(disk.real_path(operand));
  return paths;
}

}  // namespace

Output::Output(const Command& command, const Arguments& arguments)
    : path_(arguments.value(output_option)), inputs_{arguments.operands} {
  if (path_ == "-") path_.reset();
  protect(arguments.operands);
  if (const auto name = arguments.value(format_option)) {
    format_ = *std::ranges::find(command.formats, *name, name_of);
  } else if (!command.formats.empty()) {
    format_ = path_ ? implied_format(command, *path_) : command.formats.front();
  }
  if (path_) check_writable(*path_);
}

Screen Output::screen() const {
  return path_ || format_ == Format::markdown || format_ == Format::html ? Screen{}
                                                                         : screen_of(Stream::out);
}

void Output::protect(std::span<const std::string> inputs) const {
  for (const auto& input : inputs) {
    inputs_.files.push_back(input);
    if (path_ && would_overwrite(*path_, input)) {
      throw Error(fmt::format("--output {} would overwrite a file that this command reads",
                              in_quotes(*path_)),
                  "choose another name");
    }
  }
}

bool Output::is_page() const {
  return format_ == Format::table || format_ == Format::markdown || format_ == Format::html;
}

void Output::warn(const Text& warning) {
  is_page() ? warnings_.push_back(warning) : print_note(warning);
}

void Output::write_page(Page page) {
  auto place = std::ranges::find_if(
      page.blocks, [](const Block& block) { return std::holds_alternative<Heading>(block); });
  if (place != page.blocks.end()) ++place;
  for (Text& warning : std::exchange(warnings_, {}))
    place = page.blocks.insert(place, Paragraph{std::move(warning)}) + 1;
  switch (format_) {
    case Format::markdown: return write_text(to_markdown(page));
    case Format::html: hide_paths(page, with_places(inputs_)); return write_text(to_html(page));
    default: return write_text(to_terminal(page, screen()));
  }
}

void Output::write_json(const JsonValue& value, int open_depth) {
  write_text(to_json(value, open_depth) + '\n');
}

void Output::write_csv(const CsvRows& records) { write_text(to_csv(records)); }

void Output::write_text(std::string_view text) {
  if (!path_) {
    write_stream(Stream::out, text);
    return;
  }
  if (!pending_) pending_ = std::make_shared<Spool>(path_);
  pending_->append(text);
}

void Output::write_spool(const Spool& text, std::uint64_t offset) {
  const auto write = [&](std::string_view block) {
    write_text(block);
    return false;
  };
  if (text.copy_to(write, true, offset)) throw Error("cannot read a temporary file back");
}

void Output::finish() {
  if (path_ && pending_) replace_file(*path_, *pending_);
}

Screen screen_of(Stream stream) {
  constexpr std::size_t narrowest = 20;
  constexpr std::size_t widest_meant = 10'000;
  Screen screen;
  const char* asked_for = std::getenv("COLUMNS");
  const std::uint64_t asked =
      asked_for == nullptr ? 0 : parse_whole_number(trim(asked_for)).value_or(0);
  if (asked > 0 && asked <= widest_meant) {
    screen.width = std::max<std::size_t>(asked, narrowest);
  } else if (const std::size_t columns = terminal_columns(stream); columns > 0) {
    screen.width = std::clamp(columns, narrowest, screen.width);
  }
  const char* no_colour = std::getenv("NO_COLOR");
  screen.colour = supports_escape_sequences(stream) && (no_colour == nullptr || *no_colour == '\0');
  return screen;
}

void print_message(const Page& page) {
  write_stream(Stream::err, to_terminal(page, screen_of(Stream::err)));
}

void print_note(const Text& text, std::span<const std::string> commands) {
  const std::string label = "note: ";
  Preformatted block{wrap(text, screen_of(Stream::err).width - label.size())};
  block.lines.insert(block.lines.end(), commands.begin(), commands.end());
  for (auto& line : block.lines) {
    line = faint(&line == block.lines.data() ? label : std::string(label.size(), ' ')) + line;
  }
  print_message({{block}});
}

}  // namespace perksim::cli
