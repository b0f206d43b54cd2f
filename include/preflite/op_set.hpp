/// @file
/// A set of ops that needs no heap.
#ifndef PREFLITE_OP_SET_HPP_
#define PREFLITE_OP_SET_HPP_

#include "detail/needs_cxx14.hpp"
#ifdef PREFLITE_HAS_CXX14

#include <stddef.h>
#include <stdint.h>

#include "detail/index_iterator.hpp"
#include "detail/ops/name_pool.hpp"
#include "detail/ops/name_room.hpp"
#include "error.hpp"
#include "op_id.hpp"
#include "version.hpp"

namespace preflite {
/// @cond
inline namespace PREFLITE_ROOM_NAMESPACE {
/// @endcond

/// A set of builtin and custom ops. It holds copies of the custom names, so it may outlive its
/// model. Iteration gives builtins by code, then custom ops by name.
///
/// It has room for `PREFLITE_OP_NAME_BYTES` of custom names, each with its NUL: 512 unless you
/// define it, which holds all of TFLM's own. Files that pass sets to each other link only if they
/// define it alike. A set then takes 592 B on a 32-bit processor, so keep it off small stacks.
class PREFLITE_ROOM_TAG OpSet {
 public:
  /// The iterator; it yields OpId.
  using Iterator = detail::IndexIterator<detail::Borrowed<OpSet>, OpId>;

  /// The empty set.
  constexpr OpSet() = default;

  /// A set written by hand: `OpSet{Op::kConv2D, "MyCustomOp"}`. Traps if the names do not fit.
  template <class... Rest>
  constexpr OpSet(OpId first, Rest... rest) {
    insert_all(first, rest...);
  }
  /// The same, starting with a custom op.
  template <class... Rest>
  constexpr explicit OpSet(const char* first, Rest... rest) {
    insert_all(first, rest...);
  }

  /// Adds an op. False, with the set unchanged, if there is no room for it. Traps for a bare
  /// `Op::kCustom`, which has no name to add.
  constexpr bool insert(OpId op) {
    if (op.has_name()) return names_.insert(op.custom_name_bytes());
    detail::expect(!op.is_custom());
    if (contains(op)) return true;
    const auto code = static_cast<uint32_t>(op.code());
    if (code < kNearCodes) {
      near_[code / 32] |= uint32_t{1} << (code % 32);
      ++near_count_;
      return true;
    }
    if (far_count_ == kFarCodes) return false;
    size_t at = far_count_++;
    for (; at > 0 && far_[at - 1] > op.code(); --at) far_[at] = far_[at - 1];
    far_[at] = op.code();
    return true;
  }
  /// Adds a custom op by name.
  constexpr bool insert(const char* custom_name) { return names_.insert(custom_name); }

  /// Whether the set holds the builtin. For `Op::kCustom`, whether it holds any custom op.
  constexpr bool contains(Op op) const {
    if (op == Op::kCustom) return names_.size() != 0;
    const auto code = static_cast<uint32_t>(op);
    if (code < kNearCodes) return (near_[code / 32] >> (code % 32) & 1) != 0;
    for (size_t i = 0; i < far_count_; ++i) {
      if (far_[i] == op) return true;
    }
    return false;
  }
  /// Whether the set holds the custom op.
  constexpr bool contains(const char* custom_name) const { return names_.contains(custom_name); }
  /// Whether the set holds the op.
  constexpr bool contains(OpId op) const {
    return op.has_name() ? names_.contains(op.custom_name_bytes()) : contains(op.code());
  }

  /// The number of ops: the N of `MicroMutableOpResolver<N>`.
  constexpr size_t size() const { return near_count_ + far_count_ + names_.size(); }
  /// Whether the set holds nothing.
  constexpr bool empty() const { return size() == 0; }

  /// The op at `index`, which must be below size(). A custom op's name points into the set. Takes
  /// time linear in the set's storage.
  constexpr OpId operator[](size_t index) const& PREFLITE_BORROWED {
    detail::expect(index < size());
    if (index < near_count_) return near_at(index);
    index -= near_count_;
    if (index < far_count_) return far_[index];
    return OpId::custom(names_[index - far_count_]);
  }
  /// The start, for range-for.
  constexpr Iterator begin() const& PREFLITE_BORROWED { return {{this}, 0}; }
  /// The end, for range-for.
  constexpr Iterator end() const& PREFLITE_BORROWED { return {{this}, size()}; }
  /// @cond
  PREFLITE_DANGLES constexpr OpId operator[](size_t index) const&& { return (*this)[index]; }
  PREFLITE_DANGLES constexpr Iterator begin() const&& { return begin(); }
  PREFLITE_DANGLES constexpr Iterator end() const&& { return end(); }
  /// @endcond

  /// Whether `other` holds every op of this set.
  constexpr bool is_subset_of(const OpSet& other) const {
    for (const OpId op : *this) {
      if (!other.contains(op)) return false;
    }
    return true;
  }

  /// The union, or `kOpSetFull`. For sets that come from models at run time.
  constexpr Result<OpSet> united_with(const OpSet& other) const;

  /// The union: several models, one resolver. Traps if the names do not fit; see united_with().
  friend constexpr OpSet operator|(OpSet left, const OpSet& right) {
    for (const OpId op : right) detail::expect(left.insert(op));
    return left;
  }
  /// The ops of `left` that `right` lacks.
  friend constexpr OpSet operator-(const OpSet& left, const OpSet& right) {
    OpSet rest;
    for (const OpId op : left) {
      if (!right.contains(op)) rest.insert(op);
    }
    return rest;
  }
  /// Whether both hold the same ops.
  friend constexpr bool operator==(const OpSet& left, const OpSet& right) {
    return left.size() == right.size() && left.is_subset_of(right);
  }
  /// Whether one holds an op that the other lacks.
  friend constexpr bool operator!=(const OpSet& left, const OpSet& right) {
    return !(left == right);
  }

 private:
  // Today's codes, with room to grow, are bits. A few from a far newer schema fit in a list.
  static constexpr uint32_t kNearCodes = 256;
  static constexpr size_t kFarCodes = 8;

  constexpr void insert_all() const {}
  template <class First, class... Rest>
  constexpr void insert_all(First first, Rest... rest) {
    detail::expect(insert(first));
    insert_all(rest...);
  }

  constexpr Op near_at(size_t index) const {
    for (uint32_t code = 0;; ++code) {
      if ((near_[code / 32] >> (code % 32) & 1) != 0 && index-- == 0) return static_cast<Op>(code);
    }
  }

  uint32_t near_[kNearCodes / 32] = {};
  Op far_[kFarCodes] = {};
  detail::NamePool<PREFLITE_OP_NAME_BYTES> names_;
  size_t near_count_ = 0;
  size_t far_count_ = 0;
};

constexpr Result<OpSet> OpSet::united_with(const OpSet& other) const {
  using Making = detail::InPlace<OpSet>;
  Result<OpSet> both = Making::start();
  Making::value_of(both) = *this;
  for (const OpId op : other) {
    if (!Making::value_of(both).insert(op)) Making::end(both, {ErrorCode::kOpSetFull, 0});
  }
  return both;
}

/// @cond
}  // namespace PREFLITE_ROOM_NAMESPACE
/// @endcond
}  // namespace preflite

#endif  // PREFLITE_HAS_CXX14
#endif  // PREFLITE_OP_SET_HPP_
