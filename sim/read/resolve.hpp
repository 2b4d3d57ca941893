#pragma once

#include "sim/read/draft.hpp"
#include "sim/read/schema/draft_content.hpp"

// The second half of reading: applies changes to a draft, reads every rule and field through its
// table of keys, and turns names into indices. It touches no file.

namespace perksim {

/// Does the work of `resolve` in draft.hpp.
Resolution resolve_content(const DraftContent& content, const std::optional<std::string>& variant,
                           std::span<const Override> overrides);

/// Resolves each variant once, so that its mistakes are reported even when it is not chosen.
std::vector<VariantFinding> check_variants(const DraftContent& content);

}  // namespace perksim
