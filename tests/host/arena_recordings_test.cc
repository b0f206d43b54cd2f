// Holds the arena's size to what real TFLM needed, as tests/tflm/arena/ has recorded it.
#include <preflite/host/arena_size.hpp>
#include <preflite/host/check.hpp>

#include "support/host.hpp"
#include "tflm/arena/subjects.hpp"

using namespace test;
using namespace test::tflm;
using preflite::BuildFlag;

namespace {

// A file of recordings. Its first row names the targets, from this column on.
std::vector<Words> read_cells(const std::string& name, size_t first_target) {
  std::vector<Words> rows = read_rows("tflm/" + name);
  for (Words& row : rows) {
    for (size_t at = first_target + 1; at < row.size(); ++at) {
      if (row[at] == "=") row[at] = row[at - 1];
    }
  }
  return rows;
}

// A build has the flags of its name, and no others, whatever the model.
TflmTarget build_named(const std::string& name) {
  TflmTarget target;
  target.build = parse_target(name);
  if (target.build.compression == BuildFlag::kUnstated) target.build.compression = BuildFlag::kOff;
  return target;
}

// As measure.cc prints it: each peak counts with those before it.
std::string cell_of(const ArenaSize& size) {
  std::string cell = cat(size.arena_bytes, ",", std::max(size.planning_bytes, size.prepare_bytes),
                         ",", size.prepare_bytes, ",", size.head.head_bytes + size.tail_bytes, ",",
                         size.head.head_bytes);
  if (size.variable_count != 0)
    cell += cat(",", size.variable_count, ",", size.variable_arena_bytes);
  return cell;
}

void hold_to(const std::string& cell, const Graphs& graphs, const TflmTarget& target) {
  const ArenaSizes sizes = size_arenas(graphs, target);
  const uint64_t measured = std::stoull(cell);
  const auto is_exact = [](const ArenaSize& size) { return size.accuracy == Accuracy::kExact; };
  const ArenaSize& first = sizes.models[0];
  if (!std::all_of(sizes.models.begin(), sizes.models.end(), is_exact)) {
    // Only the stride that CMSIS-NN leaves unset is in doubt here, and it errs high.
    for (const ArenaSize& size : sizes.models)
      CHECK((is_exact(size) || size.accuracy == Accuracy::kUpperBound));
    CHECK(sizes.shared_bytes >= measured);
  } else if (graphs.size() > 1) {
    CHECK(sizes.shared_bytes == measured);
  } else {
    CHECK(cell_of(first) == cell);
  }
}

// The S3's code ran on RISC-V, and what fails there may not on its Xtensa.
void expect_refusal(const Graphs& graphs, const TflmTarget& target) {
  const Findings findings = check_models(graphs, {target});
  const bool may_warn = target.build.cpu == preflite::Cpu::kEsp32S3;
  CHECK(count_of(findings, Severity::kError) +
            (may_warn ? count_of(findings, Severity::kWarning) : 0) !=
        0);
}

// Returns the subjects that ran on each target.
std::map<std::string, Words> replay_arenas(const std::string& file,
                                           std::set<std::string>& ops_run) {
  constexpr size_t kFirstTarget = 2;
  const Cases cases;
  const std::vector<Words> rows = read_cells(file, kFirstTarget);
  std::vector<TflmTarget> targets;
  std::transform(rows[0].begin() + kFirstTarget, rows[0].end(), std::back_inserter(targets),
                 build_named);
  std::map<std::string, Words> ran;
  for (auto row = rows.begin() + 1; row != rows.end(); ++row) {
    INFO(row->at(0));
    const Subject subject(cases, row->at(0));
    REQUIRE_MESSAGE(subject.fingerprints() == row->at(1), "the subject changed: record it");
    const std::deque<Loaded> models(subject.models.begin(), subject.models.end());
    Graphs graphs;
    for (const Loaded& model : models) graphs.push_back(&model.graph);
    for (size_t at = kFirstTarget; at < row->size(); ++at) {
      const std::string& target = rows[0].at(at);
      INFO(target);
      if (row->at(at) == "-") {
        expect_refusal(graphs, targets[at - kFirstTarget]);
        continue;
      }
      hold_to(row->at(at), graphs, targets[at - kFirstTarget]);
      ran[target].push_back(row->at(0));
      for (const auto& use : op_usage(graphs)) ops_run.insert(cat(use.first, " on ", target));
    }
  }
  return ran;
}

}  // namespace

TEST_CASE("arenas: each peak is what TFLM needed, for every kernel and for random networks") {
  std::set<std::string> ops_run;
  const std::map<std::string, Words> by_kernel = replay_arenas("kernel_arenas.txt", ops_run);
  for (const auto& ran : replay_arenas("arenas.txt", ops_run)) {
    const auto is_network = [](const std::string& name) {
      return name.rfind("network/", 0) == 0 && !has(name, "&");
    };
    CHECK_MESSAGE(std::count_if(ran.second.begin(), ran.second.end(), is_network) >= 200,
                  ran.first);
  }
  REQUIRE(by_kernel.size() == 6);
  for (const auto& ran : by_kernel) {
    for (const auto& method : tflm_methods()) {
      const std::string use = cat(method.first, " on ", ran.first);
      CHECK_MESSAGE(ops_run.count(use) == 1, use);
    }
  }
}

// CMSIS-NN's depthwise wrapper asks for a size without setting the stride, which then decides it.
TEST_CASE("arenas: with Helium, filters on one row of one channel get an upper bound") {
  const Cases cases;
  const auto accuracy_of = [&](const char* shapes) {
    const Loaded model(cases
                           .named(cat("DEPTHWISE_CONV_2D:data=INT8,weights=INT8,bias=INT32;depth_"
                                      "multiplier=5;i1.shape=1,1,3,5;",
                                      shapes))
                           .build());
    return size_arena(model.graph, build_named("m55+cmsis_nn")).accuracy;
  };
  CHECK(accuracy_of("i0.shape=1,1,9,1;o0.shape=1,1,7,5") == Accuracy::kUpperBound);
  CHECK(accuracy_of("i0.shape=1,2,9,1;o0.shape=1,2,7,5") == Accuracy::kExact);
}

TEST_CASE("arenas: each struct has the size that the probe found, on every build") {
  namespace device = preflite::detail::tflm;
  const std::vector<Words> rows = read_cells("probes.txt", 1);
  for (size_t column = 1; column < rows[0].size(); ++column) {
    INFO(rows[0][column]);
    const preflite::Target target = build_named(rows[0][column]).build;
    std::map<std::string, uint32_t> built_in;
    for (unsigned at = 0; at < device::kStructs; ++at)
      built_in[cat(detail::kStructNames[at])] =
          device::Layout(target)[static_cast<device::Struct>(at)];
    if (target.compression == BuildFlag::kOff) {
      built_in.erase("CompressionTensorData");
      built_in.erase("LookupTableData");
    }
    for (uint32_t number = 0; number < device::kEntryNumbers; ++number) {
      const detail::KernelMemory& kernel =
          detail::kernel_memory(target.library, number, device::AllNumbers());
      if (kernel.prepare == nullptr) continue;
      const std::string op = number < device::kFirstCustom ? op_name(static_cast<Op>(number))
                                                           : device::names_at(number).op;
      if (kernel.options.bytes(target) != 0)
        built_in[op + ".options"] = kernel.options.bytes(target);
      if (kernel.state.bytes(target) != 0) built_in[op + ".state"] = kernel.state.bytes(target);
    }
    for (auto row = rows.begin() + 1; row != rows.end(); ++row) {
      const auto found = built_in.find(row->at(0));
      CHECK_MESSAGE((found == built_in.end() ? "-" : cat(found->second)) == row->at(column),
                    row->at(0));
      if (found != built_in.end()) built_in.erase(found);
    }
    for (const auto& unprobed : built_in) FAIL_CHECK("the probe has no ", unprobed.first);
  }
}
