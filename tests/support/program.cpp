#include "tests/support/program.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include <sys/wait.h>
#include <unistd.h>

namespace perksim {
namespace {

/// Unlike `shell_word`, it passes control characters on.
std::string exact_shell_word(const std::string& text) {
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? "'\\''" : std::string(1, c);
  return word + "'";
}

void write_whole_file(const std::filesystem::path& path, std::string_view bytes) {
  std::filesystem::create_directories(path.parent_path());
  if (!(std::ofstream(path, std::ios::binary) << bytes)) {
    throw std::runtime_error("cannot write " + path.string());
  }
}

std::filesystem::path new_temporary_folder() {
  std::string name = std::filesystem::temp_directory_path() / "perksim-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot create " + name);
  return name;
}

}  // namespace

Scratch::Scratch() : root_(new_temporary_folder()), folder_(root_ / "work") {
  std::filesystem::create_directory(folder_);
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(root_, ignored);
}

void Scratch::write(const std::string& name, std::string_view bytes) const {
  write_whole_file(folder_ / name, bytes);
}

std::string Scratch::read(const std::string& name) const { return contents_of(folder_ / name); }

std::vector<std::string> Scratch::files() const {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder_)) {
    names.push_back(entry.path().filename());
  }
  std::ranges::sort(names);
  return names;
}

Ran Scratch::run(const std::vector<std::string>& arguments, std::string_view input) const {
  std::string script = "exec perksim";
  for (const auto& argument : arguments) script += " " + exact_shell_word(argument);
  return shell(script, input);
}

Ran Scratch::shell(const std::string& script, std::string_view input) const {
  const char* program = std::getenv("PERKSIM");
  if (program == nullptr) throw std::runtime_error("set PERKSIM to the path of the program");
  const std::string programs = std::filesystem::absolute(program).parent_path();
  write_whole_file(root_ / "in", input);
  write_whole_file(root_ / "script", script);
  const std::string line = "cd " + exact_shell_word(folder_) +
                           " && unset COLUMNS && export PATH=" + exact_shell_word(programs) +
                           ":\"$PATH\" && exec sh ../script <../in >../out 2>../err";
  const int status = std::system(line.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          contents_of(root_ / "out"), contents_of(root_ / "err")};
}

std::string project_file(const std::string& name) { return std::filesystem::absolute(name); }

std::string contents_of(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::string unwrapped(std::string_view text) {
  std::string flat;
  std::istringstream stream{std::string(text)};
  for (std::string word; stream >> word;) flat.append(flat.empty() ? "" : " ").append(word);
  return flat;
}

std::vector<std::string> lines_of(std::string_view text) {
  std::vector<std::string> lines;
  std::istringstream stream{std::string(text)};
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

}  // namespace perksim
