#include "sim/saved/saved_file.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <memory>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/read/formats/json.hpp"

namespace perksim {
namespace {

constexpr std::array<std::string_view, 8> own_kinds{"report", "shard", "lint", "check",
                                                    "diff",   "tune",  "odds", "audit"};
constexpr std::size_t bytes_that_claim_a_kind = 400;

std::string how_to_make(std::string_view kind) {
  return kind == "shard" ? "run and sweep write one when given --shard I/N"
                         : "run and sweep write one when given --format json";
}

Error cut_off(const std::string& name) {
  return Error(in_quotes(name) + " is cut off or damaged", "make it again");
}

Error too_large(const std::string& name) {
  return Error(in_quotes(name) + " has a part that is past the limit of 1 GiB",
               "make it again with fewer metrics (--metric) or fewer levels");
}

/// Takes a file apart into its scenarios and the rest, through a window that moves along it.
class FileSplitter {
 public:
  explicit FileSplitter(const SavedBytes& bytes) : bytes_(bytes) {}

  /// Throws a JsonCursor::Fault if the file is not an object, or is damaged.
  void split(const ScenarioSkimmer& skim) {
    read_on();
    while (unread().starts_with("\xEF\xBB\xBF")) at_ += 3;
    head += step([](JsonCursor& cursor) { cursor.pass('{'); });
    for (bool has_list = false; !is_next('}');) {
      bool opens_list = false;
      head += step([&](JsonCursor& cursor) {
        opens_list = cursor.key() == "scenarios" && !has_list && cursor.peek() == '[';
        opens_list ? cursor.pass('[') : static_cast<void>(cursor.value());
      });
      if (opens_list) split_list(skim);
      has_list = has_list || opens_list;
      head += step([](JsonCursor& cursor) { cursor.pass_comma_before('}'); });
      if (head.size() > limits::document_bytes) throw too_large(bytes_.name);
    }
    while (read_on()) {
    }
    head += unread();
  }

  std::string head;
  std::vector<ScenarioList::Extent> extents;

 private:
  std::string_view unread() const { return std::string_view(window_).substr(at_); }

  /// Returns false at the end of the file.
  bool read_on() {
    constexpr std::size_t block_bytes = std::size_t{1} << 20;
    start_ += at_;
    window_.erase(0, std::exchange(at_, 0));
    if (window_.size() >= limits::document_bytes) throw too_large(bytes_.name);
    const std::string more =
        bytes_.read(start_ + window_.size(), std::max(block_bytes, window_.size()));
    if (more.find('\0') != std::string::npos) throw JsonCursor::Fault{};
    window_ += more;
    return !more.empty();
  }

  /// Returns the text that `pass` passed over, which lasts until the next step.
  template <class Pass>
  std::string_view step(Pass pass) {
    for (;;) {
      try {
        JsonCursor cursor(unread());
        pass(cursor);
        const std::string_view passed = unread().substr(0, cursor.position());
        at_ += passed.size();
        return passed;
      } catch (const JsonCursor::Fault& fault) {
        if (!fault.is_at_end || !read_on()) throw;
      }
    }
  }

  /// Drops the blanks and comments before it.
  bool is_next(char mark) {
    step([](JsonCursor& cursor) { cursor.peek(); });
    return unread().front() == mark;
  }

  void split_list(const ScenarioSkimmer& skim) {
    while (!is_next(']')) {
      const std::string_view text = step([&](JsonCursor& cursor) {
        skim ? skim(cursor, extents.size()) : static_cast<void>(cursor.value());
      });
      extents.push_back(
          {start_ + at_ - text.size(), text.size(), std::hash<std::string_view>()(text)});
      // No scenario is so short, and notes on millions of them would outgrow the file.
      if (extents.size() > 1000 && start_ + at_ < 50 * extents.size()) throw JsonCursor::Fault{};
      step([](JsonCursor& cursor) { cursor.pass_comma_before(']'); });
    }
    head += step([](JsonCursor& cursor) { cursor.pass(']'); });
  }

  const SavedBytes& bytes_;
  std::string window_;
  std::uint64_t start_ = 0;  ///< of the window, in the file
  std::size_t at_ = 0;       ///< in the window
};

/// For a file that cannot be taken apart. Of one that never was perksim's, the parser says what is
/// wrong.
Error why_unreadable(const SavedBytes& bytes, std::string_view kind) {
  if (bytes.claimed_kind()) return cut_off(bytes.name);
  std::string text = bytes.read(0, limits::file_bytes + 1);
  if (trim(text).empty()) return Error(in_quotes(bytes.name) + " is empty", "make it again");
  // A few bytes may be too few to claim a kind.
  if (text.size() < 40 && text.starts_with('{')) return cut_off(bytes.name);
  std::string problem = fmt::format("{} is not a perksim {}", in_quotes(bytes.name), kind);
  try {
    if (text.size() <= limits::file_bytes) read_json(bytes.name, std::move(text));
  } catch (const Error& error) {
    problem += fmt::format(": {}", error.what());
  }
  return Error(problem, how_to_make(kind));
}

void require_kind(const SavedValue& saved, const std::string& name, std::string_view kind,
                  int known_format) {
  const JsonValue* stated = saved.raw().find("kind");
  if (stated == nullptr || *stated != JsonValue(kind)) {
    const bool is_shard = stated != nullptr && *stated == JsonValue("shard");
    const bool is_report = stated != nullptr && *stated == JsonValue("report");
    throw Error(is_shard || is_report
                    ? fmt::format("{} is a {}, not a {}", in_quotes(name),
                                  is_shard ? "shard" : "report", kind)
                    : fmt::format("{} is not a perksim {}", in_quotes(name), kind),
                is_shard ? "join the shards first: perksim merge SHARD... --output report.json"
                         : how_to_make(kind));
  }
  const auto format = saved["format"].whole(1, std::numeric_limits<int>::max());
  if (format > static_cast<std::uint64_t>(known_format)) {
    throw Error(
        fmt::format("{} is a {} of format {}, newer than the format {} that this perksim reads",
                    in_quotes(name), kind, format, known_format),
        "use a newer perksim, or make the file again with this one");
  }
}

}  // namespace

std::optional<std::string> claimed_kind(std::string_view bytes) {
  // Drop blanks, and the zero bytes of the UTF-16 that PowerShell's > writes.
  std::string start(bytes.substr(0, bytes_that_claim_a_kind));
  std::erase_if(start, [](char letter) { return static_cast<unsigned char>(letter) <= ' '; });
  const std::size_t top_level_end = start.find_first_of("{[", start.find('{') + 1);
  for (const auto kind : own_kinds) {
    if (start.find(fmt::format(R"("kind":"{}")", kind)) < top_level_end) return std::string(kind);
  }
  return std::nullopt;
}

SavedBytes SavedBytes::of_text(std::string name, std::string text) {
  return {std::move(name), [shared = std::make_shared<const std::string>(std::move(text))](
                               std::uint64_t offset, std::size_t count) {
            return shared->substr(std::min<std::uint64_t>(offset, shared->size()), count);
          }};
}

std::optional<std::string> SavedBytes::claimed_kind() const {
  return perksim::claimed_kind(read(0, bytes_that_claim_a_kind));
}

std::string ScenarioList::text(std::size_t index) const {
  const Extent& extent = extents_[index];
  std::string text = bytes_.read(extent.offset, extent.size);
  if (std::hash<std::string_view>()(text) == extent.hash) return text;
  throw Error(in_quotes(bytes_.name) + " changed while it was being read",
              "wait until whatever writes it has finished");
}

JsonValue ScenarioList::parse(std::string text) const try {
  return read_json(bytes_.name, std::move(text));
} catch (const Error&) {
  throw damaged();
}

SavedValue ScenarioList::located(const JsonValue& json, std::size_t index) const {
  return {json, bytes_.name, fmt::format("scenarios[{}]", index)};
}

Error ScenarioList::damaged() const { return cut_off(bytes_.name); }

SavedFile open_saved(SavedBytes bytes, std::string_view kind, int known_format,
                     const ScenarioSkimmer& skim) {
  FileSplitter splitter(bytes);
  try {
    splitter.split(skim);
  } catch (const JsonCursor::Fault&) {
    throw why_unreadable(bytes, kind);
  }
  JsonValue head;
  try {
    head = read_json(bytes.name, std::move(splitter.head));
  } catch (const Error&) {
    throw why_unreadable(bytes, kind);
  }
  require_kind({head, bytes.name}, bytes.name, kind, known_format);
  return {std::move(head), {std::move(bytes), std::move(splitter.extents)}};
}

}  // namespace perksim
