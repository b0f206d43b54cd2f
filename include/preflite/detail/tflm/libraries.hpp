// The entries of all the optimized libraries.
#ifndef PREFLITE_DETAIL_TFLM_LIBRARIES_HPP_
#define PREFLITE_DETAIL_TFLM_LIBRARIES_HPP_

#include "libraries/cmsis_nn.hpp"
#include "libraries/esp_nn.hpp"

#undef PREFLITE_OPTION
#undef PREFLITE_MEMORY_ENTRY
#undef PREFLITE_LIBRARY_MEMORY
#undef PREFLITE_LIBRARY_KERNEL

#endif  // PREFLITE_DETAIL_TFLM_LIBRARIES_HPP_
