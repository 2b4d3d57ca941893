#pragma once

#include <string>

#include "sim/base/text.hpp"
#include "sim/design/types.hpp"
#include "sim/read/schema/codes.hpp"
#include "sim/read/schema/fatal_finding.hpp"

namespace perksim {

[[noreturn]] inline void refuse_size(const Place& place, const std::string& what) {
  throw FatalFinding(
      codes::bad_value, place,
      what + " is past the limit of " + std::to_string(limits::file_bytes >> 20) + " MiB",
      "export only the upgrades and skills, or split them over several files");
}

[[noreturn]] inline void refuse_entry_count(const Place& place) {
  throw FatalFinding(codes::bad_value, place,
                     "there are more entries than the limit of " + with_commas(limits::entries),
                     "export only the upgrades and skills that one run can meet");
}

inline FatalFinding too_many_rarities(const Place& place) {
  return {codes::bad_value, place,
          "there are more rarities than the limit of " + with_commas(limits::rarities),
          "merge some; if the field is no rarity, leave it unread with --field rarity=null"};
}

}  // namespace perksim
