// What the library needs from the compiler, in place of the standard headers.
#ifndef PREFLITE_DETAIL_CONFIG_HPP_
#define PREFLITE_DETAIL_CONFIG_HPP_

#if defined(__GNUC__) || defined(__clang__)
#define PREFLITE_NOINLINE __attribute__((noinline))
#define PREFLITE_TRAP() __builtin_trap()
#else
#define PREFLITE_NOINLINE
#define PREFLITE_TRAP() __fastfail(7)
extern "C" __declspec(noreturn) void __fastfail(unsigned int);
#endif

#if defined(__OPTIMIZE__)
#define PREFLITE_INLINE __attribute__((always_inline))
#else
#define PREFLITE_INLINE
#endif

// Whether to spend code on speed: only in builds that ask for speed, on 64-bit processors.
#if defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__) && __SIZEOF_POINTER__ >= 8
#define PREFLITE_PREFER_SPEED true
#else
#define PREFLITE_PREFER_SPEED false
#endif

// Where the processor loads words from any address, the compiler folds four byte loads into one
// instruction. Elsewhere they are ten, and worth a call.
#if defined(__ARM_FEATURE_UNALIGNED) || defined(__x86_64__) || defined(__i386__)
#define PREFLITE_LOAD PREFLITE_INLINE
#else
#define PREFLITE_LOAD PREFLITE_NOINLINE
#endif

namespace preflite {
namespace detail {

// Not constexpr, so that reaching it in a constant expression is a compile error.
[[noreturn]] inline void precondition_failed() { PREFLITE_TRAP(); }

// For a caller's bug, never for bad data. It stays in release builds.
PREFLITE_INLINE constexpr void expect(bool condition) {
  if (!condition) precondition_failed();
}

template <bool kCondition, class T = void>
struct EnableIf {};
template <class T>
struct EnableIf<true, T> {
  using Type = T;
};

template <bool kValue>
struct Flag {};

}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_CONFIG_HPP_
