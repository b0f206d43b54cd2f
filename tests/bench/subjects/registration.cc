// Registers OPS, BY_HAND or with register_ops. The resolver has the shape of TFLM's: each Add
// method fetches a registration and passes it, with a parser, to one function.
#include <preflite/register_ops.hpp>

#include "../subject.hpp"

#define RECORDED_CUSTOM(method, name)
#define RECORDED_NOTHING(method)
#define RECORDED_METHODS "../../../examples/stand_in/tensorflow/lite/micro/recorded_methods.inc"

using preflite::Op;

// A set has the first OPS of these, and then as many others as it takes.
constexpr Op kUsual[] = {
    Op::kFullyConnected, Op::kDepthwiseConv2D, Op::kReshape, Op::kSoftmax, Op::kAdd, Op::kConv2D,
    Op::kMean,           Op::kMaxPool2D,       Op::kPad,     Op::kQuantize};

constexpr preflite::OpSet chosen_ops() {
  preflite::OpSet ops;
  for (const Op op : kUsual) {
    if (ops.size() < OPS) ops.insert(op);
  }
#define RECORDED_BUILTIN(method, code) \
  if (ops.size() < OPS) ops.insert(static_cast<Op>(code));
#include RECORDED_METHODS
#undef RECORDED_BUILTIN
  return ops;
}

constexpr preflite::OpSet kOps = chosen_ops();

template <int32_t kCode>
constexpr bool kIsChosen = kOps.contains(static_cast<Op>(kCode));

struct Registration {
  const void* functions[5];
  int32_t code;
  const char* name;
};

template <int32_t kCode>
__attribute__((noipa)) Registration kernel() {
  return {};
}

template <int32_t kCode>
__attribute__((noipa)) void parse() {}

class Resolver {
 public:
  enum Builtin : int32_t {};

  __attribute__((noipa)) const Registration* FindOp(Builtin code) const {
    return added_.code == code ? &added_ : nullptr;
  }
  const Registration* FindOp(const char* name) const;

#define RECORDED_BUILTIN(method, code)                                 \
  int method(const Registration& registration = kernel<code>()) {      \
    return add(static_cast<Builtin>(code), registration, parse<code>); \
  }
#include RECORDED_METHODS
#undef RECORDED_BUILTIN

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

int subject(const uint8_t* /*model*/, size_t /*size*/) {
  Resolver resolver;
  if (!BY_HAND) return preflite::register_ops<kOps>(resolver).ok() ? 0 : 1;
#define RECORDED_BUILTIN(method, code) \
  if (kIsChosen<code> && resolver.method() != 0) return 1;
#include RECORDED_METHODS
  return 0;
}
