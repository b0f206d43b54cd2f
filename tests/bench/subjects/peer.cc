// TensorFlow's generated code: it verifies if VERIFY is 1, then lists the used ops if LIST is 1.
#include <tensorflow/compiler/mlir/lite/schema/schema_generated.h>

#include "../subject.hpp"

int subject(const uint8_t* model, size_t size) {
  if (VERIFY) {
    flatbuffers::Verifier verifier(model, size);
    if (!tflite::VerifyModelBuffer(verifier)) return 1;
  }
  if (!LIST) return 0;
  int missing = 0;
  const tflite::Model* root = tflite::GetModel(model);
  for (const tflite::SubGraph* graph : *root->subgraphs()) {
    for (const tflite::Operator* node : *graph->operators()) {
      const tflite::OperatorCode* code = root->operator_codes()->Get(node->opcode_index());
      const int32_t op = std::max<int32_t>(code->builtin_code(), code->deprecated_builtin_code());
      const char* name =
          op == tflite::BuiltinOperator_CUSTOM ? code->custom_code()->c_str() : nullptr;
      missing += find_op(op, name) == nullptr ? 1 : 0;
    }
  }
  return missing;
}
