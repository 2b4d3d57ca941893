#include "tests/support/designs.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "sim/base/error.hpp"

namespace perksim {
namespace {

Design sound_design(Resolution resolution) {
  if (std::ranges::count(resolution.findings, Severity::error, &Finding::severity) > 0) {
    throw Error("the design has errors:\n" + listing_of(resolution.findings));
  }
  return std::move(resolution.design);
}

}  // namespace

Resolution resolution_of(std::string_view text, const std::string& name) {
  return resolve(read_bytes(name, std::string(text)));
}

Design design_from(std::string_view json, const std::vector<Override>& overrides,
                   const std::optional<std::string>& variant) {
  return sound_design(resolve(read_bytes("design.json", std::string(json)), variant, overrides));
}

Design design_from_file(const std::string& path) {
  return sound_design(resolve(read_files({&path, 1})));
}

std::string listing_of(std::span<const Finding> findings) {
  constexpr std::array levels{"note", "warning", "error"};
  std::string listing;
  for (const Finding& finding : findings) {
    listing += fmt::format("{}:{} {}[{}] {}\n", finding.place.line(), finding.place.column(),
                           levels[static_cast<std::size_t>(finding.severity)], finding.code->name,
                           finding.message);
    for (const std::string& hint : finding.hints) listing += fmt::format(" = {}\n", hint);
  }
  return listing;
}

}  // namespace perksim
