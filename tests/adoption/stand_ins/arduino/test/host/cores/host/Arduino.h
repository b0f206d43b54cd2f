// The little of an Arduino core that the example uses.
#include <stdio.h>

const struct {
  void begin(long /*baud*/) const {}
  void println(const char* line) const { puts(line); }
} Serial{};

void setup();

int main() { setup(); }
