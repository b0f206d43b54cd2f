// Stands in for TFLM's resolver in the examples and tests: the same signatures, and no kernels.
// Its methods are those recorded from a real TFLM. Firmware includes the real header by this same
// path.
#ifndef PREFLITE_STAND_IN_RESOLVER_H_
#define PREFLITE_STAND_IN_RESOLVER_H_

#include <stdint.h>
#include <string.h>

enum TfLiteStatus { kTfLiteOk = 0, kTfLiteError = 1 };

#define TF_LITE_ENSURE_STATUS(call)         \
  do {                                      \
    const TfLiteStatus status = (call);     \
    if (status != kTfLiteOk) return status; \
  } while (0)

struct TFLMRegistration {
  int32_t builtin_code;
  const char* custom_name;
};

namespace tflite {

enum BuiltinOperator : int32_t { BuiltinOperator_CUSTOM = 32 };

template <unsigned int kCapacity>
class MicroMutableOpResolver {
 public:
  const TFLMRegistration* FindOp(BuiltinOperator op) const {
    for (unsigned int i = 0; i < count_ && op != BuiltinOperator_CUSTOM; ++i) {
      if (registrations_[i].builtin_code == op) return &registrations_[i];
    }
    return nullptr;
  }

  const TFLMRegistration* FindOp(const char* op) const {
    for (unsigned int i = 0; i < count_; ++i) {
      const char* name = registrations_[i].custom_name;
      if (name != nullptr && strcmp(name, op) == 0) return &registrations_[i];
    }
    return nullptr;
  }

  TfLiteStatus AddCustom(const char* name, const TFLMRegistration* /*registration*/) {
    return FindOp(name) != nullptr ? kTfLiteError : add({BuiltinOperator_CUSTOM, name});
  }

#define RECORDED_BUILTIN(method, code)                                 \
  TfLiteStatus method(const TFLMRegistration& /*registration*/ = {}) { \
    return AddBuiltin(static_cast<BuiltinOperator>(code));             \
  }
#define RECORDED_CUSTOM(method, name) \
  TfLiteStatus method() { return AddCustom(name, nullptr); }
// Without its port, AddEthosU() succeeds and adds nothing.
#define RECORDED_NOTHING(method) \
  TfLiteStatus method() { return kTfLiteOk; }
#include "recorded_methods.inc"
#undef RECORDED_NOTHING
#undef RECORDED_CUSTOM
#undef RECORDED_BUILTIN

  unsigned int GetRegistrationLength() { return count_; }

 private:
  TfLiteStatus AddBuiltin(BuiltinOperator op) {
    return FindOp(op) != nullptr ? kTfLiteError : add({op, nullptr});
  }

  TfLiteStatus add(TFLMRegistration registration) {
    if (count_ == kCapacity) return kTfLiteError;
    registrations_[count_++] = registration;
    return kTfLiteOk;
  }

  TFLMRegistration registrations_[kCapacity] = {};
  unsigned int count_ = 0;
};

}  // namespace tflite

#endif  // PREFLITE_STAND_IN_RESOLVER_H_
