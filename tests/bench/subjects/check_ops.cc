#include <preflite/check_ops.hpp>

#include "../subject.hpp"

int subject(const uint8_t* model, size_t size) {
  const auto on_missing = [](const preflite::MissingOp& missing) {
    find_op(static_cast<int32_t>(missing.subgraph + missing.node), missing.op.custom_name());
  };
  return static_cast<int>(
      preflite::check_ops({model, size}, Registered{}, on_missing).error().code);
}
