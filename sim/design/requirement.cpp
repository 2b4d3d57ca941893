#include "sim/design/requirement.hpp"

#include <fmt/format.h>

#include "sim/base/text.hpp"

namespace perksim {

std::string describe(const Requirement& requirement) {
  if (requirement.is_missing_link()) return "a link (it has none)";
  if (requirement.kind != Requirement::Kind::group) {
    const std::string leaf =
        (requirement.kind == Requirement::Kind::tag ? "#" : "") + requirement.text;
    if (requirement.count == Requirement::top_rank) return leaf + ":max";
    return requirement.count > 1 ? fmt::format("{}:{}", leaf, requirement.count) : leaf;
  }
  std::vector<std::string> parts;
  for (const auto& part : requirement.parts) {
    const bool needs_brackets = requirement.parts.size() > 1 && part.parts.size() > 1;
    parts.push_back(needs_brackets ? fmt::format("({})", describe(part)) : describe(part));
  }
  if (requirement.count == std::ssize(parts)) return join(parts, " and ");
  if (requirement.count == 1) return join(parts, " or ");
  return fmt::format("{} of ({})", requirement.count, join(parts, ", "));
}

}  // namespace perksim
