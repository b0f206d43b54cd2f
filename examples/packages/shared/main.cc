#include "report.hpp"

int main() {
  report_on(kModel, [](const char* line) { puts(line); });
}
