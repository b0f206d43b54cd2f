#include <preflite/host/check.hpp>
#include <preflite/host/diff.hpp>
#include <preflite/host/gate.hpp>
#include <preflite/host/health.hpp>
#include <preflite/host/kernel_list.hpp>
#include <preflite/host/open.hpp>
#include <preflite/host/records.hpp>
#include <preflite/host/resolver_header.hpp>
#include <preflite/host/weights.hpp>

#include "../target.hpp"

void fuzz(preflite::Bytes input) {
  using namespace preflite::host;
  const Graph graph(open_or_throw(input, "input"), "input");
  check_models({&graph});
  const ArenaSizes twice = size_arenas({&graph, &graph});
  require(twice.shared_bytes >= twice.in_turn_bytes);
  list_kernels({&graph});
  check_litert(graph);
  check_quantization(graph);
  converter_version(graph.model());
  macs_of(graph);
  op_set_header(op_usage({&graph}), "kOps");
  check_health(graph);
  require(compare_models(graph, graph).verdict == Change::kSame);
  diff_models(sample_graph(), graph);
  gate_model(graph, parse_contract({"contract", write_contract(graph) +
                                                    "first_layer = int8\nmax_runtime = 2.0"}));
  for (const TensorInfo* tensor : graph.tensors()) {
    if (tensor->data.empty() || tensor->elements > 10000) continue;
    std::ostringstream out;
    const Weights weights(graph, *tensor, tensor->index % 4 != 0);
    weights.write_npy(out);
    weights.stats();
  }
}
