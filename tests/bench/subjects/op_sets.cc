// Makes op sets at run time, in the way that WAY picks.
#include <preflite/ops_of.hpp>

#include "../subject.hpp"

int subject(const uint8_t* model, size_t size) {
  const preflite::Bytes bytes{model, size};
#if WAY == 1
  const auto ops = preflite::ops_of(bytes);
#elif WAY == 2
  const auto ops = preflite::ops_of(bytes, bytes);
#else
  const auto first = preflite::ops_of(bytes);
  const auto second = preflite::ops_of(bytes);
  const auto ops = first.value().united_with(second.value());
#endif
  return ops.value().empty() ? 1 : 0;
}
