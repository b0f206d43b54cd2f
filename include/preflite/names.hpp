/// @file
/// Names and messages. Each list is linked only if its function is called.
#ifndef PREFLITE_NAMES_HPP_
#define PREFLITE_NAMES_HPP_

#include "detail/needs_cxx14.hpp"
#ifdef PREFLITE_HAS_CXX14

#include "detail/schema/enum_names.hpp"
#include "detail/tflm/entries.hpp"
#include "error.hpp"
#include "op_id.hpp"
#include "tensor_type.hpp"

namespace preflite {

/// The schema's spelling, such as "CONV_2D"; "" for a code from a newer schema.
constexpr const char* name_of(Op op) {
  return detail::name_at(detail::EnumNames<>::kBuiltinOperator, static_cast<int32_t>(op));
}

/// The schema's spelling, such as "INT8"; "" for a type from a newer schema.
constexpr const char* name_of(TensorType type) {
  return detail::name_at(detail::EnumNames<>::kTensorType, static_cast<int8_t>(type));
}

/// The resolver method that registers the op, such as "AddConv2D"; "" if TFLM ships no kernel.
constexpr const char* tflm_method_of(OpId op) {
  const char* method = detail::tflm::names_at(detail::tflm::entry_number(op)).method;
  return method != nullptr ? method : "";
}

/// The cause in words.
constexpr const char* message_of(ErrorCode code) {
  switch (code) {
    case ErrorCode::kNone:
      return "ok";
    case ErrorCode::kTooShort:
      return "too short to be a model: empty or cut off";
    case ErrorCode::kNotTflite:
      return "not a .tflite model: no TFL3 identifier";
    case ErrorCode::kBadOffset:
      return "cut off or damaged: a reference leads nowhere";
    case ErrorCode::kBadVtable:
      return "cut off or damaged: a table has no valid field list";
    case ErrorCode::kBadField:
      return "cut off or damaged: a field lies out of place";
    case ErrorCode::kBadVector:
      return "cut off or damaged: a list runs past the end";
    case ErrorCode::kBadString:
      return "cut off or damaged: a string has no end";
    case ErrorCode::kBadDataRange:
      return "cut off or damaged: appended data runs past the end";
    case ErrorCode::kBadOpCode:
      return "damaged: an op code is negative, or custom with no name";
    case ErrorCode::kBadOpCodeIndex:
      return "damaged: an op code index is out of range";
    case ErrorCode::kBadBufferIndex:
      return "damaged: a buffer index is out of range";
    case ErrorCode::kBadSubgraphIndex:
      return "damaged: a subgraph index is out of range";
    case ErrorCode::kBadTensorIndex:
      return "damaged: a tensor index is out of range";
    case ErrorCode::kNoSubgraphs:
      return "the model has no subgraphs";
    case ErrorCode::kTooMuchWork:
      return "damaged: its parts are shared too often to read";
    case ErrorCode::kMissingOp:
      return "an op is not registered";
    case ErrorCode::kAddFailed:
      return "the resolver is full";
    case ErrorCode::kOpSetFull:
      return "the op set is full: raise PREFLITE_OP_NAME_BYTES";
    case ErrorCode::kNoSuchField:
      return "no such field";
    case ErrorCode::kWrongType:
      return "wrong type";
    case ErrorCode::kWrongShape:
      return "wrong shape";
    case ErrorCode::kWrongCount:
      return "wrong count";
    case ErrorCode::kBrokenRule:
      return "TFLM refuses the model, or gets it wrong";
    case ErrorCode::kUnaligned:
      return "the model is not aligned: put it at a multiple of 16";
    case ErrorCode::kWorkspaceTooSmall:
      return "the workspace is too small: give it workspace_words(model)";
    case ErrorCode::kArenaTooSmall:
      return "the arena is too small";
    case ErrorCode::kPastLimits:
      return "too large or too tangled to size here: run preflite memory";
  }
  return "";
}

}  // namespace preflite

#endif  // PREFLITE_HAS_CXX14
#endif  // PREFLITE_NAMES_HPP_
