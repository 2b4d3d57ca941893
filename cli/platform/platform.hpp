#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// All that the program asks of the operating system beyond standard C++. Paths and text are UTF-8,
// and what fails throws an Error.

namespace perksim::cli {

enum class Stream : std::uint8_t { in, out, err };

/// Makes Ctrl-C and a closed pipe end the program quietly.
void prepare_process();
/// The words after the program's name.
std::vector<std::string> command_line(int argc, char** argv);
/// The cores that this process may use.
unsigned available_cores();

bool is_terminal(Stream stream);
/// A terminal that obeys escape sequences.
bool supports_escape_sequences(Stream stream);
/// 0 if it is unknown.
std::size_t terminal_columns(Stream stream);
/// Shows a passing line on standard error, in place of the last one. Empty text erases it, and so
/// does an interrupt.
void show_status_line(std::string_view text);

/// Unbuffered. A failure on standard error is ignored, as there is nowhere left to report it.
void write_stream(Stream stream, std::string_view bytes);
/// From standard input, without its line end; empty at the end of the input.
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
void replace_file(const std::string& path, std::string_view bytes);
/// Whole or not at all. False, with nothing changed, if something of that name exists.
bool create_new_file(const std::string& path, std::string_view bytes);
/// Whether writing to `output` would destroy `input`, which may be "-" for standard input.
bool would_overwrite(const std::string& output, const std::string& input);

}  // namespace perksim::cli
