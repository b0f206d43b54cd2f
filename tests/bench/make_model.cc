// Writes the synthetic models that the benchmarks and the browser test read.
// Usage: make_model FILE KIND, where KIND is one of
//   chain LAYERS [EXTRA_LAYER_AT], heavy GIGABYTES, wide MEGABYTES, overlaid BYTES
#include <filesystem>

#include "../support/model_builder.hpp"

namespace {

constexpr int64_t kGigabyte = 1'000'000'000;
constexpr int64_t kDataStart = 1 << 20;

// Thirty layers a gigabyte, whose weights follow the FlatBuffer.
test::File heavy_model(int64_t gigabytes) {
  using namespace test;
  constexpr int64_t kLayerBytes = kGigabyte / 30 / 4096 * 4096;
  ModelBuilder builder;
  int64_t last = builder.floats({1, 1024});
  for (int64_t i = 0; i < 30 * gigabytes; ++i) {
    builder.buffers.push_back(
        table("Buffer", {{"offset", kDataStart + i * kLayerBytes}, {"size", kLayerBytes}}));
    const int64_t weights =
        builder.tensor(TensorType::kFloat32, {kLayerBytes / 4096, 1024}, {{"buffer", i + 1}});
    builder.node(Op::kFullyConnected, {last, weights}, {weights + 1});
    last = builder.floats({1, 1024});
  }
  return builder.build({0}, {last});
}

// One layer, whose weights lie inside the FlatBuffer.
test::File wide_model(int64_t megabytes) {
  using namespace test;
  ModelBuilder builder;
  builder.floats({1, 1000});
  builder.tensor(TensorType::kFloat32, {250 * megabytes, 1000}, {},
                 File(static_cast<size_t>(megabytes) * 1'000'000, 0xbd));
  return builder.node(Op::kFullyConnected, {0, 1}, {builder.floats({1, 250 * megabytes})})
      .build({0}, {2});
}

// Its input and its output lie at one place, by an offline plan.
test::File overlaid_model(int64_t bytes) {
  using namespace test;
  ModelBuilder builder;
  builder.floats({bytes / 4});
  return builder.node(Op::kRelu, {0}, {builder.floats({bytes / 4})})
      .plan_offline({0, 0})
      .build({0}, {1});
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 4) return 2;
  const std::string kind = argv[2];
  const int64_t size = std::stoll(argv[3]);
  const test::File file = kind == "heavy"  ? heavy_model(size)
                          : kind == "wide" ? wide_model(size)
                          : kind == "overlaid"
                              ? overlaid_model(size)
                              : test::chain_model(size, argc > 4 ? std::stoll(argv[4]) : -1);
  std::ofstream(argv[1], std::ios::binary)
      .write(reinterpret_cast<const char*>(file.data()), static_cast<std::streamsize>(file.size()));
  if (kind == "heavy")
    std::filesystem::resize_file(argv[1], static_cast<uintmax_t>(kDataStart + size * kGigabyte));
  return 0;
} catch (const std::exception&) {
  return 2;
}
