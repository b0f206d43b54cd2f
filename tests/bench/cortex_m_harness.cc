// Runs the subject on the model at MODEL_PATH, once with every op registered and once with none.
// Prints the first run's result and SysTick count, and the deeper of the two stacks.
#include <stdio.h>

#include "subject.hpp"

asm(".section .rodata.model\n.balign 16\nmodel_start:\n.incbin \"" MODEL_PATH
    "\"\nmodel_end:\n.text");
extern "C" const uint8_t model_start[], model_end[];

namespace {

constexpr uint32_t kPaint = 0xa5c3a5c3;
constexpr int kPaintedWords = 2048;
const void* found = nullptr;

struct Run {
  int result;
  unsigned ticks;
  int stack_bytes;
};

__attribute__((noinline)) Run measure() {
  auto* const systick = reinterpret_cast<volatile uint32_t*>(0xe000e010);
  volatile uint32_t* top = nullptr;
  asm volatile("mov %0, sp" : "=r"(top));
  for (int i = 1; i <= kPaintedWords; ++i) top[-i] = kPaint;
  systick[1] = 0xffffff;
  systick[2] = 0;
  systick[0] = 5;
  const uint32_t start = systick[2];
  const int result = subject(model_start, static_cast<size_t>(model_end - model_start));
  const uint32_t stop = systick[2];
  int words = kPaintedWords;
  while (words > 0 && top[-words] == kPaint) --words;
  // A stack that reaches the end of the paint may be deeper still.
  const int outcome = words == kPaintedWords ? -1 : result;
  return {outcome, static_cast<unsigned>((start - stop) & 0xffffff), 4 * words};
}

}  // namespace

uint32_t workspace[kWorkspaceWords];

const void* find_op(int32_t /*code*/, const char* /*custom_name*/) { return found; }

int main() {
  const int missing_stack = measure().stack_bytes;
  found = model_start;
  const Run run = measure();
  printf("%d %u %d\n", run.result, run.ticks,
         run.stack_bytes > missing_stack ? run.stack_bytes : missing_stack);
  return 0;
}
