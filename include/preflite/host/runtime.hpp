/// @file
/// The runtimes that preflite knows.
#ifndef PREFLITE_HOST_RUNTIME_HPP_
#define PREFLITE_HOST_RUNTIME_HPP_

#include "detail/support/needs_cxx17.hpp"

#include <cstdint>

namespace preflite {
namespace host {

/// A runtime.
enum class Runtime : uint8_t {
  kTflm,        ///< TensorFlow Lite for Microcontrollers.
  kLitert,      ///< LiteRT, formerly TensorFlow Lite.
  kTensorflow,  ///< TensorFlow's mobile build, which also backs the Flex delegate.
};

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_RUNTIME_HPP_
