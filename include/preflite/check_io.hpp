/// @file
/// Checks a model's inputs and outputs against what the firmware expects.
#ifndef PREFLITE_CHECK_IO_HPP_
#define PREFLITE_CHECK_IO_HPP_

#include "detail/needs_cxx14.hpp"
#ifdef PREFLITE_HAS_CXX14

#include <stddef.h>
#include <stdint.h>

#include "model.hpp"

namespace preflite {

/// A dimension of a TensorSpec that may have any size.
constexpr int32_t kAnySize = -1;

/// The type and shape expected of a tensor: `TensorSpec{TensorType::kInt8, 1, 96, 96, 1}`.
class TensorSpec {
 public:
  /// The most dimensions that a spec can have.
  static constexpr size_t kMaxRank = 8;

  /// A type, then each dimension's size or kAnySize. No dimensions means a scalar.
  template <class... Sizes>
  constexpr TensorSpec(TensorType type, Sizes... sizes)
      : type_(type), rank_(sizeof...(sizes)), sizes_{static_cast<int32_t>(sizes)...} {
    static_assert(sizeof...(sizes) <= kMaxRank, "a TensorSpec has at most 8 dimensions");
  }

  /// `kNone` if the tensor fits, and otherwise `kWrongType` or `kWrongShape`.
  constexpr ErrorCode compare(Tensor tensor) const {
    if (tensor.type() != type_) return ErrorCode::kWrongType;
    const Vector<int32_t> shape = tensor.shape();
    if (shape.size() != rank_) return ErrorCode::kWrongShape;
    for (size_t i = 0; i < rank_; ++i) {
      if (sizes_[i] != kAnySize && sizes_[i] != shape[i]) return ErrorCode::kWrongShape;
    }
    return ErrorCode::kNone;
  }

 private:
  TensorType type_;
  uint8_t rank_;
  int32_t sizes_[kMaxRank];
};

/// What check_io() found: the first input or output that does not fit.
class IoResult {
 public:
  /// An outcome for input or output number `index`.
  constexpr IoResult(ErrorCode code, bool is_output, uint32_t index)
      : code_(code), is_output_(is_output), index_(index) {}

  /// Whether all fit.
  constexpr bool ok() const { return code_ == ErrorCode::kNone; }
  /// The same as ok().
  constexpr explicit operator bool() const { return ok(); }
  /// `kWrongCount`, `kWrongType` or `kWrongShape`.
  constexpr Error error() const { return {code_, 0}; }
  /// Whether the fault is among the outputs.
  constexpr bool is_output() const { return is_output_; }
  /// Which input or output has the wrong type or shape.
  constexpr uint32_t index() const { return index_; }

 private:
  ErrorCode code_;
  bool is_output_;
  uint32_t index_;
};

namespace detail {

constexpr IoResult check_side(SubGraph graph, bool is_output, const TensorSpec* specs,
                              size_t count) {
  const Vector<int32_t> tensors = is_output ? graph.outputs() : graph.inputs();
  if (tensors.size() != count) return {ErrorCode::kWrongCount, is_output, 0};
  for (size_t i = 0; i < count; ++i) {
    const ErrorCode code = specs[i].compare(graph.tensors()[tensors[i]]);
    if (code != ErrorCode::kNone) return {code, is_output, static_cast<uint32_t>(i)};
  }
  return {ErrorCode::kNone, is_output, 0};
}

}  // namespace detail

/// Checks the count, types and shapes of the main subgraph's inputs and outputs, in their order.
/// Shapes are those that TFLM allocates: a dynamic dimension counts with its stored size.
/// Cost: linear in the number of specs.
template <size_t kInputs, size_t kOutputs>
constexpr IoResult check_io(Model model, const TensorSpec (&inputs)[kInputs],
                            const TensorSpec (&outputs)[kOutputs]) {
  const SubGraph graph = model.subgraphs()[0];
  const IoResult result = detail::check_side(graph, false, inputs, kInputs);
  return result.ok() ? detail::check_side(graph, true, outputs, kOutputs) : result;
}

}  // namespace preflite

#endif  // PREFLITE_HAS_CXX14
#endif  // PREFLITE_CHECK_IO_HPP_
