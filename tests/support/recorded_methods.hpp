// What each Add method of a real TFLM registered when it was recorded.
#ifndef PREFLITE_TESTS_SUPPORT_RECORDED_METHODS_HPP_
#define PREFLITE_TESTS_SUPPORT_RECORDED_METHODS_HPP_

#include <map>
#include <preflite/preflite.hpp>
#include <string>

namespace test {

constexpr preflite::OpSet recorded_ops() {
  preflite::OpSet ops;
#define RECORDED_BUILTIN(method, code) ops.insert(static_cast<preflite::Op>(code));
#define RECORDED_CUSTOM(method, name) ops.insert(name);
#define RECORDED_NOTHING(method)
#include "tensorflow/lite/micro/recorded_methods.inc"
#undef RECORDED_CUSTOM
#undef RECORDED_BUILTIN
  return ops;
}

// The op of each method, spelt as the host headers spell it.
inline std::map<std::string, std::string> recorded_methods() {
  return {
#define RECORDED_BUILTIN(method, code) \
  {#method, preflite::name_of(static_cast<preflite::Op>(code))},
#define RECORDED_CUSTOM(method, name) {#method, "CUSTOM:" name},
#include "tensorflow/lite/micro/recorded_methods.inc"
#undef RECORDED_NOTHING
#undef RECORDED_CUSTOM
#undef RECORDED_BUILTIN
  };
}

}  // namespace test

#endif  // PREFLITE_TESTS_SUPPORT_RECORDED_METHODS_HPP_
