// Vendor SDKs define these before anything of ours is included.
#include <doctest/doctest.h>
#include <stddef.h>
#include <stdint.h>

#define min(...) @
#define max(...) @
#define abs(...) @
#define round(...) @
#define constrain(...) @
#define sq(...) @
#define bit(...) @
#define word(...) @
#define major(...) @
#define minor(...) @
#define check(...) @
#define verify(...) @
#define read(...) @
#define write(...) @
#define F @
#define B0 @
#define B1 @
#define Status @
#define DEFAULT @
#define INPUT @
#define OUTPUT @
#define HIGH @
#define LOW @
#define ERROR @
#define OK @
#define EMPTY @
#define MIN @
#define MAX @
#define ABS @
#define LOG @
#define BOOL @
#define INT2 @
#define INT4 @

#include <preflite/tflm.hpp>

#include "keyword_int8_model.h"

TEST_CASE("the headers work after an SDK's macros") {
  CHECK(preflite::open_model(keyword_int8_model).ok());
  CHECK(preflite::name_of(preflite::Op::kAbs)[0] == 'A');
}
