// Instantiates the device API, so that each target's compiler sees all of it.
#include <preflite/tflm.hpp>

#include "../support/every_op.hpp"
#include "kModel.h"

using namespace preflite;

struct Resolver {
  enum Builtin : int32_t {};
  const void* FindOp(Builtin op) const;
  const void* FindOp(const char* name) const;
  int AddAdd();
  int AddWindow();
};

constexpr OpSet kOps{Op::kAdd, "SignalWindow", "Mine"};
constexpr OpSet kModelOps = ops_of(kModel).value();
constexpr TensorSpec kTensors[] = {{TensorType::kFloat32, 1, 4}};
static_assert(kModelOps.contains(Op::kTanh) && require_ops<kModelOps, kModelOps>(), "");
static_assert(check_io(open_model(kModel).value(), kTensors, kTensors).ok(), "");

size_t use(Bytes bytes, Resolver& resolver, char (&line)[64]) {
  describe(register_ops<kOps>(resolver), line);
  describe(check_ops(bytes, resolver), line);
  const Model model = open_model(bytes).value();
  describe(check_io(model, kTensors, kTensors), line);
  size_t total = (ops_of(bytes).value() | kOps).size() + model.find_metadata("x").size();
  for (const Tensor tensor : model.subgraphs()[0].tensors()) {
    total +=
        tensor.values<float>().value()[0] > 0 && tensor.values<double>().value()[0] > 0 ? 1U : 0U;
    total += tensor.values<int64_t>().value()[0] > tensor.sparsity().dimensions()[0].indices()[0]
                 ? 1U
                 : 0U;
  }
  for (const Operator node : model.subgraphs()[0].operators()) {
    total += static_cast<size_t>(*node.options().field("padding").enum_name() +
                                 *tflm_method_of(node.op()));
    total += node.option(PREFLITE_KEY(SoftmaxOptions, beta)).value_or(0) > 0 ? 1U : 0U;
  }
  return total;
}

constexpr Model kView = open_model(kModel).value();
constexpr Target kArm{Cpu::kCortexM55, KernelLibrary::kCmsisNn};
constexpr Target kEsp{Cpu::kEsp32S3, KernelLibrary::kEspNn};
constexpr OpSet kOwn{"Mine"};

static_assert(check_model<kModelOps>(kView).ok() && !check_model<kOps, kArm, kOwn>(kView).ok(), "");
// As measured on TFLM.
static_assert(arena_bytes<kModelOps, workspace_words(kView), kArm>(kView).value() == 1444, "");

// Between them, these have every entry of every library.
size_t use_entries(Bytes bytes, uint8_t (&arena)[4096], char (&line)[64]) {
  describe(check_update<test::kEveryOp, kArm>(bytes, test::kEveryOp, kTensors, kTensors, arena,
                                              sizeof arena),
           line);
  const Model model = open_model(bytes).value();
  check_model<test::kEveryOp, kEsp>(model, [&](const ModelFault& fault) { describe(fault, line); });
  return end_of_model(model) +
         static_cast<size_t>(arena_bytes<test::kEveryOp, kEsp>(model, arena, sizeof arena).value());
}
