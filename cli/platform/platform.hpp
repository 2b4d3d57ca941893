#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// cli/platform holds all that the program asks of the operating system beyond standard C++, so that
// no other folder of cli/ needs an #ifdef. The posix*.cpp and windows*.cpp files each implement
// this header and process.hpp, and the build takes one of the two sets. Paths and text are UTF-8 on
// every system, and a function that fails throws an Error.

namespace perksim::cli {

class Spool;

enum class Stream : std::uint8_t { in, out, err };

/// Makes Ctrl-C and a closed pipe end the program quietly.
void prepare_process();
/// The arguments after the program's name.
std::vector<std::string> command_line(int argc, char** argv);
/// How many cores this process may use.
unsigned available_cores();

bool is_terminal(Stream stream);
/// Whether it is a terminal that can show colours and erase a line.
bool supports_escape_sequences(Stream stream);
/// The terminal's width, or 0 if it is unknown.
std::size_t terminal_columns(Stream stream);
/// Shows a temporary line on standard error, in place of the last one. Empty text erases it, and so
/// does an interrupt.
void show_status_line(std::string_view text);

/// Writes without a buffer. A failure on standard error is ignored, as there is nowhere left to
/// report it.
void write_stream(Stream stream, std::string_view bytes);
/// A line of standard input, without its line end; empty at the end of the input.
std::optional<std::string> read_line();
/// The same, for a system or an input whose bytes need no converting.
std::optional<std::string> read_plain_line();

/// The files that `*.json` stands for, on Windows, whose shells leave that to the program.
/// Elsewhere, or if nothing matches, the operand itself.
std::vector<std::string> with_wildcards_expanded(const std::string& operand);

/// Throws if `replace_file` is bound to fail, so that no work is done in vain.
void check_writable(const std::string& path);
/// Afterwards the file is the old one or the new one, never part of either, and no temporary is
/// left. Symbolic links are followed and POSIX permissions kept; a device or pipe is simply written
/// to.
void replace_file(const std::string& path, const Spool& bytes);
void replace_file(const std::string& path, std::string_view bytes);
/// Writes the whole file or none of it. Returns false, with nothing changed, if something of that
/// name exists.
bool create_new_file(const std::string& path, std::string_view bytes);
/// Whether writing to `output` would destroy `input`, which may be "-" for standard input.
bool would_overwrite(const std::string& output, const std::string& input);

/// A file that is gone when the program ends, however it ends.
class ScratchFile {
 public:
  virtual ~ScratchFile() = default;
  virtual void append(std::string_view bytes) = 0;
  /// Fills `bytes`, and returns whether it could. Several threads may read at once.
  virtual bool read(std::uint64_t offset, std::string& bytes) const = 0;
};

/// In the folder of the file `beside`, whose disk must have room for it anyway, or else in the
/// system's folder for temporary files. Null if it cannot be made.
std::unique_ptr<ScratchFile> open_scratch_file(const std::optional<std::string>& beside);

}  // namespace perksim::cli
