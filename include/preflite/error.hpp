/// @file
/// Errors, and values that may be one.
#ifndef PREFLITE_ERROR_HPP_
#define PREFLITE_ERROR_HPP_

#include "detail/needs_cxx14.hpp"
#ifdef PREFLITE_HAS_CXX14

#include <stdint.h>

#include "detail/config.hpp"

namespace preflite {

/// Why a call failed. `message_of` words each.
enum class ErrorCode : uint8_t {
  kNone,               ///< No error.
  kTooShort,           ///< Fewer than the eight bytes of a header.
  kNotTflite,          ///< Bytes 4 to 7 are not `TFL3`.
  kBadOffset,          ///< A reference is zero, misaligned or points outside the file.
  kBadVtable,          ///< A table's field list is malformed or outside the file.
  kBadField,           ///< A field is misaligned or outside the file.
  kBadVector,          ///< A vector or string runs past the end.
  kBadString,          ///< A string lacks its closing NUL.
  kBadDataRange,       ///< Data stored after the FlatBuffer runs past the end.
  kBadOpCode,          ///< An op code is negative, or custom without a name.
  kBadOpCodeIndex,     ///< An operator names an op code that the model lacks.
  kBadBufferIndex,     ///< An index names a buffer that the model lacks.
  kBadSubgraphIndex,   ///< An index names a subgraph that the model lacks.
  kBadTensorIndex,     ///< An index names a tensor that its subgraph lacks.
  kNoSubgraphs,        ///< The model has no subgraph.
  kTooMuchWork,        ///< Parts are shared so often that reading them would not end in time.
  kMissingOp,          ///< The model is sound, but uses an op that is not registered.
  kAddFailed,          ///< An `Add*` call failed: the resolver is full.
  kOpSetFull,          ///< An OpSet has no room for another name.
  kNoSuchField,        ///< The table has no field of that name.
  kWrongType,          ///< The field or tensor is not of the type asked for.
  kWrongShape,         ///< An input or output is not of the shape asked for.
  kWrongCount,         ///< The model has another number of inputs or outputs.
  kBrokenRule,         ///< TFLM refuses the model, or gets it wrong.
  kUnaligned,          ///< The model does not start at a multiple of kTflmAlignment.
  kWorkspaceTooSmall,  ///< The workspace has fewer than workspace_words().
  kArenaTooSmall,      ///< The model needs a larger arena.
  kPastLimits,         ///< The model is past a limit of arena_bytes().
};

/// A cause and a place.
struct Error {
  ErrorCode code = ErrorCode::kNone;  ///< The cause.
  uint32_t offset = 0;                ///< The byte at which damage was found; otherwise 0.

  /// Whether the bytes are no sound model, as opposed to a sound model that does not fit.
  constexpr bool is_damage() const {
    // Codes keep their numbers, so a new one is appended. It is damage unless it is named here.
    const bool is_misfit = code >= ErrorCode::kMissingOp && code <= ErrorCode::kPastLimits;
    return code != ErrorCode::kNone && !is_misfit;
  }
};

/// @cond
namespace detail {
template <class T>
struct InPlace;
}  // namespace detail
/// @endcond

/// A value, or the error that prevented it.
template <class T>
class Result {
 public:
  /// A success.
  constexpr Result(const T& value) : value_(value) {}
  /// A failure.
  constexpr Result(Error error) : value_(), error_(error) { detail::expect(!ok()); }

  /// Whether there is a value.
  constexpr bool ok() const { return error_.code == ErrorCode::kNone; }
  /// The same as ok().
  constexpr explicit operator bool() const { return ok(); }
  /// The error; its code is `kNone` on success.
  constexpr Error error() const { return error_; }

  /// The value. On a failure this traps in every build, and does not compile in a constant
  /// expression.
  constexpr const T& value() const& {
    detail::expect(ok());
    return value_;
  }
  /// The same from a temporary, by value so that `for (auto op : ops_of(m).value())` is safe.
  constexpr T value() const&& {
    detail::expect(ok());
    return value_;
  }
  /// The value, or `otherwise` on a failure.
  constexpr T value_or(const T& otherwise) const { return ok() ? value_ : otherwise; }

 private:
  friend struct detail::InPlace<T>;

  constexpr Result() : value_() {}

  T value_;
  Error error_;
};

/// @cond
namespace detail {

// Makes a large value within its Result, so that the stack holds it once.
template <class T>
struct InPlace {
  static constexpr Result<T> start() { return {}; }
  static constexpr T& value_of(Result<T>& result) { return result.value_; }
  static constexpr void end(Result<T>& result, Error error) { result.error_ = error; }
};

}  // namespace detail
/// @endcond

}  // namespace preflite

#endif  // PREFLITE_HAS_CXX14
#endif  // PREFLITE_ERROR_HPP_
