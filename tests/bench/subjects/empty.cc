#include "../subject.hpp"

int subject(const uint8_t* /*model*/, size_t /*size*/) { return 0; }
