// The arenas' sizes here were measured on TFLM.
#include <doctest/doctest.h>

#include <preflite/tflm.hpp>

#include "keyword_int8_model.h"
#include "support/model_builder.hpp"

using namespace test;
using preflite::arena_bytes;
using preflite::Cpu;
using preflite::ErrorCode;
using preflite::KernelLibrary;
using preflite::OpSet;
using preflite::Target;

namespace {

constexpr auto kOps = preflite::ops_of(keyword_int8_model).value();
constexpr auto kView = preflite::open_model(keyword_int8_model).value();
constexpr size_t kWords = preflite::workspace_words(kView);
constexpr OpSet kFewer = kOps - OpSet{Op::kSoftmax};
constexpr OpSet kNeg{Op::kNeg};
constexpr Target kReference{Cpu::kCortexM4, KernelLibrary::kReference};
constexpr Target kEither{Cpu::kCortexM4};
constexpr Target kHost{Cpu::kHost64};
constexpr preflite::TensorSpec kInputs[] = {{TensorType::kInt8, 1, 16, 12, 1}};
constexpr preflite::TensorSpec kOutputs[] = {{TensorType::kInt8, 1, preflite::kAnySize}};
constexpr preflite::TensorSpec kFloats[] = {{TensorType::kFloat32, 4}};

static_assert(arena_bytes<kOps, kWords, kReference>(kView).value() == 1824, "");
static_assert(arena_bytes<kOps, kWords, kHost>(kView).value() == 2408, "");
// CMSIS-NN needs the more of the two.
static_assert(arena_bytes<kOps, kWords, kEither>(kView).value() == 1860, "");
static_assert(arena_bytes<kOps, kWords - 1>(kView).error().code == ErrorCode::kWorkspaceTooSmall,
              "");
static_assert(arena_bytes<kFewer, kWords>(kView).error().code == ErrorCode::kMissingOp, "");
static_assert(preflite::end_of_model(preflite::open_model(keyword_int8_model).value()) == 4816, "");

// A model and an arena, each at a multiple of 16.
struct Board {
  preflite::Bytes flash(const File& file, size_t offset = 0) {
    std::fill(std::begin(partition), std::end(partition), 0xff);
    std::copy(file.begin(), file.end(), partition + offset);
    return {partition + offset, sizeof partition - offset};
  }

  template <class Registered = OpSet>
  std::string update(preflite::Bytes model, size_t arena_start, size_t arena_size,
                     const Registered& registered = kOps) {
    char line[128];
    return preflite::describe(
        preflite::check_update<kOps, kReference>(model, registered, kInputs, kOutputs,
                                                 arena + arena_start, arena_size),
        line);
  }

  alignas(16) uint8_t partition[12 * 1024];
  alignas(16) uint8_t arena[2048];
};

File negations(int64_t count, const Ints& shape) {
  ModelBuilder builder;
  int64_t last = builder.floats(shape);
  for (int64_t at = 0; at < count; ++at, ++last)
    builder.node(Op::kNeg, {last}, {builder.floats(shape)});
  return builder.build({0}, {last});
}

preflite::Result<uint32_t> arena_of_negations(const File& file) {
  const preflite::Model model = preflite::open_model(bytes_of(file)).value();
  std::vector<uint32_t> words(preflite::workspace_words(model));
  return arena_bytes<kNeg, kReference>(model, words.data(), words.size());
}

}  // namespace

TEST_CASE("arena_bytes takes words, or the arena itself at any address") {
  std::vector<uint32_t> words(kWords, UINT32_MAX);
  CHECK(arena_bytes<kOps, kReference>(kView, words.data(), kWords).value() == 1824);
  CHECK(arena_bytes<kOps, kReference>(kView, words.data(), kWords - 1).error().code ==
        ErrorCode::kWorkspaceTooSmall);
  CHECK(arena_bytes<kOps, kReference>(kView, nullptr, 0).error().code ==
        ErrorCode::kWorkspaceTooSmall);
  File arena(1824);
  for (size_t start = 0; start < 4; ++start) {
    CHECK(
        arena_bytes<kOps, kReference>(kView, arena.data() + start, arena.size() - start).value() ==
        1824);
    CHECK(!arena_bytes<kOps, kReference>(kView, arena.data() + start, 1).ok());
  }
}

TEST_CASE("arena_bytes refuses what is past its limits") {
  CHECK(arena_of_negations(negations(1, {1 << 27})).value() > 1U << 30);
  CHECK(arena_of_negations(negations(1, {1 << 28})).error().code == ErrorCode::kPastLimits);
  CHECK(arena_of_negations(negations(1, {INT32_MAX, INT32_MAX})).error().code ==
        ErrorCode::kPastLimits);
  ModelBuilder crowded;
  for (int at = 0; at <= 16384; ++at) crowded.floats();
  CHECK(arena_of_negations(crowded.build()).error().code == ErrorCode::kPastLimits);
}

TEST_CASE_FIXTURE(Board, "check_update names the first check that fails") {
  const File sound = read_file(model_path("keyword_int8_retrained"));
  CHECK(update(flash(sound), 0, 1824) == "ok");
  CHECK(update(flash(sound), 0, 1823) == "the arena is too small: the model needs 1824 bytes");
  CHECK(update(flash(sound), 0, 100) == "the arena is too small");
  // TFLM starts at the next multiple of 16.
  CHECK(update(flash(sound), 1, 1824 + 15) == "ok");
  CHECK(update(flash(sound), 1, 1824 + 14) != "ok");
  CHECK(update(flash(sound), 1, 3) == "the arena is too small");
  CHECK(update(flash(sound, 4), 0, 1824) == "the model is not aligned: put it at a multiple of 16");
  CHECK(update(flash(File(8)), 0, 1824) == "not a .tflite model: no TFL3 identifier (at byte 4)");
  CHECK(update(flash(sound), 0, 1824, kFewer) == "SOFTMAX is not registered (subgraph 0, node 4)");
  CHECK(
      update(flash(read_file(model_path("keyword_hybrid"))), 0, 1824) ==
      "FULLY_CONNECTED has float data and integer weights: quantize it fully (subgraph 0, node 3)");
  CHECK(update(flash(ModelBuilder().build()), 0, 1824) == "input: wrong count");
}

TEST_CASE_FIXTURE(Board, "check_update can leave the arena to the model that is running") {
  std::vector<uint32_t> words(kWords);
  const preflite::Bytes model = flash(read_file(model_path("keyword_int8")));
  const auto with = [&](size_t arena_size, size_t count) {
    return preflite::check_update<kOps, kReference>(model, kOps, kInputs, kOutputs, arena_size,
                                                    words.data(), count);
  };
  CHECK((with(1824, kWords).ok() && with(4096, kWords).arena_bytes == 1824));
  CHECK(with(1823, kWords).error.code == ErrorCode::kArenaTooSmall);
  CHECK(with(1824, 8).error.code == ErrorCode::kWorkspaceTooSmall);
}

TEST_CASE_FIXTURE(Board, "check_update takes a compressed model only if the target states that") {
  ModelBuilder builder;
  const int64_t start = builder.floats();
  const int64_t unused = builder.tensor(TensorType::kFloat32, {4}, {}, File(1));
  const preflite::Bytes model = flash(
      builder.node(Op::kNeg, {start}, {builder.floats()}).compress({unused}).build({start}, {2}));
  CHECK(
      preflite::check_model<kNeg, kReference>(preflite::open_model(model).value()).fault_count() ==
      0);
  const auto result =
      preflite::check_update<kNeg, kReference>(model, kNeg, kFloats, kFloats, arena, sizeof arena);
  CHECK(result.rules.first_fault().rule == preflite::ModelRule::kCompressed);
}

TEST_CASE_FIXTURE(Board, "end_of_model finds a file's end in a partition") {
  for (const char* name :
       {"flex", "keyword_appended", "keyword_float16", "keyword_int8", "loop", "sparse"}) {
    CAPTURE(std::string(name));
    const File file = read_file(model_path(name));
    const size_t end = preflite::end_of_model(preflite::open_model(flash(file)).value());
    // The converter puts 64 zeros after appended data.
    CHECK(file.size() - end == (std::string(name) == "keyword_appended" ? 64 : 0));
    CHECK(preflite::end_of_model(preflite::open_model(bytes_of(file)).value()) == end);
  }
}
