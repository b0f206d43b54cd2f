// The types that TFLM's reference kernels accept, from the sources of tensorflow/tflite-micro
// 90b983c. Optimized kernels may accept more.
#ifndef PREFLITE_HOST_TABLES_TFLM_TYPES_HPP_
#define PREFLITE_HOST_TABLES_TFLM_TYPES_HPP_

#include <string_view>

namespace preflite {
namespace host {
namespace detail {

struct TypeRule {
  std::string_view ops;       // An op must pass every rule that names it.
  std::string_view operands;  // "in1" is input 1. One that a node omits matches anything.
  std::string_view accepted;  // Combinations, between commas: a type per operand, "|" for "or".
};

// clang-format off
inline constexpr TypeRule kTflmTypeRules[] = {
  {"CEIL COS EXP FLOOR FLOOR_DIV FLOOR_MOD L2_POOL_2D LOG NEG ROUND SIN SQRT SQUARE",
   "in0 out0", "f32 f32"},
  {"ADD_N BATCH_TO_SPACE_ND CUMSUM DEPTH_TO_SPACE ELU GATHER GATHER_ND HARD_SWISH L2_NORMALIZATION "
   "LOG_SOFTMAX MIRROR_PAD REDUCE_MAX REDUCE_MIN RESIZE_BILINEAR SPACE_TO_BATCH_ND SPACE_TO_DEPTH",
   "in0 out0", "f32 f32, i8 i8"},
  {"ABS AVERAGE_POOL_2D EXPAND_DIMS LEAKY_RELU LOGISTIC MAX_POOL_2D MEAN PRELU RELU RELU6 "
   "RESIZE_NEAREST_NEIGHBOR RSQRT SUM TANH TRANSPOSE",
   "in0 out0", "f32 f32, i8 i8, i16 i16"},
  {"DYNAMIC_UPDATE_SLICE PAD PADV2 SPLIT_V UNPACK", "in0", "f32|i8|i16|i32"},
  {"SPLIT", "in1", "f32|i8|i16|i32"},
  {"MAXIMUM MINIMUM PACK", "in0", "f32|i8|i16|i32|i64"},
  {"SLICE STRIDED_SLICE", "in0", "f32|i8|i16|i32|bool"},
  {"CONCATENATION", "in0", "f32|i8|i16|i32|i64|bool"},
  {"REVERSE_V2", "in0", "f32|i8|u8|i16|i32|i64|bool"},
  {"ZEROS_LIKE", "in0", "f32|i8|i32|i64"},
  {"FILL", "in1", "f32|i8|i32"},
  {"SELECT_V2", "in0 in1", "bool f32|i8|i16"},
  {"CAST", "in0 out0", "f32|i8|i16|i32|u32|bool f32|i8|i16|i32|u32"},
  {"ARG_MAX ARG_MIN", "in0 in1 out0", "f32|i8 i32 i32"},
  {"SHAPE", "out0", "i32"},
  {"BROADCAST_ARGS", "in0", "i32|i64"},
  {"EMBEDDING_LOOKUP", "in0 in1 out0", "i32 f32 f32, i32 i8 f32|i8"},

  {"ADD MUL SQUARED_DIFFERENCE SUB", "in0 in1 out0", "f32 f32 f32, i8 i8 i8, i16 i16 i16, i32 i32 i32"},
  {"DIV", "in0 in1 out0", "f32 f32 f32, i8 i8 i8, i32 i32 i32"},
  {"EQUAL NOT_EQUAL", "in0", "f32|i8|i32|i64|bool"},
  {"GREATER", "in0", "f32|i8|i16|i32|i64"},
  {"GREATER_EQUAL LESS LESS_EQUAL", "in0", "f32|i8|i32|i64"},
  {"IF LOGICAL_AND LOGICAL_NOT LOGICAL_OR REDUCE_ALL", "in0", "bool"},
  {"SOFTMAX", "in0 out0", "f32 f32, i8 i8|i16, i16 i16"},
  {"QUANTIZE", "in0 out0", "f32|i32 i8|i16, i16 i8|i16|i32, i8 i8|u8|i16|i32, u8 i8"},
  {"DEQUANTIZE", "in0 out0", "i8|u8|i16 f32"},

  // Activations, weights, result.
  {"CONV_2D DEPTHWISE_CONV_2D FULLY_CONNECTED", "in0 in1 out0", "f32 f32 f32, i8 i8|i4 i8, i16 i8 i16"},
  {"TRANSPOSE_CONV", "in2 in1 out0", "f32 f32 f32, i8 i8 i8, i16 i8 i16"},
  {"BATCH_MATMUL", "in0 in1 out0", "f32 f32 f32, i8 i8 i8, i16 i16 i16"},
  {"SVDF", "in0 in1 in2", "f32 f32 f32, i8 i8 i8|i16"},
  {"UNIDIRECTIONAL_SEQUENCE_LSTM", "in0 in2 in19", "f32 f32 f32, i8|i16 i8 i16"},

  // Axes, sizes and indices.
  {"CUMSUM EXPAND_DIMS GATHER GATHER_ND MEAN REDUCE_ALL REDUCE_MAX REDUCE_MIN RESIZE_BILINEAR "
   "RESIZE_NEAREST_NEIGHBOR REVERSE_V2 SUM", "in1", "i32"},
  {"BROADCAST_TO MIRROR_PAD SLICE", "in1", "i32|i64"},
  {"DYNAMIC_UPDATE_SLICE", "in2", "i32|i64"},
  {"ASSIGN_VARIABLE", "in0", "resource|i32"},
  {"READ_VARIABLE", "in0", "resource"},

  {"CUSTOM:CIRCULAR_BUFFER", "in0", "i8"},
  {"CUSTOM:TFLite_Detection_PostProcess", "in0 in1", "f32 f32"},
  {"CUSTOM:SignalDelay CUSTOM:SignalEnergy CUSTOM:SignalFftAutoScale CUSTOM:SignalFramer "
   "CUSTOM:SignalStacker CUSTOM:SignalWindow", "in0", "i16"},
  {"CUSTOM:SignalFilterBank CUSTOM:SignalFilterBankLog CUSTOM:SignalFilterBankSpectralSubtraction "
   "CUSTOM:SignalPCAN", "in0", "u32"},
  {"CUSTOM:SignalFilterBankSquareRoot", "in0", "u64"},
  {"CUSTOM:SignalIrfft CUSTOM:SignalRfft", "in0", "f32|i16|i32"},
  {"CUSTOM:SignalOverlapAdd", "in0", "f32|i16"},

  // These move bytes, or leave the types to others.
  {"CALL_ONCE RESHAPE SQUEEZE VAR_HANDLE WHILE CUSTOM:TFLM_DECODE CUSTOM:ethos-u", "", ""},
};
// clang-format on

// Kernels that divide by the scales of their int8 and int16 operands.
inline constexpr std::string_view kTflmOpsThatNeedScales =
    "ADD ADD_N BATCH_MATMUL CONV_2D CUMSUM DEPTHWISE_CONV_2D DEQUANTIZE DIV ELU FULLY_CONNECTED "
    "HARD_SWISH LEAKY_RELU LOGISTIC LOG_SOFTMAX MUL PRELU QUANTIZE RSQRT SOFTMAX "
    "SQUARED_DIFFERENCE SUB TANH TRANSPOSE_CONV";

// Kernels that rescale int8 operands only.
inline constexpr std::string_view kTflmOpsThatNeedInt8Scales =
    "ABS EQUAL GREATER GREATER_EQUAL LESS LESS_EQUAL NOT_EQUAL";

struct ConstantRule {
  std::string_view ops;
  std::string_view operands;
};

// Operands that must be known when the arena is planned.
inline constexpr ConstantRule kTflmConstantRules[] = {
    {"FILL SPLIT", "in0"},
    {"BROADCAST_TO EXPAND_DIMS PAD PADV2 RESIZE_BILINEAR RESIZE_NEAREST_NEIGHBOR TRANSPOSE", "in1"},
    {"SPLIT_V", "in2"},
    {"STRIDED_SLICE", "in1 in2 in3"},
};

// The tensor types that TFLM can allocate at all.
inline constexpr std::string_view kTflmTensorTypes =
    "FLOAT16 BFLOAT16 FLOAT32 FLOAT64 INT4 INT8 UINT8 INT16 UINT16 INT32 UINT32 INT64 UINT64 BOOL "
    "RESOURCE COMPLEX64 COMPLEX128";

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_TABLES_TFLM_TYPES_HPP_
