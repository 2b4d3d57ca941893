#include "sim/saved/shard.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/base/parallel.hpp"
#include "sim/base/text.hpp"
#include "sim/read/describe.hpp"
#include "sim/saved/report_json.hpp"
#include "sim/saved/sums_json.hpp"

namespace perksim {
namespace {

/// Each member of a scenario gets a line.
constexpr int shard_json_depth = 3;

/// The checksum covers values as `to_json` writes them, and not the file's bytes, so that changed
/// line ends or indentation do no harm.
std::string next_checksum(const std::string& so_far, const std::string& json) {
  std::string text = so_far + json;
  // Broken UTF-8 is written as this escape, and comes back as the character.
  for (std::size_t at = 0; (at = text.find("\xEF\xBF\xBD", at)) != std::string::npos;) {
    text.replace(at, 3, "\\ufffd");
  }
  return digest_of(text);
}

/// The keys that identify a scenario, as a report writes them.
JsonValue scenario_header(const Scenario& scenario) {
  const JsonValue reported = scenario_json({scenario, {}});
  JsonValue header = JsonValue::object();
  for (const char* key : {"id", "policy", "variant", "tricks", "set"}) {
    header.add(key, *reported.find(key));
  }
  return header;
}

JsonValue expectations_json(std::span<const WrittenExpectation> expectations) {
  JsonValue list = JsonValue::list();
  for (const WrittenExpectation& expectation : expectations) {
    list.push(JsonValue::object({{"that", expectation.that},
                                 {"scenario", expectation.scenario},
                                 {"policy", expectation.policy},
                                 {"variant", expectation.variant}}));
  }
  return list;
}

JsonValue shard_head(const Job& job, ShardNumber number, std::span<const Scenario> first_point) {
  JsonValue axes = JsonValue::object();
  for (const auto& axis : job.axes) axes.add(axis.path, JsonValue::list(axis.values));
  JsonValue scenarios = JsonValue::list();
  JsonValue digests = JsonValue::list();
  for (const auto& scenario : first_point) {
    scenarios.push(
        fmt::format("{} {} {}", scenario.id, scenario.policy(), scenario.variant.value_or("-")));
    digests.push(design_digest(scenario.design()));
  }
  JsonValue identity = JsonValue::object({{"version", job.version},
                                          {"shards", number.count},
                                          {"seed", std::to_string(job.seed)},
                                          {"runs", job.runs},
                                          {"vary", axes},
                                          {"scenarios", scenarios},
                                          {"metrics", JsonValue::list(job.metrics)},
                                          {"all", job.all},
                                          {"design", design_file(*job.design)},
                                          {"digests", digests}});
  if (!job.expectations.empty()) identity.add("expect", expectations_json(job.expectations));
  // An expectation may be for `each` variant, and the design above has none.
  if (!job.axes.empty() && !job.design->variants.empty()) {
    identity.add("variants", JsonValue::list(job.design->variants));
  }
  return JsonValue::object({{"format", shard_format},
                            {"kind", "shard"},
                            {"shard", number.index},
                            {"command", JsonValue::list(job.command_words)},
                            {"design_words", JsonValue::list(job.design_words)},
                            {"lint_faults", job.lint_faults},
                            {"job", identity},
                            {"scenarios", JsonValue::list()}});
}

Job read_job(const SavedValue& saved) {
  const SavedValue shared = saved["job"];
  Job job{.version = shared["version"].text(),
          .seed = shared["seed"].whole_text(),
          .runs = shared["runs"].whole(1, limits::runs),
          .metrics = shared["metrics"].texts(),
          .all = shared["all"].truth(),
          .command_words = saved["command"].texts(),
          .design_words = saved["design_words"].texts(),
          .lint_faults = saved["lint_faults"].text()};
  for (const auto& item :
       shared.has("expect") ? shared["expect"].items() : std::vector<SavedValue>()) {
    job.expectations.push_back({item["that"].text(), item["scenario"].text(), item["policy"].text(),
                                item["variant"].text()});
  }
  for (const auto& axis : shared["vary"].members()) {
    job.axes.push_back({axis.first, axis.second.texts()});
    const std::size_t points = point_count(job.axes);
    if (points == 0 || points > limits::sweep_points) throw axis.second.damaged("is out of range");
  }
  return job;
}

/// What `read_shard` needs of a scenario.
struct CheckedScenario {
  std::string text;  ///< as the checksum takes it
  JsonValue runs;
  bool has_design = false;
};

CheckedScenario check_scenario(const ScenarioList& list, std::size_t index) {
  const JsonValue json = list.parse(list.text(index));
  const JsonValue* runs = json.find("runs");
  return {to_json(json), runs != nullptr ? *runs : JsonValue(),
          list.located(json, index).has("design")};
}

/// Throws an Error unless the file matches its checksum. Returns each scenario without its text.
std::vector<CheckedScenario> verify_checksum(const SavedFile& file, unsigned threads) {
  const ScenarioList& list = file.scenarios;
  const SavedValue saved(file.head, list.file_name());
  JsonValue::Object head = saved.object();
  std::erase_if(head, [](const auto& member) { return member.first == "checksum"; });
  saved["scenarios"].list();  // for its errors
  std::string checksum = next_checksum({}, to_json(head));
  std::vector<CheckedScenario> checked(list.size());
  in_order<CheckedScenario>(
      list.size(), threads, [&](std::size_t index) { return check_scenario(list, index); },
      [&](std::size_t index, const CheckedScenario& scenario) {
        checksum = next_checksum(checksum, scenario.text);
        checked[index] = {{}, scenario.runs, scenario.has_design};
      });
  if (checksum != saved["checksum"].text()) {
    throw Error(
        in_quotes(list.file_name()) + " was edited or damaged: it does not match its checksum",
        "make it again");
  }
  return checked;
}

}  // namespace

WorkShare share_of(const Job& job, ShardNumber number) {
  // With this many, dealing out whole points balances well, and no point is in two files.
  constexpr std::size_t points_to_deal = 16;
  const std::size_t points = point_count(job.axes);
  if (points >= points_to_deal * number.count) {
    return {{job.seed, 0, job.runs}, number.index - 1, number.count};
  }
  const auto runs_before = [&](std::size_t shards) { return job.runs * shards / number.count; };
  const std::uint64_t first = runs_before(number.index - 1);
  const std::uint64_t count = runs_before(number.index) - first;
  return {{job.seed, first, count}, count == 0 ? points : 0};
}

ShardWriter::ShardWriter(const Job& job, ShardNumber number, std::span<const Scenario> first_point,
                         TextSink sink)
    : ShardWriter(shard_head(job, number, first_point), job.design, std::move(sink)) {}

ShardWriter::ShardWriter(const JsonValue& head, std::shared_ptr<const Design> design, TextSink sink)
    : stream_(head, shard_json_depth, std::move(sink)),
      checksum_(next_checksum({}, to_json(head))),
      last_design_(std::move(design)) {}

void ShardWriter::add(std::span<const Scenario> scenarios, std::span<const Sums> sums) {
  for (std::size_t i = 0; i < scenarios.size(); ++i) {
    JsonValue saved_scenario = scenario_header(scenarios[i]);
    // Without one, a scenario has the design of the one before it, and the first has the job's.
    if (scenarios[i].setup.design != last_design_) {
      last_design_ = scenarios[i].setup.design;
      saved_scenario.add("design", design_file(*last_design_));
    }
    saved_scenario.add("runs", sums[i].runs);
    saved_scenario.add("sums", sums_json(sums[i]));
    checksum_ = next_checksum(checksum_, to_json(saved_scenario));
    stream_.add(saved_scenario);
  }
}

void ShardWriter::finish() { stream_.finish({{"checksum", checksum_}}); }

ShardScenario ShardScenarios::read(std::size_t index) const {
  const JsonValue json = list.parse(list.text(index));
  const SavedValue saved = list.located(json, index);
  ShardScenario found{{saved["id"].text()}, saved["policy"].text()};
  if (saved.has("variant")) found.scenario.variant = saved["variant"].text();
  found.scenario.set = saved["set"].object();
  found.scenario.setup.tricks = read_tricks(saved["tricks"]);
  if (saved.has("design")) found.design = to_json(saved["design"].raw());
  if (format == 1) {
    found.format_1_sums = read_format_1_sums(saved);
  } else {
    found.sums = read_sums(saved["sums"]);
  }
  found.sums.runs = saved["runs"].whole(1, limits::runs);
  return found;
}

std::string ShardScenarios::design_at(std::size_t index) const {
  const auto later = std::ranges::upper_bound(with_design, index);
  return later == with_design.begin() ? std::string() : read(*std::prev(later)).design;
}

Shard read_shard(SavedBytes bytes, unsigned threads) {
  const std::string name = bytes.name;
  SavedFile file = open_saved(std::move(bytes), "shard", shard_format);
  const std::vector<CheckedScenario> checked = verify_checksum(file, threads);

  const SavedValue saved(file.head, name);
  const std::size_t count = saved["job"]["shards"].whole(1, most_shards);
  Shard shard{
      name,
      {saved["shard"].whole(1, count), count},
      read_job(saved),
      saved["job"].raw(),
      saved["job"]["scenarios"].list().size(),
      {std::move(file.scenarios), static_cast<int>(saved["format"].whole(1, shard_format))}};
  if (shard.scenarios_per_point == 0) throw saved["job"]["scenarios"].damaged("is empty");
  const WorkShare share = share_of(shard.job, shard.number);
  for (std::size_t index = 0; index < checked.size(); ++index) {
    if (checked[index].runs != JsonValue(share.runs.count)) {
      throw SavedValue(checked[index].runs, name, fmt::format("scenarios[{}].runs", index))
          .damaged("is wrong");
    }
    if (checked[index].has_design) shard.scenarios.with_design.push_back(index);
  }
  if (checked.size() !=
      share.points_among(point_count(shard.job.axes)) * shard.scenarios_per_point) {
    throw saved["scenarios"].damaged("does not hold this shard's share");
  }
  return shard;
}

}  // namespace perksim
