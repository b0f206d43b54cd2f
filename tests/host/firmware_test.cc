// What an interpreter is given, and what is done with its tensors.
#include <preflite/host/firmware_check.hpp>
#include <preflite/host/source_scan.hpp>

#include "support/host.hpp"

using namespace test;

namespace {

// It takes 1,024 floats and gives as many, so 8 KiB are alive at once.
File float_relu() {
  ModelBuilder builder;
  const int64_t input = builder.tensor(TensorType::kFloat32, {1, 1024});
  const int64_t output = builder.tensor(TensorType::kFloat32, {1, 1024});
  return builder.node(Op::kRelu, {input}, {output}).build({input}, {output});
}

// `ops` has every op, and I stands for the interpreter's type.
Firmware firmware_of(const std::string& source, const Defines& defines = {}) {
  const std::string text =
      "tflite::AllOpsResolver ops;\n" + replace_all(source, "I ", "tflite::MicroInterpreter ");
  return scan_firmware({{"main.cc", text}}, {defines});
}

Findings faults_in(const std::string& source, const File& file = float_relu(),
                   const Defines& defines = {}) {
  std::vector<LoadedModel> models;
  models.emplace_back(ModelFile{"m.tflite", bytes_of(file)});
  CheckOptions options;
  options.tflm.build = parse_target("cortex-m4+reference");
  Findings findings = check_firmware(models, firmware_of(source, defines), options).findings;
  const auto is_beside_the_point = [](const Finding& finding) {
    return finding.code == "unused-op" ||
           (finding.code == "unsure" && finding.severity == Severity::kNote);
  };
  findings.erase(std::remove_if(findings.begin(), findings.end(), is_beside_the_point),
                 findings.end());
  return findings;
}

std::string codes_in(const std::string& source, const File& file = float_relu(),
                     const Defines& defines = {}) {
  std::vector<std::string> codes;
  for (const Finding& finding : faults_in(source, file, defines))
    codes.push_back(cat(severity_name(finding.severity), " ", finding.code));
  return join(codes, "; ");
}

}  // namespace

TEST_CASE("the arena's size is found, however it reaches the interpreter") {
  for (const std::string source : {
           "uint8_t a[4 * 1024]; void f() { I i(m, ops, a, sizeof a); }",
           "uint32_t a[1024]; void f() { auto* i = new I (m, ops, (uint8_t*)&a[0], sizeof(a)); }",
           "#define KB(n) ((n) << 10)\nenum { kFirst = KB(4) - 1, kSize }; void f() { I i{m, ops, "
           "heap(), kSize}; }",
           "std::array<uint8_t, 4096> a; void f() { auto i = std::make_unique<I >(m, ops, "
           "a.data(), a.size()); }",
           "void f() { std::vector<uint8_t> a(4096); std::optional<I > i; i.emplace(m, ops, "
           "a.data(), a.size()); }",
           "struct Net { explicit Net(int size = 4096); void init() { i_ = new I (m, ops, "
           "malloc(size_), size_); } int size_; I * i_; };"
           "Net::Net(int size) : size_(size) {} Net net; void setup() { net.init(); }",
           "template <size_t N> struct Net { Net() : i_(m, ops, a_, N) {} uint8_t a_[N]; I i_; }; "
           "Net<4096> net;",
           "struct Config { const void* model; int bytes; }; const Config kAll[] = {{m, 1}, "
           "{.model = m, .bytes = 4096}};"
           "void run(const Config& c) { I i(c.model, ops, a, c.bytes); } void f() { run(kAll[1]); "
           "}",
           "int size = 0; void loop() { I i(m, ops, a, size); } void setup() { size = 4096; }",
           "void f() { auto* all = tflite::MicroAllocator::Create(a, 4096); I i(m, ops, all); }",
           "namespace a { constexpr int kSize = 1; } namespace b { constexpr int kSize = 4096; } "
           "namespace c { constexpr int kSize = 2; }"
           "void f() { newInterpreter<4>(&ops, m, arena, b::kSize); }",
       }) {
    CAPTURE(source);
    const Firmware firmware = firmware_of(source);
    REQUIRE(firmware.interpreters.size() == 1);
    CHECK(firmware.interpreters[0].arena.bytes == 4096);
    CHECK(firmware.interpreters[0].resolver == 0);
  }
}

TEST_CASE("a size that the source does not settle is not taken for known") {
  for (const std::string source : {
           "void f() { I i(m, ops, a, ARENA_SIZE); }",
           "void f() { int n = 100; while (more()) n += 100; I i(m, ops, a, n); }",
           "void f() { int size = 100; measure(&size); I i(m, ops, a, size); }",
           "uint8_t whole[100]; void f() { uint8_t* a = whole; I i(m, ops, a, sizeof(a)); }",
           "void f() { I i(m, ops, a, 1.5 * 1024); }",
       }) {
    CAPTURE(source);
    CHECK(!firmware_of(source).interpreters.at(0).arena.bytes);
  }
}

TEST_CASE("an arena that is too small, overstated or unaligned") {
  const auto with = [](const std::string& declaration, const std::string& rest = "sizeof a") {
    return cat(declaration, ";\nvoid f() { I i(m, ops, a, ", rest, "); }");
  };
  CHECK(codes_in(with("alignas(16) uint8_t a[20000]")).empty());
  CHECK(codes_in(with("uint8_t a[20000] __attribute__((aligned(32)))")).empty());
  CHECK(codes_in(with("SDK_BUFFER uint8_t a[20000]")).empty());
  CHECK(codes_in(with("uint8_t a[20000]")) == "note unaligned-arena");
  const Findings small = faults_in(with("alignas(16) uint8_t a[8192]"));
  REQUIRE(gist(small) == "error arena-too-small RELU 0");
  CHECK(cat(small[0].file, ":", small[0].line) == "main.cc:2");
  CHECK_HAS(faults_in(with("alignas(16) uint8_t a[10000]", "20000")).at(0).message,
            "told of 20000 bytes, and a has only 10000");

  const Loaded model(float_relu());
  TflmTarget target;
  target.build = parse_target("cortex-m4+reference");
  const uint64_t exact = size_arena(model.graph, target).arena_bytes;
  CHECK(codes_in(with(cat("alignas(16) uint8_t a[", exact, "]"))).empty());
  CHECK(codes_in(with(cat("uint8_t a[", exact + 14, "]"))) == "warning unaligned-arena");
  CHECK(codes_in(with(cat("uint8_t a[", exact + 15, "]"))) == "note unaligned-arena");

  // An older TFLM has other records, and the same tensors.
  CHECK(codes_in(with("alignas(16) uint8_t a[8192]", "8192, error_reporter")) ==
        "warning arena-too-small");
  CHECK(codes_in(with("alignas(16) uint8_t a[8191]", "8191, error_reporter")) ==
        "error arena-too-small");
}

TEST_CASE("a fault of one build among several is a warning that names the build") {
  for (const std::string source : {
           "#ifdef TINY\n#define SIZE 100\n#else\n#define SIZE 20000\n#endif\nvoid f() { I i(m, "
           "ops, a, SIZE); }",
           "#ifdef TINY\nconst int kSize = 100;\n#else\nconst int kSize = 20000;\n#endif\nvoid f() "
           "{ I i(m, ops, a, kSize); }",
           "void f() { I i(m, ops, a,\n#ifdef TINY\n100\n#else\n20000\n#endif\n); }",
       }) {
    CAPTURE(source);
    CHECK(codes_in(source) == "warning unsure");
    CHECK_HAS(faults_in(source).at(0).message, "if `defined TINY` is true: the arena is 100 bytes");
    CHECK(codes_in(source, float_relu(), {{"TINY", "1"}}) == "error arena-too-small");
    CHECK(codes_in(source, float_relu(), {{"TINY", std::nullopt}}).empty());
    CHECK(codes_in(replace_all(source, "20000", "200")) ==
          "error arena-too-small; error arena-too-small");
  }
  CHECK(codes_in("#ifdef BIG\n#define SIZE 20000\n#endif\n#ifndef SIZE\n#define SIZE "
                 "100\n#endif\nvoid f() { I i(m, ops, a, SIZE); }") == "warning unsure");
  CHECK(codes_in("void f() { I i(m, ops, a, has_psram() ? 20000 : 100); }") == "warning unsure");
}

TEST_CASE("an interpreter needs room for the model's resource variables") {
  ModelBuilder builder;
  for (const char* name : {"a", "b"})
    builder.node(Op::kVarHandle, {}, {builder.tensor(TensorType::kResource, {})},
                 options("VarHandleOptions", {{"shared_name", name}}));
  const File stateful = builder.build();
  const auto told = [&](const std::string& last_arguments) {
    std::string text;
    for (const Finding& finding :
         faults_in(cat("void f() { I i(m, ops, a, size", last_arguments, "); }"), stateful))
      text += finding.code == "resource-variables"
                  ? cat(severity_name(finding.severity), ": ", finding.message)
                  : "";
    return text;
  };
  for (const char* none : {"", ", nullptr, &profiler", ", &error_reporter"})
    CHECK_HAS(told(none),
              "error: the model keeps state in 2 resource variables, and the interpreter is given "
              "no MicroResourceVariables");
  CHECK_HAS(told(", tflite::MicroResourceVariables::Create(allocator, 1)"), "has room for 1");
  CHECK(told(", tflite::MicroResourceVariables::Create(allocator, 2)").empty());
  CHECK_HAS(told(", variables"), "note: ");
}

TEST_CASE("a tensor's elements must be taken for its own type") {
  const auto using_it = [](const std::string& code) {
    return codes_in(cat("TfLiteTensor* in; void loop() { ", code,
                        " } void setup() { static I i(m, ops, a, size); in = i.input(0); }"));
  };
  for (const std::string wrong :
       {"in->data.int8[0] = 1;", "int8_t* p = in->data.int8; *p++ = 1;",
        "log((int)in->data.int8[k]);", "tflite::GetTensorData<int8_t>(in)[0] = 1;",
        "if (ready) in->data.i16[0] = 1;"}) {
    CAPTURE(wrong);
    CHECK(using_it(wrong) == "error wrong-element-type");
  }
  CHECK(using_it("fill(in->data.int8);") == "warning wrong-element-type");
  for (const std::string right :
       {"in->data.f[0] = 1;", "memcpy(in->data.int8, from, in->bytes);",
        "memcpy(&in->data.int8[0], from, 4);", "((float*)in->data.int8)[0] = 1;",
        "in->data.raw[0] = 1;", "if (in->type == kTfLiteInt8) in->data.int8[0] = 1;",
        "if (quantized) in->data.int8[0] = 1; else in->data.f[0] = 1;"}) {
    CAPTURE(right);
    CHECK(using_it(right).empty());
  }
  const Findings told = faults_in("void f() { I i(m, ops, a, size);\ni.output(0)->data.int8[0]; }");
  CHECK(cat(told.at(0).line, ": ", told[0].message, "; ", told[0].fix) ==
        "3: output 0 is FLOAT32, and the source takes its elements for INT8 with `data.int8`; use "
        "`data.f`, or a model whose output is INT8");
}

TEST_CASE("a class that runs a model is followed however often it is made") {
  std::string source = "struct Net { Net() { ";
  for (int i = 0; i < 20; ++i) source += "log(1); ";
  source += "size = 4096; } void run() { I i(m, ops, a, size); } int size; };\n";
  for (int i = 0; i < 12; ++i) source += cat("void f", i, "() { Net net; net.run(); }\n");
  const Firmware firmware = firmware_of(source);
  REQUIRE(firmware.interpreters.size() == 12);
  for (const Interpreter& interpreter : firmware.interpreters)
    CHECK(interpreter.arena.bytes == 4096);
}
