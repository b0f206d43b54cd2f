// check_model() and arena_bytes(), held to the host's answers.
#include <preflite/host/open.hpp>

#include "../../support/both_ways.hpp"
#include "../target.hpp"

void fuzz(preflite::Bytes input) {
  using namespace preflite::host;
  static const test::AnyFirmware kFirmwares[] = {
      test::AnyFirmware(parse_target("cortex-m4")),
      test::AnyFirmware(parse_target("cortex-m55+cmsis_nn")),
      test::AnyFirmware(parse_target("esp32s3+esp_nn@1.2.3"))};
  const preflite::Model model = open_or_throw(input, "input");
  // The last byte is mostly padding or a name's, so the fuzzer is free to pick with it.
  const test::AnyFirmware& firmware =
      kFirmwares[(input.size() + input.data()[input.size() - 1]) % std::size(kFirmwares)];
  // These run even on a model that the host refuses to analyse.
  const std::vector<preflite::ModelFault> faults = firmware.faults_of(model);
  const preflite::Result<uint32_t> bytes = firmware.arena_of(model);
  char line[128];
  bool is_past_limits = false;
  for (const preflite::ModelFault& fault : faults) {
    preflite::describe(fault, line);
    is_past_limits = is_past_limits || fault.rule == preflite::ModelRule::kPastLimits;
  }
  const Graph graph(model, "input");
  const TflmTarget target = firmware.host_target();
  require(is_past_limits || test::verdict_difference(check_tflm(graph, target), faults).empty());
  require(is_past_limits || test::arena_difference(size_arena(graph, target), bytes).empty());
}
