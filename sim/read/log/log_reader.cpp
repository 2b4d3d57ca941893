#include "sim/read/log/log_reader.hpp"

#include <istream>
#include <memory>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/read/files/storage.hpp"
#include "sim/read/log/json_log.hpp"

namespace perksim {
namespace {

std::vector<LogNote> read_blocks(const std::string& name, const LogText::ReadBytes& read,
                                 std::size_t block_bytes, LogIntake& intake) {
  static_cast<void>(name);
  LogText text(read(WideDecoder::sample_bytes), read, block_bytes);
  read_json_log(text, intake);
  return intake.finish();
}

}  // namespace

std::vector<LogNote> read_log(const std::string& path, std::span<const LogField> fields,
                              const OnLogRow& on_row) {
  LogIntake intake(path, fields, on_row);
  const auto stream = open_file(path, "check the path of the log");
  const auto read = [&](std::size_t count) {
    std::string bytes(count, '\0');
    stream->read(bytes.data(), std::ssize(bytes));
    if (stream->bad()) throw Error("cannot read " + in_quotes(path));
    bytes.resize(static_cast<std::size_t>(stream->gcount()));
    return bytes;
  };
  return read_blocks(path, read, log_block_bytes, intake);
}

std::vector<LogNote> read_log_bytes(const std::string& name, std::string_view bytes,
                                    std::span<const LogField> fields, const OnLogRow& on_row,
                                    std::size_t block_bytes) {
  LogIntake intake(name, fields, on_row);
  const auto read = [&](std::size_t count) {
    const std::string_view block = bytes.substr(0, count);
    bytes.remove_prefix(block.size());
    return std::string(block);
  };
  return read_blocks(name, read, block_bytes, intake);
}

}  // namespace perksim
