#include "cli/views/rules/holdings_lists.hpp"

namespace perksim::cli {

std::vector<std::string> sources_with_places(const Holdings& holdings) {
  std::vector<std::string> ids;
  for (SourceIndex source{0}; source < holdings.design().sources.size(); ++source) {
    if (holdings.has_place(source)) ids.push_back(holdings.design().sources[source].id);
  }
  return ids;
}

std::vector<EntryIndex> upgrades_out_of_pool(const Holdings& holdings) {
  std::vector<EntryIndex> upgrades;
  for (EntryIndex upgrade{0}; upgrade < holdings.design().upgrade_count; ++upgrade) {
    if ((holdings.blocks(upgrade) & block::banished) != 0) upgrades.push_back(upgrade);
  }
  return upgrades;
}

}  // namespace perksim::cli
