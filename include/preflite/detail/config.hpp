// What the library needs from the compiler, in place of the standard headers.
#ifndef PREFLITE_DETAIL_CONFIG_HPP_
#define PREFLITE_DETAIL_CONFIG_HPP_

#if defined(__GNUC__) || defined(__clang__)
#define PREFLITE_NOINLINE __attribute__((noinline))
#else
#define PREFLITE_NOINLINE
#endif

#if defined(__OPTIMIZE__) && (defined(__GNUC__) || defined(__clang__))
#define PREFLITE_INLINE __attribute__((always_inline))
#else
#define PREFLITE_INLINE
#endif

// On a parameter, or after a member function: the result points into that object. Clang warns if
// the result outlives it.
#if defined(__clang__)
#if __has_cpp_attribute(clang::lifetimebound)
#define PREFLITE_BORROWED [[clang::lifetimebound]]
#endif
#endif
#ifndef PREFLITE_BORROWED
#define PREFLITE_BORROWED
#endif

// For the overload that takes a temporary, so that every compiler warns. It is not deleted, since a
// use within one expression is sound, and released programs have such uses.
#define PREFLITE_DANGLES \
  [[deprecated("the result points into a temporary: keep that object in a variable")]]

// Whether a constant expression is being evaluated; false if the compiler cannot tell.
#if defined(__has_builtin)
#if __has_builtin(__builtin_is_constant_evaluated)
#define PREFLITE_KNOWS_IF_COMPILING
#endif
#endif
#ifdef PREFLITE_KNOWS_IF_COMPILING
#define PREFLITE_IS_COMPILING() __builtin_is_constant_evaluated()
#else
#define PREFLITE_IS_COMPILING() false
#endif

// Users may define this; the manual says how.
#if defined(PREFLITE_TRAP)
#elif defined(__GNUC__) || defined(__clang__)
#define PREFLITE_TRAP() __builtin_trap()
#elif defined(_MSC_VER)
#define PREFLITE_TRAP() __fastfail(7)  // FAST_FAIL_FATAL_APP_EXIT
extern "C" __declspec(noreturn) void __fastfail(unsigned int);
#else
// Standard C++ has no trap without a header, so precondition_failed() spins.
#define PREFLITE_TRAP()
#endif

// Users may define this as 1 for the unrolled verifier.
#ifndef PREFLITE_PREFER_SPEED
#define PREFLITE_PREFER_SPEED 0
#endif

// Users may define this: how many tensors the device's checks follow at once. 0 goes by the op set.
#ifndef PREFLITE_TENSOR_NOTES
#define PREFLITE_TENSOR_NOTES 0
#endif

// Where the processor loads words from any address, the compiler folds four byte loads into one
// instruction. Elsewhere they are ten, and worth a call.
#if defined(__ARM_FEATURE_UNALIGNED) || defined(__x86_64__) || defined(__i386__)
#define PREFLITE_LOAD PREFLITE_INLINE
#else
#define PREFLITE_LOAD PREFLITE_NOINLINE
// There, one load still serves where the address is aligned, as a model's mostly is.
#if defined(PREFLITE_KNOWS_IF_COMPILING) && defined(__BYTE_ORDER__) && \
    __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define PREFLITE_LOADS_ALIGNED_WORDS
#endif
#endif

namespace preflite {
namespace detail {

// Not constexpr, so that reaching it in a constant expression is a compile error.
[[noreturn]] inline void precondition_failed() {
  PREFLITE_TRAP();
  // A user's trap may return. Without the volatile write, the compiler could drop the loop.
  for (volatile bool is_stuck = true;;) is_stuck = !is_stuck;
}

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
