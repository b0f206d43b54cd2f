// Holds what an interpreter is given, and what is done with its tensors, against a model.
#ifndef PREFLITE_HOST_DETAIL_FIRMWARE_INTERPRETER_CHECK_HPP_
#define PREFLITE_HOST_DETAIL_FIRMWARE_INTERPRETER_CHECK_HPP_

#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "../../firmware.hpp"
#include "../../tflm_check.hpp"
#include "../source/assumptions.hpp"
#include "../source/element_types.hpp"
#include "../tflm/resource_variables.hpp"

namespace preflite {
namespace host {
namespace detail {

inline void check_variables(const Graph& graph, const Interpreter& interpreter,
                            Findings& findings) {
  const size_t count = ResourceVariables(graph).count();
  if (count == 0 || !interpreter.variables) return;
  // What the interpreter is given is known, so the advice to give it some is spent.
  const auto is_advice = [](const Finding& finding) {
    return finding.severity == Severity::kNote && is_kind(finding, catalogue::kResourceVariables);
  };
  findings.erase(std::remove_if(findings.begin(), findings.end(), is_advice), findings.end());
  if (*interpreter.variables >= count) return;
  findings.push_back(
      say(*interpreter.variables == 0 ? catalogue::kNoVariables : catalogue::kTooFewVariables,
          op_name(Op::kVarHandle),
          {{"variables", counted(count, "resource variable")},
           {"count", count},
           {"room", *interpreter.variables}})
          .in(interpreter.file, interpreter.line));
}

inline std::string arena_name(const SourceArena& arena) {
  return arena.name.empty() ? "the arena" : arena.name;
}

inline void check_source_arena(const Graph& graph, const Interpreter& interpreter,
                               const TflmTarget& target, Findings& findings) {
  const SourceArena& arena = interpreter.arena;
  if (!arena.bytes) {
    if (interpreter.line != 0)
      findings.push_back(say(catalogue::kArenaUnseen).in(interpreter.file, interpreter.line));
    return;
  }
  Findings own;
  if (arena.real_bytes && *arena.real_bytes < *arena.bytes) {
    own.push_back(
        say(catalogue::kArenaOverstated, "",
            {{"stated", *arena.bytes}, {"arena", arena_name(arena)}, {"size", *arena.real_bytes}}));
  }
  Report report(graph.name());
  check_arena_size(graph, target, *arena.bytes, report);
  for (Finding& finding : report.take()) {
    // Every release must hold the tensors that are alive at once, but its own records differ.
    const bool may_fit = interpreter.is_old && finding.severity == Severity::kError &&
                         *arena.bytes >= plan_arena(graph).peak_bytes;
    own.push_back(may_fit ? say(catalogue::kArenaOnOldTflm, "",
                                {{"message", finding.message}, {"fix", finding.fix}})
                          : finding);
  }
  if (arena.alignment && *arena.alignment < kTflmAlignment) {
    const uint64_t lost = kTflmAlignment - *arena.alignment;
    const uint64_t needed = size_arena(graph, target).arena_bytes;
    const bool is_tight = *arena.bytes >= needed && *arena.bytes < needed + lost;
    own.push_back(say(is_tight ? catalogue::kUnalignedTightArena : catalogue::kUnalignedArena, "",
                      {{"arena", arena_name(arena)}, {"lost", lost}}));
  }
  for (Finding& finding : own) findings.push_back(finding.in(arena.file, arena.line));
}

inline const TensorInfo* tensor_of(const Graph& graph, const TensorAccess& access) {
  const Operands& tensors = access.is_output ? graph.main().outputs : graph.main().inputs;
  return access.index < tensors.size() ? tensors[access.index] : nullptr;
}

inline bool is_right_for(const Graph& graph, const TensorAccess& access) {
  const TensorInfo* tensor = tensor_of(graph, access);
  return tensor == nullptr || tensor->type == access.type;
}

// As the source would write it, in the manner of `access`.
inline std::string spelling_for(TensorType type, const TensorAccess& access) {
  const bool is_function = has(lower(access.spelling), "tensor");
  for (const ElementType& known : kElementTypes) {
    if (known.type == type)
      return is_function ? cat(access.spelling, "<", known.name, ">") : cat("data.", known.member);
  }
  return "data.data";
}

// `is_excused` tells whether an access serves some other model.
template <class IsExcused>
void check_accesses(const Graph& graph, const Interpreter& interpreter, const IsExcused& is_excused,
                    Findings& findings) {
  const std::vector<TensorAccess>& all = interpreter.accesses;
  std::set<std::pair<const TensorInfo*, TensorType>> reported;
  for (const bool is_indexed : {true, false}) {
    for (const TensorAccess& access : all) {
      if (access.is_indexed != is_indexed || is_right_for(graph, access)) continue;
      const TensorInfo& tensor = *tensor_of(graph, access);
      const bool has_right_one =
          std::any_of(all.begin(), all.end(), [&](const TensorAccess& other) {
            return tensor_of(graph, other) == &tensor && other.type == tensor.type;
          });
      // Any two of these are the signs of code that serves several types.
      const int signs = (has_right_one ? 1 : 0) + (access.is_type_read ? 1 : 0) +
                        (access.only_if.empty() ? 0 : 1);
      if (signs >= 2 || is_excused(access) || !reported.emplace(&tensor, access.type).second)
        continue;
      const auto is_byte = [](TensorType type) {
        return type == TensorType::kInt8 || type == TensorType::kUInt8;
      };
      // A tensor of any type may be copied byte by byte.
      const bool is_sure = access.is_indexed && access.type != TensorType::kUInt8 &&
                           of_the_build(access.only_if).empty();
      const Wording& wording = is_byte(access.type) && is_byte(tensor.type)
                                   ? catalogue::kWrongSignedness
                               : is_sure ? catalogue::kWrongElementType
                                         : catalogue::kWrongPointerType;
      findings.push_back(say(wording, "",
                             {{"side", access.is_output ? "output" : "input"},
                              {"index", access.index},
                              {"type", type_name(tensor.type)},
                              {"taken", type_name(access.type)},
                              {"spelling", spelling_for(access.type, access)},
                              {"right", spelling_for(tensor.type, access)}})
                             .in(access.file, access.line));
    }
  }
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_FIRMWARE_INTERPRETER_CHECK_HPP_
