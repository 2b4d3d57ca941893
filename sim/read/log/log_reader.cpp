#include "sim/read/log/log_reader.hpp"

#include <istream>
#include <memory>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/read/files/storage.hpp"
#include "sim/read/formats/formats.hpp"
#include "sim/read/formats/parse_error.hpp"
#include "sim/read/log/csv_log.hpp"
#include "sim/read/log/json_log.hpp"
#include "sim/read/log/workbook_log.hpp"

namespace perksim {
namespace {

/// Names the files that are sure not to be a log in one of its formats.
void refuse_other_formats(const std::string& name, std::string_view start,
                          const LogIntake& intake) {
  const Place top{std::make_shared<SourceFile>(name, "")};
  const std::string extension = extension_of(name);
  refuse_lfs_pointer(top, start);
  if (start.starts_with("\x1F\x8B")) {
    throw Error(
        in_quotes(name) + " is packed with gzip",
        "unpack it, or pipe it in: gzip -dc " + shell_word(name) + " | perksim audit FILE --log -");
  }
  if (start.starts_with("\xD0\xCF\x11\xE0") || extension == ".ods") {
    throw Error(in_quotes(name) + " is a kind of workbook that perksim does not read",
                "save it as .xlsx without a password, or as CSV");
  }
  if (fold(start.substr(0, 14)) == "<!doctypehtml" || extension == ".md")
    intake.refuse_kind("a page for people to read");
  if (start.starts_with("SQLite format")) {
    throw Error(in_quotes(name) + " is an SQLite database", "export the table of hands as CSV");
  }
  if (has_known_extension(name) && !have_one_format(name, "a.json") &&
      !have_one_format(name, "a.csv") && extension != ".xlsx") {
    intake.refuse_kind("by its name a design");
  }
}

/// The content decides, since games give a log any name. One line of an engine's own output above
/// the rows does not make it a table, and neither does a title in brackets make it JSON.
bool is_json_log(LogText& text) {
  constexpr std::size_t sample_bytes = 4096;
  text.read_up_to(sample_bytes);
  const std::string_view sample = text.pending().substr(0, sample_bytes);
  const std::string_view start = without_padding(sample);
  if (start.empty() || start.starts_with('{') || start.starts_with("/*")) return true;
  if (start.starts_with('[')) {
    const std::string_view inside = without_padding(start.substr(1));
    if (inside.empty() || std::string_view("{[]/").find(inside[0]) != std::string_view::npos)
      return true;
  }
  // The first line may also have a row after a prefix, such as the time.
  return sample.find("\n{\"") != std::string_view::npos ||
         start.substr(0, start.find('\n')).find("{\"") != std::string_view::npos ||
         sample.find("\n[\n") != std::string_view::npos ||
         sample.find("\n[{") != std::string_view::npos;
}

std::vector<LogNote> read_blocks(const LogText::ReadBytes& read, std::size_t block_bytes,
                                 LogIntake& intake) {
  std::string start = read(WideDecoder::sample_bytes);
  refuse_other_formats(intake.file(), start, intake);
  if (start.starts_with("PK\x03\x04")) {
    for (std::string block;
         start.size() <= limits::file_bytes && !(block = read(block_bytes)).empty();)
      start += block;
    read_workbook_log(start, intake);
  } else {
    LogText text(std::move(start), read, block_bytes);
    is_json_log(text) ? read_json_log(text, intake) : read_csv_log(text, intake);
  }
  return intake.finish();
}

}  // namespace

std::vector<LogNote> read_log(const std::string& path, std::span<const LogField> fields,
                              const OnLogRow& on_row, const Design* design) {
  return read_log_stream(path, *open_file(path, "check the path of the log"), fields, on_row,
                         design);
}

std::vector<LogNote> read_log_stream(const std::string& name, std::istream& stream,
                                     std::span<const LogField> fields, const OnLogRow& on_row,
                                     const Design* design, std::size_t block_bytes) {
  LogIntake intake(name, LogColumns(fields, design), on_row);
  const auto read = [&](std::size_t count) {
    std::string bytes(count, '\0');
    stream.read(bytes.data(), std::ssize(bytes));
    if (stream.bad()) throw Error("cannot read " + in_quotes(name));
    bytes.resize(static_cast<std::size_t>(stream.gcount()));
    return bytes;
  };
  return read_blocks(read, block_bytes, intake);
}

}  // namespace perksim
