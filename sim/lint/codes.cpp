#include "sim/lint/codes.hpp"

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "sim/base/error.hpp"
#include "sim/base/text.hpp"

namespace perksim {

std::span<const Code* const> all_codes() {
  static const std::vector<const Code*> all = [] {
    std::vector<const Code*> list(reader_codes().begin(), reader_codes().end());
    list.insert(list.end(), codes::of_lint.begin(), codes::of_lint.end());
    std::ranges::stable_sort(list, std::greater{}, &Code::severity);
    return list;
  }();
  return all;
}

const Code& code_named(std::string_view name) {
  std::vector<std::string> names;
  for (const Code* code : all_codes()) {
    if (fold(code->name) == fold(name)) return *code;
    names.emplace_back(code->name);
  }
  const bool is_near = nearest(name, names).has_value();
  throw Error("there is no lint code " + in_quotes(name),
              is_near ? suggest(name, names) : "choose from " + join(names, ", "));
}

std::string_view severity_name(Severity severity) {
  constexpr std::array<std::string_view, 3> names{"note", "warning", "error"};
  return names.at(static_cast<std::size_t>(severity));
}

}  // namespace perksim
