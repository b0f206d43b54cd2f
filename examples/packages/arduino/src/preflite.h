// Arduino finds a library only by a header at its top, so include this one first.
#include "preflite/tflm.hpp"
