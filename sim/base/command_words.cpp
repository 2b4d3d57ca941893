#include "sim/base/command_words.hpp"

#include "sim/base/text.hpp"

namespace perksim {
namespace {

/// A dash alone is standard input or output.
bool looks_like_option(std::string_view word) { return word.size() > 1 && word[0] == '-'; }

}  // namespace

std::string path_operand(const std::string& path) {
  return looks_like_option(path) ? "./" + path : path;
}

void add_option(std::vector<std::string>& words, std::string_view name, const std::string& value) {
  if (looks_like_option(value)) {
    words.push_back(std::string(name) + "=" + value);
  } else {
    words.insert(words.end(), {std::string(name), value});
  }
}

std::string shell_option(std::string_view name, const std::string& value) {
  std::vector<std::string> words;
  add_option(words, name, value);
  for (std::string& word : words) word = shell_word(word);
  return join(words, " ");
}

}  // namespace perksim
