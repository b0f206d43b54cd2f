#include <preflite.h>

#include "report.hpp"

void setup() {
  Serial.begin(115200);
  report_on(kModel, [](const char* line) { Serial.println(line); });
}

void loop() {}
