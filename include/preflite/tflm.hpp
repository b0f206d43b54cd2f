/// @file
/// The device headers, and the Target that a model is judged for.
#ifndef PREFLITE_TFLM_HPP_
#define PREFLITE_TFLM_HPP_

#include "preflite.hpp"
#include "target.hpp"

#endif  // PREFLITE_TFLM_HPP_
