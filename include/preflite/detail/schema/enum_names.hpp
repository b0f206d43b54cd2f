// The spellings of the schema's enum values.
#ifndef PREFLITE_DETAIL_SCHEMA_ENUM_NAMES_HPP_
#define PREFLITE_DETAIL_SCHEMA_ENUM_NAMES_HPP_

#include <stddef.h>
#include <stdint.h>

namespace preflite {
namespace detail {

enum class EnumId : uint8_t {
  kNone,
  kTensorType,
  kDimensionType,
  kBuiltinOperator,
  kStablehloPrecisionConfig,
  kStablehloComparisonDirection,
  kStablehloComparisonType,
  kRngAlgorithm,
  kPadding,
  kActivationFunctionType,
  kLSHProjectionType,
  kFullyConnectedOptionsWeightsFormat,
  kLSTMKernelType,
  kCombinerType,
  kMirrorPadMode,
  kReduceWindowFunction,
  kCustomOptionsFormat,
};

// One array per enum, indexed by value, so that a program links only the ones it names.
template <class = void>
struct EnumNames {
  static constexpr const char* kTensorType[] = {
      "FLOAT32",  "FLOAT16",  "INT32",     "UINT8",         "INT64",      "STRING",
      "BOOL",     "INT16",    "COMPLEX64", "INT8",          "FLOAT64",    "COMPLEX128",
      "UINT64",   "RESOURCE", "VARIANT",   "UINT32",        "UINT16",     "INT4",
      "BFLOAT16", "INT2",     "UINT4",     "FLOAT8_E4M3FN", "FLOAT8_E5M2"};
  static constexpr const char* kDimensionType[] = {"DENSE", "SPARSE_CSR"};
  static constexpr const char* kBuiltinOperator[] = {"ADD",
                                                     "AVERAGE_POOL_2D",
                                                     "CONCATENATION",
                                                     "CONV_2D",
                                                     "DEPTHWISE_CONV_2D",
                                                     "DEPTH_TO_SPACE",
                                                     "DEQUANTIZE",
                                                     "EMBEDDING_LOOKUP",
                                                     "FLOOR",
                                                     "FULLY_CONNECTED",
                                                     "HASHTABLE_LOOKUP",
                                                     "L2_NORMALIZATION",
                                                     "L2_POOL_2D",
                                                     "LOCAL_RESPONSE_NORMALIZATION",
                                                     "LOGISTIC",
                                                     "LSH_PROJECTION",
                                                     "LSTM",
                                                     "MAX_POOL_2D",
                                                     "MUL",
                                                     "RELU",
                                                     "RELU_N1_TO_1",
                                                     "RELU6",
                                                     "RESHAPE",
                                                     "RESIZE_BILINEAR",
                                                     "RNN",
                                                     "SOFTMAX",
                                                     "SPACE_TO_DEPTH",
                                                     "SVDF",
                                                     "TANH",
                                                     "CONCAT_EMBEDDINGS",
                                                     "SKIP_GRAM",
                                                     "CALL",
                                                     "CUSTOM",
                                                     "EMBEDDING_LOOKUP_SPARSE",
                                                     "PAD",
                                                     "UNIDIRECTIONAL_SEQUENCE_RNN",
                                                     "GATHER",
                                                     "BATCH_TO_SPACE_ND",
                                                     "SPACE_TO_BATCH_ND",
                                                     "TRANSPOSE",
                                                     "MEAN",
                                                     "SUB",
                                                     "DIV",
                                                     "SQUEEZE",
                                                     "UNIDIRECTIONAL_SEQUENCE_LSTM",
                                                     "STRIDED_SLICE",
                                                     "BIDIRECTIONAL_SEQUENCE_RNN",
                                                     "EXP",
                                                     "TOPK_V2",
                                                     "SPLIT",
                                                     "LOG_SOFTMAX",
                                                     "DELEGATE",
                                                     "BIDIRECTIONAL_SEQUENCE_LSTM",
                                                     "CAST",
                                                     "PRELU",
                                                     "MAXIMUM",
                                                     "ARG_MAX",
                                                     "MINIMUM",
                                                     "LESS",
                                                     "NEG",
                                                     "PADV2",
                                                     "GREATER",
                                                     "GREATER_EQUAL",
                                                     "LESS_EQUAL",
                                                     "SELECT",
                                                     "SLICE",
                                                     "SIN",
                                                     "TRANSPOSE_CONV",
                                                     "SPARSE_TO_DENSE",
                                                     "TILE",
                                                     "EXPAND_DIMS",
                                                     "EQUAL",
                                                     "NOT_EQUAL",
                                                     "LOG",
                                                     "SUM",
                                                     "SQRT",
                                                     "RSQRT",
                                                     "SHAPE",
                                                     "POW",
                                                     "ARG_MIN",
                                                     "FAKE_QUANT",
                                                     "REDUCE_PROD",
                                                     "REDUCE_MAX",
                                                     "PACK",
                                                     "LOGICAL_OR",
                                                     "ONE_HOT",
                                                     "LOGICAL_AND",
                                                     "LOGICAL_NOT",
                                                     "UNPACK",
                                                     "REDUCE_MIN",
                                                     "FLOOR_DIV",
                                                     "REDUCE_ANY",
                                                     "SQUARE",
                                                     "ZEROS_LIKE",
                                                     "FILL",
                                                     "FLOOR_MOD",
                                                     "RANGE",
                                                     "RESIZE_NEAREST_NEIGHBOR",
                                                     "LEAKY_RELU",
                                                     "SQUARED_DIFFERENCE",
                                                     "MIRROR_PAD",
                                                     "ABS",
                                                     "SPLIT_V",
                                                     "UNIQUE",
                                                     "CEIL",
                                                     "REVERSE_V2",
                                                     "ADD_N",
                                                     "GATHER_ND",
                                                     "COS",
                                                     "WHERE",
                                                     "RANK",
                                                     "ELU",
                                                     "REVERSE_SEQUENCE",
                                                     "MATRIX_DIAG",
                                                     "QUANTIZE",
                                                     "MATRIX_SET_DIAG",
                                                     "ROUND",
                                                     "HARD_SWISH",
                                                     "IF",
                                                     "WHILE",
                                                     "NON_MAX_SUPPRESSION_V4",
                                                     "NON_MAX_SUPPRESSION_V5",
                                                     "SCATTER_ND",
                                                     "SELECT_V2",
                                                     "DENSIFY",
                                                     "SEGMENT_SUM",
                                                     "BATCH_MATMUL",
                                                     "PLACEHOLDER_FOR_GREATER_OP_CODES",
                                                     "CUMSUM",
                                                     "CALL_ONCE",
                                                     "BROADCAST_TO",
                                                     "RFFT2D",
                                                     "CONV_3D",
                                                     "IMAG",
                                                     "REAL",
                                                     "COMPLEX_ABS",
                                                     "HASHTABLE",
                                                     "HASHTABLE_FIND",
                                                     "HASHTABLE_IMPORT",
                                                     "HASHTABLE_SIZE",
                                                     "REDUCE_ALL",
                                                     "CONV_3D_TRANSPOSE",
                                                     "VAR_HANDLE",
                                                     "READ_VARIABLE",
                                                     "ASSIGN_VARIABLE",
                                                     "BROADCAST_ARGS",
                                                     "RANDOM_STANDARD_NORMAL",
                                                     "BUCKETIZE",
                                                     "RANDOM_UNIFORM",
                                                     "MULTINOMIAL",
                                                     "GELU",
                                                     "DYNAMIC_UPDATE_SLICE",
                                                     "RELU_0_TO_1",
                                                     "UNSORTED_SEGMENT_PROD",
                                                     "UNSORTED_SEGMENT_MAX",
                                                     "UNSORTED_SEGMENT_SUM",
                                                     "ATAN2",
                                                     "UNSORTED_SEGMENT_MIN",
                                                     "SIGN",
                                                     "BITCAST",
                                                     "BITWISE_XOR",
                                                     "RIGHT_SHIFT",
                                                     "STABLEHLO_LOGISTIC",
                                                     "STABLEHLO_ADD",
                                                     "STABLEHLO_DIVIDE",
                                                     "STABLEHLO_MULTIPLY",
                                                     "STABLEHLO_MAXIMUM",
                                                     "STABLEHLO_RESHAPE",
                                                     "STABLEHLO_CLAMP",
                                                     "STABLEHLO_CONCATENATE",
                                                     "STABLEHLO_BROADCAST_IN_DIM",
                                                     "STABLEHLO_CONVOLUTION",
                                                     "STABLEHLO_SLICE",
                                                     "STABLEHLO_CUSTOM_CALL",
                                                     "STABLEHLO_REDUCE",
                                                     "STABLEHLO_ABS",
                                                     "STABLEHLO_AND",
                                                     "STABLEHLO_COSINE",
                                                     "STABLEHLO_EXPONENTIAL",
                                                     "STABLEHLO_FLOOR",
                                                     "STABLEHLO_LOG",
                                                     "STABLEHLO_MINIMUM",
                                                     "STABLEHLO_NEGATE",
                                                     "STABLEHLO_OR",
                                                     "STABLEHLO_POWER",
                                                     "STABLEHLO_REMAINDER",
                                                     "STABLEHLO_RSQRT",
                                                     "STABLEHLO_SELECT",
                                                     "STABLEHLO_SUBTRACT",
                                                     "STABLEHLO_TANH",
                                                     "STABLEHLO_SCATTER",
                                                     "STABLEHLO_COMPARE",
                                                     "STABLEHLO_CONVERT",
                                                     "STABLEHLO_DYNAMIC_SLICE",
                                                     "STABLEHLO_DYNAMIC_UPDATE_SLICE",
                                                     "STABLEHLO_PAD",
                                                     "STABLEHLO_IOTA",
                                                     "STABLEHLO_DOT_GENERAL",
                                                     "STABLEHLO_REDUCE_WINDOW",
                                                     "STABLEHLO_SORT",
                                                     "STABLEHLO_WHILE",
                                                     "STABLEHLO_GATHER",
                                                     "STABLEHLO_TRANSPOSE",
                                                     "DILATE",
                                                     "STABLEHLO_RNG_BIT_GENERATOR",
                                                     "REDUCE_WINDOW",
                                                     "STABLEHLO_COMPOSITE",
                                                     "STABLEHLO_SHIFT_LEFT",
                                                     "STABLEHLO_CBRT",
                                                     "STABLEHLO_CASE"};
  static constexpr const char* kStablehloPrecisionConfig[] = {"DEFAULT", "HIGH", "HIGHEST"};
  static constexpr const char* kStablehloComparisonDirection[] = {
      "STABLEHLO_COMPARISON_DIRECTION_EQ", "STABLEHLO_COMPARISON_DIRECTION_NE",
      "STABLEHLO_COMPARISON_DIRECTION_GE", "STABLEHLO_COMPARISON_DIRECTION_GT",
      "STABLEHLO_COMPARISON_DIRECTION_LE", "STABLEHLO_COMPARISON_DIRECTION_LT"};
  static constexpr const char* kStablehloComparisonType[] = {
      "STABLEHLO_COMPARISON_TYPE_NOTYPE", "STABLEHLO_COMPARISON_TYPE_FLOAT",
      "STABLEHLO_COMPARISON_TYPE_FLOAT_TOTAL_ORDER", "STABLEHLO_COMPARISON_TYPE_SIGNED",
      "STABLEHLO_COMPARISON_TYPE_UNSIGNED"};
  static constexpr const char* kRngAlgorithm[] = {"DEFAULT", "PHILOX", "THREEFRY"};
  static constexpr const char* kPadding[] = {"SAME", "VALID"};
  static constexpr const char* kActivationFunctionType[] = {"NONE",  "RELU", "RELU_N1_TO_1",
                                                            "RELU6", "TANH", "SIGN_BIT"};
  static constexpr const char* kLSHProjectionType[] = {"UNKNOWN", "SPARSE", "DENSE"};
  static constexpr const char* kFullyConnectedOptionsWeightsFormat[] = {"DEFAULT",
                                                                        "SHUFFLED4x16INT8"};
  static constexpr const char* kLSTMKernelType[] = {"FULL", "BASIC"};
  static constexpr const char* kCombinerType[] = {"SUM", "MEAN", "SQRTN"};
  static constexpr const char* kMirrorPadMode[] = {"REFLECT", "SYMMETRIC"};
  static constexpr const char* kReduceWindowFunction[] = {"UNSUPPORTED", "ADD", "MUL", "MINIMUM",
                                                          "MAXIMUM",     "ALL", "ANY"};
  static constexpr const char* kCustomOptionsFormat[] = {"FLEXBUFFERS"};
};

#if __cplusplus < 201703L
template <class T>
constexpr const char* EnumNames<T>::kTensorType[];
template <class T>
constexpr const char* EnumNames<T>::kDimensionType[];
template <class T>
constexpr const char* EnumNames<T>::kBuiltinOperator[];
template <class T>
constexpr const char* EnumNames<T>::kStablehloPrecisionConfig[];
template <class T>
constexpr const char* EnumNames<T>::kStablehloComparisonDirection[];
template <class T>
constexpr const char* EnumNames<T>::kStablehloComparisonType[];
template <class T>
constexpr const char* EnumNames<T>::kRngAlgorithm[];
template <class T>
constexpr const char* EnumNames<T>::kPadding[];
template <class T>
constexpr const char* EnumNames<T>::kActivationFunctionType[];
template <class T>
constexpr const char* EnumNames<T>::kLSHProjectionType[];
template <class T>
constexpr const char* EnumNames<T>::kFullyConnectedOptionsWeightsFormat[];
template <class T>
constexpr const char* EnumNames<T>::kLSTMKernelType[];
template <class T>
constexpr const char* EnumNames<T>::kCombinerType[];
template <class T>
constexpr const char* EnumNames<T>::kMirrorPadMode[];
template <class T>
constexpr const char* EnumNames<T>::kReduceWindowFunction[];
template <class T>
constexpr const char* EnumNames<T>::kCustomOptionsFormat[];
#endif

template <size_t kCount>
constexpr const char* name_at(const char* const (&names)[kCount], int64_t value) {
  return value >= 0 && value < static_cast<int64_t>(kCount) ? names[value] : "";
}

// The schema's spelling of a value, or "" for one from a newer schema.
template <class Lazy = void>
constexpr const char* enum_name(EnumId id, int64_t value) {
  using Names = EnumNames<Lazy>;
  switch (id) {
    case EnumId::kTensorType:
      return name_at(Names::kTensorType, value);
    case EnumId::kDimensionType:
      return name_at(Names::kDimensionType, value);
    case EnumId::kBuiltinOperator:
      return name_at(Names::kBuiltinOperator, value);
    case EnumId::kStablehloPrecisionConfig:
      return name_at(Names::kStablehloPrecisionConfig, value);
    case EnumId::kStablehloComparisonDirection:
      return name_at(Names::kStablehloComparisonDirection, value);
    case EnumId::kStablehloComparisonType:
      return name_at(Names::kStablehloComparisonType, value);
    case EnumId::kRngAlgorithm:
      return name_at(Names::kRngAlgorithm, value);
    case EnumId::kPadding:
      return name_at(Names::kPadding, value);
    case EnumId::kActivationFunctionType:
      return name_at(Names::kActivationFunctionType, value);
    case EnumId::kLSHProjectionType:
      return name_at(Names::kLSHProjectionType, value);
    case EnumId::kFullyConnectedOptionsWeightsFormat:
      return name_at(Names::kFullyConnectedOptionsWeightsFormat, value);
    case EnumId::kLSTMKernelType:
      return name_at(Names::kLSTMKernelType, value);
    case EnumId::kCombinerType:
      return name_at(Names::kCombinerType, value);
    case EnumId::kMirrorPadMode:
      return name_at(Names::kMirrorPadMode, value);
    case EnumId::kReduceWindowFunction:
      return name_at(Names::kReduceWindowFunction, value);
    case EnumId::kCustomOptionsFormat:
      return name_at(Names::kCustomOptionsFormat, value);
    case EnumId::kNone:
      break;
  }
  return "";
}

}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_SCHEMA_ENUM_NAMES_HPP_
