// Every enumerator of release 0.1.0, in the order of its value. Programs store and log them.
#include <doctest/doctest.h>

#include <initializer_list>
#include <preflite/preflite.hpp>
#include <type_traits>

using namespace preflite;

namespace {

template <class Underlying, class Enum>
void check_count_up(std::initializer_list<Enum> enumerators) {
  static_assert(std::is_same<std::underlying_type_t<Enum>, Underlying>::value, "");
  int expected = 0;
  for (const Enum enumerator : enumerators) CHECK(static_cast<int>(enumerator) == expected++);
}

}  // namespace

TEST_CASE("released: enumerators keep their names and values") {
  // clang-format off
  check_count_up<uint8_t>({
      ErrorCode::kNone, ErrorCode::kTooShort, ErrorCode::kNotTflite, ErrorCode::kBadOffset,
      ErrorCode::kBadVtable, ErrorCode::kBadField, ErrorCode::kBadVector, ErrorCode::kBadString,
      ErrorCode::kBadDataRange, ErrorCode::kBadOpCode, ErrorCode::kBadOpCodeIndex,
      ErrorCode::kBadBufferIndex, ErrorCode::kBadSubgraphIndex, ErrorCode::kBadTensorIndex,
      ErrorCode::kNoSubgraphs, ErrorCode::kTooMuchWork, ErrorCode::kMissingOp,
      ErrorCode::kAddFailed, ErrorCode::kOpSetFull, ErrorCode::kNoSuchField,
      ErrorCode::kWrongType, ErrorCode::kWrongShape, ErrorCode::kWrongCount});
  check_count_up<int8_t>({
      TensorType::kFloat32, TensorType::kFloat16, TensorType::kInt32, TensorType::kUInt8,
      TensorType::kInt64, TensorType::kString, TensorType::kBool, TensorType::kInt16,
      TensorType::kComplex64, TensorType::kInt8, TensorType::kFloat64, TensorType::kComplex128,
      TensorType::kUInt64, TensorType::kResource, TensorType::kVariant, TensorType::kUInt32,
      TensorType::kUInt16, TensorType::kInt4, TensorType::kBFloat16, TensorType::kInt2,
      TensorType::kUInt4, TensorType::kFloat8E4M3FN, TensorType::kFloat8E5M2});
  check_count_up<uint8_t>({
      FieldType::kNone, FieldType::kBool, FieldType::kInteger, FieldType::kUnsigned,
      FieldType::kFloat, FieldType::kString, FieldType::kObject});
  check_count_up<int8_t>({DimensionType::kDense, DimensionType::kSparseCsr});
  check_count_up<int32_t>({
      Op::kAdd, Op::kAveragePool2D, Op::kConcatenation, Op::kConv2D, Op::kDepthwiseConv2D,
      Op::kDepthToSpace, Op::kDequantize, Op::kEmbeddingLookup, Op::kFloor, Op::kFullyConnected,
      Op::kHashtableLookup, Op::kL2Normalization, Op::kL2Pool2D,
      Op::kLocalResponseNormalization, Op::kLogistic, Op::kLshProjection, Op::kLstm,
      Op::kMaxPool2D, Op::kMul, Op::kRelu, Op::kReluN1To1, Op::kRelu6, Op::kReshape,
      Op::kResizeBilinear, Op::kRnn, Op::kSoftmax, Op::kSpaceToDepth, Op::kSvdf, Op::kTanh,
      Op::kConcatEmbeddings, Op::kSkipGram, Op::kCall, Op::kCustom, Op::kEmbeddingLookupSparse,
      Op::kPad, Op::kUnidirectionalSequenceRnn, Op::kGather, Op::kBatchToSpaceNd,
      Op::kSpaceToBatchNd, Op::kTranspose, Op::kMean, Op::kSub, Op::kDiv, Op::kSqueeze,
      Op::kUnidirectionalSequenceLstm, Op::kStridedSlice, Op::kBidirectionalSequenceRnn,
      Op::kExp, Op::kTopkV2, Op::kSplit, Op::kLogSoftmax, Op::kDelegate,
      Op::kBidirectionalSequenceLstm, Op::kCast, Op::kPrelu, Op::kMaximum, Op::kArgMax,
      Op::kMinimum, Op::kLess, Op::kNeg, Op::kPadV2, Op::kGreater, Op::kGreaterEqual,
      Op::kLessEqual, Op::kSelect, Op::kSlice, Op::kSin, Op::kTransposeConv, Op::kSparseToDense,
      Op::kTile, Op::kExpandDims, Op::kEqual, Op::kNotEqual, Op::kLog, Op::kSum, Op::kSqrt,
      Op::kRsqrt, Op::kShape, Op::kPow, Op::kArgMin, Op::kFakeQuant, Op::kReduceProd,
      Op::kReduceMax, Op::kPack, Op::kLogicalOr, Op::kOneHot, Op::kLogicalAnd, Op::kLogicalNot,
      Op::kUnpack, Op::kReduceMin, Op::kFloorDiv, Op::kReduceAny, Op::kSquare, Op::kZerosLike,
      Op::kFill, Op::kFloorMod, Op::kRange, Op::kResizeNearestNeighbor, Op::kLeakyRelu,
      Op::kSquaredDifference, Op::kMirrorPad, Op::kAbs, Op::kSplitV, Op::kUnique, Op::kCeil,
      Op::kReverseV2, Op::kAddN, Op::kGatherNd, Op::kCos, Op::kWhere, Op::kRank, Op::kElu,
      Op::kReverseSequence, Op::kMatrixDiag, Op::kQuantize, Op::kMatrixSetDiag, Op::kRound,
      Op::kHardSwish, Op::kIf, Op::kWhile, Op::kNonMaxSuppressionV4, Op::kNonMaxSuppressionV5,
      Op::kScatterNd, Op::kSelectV2, Op::kDensify, Op::kSegmentSum, Op::kBatchMatmul,
      Op::kPlaceholderForGreaterOpCodes, Op::kCumsum, Op::kCallOnce, Op::kBroadcastTo,
      Op::kRfft2D, Op::kConv3D, Op::kImag, Op::kReal, Op::kComplexAbs, Op::kHashtable,
      Op::kHashtableFind, Op::kHashtableImport, Op::kHashtableSize, Op::kReduceAll,
      Op::kConv3DTranspose, Op::kVarHandle, Op::kReadVariable, Op::kAssignVariable,
      Op::kBroadcastArgs, Op::kRandomStandardNormal, Op::kBucketize, Op::kRandomUniform,
      Op::kMultinomial, Op::kGelu, Op::kDynamicUpdateSlice, Op::kRelu0To1,
      Op::kUnsortedSegmentProd, Op::kUnsortedSegmentMax, Op::kUnsortedSegmentSum, Op::kAtan2,
      Op::kUnsortedSegmentMin, Op::kSign, Op::kBitcast, Op::kBitwiseXor, Op::kRightShift,
      Op::kStablehloLogistic, Op::kStablehloAdd, Op::kStablehloDivide, Op::kStablehloMultiply,
      Op::kStablehloMaximum, Op::kStablehloReshape, Op::kStablehloClamp,
      Op::kStablehloConcatenate, Op::kStablehloBroadcastInDim, Op::kStablehloConvolution,
      Op::kStablehloSlice, Op::kStablehloCustomCall, Op::kStablehloReduce, Op::kStablehloAbs,
      Op::kStablehloAnd, Op::kStablehloCosine, Op::kStablehloExponential, Op::kStablehloFloor,
      Op::kStablehloLog, Op::kStablehloMinimum, Op::kStablehloNegate, Op::kStablehloOr,
      Op::kStablehloPower, Op::kStablehloRemainder, Op::kStablehloRsqrt, Op::kStablehloSelect,
      Op::kStablehloSubtract, Op::kStablehloTanh, Op::kStablehloScatter, Op::kStablehloCompare,
      Op::kStablehloConvert, Op::kStablehloDynamicSlice, Op::kStablehloDynamicUpdateSlice,
      Op::kStablehloPad, Op::kStablehloIota, Op::kStablehloDotGeneral,
      Op::kStablehloReduceWindow, Op::kStablehloSort, Op::kStablehloWhile, Op::kStablehloGather,
      Op::kStablehloTranspose, Op::kDilate, Op::kStablehloRngBitGenerator, Op::kReduceWindow,
      Op::kStablehloComposite, Op::kStablehloShiftLeft, Op::kStablehloCbrt, Op::kStablehloCase});
  // clang-format on
}
