#include <preflite/model.hpp>

#include "../subject.hpp"

int subject(const uint8_t* model, size_t size) {
  return static_cast<int>(preflite::open_model({model, size}).error().code);
}
