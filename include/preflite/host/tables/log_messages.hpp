// The failure messages of TFLM, LiteRT and TensorFlow, in old and current wordings.
#ifndef PREFLITE_HOST_TABLES_LOG_MESSAGES_HPP_
#define PREFLITE_HOST_TABLES_LOG_MESSAGES_HPP_

#include <cstdint>
#include <string_view>

namespace preflite {
namespace host {
namespace detail {

enum class Failure : uint8_t {
  kMissingBuiltin,  // op, version
  kNoRegistration,  // op: the line after the above, or the only one for a custom op
  kMissingCustom,   // name
  kResolverFull,    // n is the size; code or name
  kDuplicate,       // code or name
  kCodeTooNew,      // code
  kFlexNotLinked,
  kHybrid,
  kUnsupportedType,  // name is the type
  kNodeFailed,       // name is the op, n the node
  kNoTempTensor,     // for its type, unless the arena has just run out
  kArenaRequest,     // n is requested, m available
  kArenaHead,        // the same, for the whole head
  kBadCodeIndex,     // n
  kNotAModel,
  kSchemaVersion,  // n
  kNoVariables,
  kNonConstant,      // name is the operand
  kNoOpKernel,       // name, node
  kOpNotRegistered,  // name
  kTflmSign,         // No cause, but it tells who wrote the message that TFLM and LiteRT share.
  kLitertSign,
};

// In a pattern, blanks and letter case do not matter, and "*" skips part of a line. "{op}" is a
// builtin's name and "{new}" one that the schema lacks; "{name}" and "{node}" are words; "{code}",
// "{version}", "{n}" and "{m}" are numbers. Of the patterns that match at one place, the first
// counts, so a message's shorter forms, for lines that are cut, come after its longer ones.
struct LogMessage {
  Failure failure;
  std::string_view pattern;
};

// clang-format off
inline constexpr LogMessage kLogMessages[] = {
  {Failure::kMissingBuiltin, "builtin opcode '{op}' version '{version}'"},
  {Failure::kMissingBuiltin, "builtin opcode '{op}'"},
  {Failure::kMissingBuiltin, "builtin opcode '{new}'"},
  {Failure::kCodeTooNew, "builtin opcode '' version"},
  {Failure::kMissingBuiltin, "builtin opcode '"},
  {Failure::kNoRegistration, "registration from op code {op}"},
  {Failure::kNoRegistration, "registration from op code"},
  {Failure::kMissingCustom, "find custom op for name '{name}'"},
  {Failure::kMissingCustom, "unresolved custom op: {name} See instructions"},
  {Failure::kMissingCustom, "unresolved custom op: {name}"},
  {Failure::kMissingCustom, "unresolved custom op"},
  {Failure::kResolverFull, "register builtin op #{code}, resolver size is too small ({n})"},
  {Failure::kResolverFull, "register builtin op #{code},"},
  {Failure::kResolverFull, "register custom op '{name}', resolver size is too small ({n})"},
  {Failure::kResolverFull, "register custom op '{name}', resolver"},
  {Failure::kResolverFull, "is too small ({n})"},
  {Failure::kDuplicate, "AddBuiltin with the same op more than once is not supported (Op: #{code})"},
  {Failure::kDuplicate, "AddBuiltin with the same op more than"},
  {Failure::kDuplicate, "AddCustom for the same op more than once is not supported (Op: {name})"},
  {Failure::kDuplicate, "AddCustom for the same op more than"},
  {Failure::kCodeTooNew, "builtin_code out of range: {code}. Are you"},
  {Failure::kCodeTooNew, "builtin_code out of range: {code}"},
  {Failure::kCodeTooNew, "builtin_code out of range"},

  {Failure::kFlexNotLinked, "Select TensorFlow op(s), included in the given model"},
  {Failure::kFlexNotLinked, "Regular TensorFlow ops are not supported by this"},
  {Failure::kOpNotRegistered, "Op type not registered '{name}'"},
  {Failure::kNoOpKernel, "registered to support Op '{name}' used by {{node {node}}}"},
  {Failure::kNoOpKernel, "registered to support Op '{name}' used by node {node}"},
  {Failure::kNoOpKernel, "registered to support Op '{name}'"},
  {Failure::kNoOpKernel, "No registered '{name}' OpKernel for * compatible with node {{node {node}}}"},
  {Failure::kNoOpKernel, "No registered '{name}' OpKernel"},

  {Failure::kHybrid, "Hybrid models are not supp"},
  {Failure::kUnsupportedType, "type {name} ({n}) not supp"},
  {Failure::kUnsupportedType, "type {name} ({n}) is not supp"},
  {Failure::kUnsupportedType, "type {name} ({n}) currently not supp"},
  {Failure::kUnsupportedType, "type '{name}' * not supp"},
  {Failure::kUnsupportedType, "type {name} not supp"},
  {Failure::kUnsupportedType, "type {name} is not supp"},
  {Failure::kUnsupportedType, "type {name} not currently supp"},
  {Failure::kUnsupportedType, "type {name} currently not supp"},
  {Failure::kUnsupportedType, "type {name} is currently not supp"},
  {Failure::kUnsupportedType, "Input {name}, output * not supp"},
  {Failure::kUnsupportedType, "only support* got {name}"},
  {Failure::kUnsupportedType, "supported currently, got {name}"},
  {Failure::kUnsupportedType, "Unsupported data type {n} in tensor"},
  {Failure::kUnsupportedType, "Unsupported type {name}"},
  {Failure::kUnsupportedType, "type == kTfLite* was not true"},
  {Failure::kUnsupportedType, "type != kTfLite*({name} != "},
  {Failure::kUnsupportedType, "type != output->type ({name} != "},
  {Failure::kNoTempTensor, "populate a temp TfLiteTensor struct from flatbuffer"},
  {Failure::kNonConstant, "Non-constant >{name}< tensor is not supp"},
  {Failure::kNoVariables, "requires resource variables"},
  {Failure::kNodeFailed, "Node {name} (number {n}f) failed to"},
  {Failure::kNodeFailed, "Node {name} (number {n}) failed to"},
  {Failure::kNodeFailed, "Node number {n} ({name}) failed to"},

  {Failure::kArenaHead, "too small for all buffers. Needed {n} but only {m} was"},
  {Failure::kArenaHead, "too small for activation buffers. Needed {n} but only {m} was"},
  {Failure::kArenaHead, "Arena size is too small for"},
  {Failure::kArenaRequest, "Failed to * Requested: {n}, available {m},"},
  {Failure::kArenaRequest, "Failed to resize buffer"},
  {Failure::kArenaRequest, "Failed to allocate tail memory"},
  {Failure::kArenaRequest, "Failed to allocate temp memory"},
  {Failure::kArenaRequest, "Failed to allocate memory for * {n} bytes required"},
  {Failure::kArenaRequest, "Failed to allocate memory for node_and_registrations"},
  {Failure::kArenaRequest, "Failed to allocate variable tensor of size {n}"},

  {Failure::kBadCodeIndex, "registration for opcode_index {n}"},
  {Failure::kBadCodeIndex, "registration for opcode_index"},
  {Failure::kSchemaVersion, "is schema version {n} not equal"},
  {Failure::kNotAModel, "has model identifier '"},
  {Failure::kNotAModel, "must have at least 7 bytes"},
  {Failure::kNotAModel, "is not a valid Flatbuffer"},
  {Failure::kNotAModel, "is not a valid TensorFlow Lite model"},
  {Failure::kNotAModel, "does not encode a valid TensorFlow"},

  {Failure::kTflmSign, "AllocateTensors"},
  {Failure::kTflmSign, "Failed starting model allocation"},
  {Failure::kLitertSign, "Registration failed"},
  {Failure::kLitertSign, "Cannot create interpreter"},
  {Failure::kLitertSign, "E/tflite"},
  {Failure::kLitertSign, "E tflite"},
  {Failure::kLitertSign, "ValueError"},
  {Failure::kLitertSign, "java.lang"},
};
// clang-format on

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_TABLES_LOG_MESSAGES_HPP_
