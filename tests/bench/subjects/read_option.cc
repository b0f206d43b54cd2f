// Reads one option of an operator. The bytes stand for a view that a verified model gave.
#include <preflite/subgraph.hpp>

#include "../subject.hpp"

int subject(const uint8_t* model, size_t /*size*/) {
  const auto& node = *reinterpret_cast<const preflite::Operator*>(model);
  return node.option(PREFLITE_KEY(Conv2DOptions, stride_w)).value_or(0);
}
