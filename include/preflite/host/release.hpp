/// @file
/// Release numbers, and the check against a LiteRT release.
#ifndef PREFLITE_HOST_RELEASE_HPP_
#define PREFLITE_HOST_RELEASE_HPP_

#include "litert_check.hpp"
#include "release_number.hpp"

#endif  // PREFLITE_HOST_RELEASE_HPP_
