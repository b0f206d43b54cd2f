// The main job, as a new project would write it: which of this model's ops are not registered?
#include <stdio.h>

#include <preflite/preflite.hpp>

int main(int argc, char** argv) {
  static uint8_t model[1 << 16];
  FILE* file = argc == 2 ? fopen(argv[1], "rb") : nullptr;
  if (file == nullptr) return 2;
  const size_t size = fread(model, 1, sizeof model, file);
  fclose(file);

  using preflite::Op;
  const preflite::OpSet registered{Op::kConv2D, Op::kDepthwiseConv2D, Op::kReshape,
                                   Op::kFullyConnected};
  char line[96];
  puts(preflite::describe(preflite::check_ops({model, size}, registered), line));
  return 0;
}
