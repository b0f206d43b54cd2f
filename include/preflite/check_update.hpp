/// @file
/// One call for a model that has just arrived.
#ifndef PREFLITE_CHECK_UPDATE_HPP_
#define PREFLITE_CHECK_UPDATE_HPP_

#include "detail/needs_cxx14.hpp"
#ifdef PREFLITE_HAS_CXX14

#include <stddef.h>
#include <stdint.h>

#include "arena_bytes.hpp"
#include "check_io.hpp"
#include "check_model.hpp"
#include "check_ops.hpp"

namespace preflite {

/// What check_update() found: the first check that failed. describe() words it.
struct UpdateResult {
  /// Whether the firmware can run the model.
  constexpr bool ok() const { return error.code == ErrorCode::kNone; }
  /// The same as ok().
  constexpr explicit operator bool() const { return ok(); }

  /// Damage, `kUnaligned`, `kMissingOp`, `kBrokenRule`, an error of check_io() or of arena_bytes(),
  /// or `kArenaTooSmall`.
  Error error{};
  CheckResult ops{};                        ///< For `kMissingOp`: which.
  ModelResult rules{};                      ///< For `kBrokenRule`: the faults.
  IoResult io{ErrorCode::kNone, false, 0};  ///< For an input or output that does not fit: which.
  /// The smallest arena for the model, if it got that far. With `kArenaTooSmall` it is 0 if the
  /// arena was too small even to work that out in.
  uint32_t arena_bytes = 0;
};

/// @cond
namespace detail {

// The host warns of a compressed model unless the flag is stated. An update has no warnings.
template <const Target& kTarget>
struct UpdateTarget {
  static constexpr Target kValue = tflm::with_compression_stated(kTarget, BuildFlag::kOff);
};

#if __cplusplus < 201703L
template <const Target& kTarget>
constexpr Target UpdateTarget<kTarget>::kValue;
#endif

constexpr void word_out(TextWriter& out, const UpdateResult& result) {
  if (!result.ops.ok()) return word_out(out, result.ops);
  if (!result.rules.ok()) return word_out(out, result.rules);
  if (!result.io.ok()) return word_out(out, result.io);
  word_out(out, result.error);
  if (result.error.code == ErrorCode::kArenaTooSmall && result.arena_bytes != 0)
    out.text(": the model needs ").number(result.arena_bytes).text(" bytes");
}

}  // namespace detail
/// @endcond

/// Checks, in this order, that a model is sound and aligned, that its ops are registered, that
/// their kernels take it, that its inputs and outputs are as expected, and that it fits the arena.
/// The manual's guarantee 9 says what TFLM can still do with one that passes. It cannot tell a
/// changed weight: check a signature first.
///
/// The template's arguments are those of check_model(). A compressed model passes only if the
/// target states compression. Cost: that of the five calls.
///
/// @param model The bytes, where TFLM will read them.
/// @param registered The resolver, or whatever else check_ops() takes.
/// @param inputs What check_io() takes.
/// @param outputs The same.
/// @param arena_size The size of an arena that starts at a multiple of 16. It is not touched, so
/// the present model can go on running.
/// @param words Workspace, of which workspace_words() is always enough.
/// @param count Its length.
/// @return The first check that failed, if any.
template <const OpSet& kOps, const Target& kTarget = kCompiledTarget, const OpSet& kOwnOps = kNoOps,
          class Registered, size_t kInputs, size_t kOutputs>
UpdateResult check_update(Bytes model, Registered&& registered, const TensorSpec (&inputs)[kInputs],
                          const TensorSpec (&outputs)[kOutputs], size_t arena_size, uint32_t* words,
                          size_t count) {
  using Strict = detail::UpdateTarget<kTarget>;
  UpdateResult result;
  const auto passes = [&result](Error error) {
    result.error = error;
    return result.ok();
  };
  const Result<Model> opened = open_model(model);
  if (!passes(opened.error())) return result;
  if (!passes({is_aligned_for_tflm(model) ? ErrorCode::kNone : ErrorCode::kUnaligned, 0}))
    return result;
  result.ops = check_ops(model, registered);
  if (!passes(result.ops.error())) return result;
  result.rules = check_model<kOps, Strict::kValue, kOwnOps>(opened.value());
  if (!passes(result.rules.error())) return result;
  result.io = check_io(opened.value(), inputs, outputs);
  if (!passes(result.io.error())) return result;
  const Result<uint32_t> needed =
      detail::size_arena_in<kOps, Strict::kValue, kOwnOps>(opened.value(), words, count);
  if (!passes(needed.error())) return result;
  result.arena_bytes = needed.value();
  passes({needed.value() <= arena_size ? ErrorCode::kNone : ErrorCode::kArenaTooSmall, 0});
  return result;
}

/// The same with the arena itself for workspace, at any address. Destroy the interpreter that uses
/// it first: what it held is lost if the model gets as far as the last check.
template <const OpSet& kOps, const Target& kTarget = kCompiledTarget, const OpSet& kOwnOps = kNoOps,
          class Registered, size_t kInputs, size_t kOutputs>
UpdateResult check_update(Bytes model, Registered&& registered, const TensorSpec (&inputs)[kInputs],
                          const TensorSpec (&outputs)[kOutputs], void* arena, size_t arena_size) {
  // TFLM too skips to a multiple of 16.
  const detail::AlignedPart part(arena, arena_size, detail::tflm::kArenaAlignment);
  UpdateResult result = check_update<kOps, kTarget, kOwnOps>(
      model, registered, inputs, outputs, part.bytes, part.words, part.bytes / sizeof(uint32_t));
  // TFLM's own records take more than the workspace does.
  if (result.error.code == ErrorCode::kWorkspaceTooSmall)
    result.error.code = ErrorCode::kArenaTooSmall;
  return result;
}

}  // namespace preflite

#endif  // PREFLITE_HAS_CXX14
#endif  // PREFLITE_CHECK_UPDATE_HPP_
