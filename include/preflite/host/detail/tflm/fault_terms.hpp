// What goes into the blanks of a fault's phrase.
#ifndef PREFLITE_HOST_DETAIL_TFLM_FAULT_TERMS_HPP_
#define PREFLITE_HOST_DETAIL_TFLM_FAULT_TERMS_HPP_

#include <charconv>
#include <string>
#include <vector>

#include "../findings/kernel_catalogue.hpp"
#include "host_check.hpp"

namespace preflite {
namespace host {
namespace detail {

// "INT8|INT16"
inline std::string types_text(TypeSet types) {
  std::vector<std::string> names;
  for (size_t i = 0; i < tflm::kAllocatableTypes; ++i) {
    if (types.has(tflm::allocatable_type(i))) names.push_back(type_name(tflm::allocatable_type(i)));
  }
  return join(names, "|");
}

inline std::string operand_name(tflm::Operand operand) {
  if (operand.side == tflm::Operand::kInput) return cat("input ", uint32_t{operand.index});
  return operand.index == 0 ? "output" : cat("output ", uint32_t{operand.index});
}

// "(FLOAT32, FLOAT32) or (INT8, INT8|INT16)"
inline std::string accepted_text(const tflm::TypeRule& rule) {
  std::vector<std::string> combinations;
  for (const auto& accepted : rule.accepted) {
    std::vector<std::string> operands;
    for (size_t at = 0; at < rule.size() && !accepted[at].empty(); ++at)
      operands.push_back(types_text(accepted[at]));
    if (!operands.empty()) combinations.push_back("(" + join(operands) + ")");
  }
  return join(combinations, " or ");
}

// "input 0 INT8, output FLOAT32"
inline std::string found_types_text(const tflm::TypeRule& rule, const HostCheck& check) {
  std::vector<std::string> found;
  for (size_t at = 0; at < rule.size(); ++at) {
    const tflm::Operand operand = rule.operands[at];
    found.push_back(cat(operand_name(operand), " ",
                        check.has(operand) ? type_name(check.type(operand)) : "none"));
  }
  return join(found);
}

inline std::string sizes_text(const tflm::Ints& shape) {
  std::vector<std::string> sizes;
  for (int32_t axis = 0; axis < std::min(shape.size(), tflm::Ints::kCapacity); ++axis)
    sizes.push_back(cat(shape[axis].value));
  return cat("[", join(sizes, ","), shape.is_whole() ? "]" : ",...]");
}

// A whole number in full; any other to six digits.
inline std::string figure_text(double number) {
  constexpr double kExact = 1e15;
  if (number > -kExact && number < kExact &&
      number == static_cast<double>(static_cast<int64_t>(number)))
    return cat(static_cast<int64_t>(number));
  constexpr int kDigits = 6;
  char text[32];
  return {text,
          std::to_chars(text, text + sizeof text, number, std::chars_format::general, kDigits).ptr};
}

inline std::string range_text(double low, double high) {
  if (low == high) return figure_text(low);
  if (high == tflm::Range::kEndless) return cat(figure_text(low), " or more");
  return low > high ? "none"
                    : cat(figure_text(low), high == low + 1 ? " or " : " to ", figure_text(high));
}

inline std::string quantization_text(const HostCheck& check, tflm::Operand operand) {
  return cat("scale ", figure_text(check.scale(operand)), " and zero point ",
             check.zero_point(operand).value);
}

inline std::string option_name(const tflm::Fault& fault) {
  if (fault.name != nullptr) return fault.name;
  const bool is_builtin =
      fault.rule == tflm::Rule::kOption || fault.rule == tflm::Rule::kLongOption;
  return is_builtin ? preflite::detail::row_at(static_cast<size_t>(fault.place)).name : "";
}

inline std::string counterpart_text(const Graph& graph, const tflm::Fault& fault) {
  if (fault.rule != tflm::Rule::kCalleeTensor) return "";
  return graph.subgraphs()[static_cast<size_t>(fault.place)]
      .tensors[static_cast<size_t>(fault.found)]
      .type_and_shape();
}

inline std::string fill_fault(Phrase phrase, const tflm::Fault& fault, const Graph& graph,
                              const Node& node, const HostCheck& check) {
  const bool is_low = !(fault.found > fault.low);
  return fill(
      phrase,
      {{"operand", operand_name(fault.operand)},
       {"type", type_name(check.type(fault.operand))},
       {"shape", sizes_text(check.shape(fault.operand))},
       {"stored", sizes_text(tflm::stored_shape(check.tensor(fault.operand)))},
       {"quantization", quantization_text(check, fault.operand)},
       {"zero_point", check.zero_point(fault.operand).value},
       {"other", operand_name(fault.other)},
       {"other_type", type_name(check.type(fault.other))},
       {"other_shape", sizes_text(check.shape(fault.other))},
       {"other_quantization", quantization_text(check, fault.other)},
       {"data_type", type_name(check.type(check.data()))},
       {"found", figure_text(fault.found)},
       {"low", figure_text(fault.low)},
       {"high", figure_text(fault.high)},
       {"wanted", range_text(fault.low, fault.high)},
       {"bound", cat(is_low ? "above " : "below ", figure_text(is_low ? fault.low : fault.high))},
       {"scale_counts", fault.high == 1 ? "1" : cat("1 or ", figure_text(fault.high))},
       {"place", fault.place},
       {"option", option_name(fault)},
       {"wanted_shape", sizes_text(fault.wanted_shape)},
       {"counterpart", counterpart_text(graph, fault)},
       {"types", found_types_text(fault.types, check)},
       {"accepted", accepted_text(fault.types)}},
      node.op);
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_TFLM_FAULT_TERMS_HPP_
