#include <doctest/doctest.h>

#include <preflite/preflite.hpp>
#include <string>

#include "ModelOps.h"
#include "keyword_int8_model.h"
#include "loop_model.h"
#include "support/recorded_methods.hpp"

using preflite::ErrorCode;
using preflite::Op;
using preflite::OpSet;

namespace {

constexpr OpSet kWithoutNpu = test::recorded_ops();
constexpr OpSet kEveryOp = kWithoutNpu | OpSet{"ethos-u"};
constexpr OpSet kTwo{Op::kConv2D, Op::kSoftmax};
constexpr OpSet kWithOwn{Op::kAdd, "Mine", "SignalWindow"};
constexpr OpSet kNone{};

// A release that has only these methods, and whose op enum has no fixed type.
struct OldResolver {
  enum Builtin { kConv = 3, kSoftmax = 25, kLast = 127 };

  const char* FindOp(Builtin op) const { return op == kConv && has_conv ? "" : nullptr; }
  static const char* FindOp(const char* /*name*/) { return nullptr; }
  int AddConv2D() { return record("conv "); }
  int AddSoftmax() { return record("softmax "); }
  int record(const char* name) {
    calls += name;
    return 0;
  }

  bool has_conv = false;
  std::string calls;
};

}  // namespace

TEST_CASE("every op that TFLM was recorded to add can be registered") {
  tflite::MicroMutableOpResolver<kWithoutNpu.size()> resolver;
  CHECK(preflite::register_ops<kWithoutNpu>(resolver).ok());
  CHECK(resolver.GetRegistrationLength() == kWithoutNpu.size());
  // AddEthosU() reports success here, and adds nothing.
  const auto result = preflite::register_ops<kEveryOp>(resolver);
  CHECK(result.error().code == ErrorCode::kMissingOp);
  CHECK((result.op() == "ethos-u"));
}

TEST_CASE("only the needed methods are named, and an op that is there is left alone") {
  OldResolver resolver;
  CHECK(preflite::register_ops<kNone>(resolver).ok());
  CHECK(preflite::register_ops<kTwo>(resolver).ok());
  resolver.has_conv = true;
  CHECK(preflite::register_ops<kTwo>(resolver).ok());
  CHECK(resolver.calls == "conv softmax softmax ");
}

TEST_CASE("a full resolver is reported with the op that did not fit") {
  tflite::MicroMutableOpResolver<1> resolver;
  char line[80];
  CHECK(std::string(preflite::describe(preflite::register_ops<kTwo>(resolver), line)) ==
        "SOFTMAX was not added: the resolver is full");
  tflite::MicroMutableOpResolver<1> other;
  CHECK((preflite::register_ops<kWithOwn>(other).op() == "SignalWindow"));
}

TEST_CASE("a custom op that nobody registered is reported, and the rest are still added") {
  tflite::MicroMutableOpResolver<3> resolver;
  const auto result = preflite::register_ops<kWithOwn>(resolver);
  CHECK(result.error().code == ErrorCode::kMissingOp);
  CHECK((result.op() == "Mine"));
  CHECK(resolver.AddCustom("Mine", nullptr) == kTfLiteOk);
  CHECK(preflite::register_ops<kWithOwn>(resolver).ok());
}

TEST_CASE("the generated resolver serves both its models, and checks each status") {
  ModelOps resolver;
  CHECK(RegisterModelOps(resolver) == kTfLiteOk);
  CHECK(preflite::check_ops(keyword_int8_model, resolver).ok());
  CHECK(preflite::check_ops(loop_model, resolver).ok());
  CHECK(RegisterModelOps(resolver) == kTfLiteError);
}
