#include "cli/app/version.hpp"

namespace perksim::cli {

std::string_view program_version() { return PERKSIM_VERSION; }

}  // namespace perksim::cli
