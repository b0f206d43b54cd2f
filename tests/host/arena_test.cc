#include <preflite/host/arena_plan.hpp>
#include <random>

#include "support/host.hpp"

using namespace test;

namespace {

uint64_t head(const File& file) {
  const Loaded model(file);
  return plan_arena(model.graph).head_bytes;
}

// TFLM's rule, done the slow way: largest first, ties by higher index, each in the lowest gap.
uint64_t plain_greedy(std::vector<ArenaBlock> blocks) {
  std::reverse(blocks.begin(), blocks.end());
  std::stable_sort(blocks.begin(), blocks.end(),
                   [](const ArenaBlock& a, const ArenaBlock& b) { return a.bytes > b.bytes; });
  uint64_t top = 0;
  for (auto block = blocks.begin(); block != blocks.end(); ++block) {
    const auto collides = [&](const ArenaBlock& other) {
      return other.first <= block->last && block->first <= other.last &&
             other.offset < block->offset + block->bytes &&
             block->offset < other.offset + other.bytes;
    };
    block->offset = 0;
    while (std::any_of(blocks.begin(), block, collides)) block->offset += 16;
    top = std::max(top, block->offset + block->bytes);
  }
  return top;
}

}  // namespace

TEST_CASE("the head is what real TFLM planned for the converted models") {
  CHECK(head(read_file(model_path("keyword_int8"))) == 768);
  CHECK(head(read_file(model_path("loop"))) == 96);
}

TEST_CASE("the peak names its node and what is alive there") {
  ModelBuilder builder;
  for (const int64_t size : {1, 25, 50, 4}) builder.floats({size});
  builder.tensor(TensorType::kFloat32, {1000}, {{"is_variable", true}});
  const Loaded model(builder.node(Op::kRelu, {0}, {1})
                         .node(Op::kRelu, {1}, {2})
                         .node(Op::kAdd, {2, 0}, {3})
                         .build({0}, {3}));
  const ArenaPlan plan = plan_arena(model.graph);
  CHECK(plan.head_bytes == 208 + 112 + 16);
  CHECK(plan.peak_node->index == 1);
  CHECK(plan.alive_at_peak().size() == 3);
}

TEST_CASE("placement equals the plain greedy rule on random graphs") {
  std::mt19937 random(7);
  const auto below = [&](int64_t limit) {
    return static_cast<int64_t>(random() % static_cast<uint32_t>(limit));
  };
  for (int round = 0; round < 40; ++round) {
    ModelBuilder builder;
    builder.floats();
    for (int64_t i = 1; i <= 30; ++i)
      builder.node(Op::kAdd, {below(i), i - 1}, {builder.floats({1 + below(40)})});
    const Loaded model(builder.build({0}, {30}));
    const ArenaPlan plan = plan_arena(model.graph);
    CHECK(plan.head_bytes == plain_greedy(plan.blocks));
  }
}

TEST_CASE("offline plans pin tensors, and scratch comes on top") {
  ModelBuilder builder;
  builder.floats();
  builder.floats();
  SUBCASE("pinned") {
    CHECK(head(builder.node(Op::kRelu, {0}, {1})
                   .metadata("OfflineMemoryAllocation", packed({1, 0, 2, 64, -1}))
                   .build({0}, {1})) == 80);
  }
  SUBCASE("scratch") {
    CHECK(
        head(builder.node(Op::kMean, {0, builder.tensor(TensorType::kInt32, {1}, {}, File(4))}, {1})
                 .build({0}, {1})) == 64);
  }
}

TEST_CASE("graphs that would take too long get a bound or a refusal") {
  ModelBuilder wide;
  Ints all;
  for (int i = 0; i < 7000; ++i) all.push_back(wide.floats());
  const Loaded model(wide.build(all, all));
  CHECK(!plan_arena(model.graph).is_placed);
  CHECK(plan_arena(model.graph).head_bytes == 7000 * 16);

  ModelBuilder doubling;
  for (int i = 1; i < 40; ++i)
    doubling
        .node(Op::kIf, {}, {},
              options("IfOptions", {{"then_subgraph_index", i}, {"else_subgraph_index", i}}))
        .subgraph();
  CHECK_REFUSED(head(doubling.build()), "call each other too often");

  ModelBuilder huge;
  CHECK(head(huge.build({huge.floats(Ints(5, INT32_MAX))})) > uint64_t{1} << 61);
}

TEST_CASE("memory that an offline plan gives to several tensors counts once") {
  ModelBuilder builder;
  for (const int64_t floats : {16, 16, 8, 4, 4}) builder.floats({floats});
  builder.node("Mine", {0, 1}, {2, 3}).node("Mine", {2, 3}, {4});
  // In bytes: 0 to 64 twice, 48 to 80, 160 to 176, and 16 wherever there is room.
  const Loaded model(builder.plan_offline({0, 0, 48, 160, -1}).build({0, 1}, {4}));
  const ArenaPlan plan = plan_arena(model.graph);
  CHECK(plan.head_bytes == 176);
  CHECK(plan.step_bytes == std::vector<uint64_t>{64, 96, 64});
  CHECK(plan.peak_bytes == 96);
}
