// Instantiates the device API, so that each target's compiler sees all of it.
#include <preflite/detail/tflm/libraries.hpp>
#include <preflite/detail/tflm/node_check.hpp>
#include <preflite/tflm.hpp>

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

namespace tflm = detail::tflm;

struct Tally {
  constexpr void scratch(uint64_t bytes) { scratch_bytes += bytes; }
  constexpr void runs_subgraph(uint32_t /*index*/) { ++callees; }

  uint32_t callees = 0;
  uint64_t scratch_bytes = 0;
};

template <class Entry>
constexpr int describe_entry(tflm::NodeCheck<Tally>& check, detail::Flag<true> /*exists*/) {
  Entry::describe(check);
  return 0;
}
template <class Entry>
constexpr int describe_entry(tflm::NodeCheck<Tally>& /*check*/, detail::Flag<false> /*exists*/) {
  return 0;
}

template <class... Entries>
constexpr void describe_all(tflm::NodeCheck<Tally>& check) {
  const int in_order[] = {describe_entry<Entries>(check, detail::Flag<Entries::kExists>())...};
  static_cast<void>(in_order);
}

// Holds one node against every kernel's entry, so that all of them are C++14 and constexpr.
template <uint32_t... kNumbers>
constexpr Tally tally_of(Model model, tflm::NumberList<kNumbers...> /*all*/) {
  Tally tally;
  tflm::Workings workings;
  tflm::NodeCheck<Tally> check({model.subgraphs(), 0, 0, Target{}, workings}, tally);
  tflm::describe_every_kernel(check);
  describe_all<tflm::Entry<kNumbers>...>(check);
  describe_all<tflm::LibraryEntry<KernelLibrary::kCmsisNn, kNumbers>...>(check);
  describe_all<tflm::LibraryEntry<KernelLibrary::kEspNn, kNumbers>...>(check);
  tflm::describe_every_output(check);
  return tally;
}

// The model's first node is a WHILE, which runs a condition and a body.
static_assert(tally_of(open_model(kModel).value(), tflm::AllNumbers()).callees == 2, "");

uint64_t use_entries(Model model) { return tally_of(model, tflm::AllNumbers()).scratch_bytes; }
