#include "cli/platform/spool.hpp"

#include <algorithm>
#include <utility>

namespace perksim::cli {

void Spool::append(std::string_view bytes) {
  latest_ += bytes;
  if (latest_.size() < (file_ ? 1 : 4) * block_bytes) return;
  if (!std::exchange(has_tried_file_, true)) file_ = open_scratch_file(beside_);
  if (!file_) return;
  file_->append(latest_);
  filed_ += latest_.size();
  latest_.clear();
}

std::string Spool::read(std::uint64_t offset, std::size_t count) const {
  if (offset >= size()) return {};
  if (offset >= filed_) return latest_.substr(offset - filed_, count);
  std::string bytes(std::min<std::uint64_t>(count, filed_ - offset), '\0');
  if (!file_->read(offset, bytes)) return {};
  return bytes.append(latest_, 0, count - bytes.size());
}

}  // namespace perksim::cli
