// Links the TFLM that PREFLITE_TFLM_LIBRARY names.
#include <doctest/doctest.h>

#include <preflite/host/arena_plan.hpp>
#include <preflite/preflite.hpp>

#include "ModelOps.h"
#include "ModelOpsArena.h"
#include "ModelOpsSet.h"
#include "keyword_int8_model.h"
#include "loop_model.h"
#include "tensorflow/lite/micro/recording_micro_interpreter.h"

namespace {

void check_runs(const tflite::MicroOpResolver& resolver) {
  alignas(16) static uint8_t arena[1 << 16];
  alignas(16) static uint8_t exact[kModelOpsArenaBytes];
  for (const preflite::Bytes model :
       {preflite::Bytes(keyword_int8_model), preflite::Bytes(loop_model)}) {
    CHECK(preflite::check_ops(model, resolver).ok());
    tflite::RecordingMicroInterpreter interpreter(tflite::GetModel(model.data()), resolver, arena,
                                                  sizeof arena);
    REQUIRE(interpreter.AllocateTensors() == kTfLiteOk);
    const preflite::host::Graph graph(preflite::open_model(model).value(), "model");
    CHECK(interpreter.GetMicroAllocator().GetSimpleMemoryAllocator()->GetNonPersistentUsedBytes() ==
          preflite::host::plan_arena(graph).head_bytes);
    CHECK(interpreter.Invoke() == kTfLiteOk);
    tflite::MicroInterpreter fitted(tflite::GetModel(model.data()), resolver, exact, sizeof exact);
    CHECK((fitted.AllocateTensors() == kTfLiteOk && fitted.Invoke() == kTfLiteOk));
  }
}

constexpr auto kAllButSoftmax = kModelOps - preflite::OpSet{preflite::Op::kSoftmax};

}  // namespace

TEST_CASE("the generated header runs the models") {
  ModelOps resolver;
  REQUIRE(RegisterModelOps(resolver) == kTfLiteOk);
  check_runs(resolver);
}

TEST_CASE("register_ops runs the models, and check_ops names an op that is left out") {
  ModelOps resolver;
  REQUIRE(preflite::register_ops<kAllButSoftmax>(resolver).ok());
  CHECK((preflite::check_ops(keyword_int8_model, resolver).first_missing().op ==
         preflite::Op::kSoftmax));
  REQUIRE(preflite::register_ops<kModelOps>(resolver).ok());
  check_runs(resolver);
}
