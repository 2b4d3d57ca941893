#include "cli/app/progress.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cli/app/output.hpp"
#include "cli/platform/platform.hpp"
#include "sim/base/text.hpp"

namespace perksim::cli {
namespace {

constexpr std::chrono::milliseconds first_draw_after{300};
constexpr std::chrono::milliseconds between_draws{100};

std::string rough_duration(double seconds) {
  if (seconds < 100) return fmt::format("{:.0f} s", std::max(seconds, 1.0));
  if (seconds < 100 * 60) return fmt::format("{:.0f} min", seconds / 60);
  return fmt::format("{:.0f} h", seconds / 3600);
}

}  // namespace

ProgressBar::ProgressBar(std::uint64_t total)
    : total_(total),
      wanted_(supports_escape_sequences(Stream::err)),
      next_draw_(start_ + first_draw_after) {}

ProgressBar::~ProgressBar() {
  if (shown_) show_status_line({});
}

void ProgressBar::update(std::uint64_t done) {
  constexpr std::size_t longest = 30;
  constexpr std::size_t beside_bar = 20;
  if (done == 0 || !is_due()) return;
  const double share = std::min(static_cast<double>(done) / static_cast<double>(total_), 1.0);
  const double elapsed = std::chrono::duration<double>(Clock::now() - start_).count();
  // A line that wraps could not be drawn over.
  const auto length =
      static_cast<int>(std::min(screen_of(Stream::err).width - beside_bar, longest));
  std::string line;
  for (int i = 1; i <= length; ++i) line += i <= share * length ? "█" : "░";
  show_status_line(fmt::format("{} {:3}%  {} left", line, static_cast<int>(share * 100),
                               rough_duration(elapsed * (1 - share) / share)));
}

void ProgressBar::count(std::uint64_t done, std::string_view noun) {
  if (is_due()) show_status_line(count_of(done, noun));
}

bool ProgressBar::is_due() {
  if (!wanted_ || Clock::now() < next_draw_) return false;
  next_draw_ = Clock::now() + between_draws;
  shown_ = true;
  return true;
}

Workers ProgressBar::workers(unsigned threads) {
  return {threads, [this](std::uint64_t done) { update(done); }};
}

}  // namespace perksim::cli
