// Writes the contract that a model suggests.
#ifndef PREFLITE_HOST_DETAIL_CONTRACT_WRITING_HPP_
#define PREFLITE_HOST_DETAIL_CONTRACT_WRITING_HPP_

#include <string>
#include <utility>
#include <vector>

#include "../../contract.hpp"
#include "op_words.hpp"

namespace preflite {
namespace host {

inline std::string write_contract_for(const Graph& graph, const Target& target) {
  using detail::cat;
  std::string text = cat(
      "# What firmware relies on. Enforce it with: preflite gate MODEL --contract FILE\nformat = ",
      kContractFormat, target.cpu == Cpu::kUnstated ? "" : "\ntarget = " + target_name(target),
      "\n\n# In a shape, * stands for any size. Scales are left free, so a retrained model "
      "passes.\n");
  for (const auto& [side, tensors] :
       {std::pair("input", &graph.main().inputs), std::pair("output", &graph.main().outputs)}) {
    text += cat(side, "s = ", tensors->size(), "\n");
    for (size_t i = 0; i < tensors->size(); ++i) {
      const TensorInfo& tensor = *(*tensors)[i];
      std::vector<std::string> sizes;
      for (const int32_t size : tensor.shape) sizes.push_back(size < 0 ? "*" : cat(size));
      // TFLM allocates the stored size even where the model calls it dynamic.
      text += cat(side, ".", i, ".shape = [", detail::join(sizes), "]\n", side, ".", i,
                  ".type = ", detail::lower(type_name(tensor.type)), "\n");
    }
  }
  text += "\n# The ops that the resolver registers.\n";
  std::string line;
  for (const auto& entry : op_usage({&graph})) {
    if (line.size() > 60) text += "allowed_ops = " + std::exchange(line, "") + "\n";
    line += (line.empty() ? "" : ", ") + detail::encode_op(entry.first);
  }
  return cat(
      text, "allowed_ops = ", line.empty() ? "none" : line,
      "\n\n# More rules, to switch on and edit:\n# check = yes\n# custom_ops = no\n# first_layer = "
      "int8\n# last_layer = int8\n"
      "# max_size = 256K\n# max_whole_arena = 64K\n# max_parameters = 250k\n# max_runtime = "
      "2.15\n");
}

inline std::string write_contract(const Graph& graph) { return write_contract_for(graph, {}); }

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_CONTRACT_WRITING_HPP_
