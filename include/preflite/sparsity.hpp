/// @file
/// How a sparse tensor's values are laid out.
#ifndef PREFLITE_SPARSITY_HPP_
#define PREFLITE_SPARSITY_HPP_

#include "detail/needs_cxx14.hpp"
#ifdef PREFLITE_HAS_CXX14

#include <stddef.h>
#include <stdint.h>

#include "field_key.hpp"
#include "vector.hpp"

namespace preflite {

/// Segments or indices of a sparse dimension, whichever width they are stored in.
class SparseIndices {
 public:
  /// The iterator; it yields `int32_t`.
  using Iterator = detail::IndexIterator<SparseIndices, int32_t>;

  /// None.
  constexpr SparseIndices() = default;
  /// @cond
  template <size_t kRow>
  constexpr SparseIndices(detail::Table dimension, FieldKey<kRow> key)
      : wide_(values(dimension, key, PREFLITE_KEY(Int32Vector, values))),
        half_(values(dimension, key, PREFLITE_KEY(Uint16Vector, values))),
        narrow_(values(dimension, key, PREFLITE_KEY(Uint8Vector, values))) {}
  /// @endcond

  /// How many there are.
  constexpr size_t size() const { return wide_.size() + half_.size() + narrow_.size(); }
  /// The one at `index`. Traps unless that is below size().
  constexpr int32_t operator[](size_t index) const {
    if (!wide_.empty()) return wide_[index];
    return half_.empty() ? int32_t{narrow_[index]} : int32_t{half_[index]};
  }
  /// The start, for range-for.
  constexpr Iterator begin() const { return {*this, 0}; }
  /// The end, for range-for.
  constexpr Iterator end() const { return {*this, size()}; }

 private:
  template <class Member, class Values>
  static constexpr typename Values::Value values(detail::Table dimension, Member member,
                                                 Values key) {
    return detail::value_in(detail::member_with(dimension, member, key), key);
  }

  Vector<int32_t> wide_;
  Vector<uint16_t> half_;
  Vector<uint8_t> narrow_;
};

/// How one dimension is stored.
enum class DimensionType : int8_t {
  kDense = 0,      ///< Every index is there.
  kSparseCsr = 1,  ///< Compressed rows: segments and indices.
};

/// One dimension of a sparse tensor, in traversal order.
class SparseDimension : private detail::View {
 public:
  using View::View;

  /// How it is stored.
  constexpr DimensionType format() const {
    return static_cast<DimensionType>(
        detail::value_in(table(), PREFLITE_KEY(DimensionMetadata, format)));
  }
  /// The size of a dense dimension.
  constexpr int32_t dense_size() const {
    return detail::value_in(table(), PREFLITE_KEY(DimensionMetadata, dense_size));
  }
  /// Where each row starts among the indices.
  constexpr SparseIndices segments() const {
    return {table(), PREFLITE_KEY(DimensionMetadata, array_segments)};
  }
  /// The indices that have values.
  constexpr SparseIndices indices() const {
    return {table(), PREFLITE_KEY(DimensionMetadata, array_indices)};
  }
};

/// A tensor's sparsity. The numbers in it are not verified against the tensor's shape.
class Sparsity : private detail::View {
 public:
  using View::View;

  /// Whether the tensor is sparse.
  constexpr explicit operator bool() const { return table().present(); }
  /// The order of the dimensions; block dimensions come after the tensor's own.
  constexpr Vector<int32_t> traversal_order() const {
    return detail::value_in(table(), PREFLITE_KEY(SparsityParameters, traversal_order));
  }
  /// For each block dimension, the tensor's dimension that it divides.
  constexpr Vector<int32_t> block_map() const {
    return detail::value_in(table(), PREFLITE_KEY(SparsityParameters, block_map));
  }
  /// The dimensions, in traversal order.
  constexpr List<SparseDimension> dimensions() const {
    return List<SparseDimension>(
        detail::value_in(table(), PREFLITE_KEY(SparsityParameters, dim_metadata)));
  }
};

}  // namespace preflite

#endif  // PREFLITE_HAS_CXX14
#endif  // PREFLITE_SPARSITY_HPP_
