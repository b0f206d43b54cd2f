#include "target.hpp"

const preflite::host::Graph& sample_graph() {
  static const test::File kFile = test::read_file(test::model_path("keyword_int8"));
  static const preflite::host::Graph kGraph(preflite::open_model(test::bytes_of(kFile)).value(),
                                            "model");
  return kGraph;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  try {
    fuzz({data, size});
  } catch (const preflite::host::InputError& error) {
    require(*error.what() != '\0');
  }
  return 0;
}
