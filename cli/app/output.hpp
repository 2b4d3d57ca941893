#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/app/arguments.hpp"
#include "cli/app/command.hpp"
#include "cli/formats/csv.hpp"
#include "cli/formats/html/private_paths.hpp"
#include "cli/formats/page.hpp"
#include "cli/formats/terminal.hpp"
#include "cli/platform/spool.hpp"
#include "sim/base/json_value.hpp"

namespace perksim::cli {

/// Where a command's result goes, and in which format. Standard output gets each write at once; a
/// file gets them all when the command has returned, and none if it throws.
class Output {
 public:
  /// Throws an Error if the file cannot be written, is one of the operands, or has an extension
  /// that names a format that the command cannot write.
  Output(const Command& command, const Arguments& arguments);

  Format format() const { return format_; }
  /// Whether the format is drawn from a Page, for people to read.
  bool is_page() const;
  /// How much a Page for this format should hold.
  Verbosity verbosity() const { return info_of(format_).verbosity; }
  /// The width and colours with which the `table` format is drawn here.
  Screen screen() const;
  /// Throws an Error if the result would overwrite one of these files. An HTML page will not show
  /// their folders.
  void protect(std::span<const std::string> inputs) const;

  /// Adds a warning about the result. It stands under the title of a page that is written later,
  /// and for any other format goes to standard error.
  void warn(const Text& warning);
  /// Writes Markdown or HTML if that is the format, and otherwise text for a terminal.
  void write_page(Page page);
  /// `open_depth` is as for `to_json`.
  void write_json(const JsonValue& value, int open_depth);
  void write_csv(const CsvRows& records);
  /// Writes the text as it is: the caller has escaped users' text.
  void write_text(std::string_view text);
  /// A place for text that is made before its turn to be written.
  Spool new_spool() const { return Spool(path_); }
  /// Writes its text from `offset` on.
  void write_spool(const Spool& text, std::uint64_t offset = 0);
  /// Writes the file, if there is one.
  void finish();

 private:
  std::optional<std::string> path_;
  Format format_ = Format::table;
  std::vector<Text> warnings_;
  mutable PrivatePaths inputs_;     ///< grows as files are read
  std::shared_ptr<Spool> pending_;  ///< for the file, once there is anything
};

/// How to draw on a stream: with colour only on a terminal, and as wide as COLUMNS says. Without
/// that, it is narrower than usual if the terminal is.
Screen screen_of(Stream stream);

/// Prints a page on standard error.
void print_message(const Page& page);
/// Prints "note: ..." on standard error.
void print_note(const Text& text, std::span<const std::string> commands = {});

}  // namespace perksim::cli
