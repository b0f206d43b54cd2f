// Accepts a model that arrives over the air only if this firmware can run it.
#include <stdio.h>
#include <string.h>

#include <preflite/tflm.hpp>

#include "keyword_int8_leaky_model.h"
#include "keyword_int8_model.h"
#include "keyword_int8_retrained_model.h"
#include "loop_model.h"
#include "tensorflow/lite/micro/micro_mutable_op_resolver.h"

namespace {

using preflite::TensorType;

constexpr preflite::TensorSpec kInputs[] = {{TensorType::kInt8, 1, 16, 12, 1}};
constexpr preflite::TensorSpec kOutputs[] = {{TensorType::kInt8, 1, preflite::kAnySize}};
// The processor is the one that this file is compiled for.
constexpr auto kTarget = preflite::compiled_with(preflite::KernelLibrary::kReference);
constexpr auto kOps = preflite::ops_of(keyword_int8_model, loop_model).value();
using Resolver = tflite::MicroMutableOpResolver<kOps.size()>;

// The compiler holds the model that ships with the firmware to the same terms, and sizes the arena.
constexpr auto kBuiltIn = preflite::open_model(keyword_int8_model).value();
static_assert(preflite::check_model<kOps, kTarget>(kBuiltIn).ok(), "TFLM cannot run the model");
static_assert(preflite::check_io(kBuiltIn, kInputs, kOutputs).ok(), "the model is for another job");
constexpr size_t kWords = preflite::workspace_words(kBuiltIn);
alignas(16) uint8_t arena[preflite::arena_bytes<kOps, kWords, kTarget>(kBuiltIn).value()];

// Stands for the flash partition that updates are written to.
alignas(16) uint8_t partition[6 * 1024];

preflite::Bytes download(preflite::Bytes model) {
  memset(partition, 0xff, sizeof partition);
  memcpy(partition, model.data(), model.size());
  return partition;
}

// What a tool makes that edits one shape, and leaves those that follow from it.
preflite::Bytes with_taller_input(preflite::Bytes model) {
  const preflite::SubGraph graph = preflite::open_model(model).value().subgraphs()[0];
  const uint8_t* sizes = graph.tensors()[graph.inputs()[0]].shape().bytes().data();
  partition[sizes + sizeof(int32_t) - partition] *= 2;
  return model;
}

// None of this notices a flipped weight. Check a signature or a checksum first.
bool accept(preflite::Bytes update, const Resolver& resolver, size_t arena_size = sizeof arena) {
  const auto result =
      preflite::check_update<kOps, kTarget>(update, resolver, kInputs, kOutputs, arena, arena_size);
  char line[128];
  if (!result.ok()) return printf("refused: %s\n", preflite::describe(result, line)) < 0;
  printf("accepted: %u bytes, in an arena of %u\n",
         static_cast<unsigned>(preflite::end_of_model(preflite::open_model(update).value())),
         static_cast<unsigned>(result.arena_bytes));
  return true;
}

}  // namespace

int main() {
  Resolver resolver;
  if (!preflite::register_ops<kOps>(resolver).ok()) return 1;
  accept(download({keyword_int8_retrained_model, 2000}), resolver);  // The connection dropped.
  accept(download(keyword_int8_leaky_model), resolver);              // It has a new op.
  accept(with_taller_input(download(keyword_int8_model)), resolver);
  accept(download(loop_model), resolver);  // It is for another job.
  const preflite::Bytes retrained = download(keyword_int8_retrained_model);
  accept(retrained, resolver, sizeof arena - 1);
  return accept(retrained, resolver) ? 0 : 1;
}
