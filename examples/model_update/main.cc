// Accepts a model that arrives over the air only if it is sound, and fits this firmware.
#include <stdio.h>

#include <preflite/preflite.hpp>

#include "keyword_int8_leaky_model.h"
#include "keyword_int8_model.h"
#include "keyword_int8_retrained_model.h"
#include "loop_model.h"
#include "tensorflow/lite/micro/micro_mutable_op_resolver.h"

namespace {

using preflite::TensorType;

constexpr preflite::TensorSpec kInputs[] = {{TensorType::kInt8, 1, 16, 12, 1}};
constexpr preflite::TensorSpec kOutputs[] = {{TensorType::kInt8, 1, preflite::kAnySize}};

// The model that ships with the firmware is held to the same terms, by the compiler.
static_assert(
    preflite::check_io(preflite::open_model(keyword_int8_model).value(), kInputs, kOutputs).ok(),
    "the built-in model does not fit the firmware");

constexpr auto kOps =
    preflite::ops_of(keyword_int8_model).value() | preflite::ops_of(loop_model).value();
using Resolver = tflite::MicroMutableOpResolver<kOps.size()>;

template <class Outcome>
bool refuse(const Outcome& outcome) {
  char line[96];
  printf("refused: %s\n", preflite::describe(outcome, line));
  return false;
}

// None of this notices a flipped weight. Check a signature or a checksum first.
bool accept(preflite::Bytes download, const Resolver& resolver) {
  if (!preflite::is_aligned_for_tflm(download)) return puts("refused: not aligned") < 0;
  const auto model = preflite::open_model(download);
  if (!model.ok()) return refuse(model.error());
  const auto ops = preflite::check_ops(download, resolver);
  if (!ops.ok()) return refuse(ops);
  const auto io = preflite::check_io(model.value(), kInputs, kOutputs);
  if (!io.ok()) return refuse(io);
  puts("accepted");
  return true;
}

}  // namespace

int main() {
  Resolver resolver;
  if (!preflite::register_ops<kOps>(resolver).ok()) return 1;
  accept({keyword_int8_retrained_model, 2000}, resolver);  // The connection dropped.
  accept(keyword_int8_leaky_model, resolver);              // It has a new op.
  accept(loop_model, resolver);                            // It is for another job.
  return accept(keyword_int8_retrained_model, resolver) ? 0 : 1;
}
