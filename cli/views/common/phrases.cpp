#include "cli/views/common/phrases.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/design/design.hpp"

namespace perksim::cli {
namespace {

/// If there are more than `most` items, the last one that is kept counts itself and the rest.
std::vector<std::string> with_rest_counted(std::vector<std::string> items, std::size_t most,
                                           const std::string& before_count) {
  if (items.size() > most) {
    items[most - 1] = before_count + with_commas(items.size() - most + 1) + " more";
    items.resize(most);
  }
  return items;
}

}  // namespace

Text sentence(Text text) {
  std::string& start = text.spans.front().text;
  if (!start.empty() && start[0] >= 'a' && start[0] <= 'z') start[0] -= 'a' - 'A';
  return text + ".";
}

std::string short_list(std::vector<std::string> names) {
  return join_with_and(with_rest_counted(std::move(names), short_list_length, ""));
}

std::string few_options(std::vector<std::string> options, std::string_view separator) {
  return join(with_rest_counted(std::move(options), short_list_length, ""), separator);
}

std::string first_few(std::vector<std::string> items, std::string_view separator,
                      std::size_t most) {
  return join(with_rest_counted(std::move(items), most, "and "), separator);
}

std::string the_player(std::string_view policy) {
  const std::string prefix = policy_name(Policy::Kind::taste, "");
  if (policy.starts_with(prefix)) {
    const std::string_view name = policy.substr(prefix.size());
    if (name != "random" && name != "synergy" && name != "greedy") policy = name;
  }
  return "the " + std::string(policy) + " player";
}

Text cut_short_warning() {
  return Text("The build player's search for the cheapest path was cut short.", Style::warning) +
         " It followed the best path that it had found, so a build may come together sooner or "
         "more often than these figures say. A build of fewer items is searched to the end sooner.";
}

void add_if_new(std::vector<std::string>& items, const std::string& item) {
  if (std::ranges::count(items, item) == 0) items.push_back(item);
}

}  // namespace perksim::cli
