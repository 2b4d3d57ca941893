#include "cli/formats/html/private_paths.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <string_view>

#include "cli/formats/page_text.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

constexpr std::string_view path_separators = R"(/\)";
constexpr std::string_view before_a_path = " \t\n\"'(=:,";

bool is_separator(char c) { return path_separators.find(c) != std::string_view::npos; }

std::string_view without_final_separators(std::string_view path) {
  while (path.size() > 1 && is_separator(path.back())) path.remove_suffix(1);
  return path;
}

/// With its final separator; empty if the path names no folder.
std::string_view folder_part(std::string_view path) {
  return path.substr(0, without_final_separators(path).find_last_of(path_separators) + 1);
}

bool leaves_current_folder(std::string_view path) {
  return path.empty() || is_separator(path[0]) || path.find(':') == 1 ||
         path.find("..") != std::string_view::npos;
}

/// The folder to take off an operand.
std::string_view folder_to_hide(std::string_view operand, const std::vector<std::string>& all) {
  std::string_view hidden = folder_part(operand);
  if (leaves_current_folder(operand)) return hidden;
  for (const std::string& other : all) {
    const std::string_view folder = folder_part(other);
    const bool is_file = other != "-" && !other.starts_with(':');
    if (is_file && hidden.starts_with(folder)) hidden = folder;
  }
  return hidden;
}

bool can_start_path(std::string_view text, std::size_t at) {
  return at == 0 || before_a_path.find(text[at - 1]) != std::string_view::npos;
}

class PathHider {
 public:
  explicit PathHider(const PrivatePaths& paths) {
    for (const std::string& operand : paths.operands) {
      add(operand, folder_to_hide(operand, paths.operands).size());
      if (operand.starts_with('-')) add("./" + operand, 2 + folder_part(operand).size());
    }
    for (const std::string& file : paths.files) add(file, folder_part(file).size());
    for (const std::string& place : paths.places) {
      const std::string inside = place + '/';
      for (std::string_view folder = inside; folder.size() > 1; folder = folder_part(folder)) {
        folders_.emplace(folder);
      }
    }
  }

  void hide_in(std::string& text) const {
    if (text.find_first_of(path_separators) == std::string::npos) return;
    std::string shown;
    for (std::size_t at = 0; at < text.size();) {
      const std::string_view rest = std::string_view(text).substr(at);
      const auto [length, replacement] = can_start_path(text, at) ? match(rest) : Match();
      shown += length > 0 ? replacement : rest.substr(0, 1);
      at += std::max<std::size_t>(length, 1);
    }
    text = std::move(shown);
  }

 private:
  struct Match {
    std::size_t length = 0;
    std::string_view replacement;
  };

  /// Adds the path in each spelling that a message or a command may give it.
  void add(const std::string& path, std::size_t hidden) {
    if (path.find_first_of(path_separators) == std::string::npos) return;
    const std::string name = path.substr(hidden);
    short_forms_.emplace(shell_word(path), shell_word(name.starts_with('-') ? "./" + name : name));
    short_forms_.emplace(in_quotes(path), in_quotes(name));
    short_forms_.emplace(printable(path), printable(name));
    short_forms_.emplace(path, name);
  }

  /// The longest path at the start of the text.
  Match match(std::string_view text) const {
    Match longest;
    for (auto form = short_forms_.lower_bound(text.substr(0, 2));
         form != short_forms_.end() && form->first.starts_with(text.substr(0, 2)); ++form) {
      if (text.starts_with(form->first)) longest = {form->first.size(), form->second};
    }
    if (longest.length > 0) return longest;
    for (const std::string& folder : folders_) {
      if (!text.starts_with(folder)) continue;
      const std::string_view path = text.substr(0, text.find_first_of(" \"',", folder.size()));
      longest.length = path.find_last_of(path_separators) + 1;
    }
    return longest;
  }

  // In both, a text comes before the longer ones that start with it.
  std::map<std::string, std::string, std::less<>> short_forms_;
  std::set<std::string> folders_;
};

}  // namespace

void hide_paths(Page& page, const PrivatePaths& paths) {
  const PathHider hider(paths);
  bool changes_command = false;
  edit_text(page, [&](std::string& text) {
    const std::size_t size = text.size();
    hider.hide_in(text);
    changes_command |= text.size() != size && text.starts_with("perksim ");
  });
  if (!changes_command) return;
  page.frame.footer += " The commands leave out folders: run them where the design is kept.";
}

}  // namespace perksim::cli
