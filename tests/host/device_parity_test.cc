// Holds check_model() and arena_bytes() to the recordings of real TFLM, and to the host's answers.
#include <filesystem>

#include "support/both_ways.hpp"
#include "support/changes.hpp"
#include "support/host.hpp"
#include "tflm/arena/subjects.hpp"

using namespace test;
using namespace test::tflm;

namespace {

class Firmwares {
 public:
  explicit Firmwares(const Words& targets) {
    for (const std::string& name : targets)
      all_.emplace_back(name.empty() ? preflite::Target() : parse_target(name));
  }

  const AnyFirmware& operator[](size_t at) const { return all_[at % all_.size()]; }
  size_t size() const { return all_.size(); }

 private:
  std::deque<AnyFirmware> all_;
};

const Words kMixedTargets = {
    "",        "cortex-m55+cmsis_nn", "esp32s3+esp_nn", "cortex-m4+cmsis_nn,for-size,compression",
    "riscv32", "host,no-compression"};

// Returns whether the file opens.
bool hold_together(const AnyFirmware& firmware, const File& file) {
  if (!preflite::open_model(bytes_of(file)).ok()) return false;
  const Loaded model(file);
  INFO(target_name(firmware.target()));
  CHECK(difference_on(firmware, model.graph) == "");
  return true;
}

void hold_changes_together(const Firmwares& firmwares, const File& sound, int count,
                           uint32_t& seed) {
  const Changes changes(sound);
  for (int opened = 0; opened < count; ++seed) {
    CAPTURE(seed);
    if (hold_together(firmwares[seed], changes.changed(seed))) ++opened;
  }
}

void hold_folder_together(const std::string& folder, int changes) {
  const Firmwares firmwares(kMixedTargets);
  const AnyFirmware leanest(parse_target("cortex-m4+reference"));
  std::set<std::string> paths;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.path().extension() == ".tflite") paths.insert(entry.path().string());
  }
  REQUIRE(paths.size() > 10);
  uint32_t seed = 0;
  for (const std::string& path : paths) {
    INFO(path);
    const File file = read_file(path);
    if (!hold_together(firmwares[0], file)) continue;
    hold_together(firmwares[1 + seed % 2], file);
    hold_changes_together(firmwares, file, changes, seed);
    const preflite::Model model = preflite::open_model(bytes_of(file)).value();
    const auto smallest = leanest.arena_of(model);
    if (smallest.ok())
      CHECK(preflite::workspace_words(model) * sizeof(uint32_t) <= smallest.value());
  }
}

}  // namespace

TEST_CASE("guarantee 9: what check_model passes, TFLM allocates; and runs, unless the host warns") {
  // In the order of a row's outcomes.
  const Firmwares firmwares({"host+reference", "cortex-m3+cmsis_nn", "esp32+esp_nn"});
  const std::set<std::string> risks = {"input-dependent", "scratch-overrun", "resource-variables",
                                       "ethos-u"};
  std::set<std::string> known_differences;
  for (const Words& row : read_rows("tflm/differences.txt")) known_differences.insert(row.at(1));
  const Cases cases;
  int passed = 0;
  for (const Words& row : read_rows("tflm/recordings.txt")) {
    INFO(row[0]);
    const Case one = cases.named(row[0]);
    const Loaded model(one.build());
    for (size_t at = 0; at < firmwares.size(); ++at) {
      const Findings findings = check_tflm(model.graph, firmwares[at].host_target());
      const std::vector<preflite::ModelFault> faults = firmwares[at].faults_of(model.graph.model());
      CHECK(verdict_difference(findings, faults) == "");
      if (!faults.empty()) continue;
      ++passed;
      // These two were recorded with firmware that lacks what the model needs.
      const bool is_equipped = !one.variation.is_bare && one.sample.custom_name != "ethos-u";
      if (at == 0 && is_equipped) CHECK(row.at(2) != "-");
      const std::string& outcome = row.at(3 + at);
      if (outcome == "right" || outcome == "doubtful" || known_differences.count(row[0]) != 0)
        continue;
      const auto is_warning = [&](const Finding& finding) {
        return finding.severity == Severity::kWarning || risks.count(finding.code) != 0;
      };
      CHECK(std::any_of(findings.begin(), findings.end(), is_warning));
    }
  }
  CHECK(passed > 2000);
}

TEST_CASE("arena_bytes gives what TFLM needed, for every kernel and for random networks") {
  constexpr size_t kFirstTarget = 2;
  const Cases cases;
  for (const char* file : {"tflm/kernel_arenas.txt", "tflm/arenas.txt"}) {
    const std::vector<Words> rows = read_rows(file);
    Words targets(rows[0].begin() + kFirstTarget, rows[0].end());
    // A build has the flags of its name, and no others.
    for (std::string& name : targets) name += has(name, "compression") ? "" : ",no-compression";
    const Firmwares firmwares(targets);
    for (auto row = rows.begin() + 1; row != rows.end(); ++row) {
      if (has(row->at(0), "&")) continue;
      INFO(row->at(0));
      const Loaded model(Subject(cases, row->at(0)).models[0]);
      std::string cell;
      for (size_t at = 0; at < targets.size(); ++at) {
        INFO(targets[at]);
        if (row->at(kFirstTarget + at) != "=") cell = row->at(kFirstTarget + at);
        if (cell == "-") continue;
        const uint32_t bytes = firmwares[at].arena_of(model.graph.model()).value();
        if (bytes == std::stoull(cell)) continue;
        // The host says when it can give only an upper bound.
        const ArenaSize size = size_arena(model.graph, firmwares[at].host_target());
        CHECK((size.accuracy == Accuracy::kUpperBound && size.arena_bytes == bytes &&
               bytes > std::stoull(cell)));
      }
    }
  }
}

TEST_CASE("the device and the host agree on changes to each op's sample") {
  const Firmwares firmwares(kMixedTargets);
  uint32_t seed = 0;
  for (const Sample& sample : all_samples().all) {
    const Case one = cases_of(sample)[0];
    INFO(one.name());
    hold_changes_together(firmwares, one.build(), 8, seed);
  }
}

TEST_CASE("the device and the host agree on converted models, and on changes to them") {
  hold_folder_together(SOURCE_DIR "/testdata", 20);
}

TEST_CASE("the device and the host agree on the shared models" * doctest::skip(!has_shared())) {
  hold_folder_together(shared_path("models"), 1);
}
