/// @file
/// What a resolver looks up: a builtin code, or a custom op's name.
#ifndef PREFLITE_OP_ID_HPP_
#define PREFLITE_OP_ID_HPP_

#include "detail/needs_cxx14.hpp"
#ifdef PREFLITE_HAS_CXX14

#include <stddef.h>
#include <stdint.h>

#include "op.hpp"

namespace preflite {

namespace detail {

// Orders NUL-terminated names. A constant expression cannot cast a model's bytes to char.
template <class Left, class Right>
constexpr int compare_names(const Left* left, const Right* right) {
  for (;; ++left, ++right) {
    const int difference = static_cast<uint8_t>(*left) - static_cast<uint8_t>(*right);
    if (difference != 0 || *left == 0) return difference;
  }
}

template <class Char>
constexpr size_t name_length(const Char* name) {
  size_t length = 0;
  while (name[length] != 0) ++length;
  return length;
}

// For the boot check, whose ops come from a model: it spares the flash that tells a bare
// Op::kCustom from a named one.
struct AsStored {};

}  // namespace detail

/// A builtin or custom op. It borrows a custom name from the model or OpSet that it came from.
/// As in TFLM, the name ends at its first NUL.
class OpId {
 public:
  /// A builtin op. `Op::kCustom` gives a custom op with no name, which equals no named one and
  /// which no set can hold: use custom().
  constexpr OpId(Op code = Op::kAdd) : code_(code == Op::kCustom ? kNameless : code) {}

  /// @cond
  constexpr OpId(Op code, detail::AsStored /*tag*/) : code_(code) {}
  constexpr Op code(detail::AsStored /*tag*/) const { return code_; }
  /// @endcond

  /// A custom op, by its NUL-terminated name.
  static constexpr OpId custom(const uint8_t* name) {
    OpId op(Op::kCustom, detail::AsStored());
    op.name_ = name;
    return op;
  }
  /// The same from text, at run time only.
  static OpId custom(const char* name) { return custom(reinterpret_cast<const uint8_t*>(name)); }

  /// The builtin code; `Op::kCustom` for a custom op.
  constexpr Op code() const { return code_ == kNameless ? Op::kCustom : code_; }
  /// Whether it is a custom op.
  constexpr bool is_custom() const { return code() == Op::kCustom; }
  /// Whether it is a custom op with a name, as those of a model or a set always are.
  constexpr bool has_name() const { return code_ == Op::kCustom; }
  /// A custom op's name; null for a builtin, and for a bare `Op::kCustom`.
  const char* custom_name() const { return reinterpret_cast<const char*>(name_); }
  /// The same, in a form that a constant expression can read.
  constexpr const uint8_t* custom_name_bytes() const { return name_; }

  /// Whether both are the same op.
  friend constexpr bool operator==(OpId left, OpId right) {
    return left.code_ == right.code_ &&
           (!left.has_name() || detail::compare_names(left.name_, right.name_) == 0);
  }
  /// Whether they are different ops.
  friend constexpr bool operator!=(OpId left, OpId right) { return !(left == right); }
  /// Whether `op` is the builtin `code`, or any custom op for `Op::kCustom`.
  friend constexpr bool operator==(OpId op, Op code) { return op.code() == code; }
  /// The opposite.
  friend constexpr bool operator!=(OpId op, Op code) { return op.code() != code; }
  /// The same, the other way round.
  friend constexpr bool operator==(Op code, OpId op) { return op == code; }
  /// The opposite.
  friend constexpr bool operator!=(Op code, OpId op) { return op != code; }
  /// Whether `op` is the custom op `name`.
  friend constexpr bool operator==(OpId op, const char* name) {
    return op.has_name() && detail::compare_names(op.name_, name) == 0;
  }
  /// The opposite.
  friend constexpr bool operator!=(OpId op, const char* name) { return !(op == name); }
  /// The same, the other way round.
  friend constexpr bool operator==(const char* name, OpId op) { return op == name; }
  /// The opposite.
  friend constexpr bool operator!=(const char* name, OpId op) { return op != name; }

 private:
  // Stands for a bare Op::kCustom; no model's code is negative. A null name cannot tell, since GCC
  // does not compare a pointer into a temporary with null in a constant expression.
  static constexpr Op kNameless = static_cast<Op>(-0x7fffffffL - 1);

  Op code_;
  const uint8_t* name_ = nullptr;
};

}  // namespace preflite

#endif  // PREFLITE_HAS_CXX14
#endif  // PREFLITE_OP_ID_HPP_
