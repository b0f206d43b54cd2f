// What the compiler must refuse, and what must trap.
#include <regex>

#include "support/command.hpp"

using namespace test;

TEST_CASE_FIXTURE(Folder, "a missing op is a compile error that names it") {
  const Outcome uncovered = compile(
      "constexpr OpSet kHave{Op::kAdd};\nconstexpr OpSet kNeed{Op::kAdd, Op::kSoftmax, \"Sin\"};\n"
      "static_assert(require_ops<kHave, kNeed>(), \"\");\nint main() {}");
  CHECK(uncovered.status != 0);
  CHECK_HAS(uncovered.err, "MissingOpIs<preflite::Op::kSoftmax>");
  CHECK_HAS(uncovered.err, "'S', 'i', 'n'");
  const Outcome lacking = compile(
      "constexpr OpSet kOps{Op::kGelu};\nint main() { tflite::MicroMutableOpResolver<1> r; "
      "register_ops<kOps>(r); }");
  CHECK(lacking.status != 0);
  CHECK_HAS(lacking.err, "TflmKernelFor<preflite::Op::kGelu");
}

TEST_CASE_FIXTURE(
    Folder,
    "guarantee 6: a caller's bug traps in every build, and does not compile as a constant") {
  CHECK_HAS(compile("constexpr uint8_t kJunk[8] = {};\nconstexpr auto kOps = "
                    "ops_of(kJunk).value();\nint main() {}")
                .err,
            "precondition_failed");
  CHECK_HAS(compile("int main() { Model model; }").err, "private");
  for (const char* bug : {"open_model(Bytes()).value().version()", "Vector<int32_t>()[0]",
                          "List<Tensor>()[-1].buffer_index()"}) {
    CHECK(compile(cat("int main() { return ", bug, " == 77; }"), "-O2 -DNDEBUG").status > 128);
  }
}

TEST_CASE_FIXTURE(Folder, "a failed static_assert on check_model names the rule and the node") {
  const auto message_for = [&](const std::string& model) {
    REQUIRE(run("embed " + model + " -o model.h").status == 0);
    const Outcome outcome = compile(
        "#include <preflite/tflm.hpp>\n#include \"model.h\"\nconstexpr auto kOps = "
        "ops_of(kModel).value();\n"
        "static_assert(check_model<kOps>(open_model(kModel).value()).ok(), \"\");",
        "-fsyntax-only");
    CHECK(outcome.status != 0);
    return outcome.err;
  };
  const std::string of_node = message_for("testdata/keyword_hybrid.tflite");
  CHECK_HAS(of_node, "<preflite::ModelRule::kHybrid>");
  // Clang's words, and GCC's in either kind of quotes.
  CHECK_MESSAGE(
      std::regex_search(
          of_node,
          std::regex(R"(at_subgraph_and_node\(0, 3\)|value \W+3\W.*node_of_the_main_subgraph)")),
      of_node);
  ModelBuilder builder;
  builder.root = {{"version", 2}};
  write_model("old.tflite", builder.build());
  CHECK_HAS(message_for("old.tflite"), "preflite::ModelRule::kSchemaVersion");
}

TEST_CASE_FIXTURE(Folder,
                  "only the rules of the set are linked, and no wording unless it is asked for") {
  const Outcome built = compile(
      "#include <preflite/tflm.hpp>\nconstexpr OpSet kOps{Op::kSoftmax};\nuint32_t words[64];\n"
      "int main(int size, char** data) {\n  const auto model = open_model({data[0], size});\n"
      "  return model.ok() && check_model<kOps>(model.value()).ok() && "
      "arena_bytes<kOps>(model.value(), words, 64).ok();\n}",
      "-ffunction-sections -fdata-sections -Wl,--gc-sections");
  REQUIRE_MESSAGE(built.status == 0, built.err);
  const std::string program = read("main");
  CHECK(has(program, "maps_each_row"));
  for (const char* other :
       {"window_of_conv", "broadcasts", "VariableSearch", "the kernel takes", "stride_w"})
    CHECK_MESSAGE(!has(program, other), other);
}

TEST_CASE_FIXTURE(Folder, "the default target is what the macros tell, and no more") {
  const auto holds = [&](const std::string& condition, const std::string& macros) {
    const Outcome outcome = compile(
        "#include <preflite/compiled_target.hpp>\nconstexpr Target k = "
        "kCompiledTarget;\nstatic_assert(" +
            condition + ", \"\");\nint main() {}",
        macros);
    CHECK_MESSAGE(outcome.status == 0, macros, outcome.err);
  };
  const std::string arm = "\"-D__ARM_ARCH_PROFILE='M'\" ";
  holds(
      "k.library == KernelLibrary::kUnstated && k.compression == BuildFlag::kUnstated && "
      "k.static_memory == BuildFlag::kUnstated",
      "");
  holds("k.cpu == Cpu::kCortexM3 && k.short_enums == BuildFlag::kOn", arm + "-fshort-enums");
  holds(
      "k.cpu == Cpu::kCortexM55 && k.library == KernelLibrary::kCmsisNn && k.kernels_for_size == "
      "BuildFlag::kOn && k.short_enums == BuildFlag::kOff",
      arm + "-D__ARM_FEATURE_DSP -D__ARM_FEATURE_MVE -DCMSIS_NN -DKERNELS_OPTIMIZED_FOR_SIZE");
  holds(
      "k.cpu == Cpu::kEsp32S3 && k.library == KernelLibrary::kUnstated && k.compression == "
      "BuildFlag::kOn",
      "-DCONFIG_IDF_TARGET -DCONFIG_IDF_TARGET_ESP32S3 -DUSE_TFLM_COMPRESSION");
}

TEST_CASE_FIXTURE(Folder,
                  "person_detect is checked and sized within the compiler's default limits" *
                      doctest::skip(!has_shared())) {
  REQUIRE(run("embed shared/models/tflite-micro/person_detect.tflite --string -o model.h").status ==
          0);
  // The size is that of shared/models/arenas.tsv.
  const Outcome built = compile(
      "#include <preflite/tflm.hpp>\n#include \"model.h\"\nconstexpr auto kOps = "
      "ops_of(kModel).value();\n"
      "constexpr auto kView = open_model(kModel).value();\nconstexpr Target "
      "kTarget{Cpu::kCortexM4, KernelLibrary::kCmsisNn};\n"
      "static_assert(check_model<kOps, kTarget>(kView).ok(), \"\");\n"
      "static_assert(arena_bytes<kOps, workspace_words(kView), kTarget>(kView).value() == 82316, "
      "\"\");\nint main() {}");
  CHECK_MESSAGE(built.status == 0, built.err);
}

TEST_CASE_FIXTURE(Folder, "ops_of reads 4,000 operators within the compiler's default limits") {
  write_model("long.tflite", chain_model(4000));
  REQUIRE(run("embed long.tflite --string -o long.h").status == 0);
  CHECK(compile("#include \"long.h\"\nstatic_assert(ops_of(kModel).value().size() == 3, "
                "\"\");\nint main() {}")
            .status == 0);
}

TEST_CASE_FIXTURE(
    Folder,
    "guarantee 7: firmware links no heap, exception or start-up code, and no names unless asked") {
  const Outcome built = compile(
      "constexpr OpSet kOps{Op::kConv2D};\nint main(int size, char** data) {\n  "
      "tflite::MicroMutableOpResolver<1> r;\n  const Bytes model{data[0], size};\n"
      "  return !register_ops<kOps>(r).ok() || check_ops(model, r).ok() || "
      "open_model(model).ok();\n}",
      "-Os -fno-exceptions -fno-rtti -fno-inline-functions");
  REQUIRE(built.status == 0);
  const std::string program = read("main");
  for (const char* unwanted : {"_Znw", "malloc", "__cxa_throw", "__cxa_guard", "_GLOBAL__sub_I",
                               "DEPTHWISE", "stride_w", "AddSoftmax", "damaged"})
    CHECK_MESSAGE(!has(program, unwanted), unwanted);
}

TEST_CASE_FIXTURE(Folder, "a misspelt or misplaced key does not compile") {
  const std::string errors = compile(
                                 "void read(Operator node) {\n"
                                 "  node.option(PREFLITE_KEY(Conv2DOptions, stride_x));\n"
                                 "  node.option(PREFLITE_KEY(Conv2dOptions, stride_w));\n"
                                 "  node.option(PREFLITE_KEY(Tensor, shape));\n}")
                                 .err;
  CHECK_HAS(errors, "the_table_has_no_such_field");
  CHECK_HAS(errors, "the_schema_has_no_such_table");
  CHECK_HAS(errors, "not one of an operator's options");
}

TEST_CASE_FIXTURE(Folder, "no view can be made of unverified bytes") {
  CHECK(compile("uint8_t b[8];\nint main() { return Tensor({b, 8}).is_variable(); }").status == 1);
  CHECK(compile("uint8_t b[8];\nint main() { return Object({b, 8}, 200) ? 0 : 2; }").status == 1);
}

TEST_CASE_FIXTURE(Folder, "a set refuses a custom op without a name") {
  CHECK_HAS(compile("constexpr OpSet kOps{Op::kCustom};").err, "precondition_failed");
}

TEST_CASE_FIXTURE(Folder, "Bytes refuses the address of what only points to the bytes") {
  const std::string start = "#include <array>\n#include <memory>\n#include <vector>\n";
  for (const char* type :
       {"std::vector<uint8_t>", "const uint8_t*", "std::unique_ptr<uint8_t[]>", "Bytes"}) {
    CHECK_HAS(compile(cat(start, "Bytes of(", type, "& held) { return {&held, 8}; }")).err,
              "pass the address of its bytes");
  }
  CHECK(compile(start +
                    "struct Opaque;\nstruct Slot { uint8_t bytes[8] = {}; };\n"
                    "Bytes of(Opaque* a, Slot* b, std::array<char, 8>* c, uint32_t* d, void* e) {\n"
                    "  Bytes(a, 8), Bytes(b, 8), Bytes(c, 8), Bytes(d, 8);\n  return {e, 8};\n}\n"
                    "int main() {}",
                "-Wno-unused")
            .status == 0);
}

TEST_CASE_FIXTURE(Folder, "a compiler that is neither GCC, Clang nor MSVC gets standard C++") {
  write("other.h",
        "#include <stddef.h>\n#include <stdint.h>\n#include <stdlib.h>\n#include <string.h>\n"
        "#undef __GNUC__\n#undef __clang__\n#define __attribute__ @\n#define __declspec @\n"
        "#define __builtin_trap @\n#define __builtin_nanf @\n#define __builtin_huge_valf @\n");
  const Outcome plain = compile(
      "int main() {\n  const double infinite = detail::decode_real<double>(0xfc00, 10, 5);\n"
      "  const double nan = detail::decode_real<double>(0x7e00, 10, 5);\n"
      "  return open_model({}).ok() || !(infinite < -1e308) || nan == nan;\n}",
      "-O2 -include other.h");
  CHECK_MESSAGE(plain.status == 0, plain.err);
  CHECK(compile("int main() { open_model({}).value(); }",
                "-include other.h '-DPREFLITE_TRAP()=exit(42)'")
            .status == 42);
}

TEST_CASE_FIXTURE(Folder, "the unrolled verifier is compiled only if it is asked for") {
  const std::string program =
      "int main(int size, char** data) { return open_model({data[0], size}).ok(); }";
  REQUIRE(compile(program, "-O1").status == 0);
  CHECK(!has(read("main"), "Unrolled"));
  REQUIRE(compile(program, "-DPREFLITE_PREFER_SPEED=1").status == 0);
  CHECK(has(read("main"), "Unrolled"));
}

TEST_CASE_FIXTURE(Folder, "files that differ in PREFLITE_OP_NAME_BYTES keep their sets apart") {
  write("other.cc",
        "#define PREFLITE_OP_NAME_BYTES (2 * 1024)\n#include <preflite/preflite.hpp>\n"
        "using namespace preflite;\nOpSet made() { return OpSet{Op::kAdd, \"a\"}; }\n"
        "size_t size_of(const OpSet& ops) { return ops.size(); }\n"
        "size_t own_size() { return made().size() + ops_of({}).value_or({}).size(); }\n");
  CHECK(compile("size_t own_size();\nint main() {\n"
                "  return own_size() + OpSet{Op::kMul, \"b\"}.size() + ops_of({}).ok() != 4;\n}",
                "other.cc")
            .status == 0);
  CHECK_HAS(
      compile("size_t size_of(const OpSet&);\nint main() { return size_of({}) != 0; }", "other.cc")
          .err,
      "size_of");
  const std::string taking = "OpSet made();\nint main() { return made().size() != 2; }";
  CHECK_HAS(compile(taking, "other.cc").err, "made");
  write("same.h", "#define PREFLITE_OP_NAME_BYTES (2 * 1024)\n");
  CHECK(compile(taking, "other.cc -include same.h").status == 0);
}

TEST_CASE_FIXTURE(Folder, "what points into a temporary set gets a warning") {
  for (const char* use : {"[0]", ".begin()"}) {
    CHECK_HAS(compile(cat("auto kept(Bytes m) { return ops_of(m).value()", use, "; }")).err,
              "points into a temporary");
  }
}

namespace {

// The public headers directly in a folder of include/, as users name them.
std::vector<std::string> headers_in(const std::string& folder) {
  std::vector<std::string> headers;
  for (const auto& entry : std::filesystem::directory_iterator(SOURCE_DIR "/include/" + folder)) {
    if (entry.path().extension() == ".hpp")
      headers.push_back(folder + "/" + entry.path().filename().string());
  }
  return headers;
}

std::vector<std::string> errors_in(const Outcome& outcome) {
  std::vector<std::string> errors;
  std::istringstream lines(outcome.err);
  for (std::string line; std::getline(lines, line);) {
    if (has(line, " error: ")) errors.push_back(line);
  }
  return errors;
}

constexpr const char* kCompiler = "'" CXX_COMMAND "' -I'" SOURCE_DIR "/include' ";

}  // namespace

TEST_CASE_FIXTURE(Folder, "C++11 gets one error, which names the cause") {
  for (const std::string& header : headers_in("preflite")) {
    CAPTURE(header);
    write("old.cc", cat("#include <", header, ">\n#include <preflite/model.hpp>\n"));
    const auto errors = errors_in(shell(cat(kCompiler, "-std=c++11 -fsyntax-only old.cc")));
    REQUIRE(errors.size() == 1);
    CHECK_MESSAGE(has(errors[0], "needs C++14"), errors[0]);
  }
}

TEST_CASE_FIXTURE(Folder, "in C++14, a host header's first error names the cause") {
  for (const std::string& header : headers_in("preflite/host")) {
    CAPTURE(header);
    write("old.cc", cat("#include <", header, ">\n"));
    const auto errors =
        errors_in(shell(cat(kCompiler, "-std=c++14 -fsyntax-only -Wfatal-errors old.cc")));
    REQUIRE(!errors.empty());
    CHECK_MESSAGE(has(errors[0], "need C++17"), errors[0]);
  }
}

TEST_CASE("the version's number and its text agree") {
  constexpr int kNumber = PREFLITE_VERSION_NUMBER;
  CHECK(cat(kNumber / 10000, ".", kNumber / 100 % 100, ".", kNumber % 100) == PREFLITE_VERSION);
}

TEST_CASE_FIXTURE(Folder, "a generated op set refuses an older library, and only that") {
  REQUIRE(run("resolver testdata/loop.tflite --op-set -o ops.h").status == 0);
  const std::string forget = "#undef PREFLITE_VERSION_NUMBER\n";
  const std::string use = "#include \"ops.h\"\nint main() {}";
  CHECK(compile(use).status == 0);
  CHECK(compile(forget + "#define PREFLITE_VERSION_NUMBER 990000\n" + use).status == 0);
  CHECK_HAS(compile(forget + "#define PREFLITE_VERSION_NUMBER 101\n" + use).err,
            "update the library");
  CHECK_HAS(compile(forget + use).err, "update the library");
}

TEST_CASE_FIXTURE(Folder, "embed writes C that links from C++, aligned and in its section") {
  for (const char* way : {"-x c -std=c99", "-x c++"}) {
    REQUIRE(run("embed testdata/loop.tflite --c --section .models --name net -o net.c").status ==
            0);
    REQUIRE(
        shell(cat("'" CXX_COMMAND "' -Wall -Wextra -pedantic -Werror -c ", way, " net.c")).status ==
        0);
    CHECK(compile("#include <cstdio>\nextern \"C\" const unsigned char net[];\n"
                  "extern \"C\" const unsigned long net_len;\n"
                  "int main() { return fwrite(net, 1, net_len, stdout) == 0; }",
                  "net.o")
              .out == read_text(model_path("loop")));
    CHECK_HAS(shell("objdump -h net.o | grep -F .models").out, "2**4");
  }
  // The object file is an image like any other.
  for (const char* file : {"net.c", "net.o", "main"})
    CHECK(run(cat("ops ", file)).out == run("ops testdata/loop.tflite").out);
  CHECK(run("check net.c").out == run("check testdata/loop.tflite").out);
  CHECK_HAS(run("embed testdata/loop.tflite --section 'a\"b'").err, "cannot be a section");
}

TEST_CASE_FIXTURE(Folder, "a resolver compiles against a vendor's older copy of TFLM") {
  write_model("m.tflite", ModelBuilder().node(Op::kAdd).node("Mine").build());
  // Until 2023, a kernel had another type, and AddCustom took it without const.
  const std::string today =
      read_text(SOURCE_DIR "/examples/stand_in/tensorflow/lite/micro/micro_mutable_op_resolver.h");
  write("sdk/tf/micro/micro_mutable_op_resolver.h",
        replace_all(replace_all(today, "name, const TFLMRegistration*", "name, TFLMRegistration*"),
                    "TFLMRegistration", "TfLiteRegistration"));
  REQUIRE(run("resolver m.tflite --include-root sdk/tf/ -o ops.h").status == 0);
  write("old.cc",
        "#include \"ops.h\"\nint main() { ModelOps r; const TfLiteRegistration k{};\n"
        "return RegisterModelOps(r, &k) || !r.FindOp(\"Mine\"); }");
  CHECK(shell("'" CXX_COMMAND "' -std=c++11 -Wall -Werror -I'" SOURCE_DIR
              "/examples/stand_in/tensorflow/lite/micro' old.cc -o old && ./old")
            .status == 0);
}

TEST_CASE_FIXTURE(Folder, "a stored resolver header that names TFLMRegistration is up to date") {
  write_model("m.tflite", ModelBuilder().node("Mine").build());
  write("ops.h", R"(// Generated by `preflite resolver`. Do not edit.
#ifndef PREFLITE_GENERATED_ModelOps
#define PREFLITE_GENERATED_ModelOps

#include "tensorflow/lite/micro/micro_mutable_op_resolver.h"

using ModelOps = tflite::MicroMutableOpResolver<1>;

inline TfLiteStatus RegisterModelOps(ModelOps& resolver,
    const TFLMRegistration* mine_kernel) {
  if (mine_kernel == nullptr) return kTfLiteError;
  TF_LITE_ENSURE_STATUS(resolver.AddCustom("Mine", mine_kernel));
  return kTfLiteOk;
}

#endif  // PREFLITE_GENERATED_ModelOps
)");
  CHECK(run("resolver m.tflite --check ops.h").status == 0);
  write_model("m.tflite", ModelBuilder().node("MINE").build());
  CHECK(run("resolver m.tflite --check ops.h").status == 1);
}
