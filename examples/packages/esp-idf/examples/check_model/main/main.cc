#include "report.hpp"

extern "C" void app_main() {
  report_on(kModel, [](const char* line) { puts(line); });
}
