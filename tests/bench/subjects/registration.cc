// Registers the first OPS of these, BY_HAND or with register_ops. The resolver has the shape of
// TFLM's: each Add method fetches a registration and passes it, with a parser, to one function.
#include <preflite/register_ops.hpp>

#include "../subject.hpp"

// clang-format off
#define OPS_1(ROW) ROW(kFullyConnected, AddFullyConnected)
#define OPS_4(ROW) OPS_1(ROW) ROW(kDepthwiseConv2D, AddDepthwiseConv2D) ROW(kReshape, AddReshape) \
  ROW(kSoftmax, AddSoftmax)
#define OPS_10(ROW) OPS_4(ROW) ROW(kAdd, AddAdd) ROW(kConv2D, AddConv2D) ROW(kMean, AddMean) \
  ROW(kMaxPool2D, AddMaxPool2D) ROW(kPad, AddPad) ROW(kQuantize, AddQuantize)
// clang-format on
#define OPS_100 PREFLITE_TFLM_BUILTINS

struct Registration {
  const void* functions[5];
  int32_t code;
  const char* name;
};

template <preflite::Op kOp>
__attribute__((noipa)) Registration kernel() {
  return {};
}

template <preflite::Op kOp>
__attribute__((noipa)) void parse() {}

class Resolver {
 public:
  enum Builtin : int32_t {};

  __attribute__((noipa)) const Registration* FindOp(Builtin code) const {
    return added_.code == code ? &added_ : nullptr;
  }
  const Registration* FindOp(const char* name) const;

#define METHOD(code, method)                                                                       \
  int method(const Registration& registration = kernel<preflite::Op::code>()) {                    \
    return add(static_cast<Builtin>(preflite::Op::code), registration, parse<preflite::Op::code>); \
  }
  PREFLITE_TFLM_BUILTINS(METHOD)

 private:
  __attribute__((noipa)) int add(Builtin code, const Registration& registration, void (*parser)()) {
    if (FindOp(code) != nullptr) return 1;
    added_ = registration;
    parser_ = parser;
    return 0;
  }

  Registration added_{};
  void (*parser_)() = nullptr;
};

#define ITEM(code, method) preflite::Op::code,
constexpr preflite::OpSet kOps{OPS(ITEM)};

int subject(const uint8_t* /*model*/, size_t /*size*/) {
  Resolver resolver;
  if (!BY_HAND) return preflite::register_ops<kOps>(resolver).ok() ? 0 : 1;
#define CALL(code, method) \
  if (resolver.method() != 0) return 1;
  OPS(CALL)
  return 0;
}
