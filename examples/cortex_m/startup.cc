// The least that brings a Cortex-M from reset to main(), printing through semihosting.
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

extern "C" {

// From image.ld.
extern char data_load[], data_start[], data_end[], bss_start[], bss_end[], stack_top[];

void initialise_monitor_handles();
int run_main() asm("main");

[[noreturn]] void on_reset() {
  memcpy(data_start, data_load, static_cast<size_t>(data_end - data_start));
  memset(bss_start, 0, static_cast<size_t>(bss_end - bss_start));
  initialise_monitor_handles();
  exit(run_main());
}

[[noreturn]] void on_fault() { _Exit(99); }

struct VectorTable {
  char* stack;
  void (*handlers[3])();
};

__attribute__((section(".vectors"), used))
const VectorTable kVectors = {stack_top, {on_reset, on_fault, on_fault}};
}
