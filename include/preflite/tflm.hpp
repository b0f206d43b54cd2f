/// @file
/// The device headers, and what needs TFLM's rules: check_model(), arena_bytes() and
/// check_update().
#ifndef PREFLITE_TFLM_HPP_
#define PREFLITE_TFLM_HPP_

#include "arena_bytes.hpp"
#include "check_model.hpp"
#include "check_update.hpp"
#include "preflite.hpp"
#include "target.hpp"

#endif  // PREFLITE_TFLM_HPP_
