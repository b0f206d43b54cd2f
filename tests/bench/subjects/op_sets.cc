// Makes SETS op sets at run time, one or two, and unites them.
#include <preflite/ops_of.hpp>

#include "../subject.hpp"

int subject(const uint8_t* model, size_t size) {
  const preflite::Bytes bytes{model, size};
#if SETS == 1
  return preflite::ops_of(bytes).value().empty() ? 1 : 0;
#else
  return (preflite::ops_of(bytes).value() | preflite::ops_of(bytes).value()).empty() ? 1 : 0;
#endif
}
