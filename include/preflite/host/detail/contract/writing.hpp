// Writes the contract that a model suggests.
#ifndef PREFLITE_HOST_DETAIL_CONTRACT_WRITING_HPP_
#define PREFLITE_HOST_DETAIL_CONTRACT_WRITING_HPP_

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "../../contract.hpp"
#include "../graph/signatures.hpp"
#include "label_rules.hpp"
#include "words.hpp"

namespace preflite {
namespace host {

namespace detail {

// Repeated lines of these keys add up.
inline std::string list_lines(const std::string& key, const std::vector<std::string>& words) {
  std::string text;
  std::string line;
  for (const std::string& word : words) {
    if (line.size() > 60) text += cat(key, " = ", std::exchange(line, ""), "\n");
    line += (line.empty() ? "" : ", ") + word;
  }
  return cat(text, key, " = ", line.empty() ? "none" : line, "\n");
}

template <class Keyed>
std::string names_line(const std::string& key, const Keyed& keyed) {
  std::vector<std::string> names;
  for (const auto& entry : keyed) names.push_back(encode_name(entry.first));
  return cat(key, " = ", list_or_none(names), "\n");
}

// TFLM allocates the stored size even where the model calls it dynamic, so both are pinned.
inline std::string tensor_lines(const std::string& key, const TensorInfo& tensor) {
  std::vector<std::string> sizes;
  for (const int32_t size : tensor.shape) sizes.push_back(size < 0 ? "*" : cat(size));
  return cat(key, ".shape = [", join(sizes), "]\n", key, ".type = ", lower(type_name(tensor.type)),
             "\n", key, ".dynamic = ", list_or_none(dynamic_axes(tensor)), "\n");
}

inline std::string end_lines(const char* side, const Operands& tensors, KeysOfTensors keys) {
  std::string text = cat(side, "s = ", tensors.size(), "\n");
  for (size_t i = 0; i < tensors.size(); ++i) {
    text += tensor_lines(cat(side, ".", i), *tensors[i]);
    if (keys.count(tensors[i]) != 0)
      text += names_line(cat(side, ".", i, ".key"), keys[tensors[i]]);
  }
  return text;
}

inline std::string signature_lines(const Signatures& signatures) {
  if (signatures.empty()) return "";
  std::string text =
      "\n# What an app calls by name. One that uses no positions can drop the numbered rules "
      "above.\n" +
      names_line("signatures", signatures);
  for (const auto& [name, signature] : signatures) {
    for (const auto& [side, keyed] :
         {std::pair("input", &signature.inputs), std::pair("output", &signature.outputs)}) {
      const std::string start = cat("signature.", encode_name(name), ".", side);
      text += names_line(start + "s", *keyed);
      for (const auto& [key, tensor] : *keyed)
        text += tensor_lines(cat(start, ".", encode_name(key)), *tensor);
    }
  }
  return text;
}

inline std::string label_lines(const AppMetadata& metadata) {
  // A longer list would bury the other rules.
  constexpr size_t kMostListedBytes = 2048;
  std::map<std::string_view, const PackedFile*> files;
  for (const PackedFile& file : metadata.files) files[file.name] = &file;
  std::string text;
  for (const auto& [name, file] : files) {
    if (file->kind == FileKind::kOther) continue;
    std::vector<std::string> words;
    if (file->kind == FileKind::kLabels && file->data.size() <= kMostListedBytes) {
      for (const std::string_view label : labels_in(*file)) words.push_back(encode_label(label));
    }
    const std::string word = encode_word(name, "-./");
    text += words.empty() ? cat("labels_hash.", word, " = ", hash_text(labels_hash(*file)), "\n")
                          : list_lines("labels." + word, words);
  }
  return text.empty() ? "" : "\n# The packed labels and vocabularies, in their order.\n" + text;
}

}  // namespace detail

inline std::string write_contract_for(const Graph& graph, const Target& target) {
  const detail::Signatures signatures = detail::signatures_of(graph);
  std::vector<std::string> ops;
  for (const auto& entry : op_usage({&graph})) ops.push_back(detail::encode_op(entry.first));
  return detail::cat(
      "# What an app relies on. Enforce it with: preflite gate MODEL --contract FILE\nformat = ",
      kContractFormat, target.cpu == Cpu::kUnstated ? "" : "\ntarget = " + target_name(target),
      "\n\n# In a shape, * stands for any size. Scales are left free, so a retrained model "
      "passes.\n",
      detail::end_lines("input", graph.main().inputs, detail::keys_naming(signatures, true)),
      detail::end_lines("output", graph.main().outputs, detail::keys_naming(signatures, false)),
      detail::signature_lines(signatures), detail::label_lines(read_app_metadata(graph.model())),
      "\n# The ops that the resolver registers.\n", detail::list_lines("allowed_ops", ops),
      "\n# More rules, to switch on and edit:\n# check = yes\n# custom_ops = no\n# fully_integer = "
      "yes\n# first_layer = int8\n# last_layer = int8\n"
      "# max_size = 256K\n# max_whole_arena = 64K\n# max_parameters = 250k\n# max_macs = 10M\n# "
      "max_runtime = 2.15\n");
}

inline std::string write_contract(const Graph& graph) { return write_contract_for(graph, {}); }

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_CONTRACT_WRITING_HPP_
