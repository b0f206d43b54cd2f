#include <preflite/host/explain.hpp>

#include "support/host.hpp"

using namespace test;

namespace {

std::string explain(const std::string& log) { return gist(explain_log({"log", log})); }
Findings explain(const std::string& log, const char* model) {
  const Loaded loaded(model);
  return explain_log({"log", log}, &loaded.graph);
}

struct Case {
  const char* log;
  const char* expected;
};

// The wordings are those of the runtimes' sources and of their users' reports.
const Case kCases[] = {
    {"Didn't find op for builtin opcode 'CONV_2D'\nFailed to get registration from op code CONV_2D",
     "missing-op CONV_2D"},
    {"Didn't find op for builtin opcode 'PAD' version '2'\nFailed to get registration from op code "
     "ADD",
     "missing-op PAD"},
    {"Didn't find op for builtin opcode 'GELU' version '1'.", "no-kernel GELU"},
    {"Didn't find op for builtin opcode 'CONV_2D' version '5'.", "op-version CONV_2D"},
    {"Didn't find op for builtin opcode 'GELU' version '1'.\nRegistration failed.",
     "op-version GELU"},
    {"Failed to get registration from op code CUSTOM", "missing-op CUSTOM"},
    {"Didn't find custom op for name 'Sinh' with version 1", "missing-op CUSTOM:Sinh"},
    {"Encountered unresolved custom op: Sinh.\nSee instructions: x", "missing-op CUSTOM:Sinh"},
    {"Couldn't register builtin op #25, resolver size \nis too small (3).",
     "resolver-too-small SOFTMAX"},
    {"Couldn't register custom op 'Mine', resolver size is toosmall (3)",
     "resolver-too-small CUSTOM:Mine"},
    {"Calling AddBuiltin with the same op more than \nonce is not supported (Op: #22).",
     "duplicate-op RESHAPE"},
    {"Op builtin_code out of range: 150. Are you using old TFLite binary", "op-version GELU"},
    {"Select TensorFlow op(s), included in the given model, is(are) not supported.\nNode number 2 "
     "(FlexFFT) failed to prepare.",
     "flex-op CUSTOM:FlexFFT 2"},
    {"Hybrid models are not supported on TFLite Micro.\nNode CONV_2D (number 12f) failed to "
     "prepare with status 1",
     "hybrid CONV_2D 12"},
    {"Type INT64 (4) not supported.\nNode ADD (number 3) failed to invoke with status 1",
     "unsupported-type ADD 3"},
    {"Non-constant >perm< tensor is not supported\nNode TRANSPOSE (number 1) failed to prepare",
     "non-constant TRANSPOSE 1"},
    {"VAR_HANDLE requires resource variables.\nNode VAR_HANDLE (number 1) failed to prepare",
     "resource-variables VAR_HANDLE 1"},
    {"Failed to allocate tail memory. Requested: 2088, available 1552, missing: 536\nFailed to "
     "allocate memory for context->eval_tensors, 2088 bytes required",
     "arena-too-small"},
    {"Arena size is too small for all buffers. Needed 212064 but only 191120 was available.",
     "arena-too-small"},
    {"Missing registration for opcode_index 7", "damaged-model"},
    {"Model provided has model identifier 'ion ', should be 'TFL3'", "not-a-model"},
    {"No OpKernel was registered to support Op 'RFFT' used by {{node stft/rfft}}with these attrs",
     "missing-op RFFT"},
    {"Op type not registered 'Einsum' in binary running on localhost.", "op-version Einsum"},
};

}  // namespace

TEST_CASE("each message is recognised, with prefixes, colours, repeats and wrapping") {
  for (const Case& known : kCases) {
    const std::string log = known.log;
    const std::string expected = cat("error ", known.expected);
    CAPTURE(log);
    CHECK(explain(log) == expected);
    CHECK(explain(cat(log, "\nrst:0xc\n", log, "\n")) == expected);
    for (const std::string prefix :
         {"", "14:02:11.204 -> ", "01-02 03:04:05.678  41  52 E app : ", "\x1b[0;31m[ 12.5]"}) {
      CAPTURE(prefix);
      CHECK(explain(cat(prefix, replace_all(log, "\n", "\x1b[0m\r\n" + prefix))) == expected);
      for (size_t at = 8; at + 3 < log.size(); at += 3) {
        const std::string wrapped = cat(log.substr(0, at), "\n", log.substr(at));
        CAPTURE(wrapped);
        CHECK(explain(prefix + replace_all(wrapped, "\n", "\n" + prefix)) == expected);
      }
    }
  }
}

TEST_CASE("the line that names the node belongs to the cause before it") {
  CHECK(explain("RuntimeError: Encountered unresolved custom op: my-op.Node number 7 (my-op) "
                "failed to prepare.") == "error missing-op CUSTOM:my-op 7");
  CHECK(explain("Failed to allocate tail memory.\nNode MUL (number 1) failed to prepare") ==
        "error arena-too-small MUL 1");
  const std::string unopened =
      "Failed to populate a temp TfLiteTensor struct from flatbuffer data!\nNode MUL (number 1) "
      "failed to prepare";
  CHECK(explain(unopened) == "error unsupported-type MUL 1");
  CHECK(explain("Failed to allocate temp memory. Requested: 24, available 16, missing: 8\n" +
                unopened) == "error arena-too-small MUL 1");
}

TEST_CASE("it never guesses") {
  CHECK(explain("Guru Meditation Error\nAllocateTensors() failed\nfile type PNG not supported")
            .empty());
  CHECK(explain("Didn't find op for builtin opcode 'CONV") == "error missing-op");
  CHECK(explain("Failed to get registration from op code ADD") == "error missing-op");
  CHECK(explain("Op builtin_code out of range: 15") == "error op-version");
  CHECK(explain("opcode 'SOFTMAX'\nDidn't find op for builtin opcode 'SOFT\nboot\nDidn't find op "
                "for builtin opcode 'SOFTMAX'") == "error missing-op SOFTMAX");
  CHECK(gist(explain_log({"log", "builtin opcode 'PAD' version '2'"}, nullptr, Runtime::kTflm)) ==
        "error missing-op PAD");
  CHECK_REFUSED(explain(std::string(17 << 20, 'x')), "limit of 16 MiB");
}

TEST_CASE("the advice carries the numbers and names") {
  CHECK_HAS(explain_log(
                {"log", "Failed to resize buffer. Requested: 500, available 300, missing: 200"})[0]
                .message,
            "200 are missing; that is one allocation's shortfall");
  CHECK_HAS(explain_log({"log", "builtin_code out of range: 150."})[0].message, "older than 2.9.0");
  CHECK_HAS(explain_log({"log", "No OpKernel was registered to support Op 'RFFT' with"})[0].fix,
            "\"fft_ops.cc\" to the filegroup portable_extended_ops_group2");
}

TEST_CASE("a model names the nodes and hidden ops, and what would fail next") {
  CHECK(gist(explain("Failed to get registration from op code CUSTOM", "flex")) ==
        "error flex-op CUSTOM:FlexErf 0; error no-kernel GELU 1");
  const Findings missing =
      explain("Didn't find op for builtin opcode 'FULLY_CONNECTED'", "keyword_int8");
  CHECK(gist(missing) == "error missing-op FULLY_CONNECTED 3; note unsure");
  CHECK_HAS(missing.at(1).fix, "AddSoftmax()");
  CHECK(gist(explain("Hybrid models are not supported", "keyword_hybrid")) ==
        "error hybrid FULLY_CONNECTED 3");
  CHECK_HAS(explain("Didn't find op for builtin opcode 'PAD'", "keyword_int8").at(0).message,
            "this model does not use that op");
}

TEST_CASE("the model adds its own figures to a log's finding") {
  const auto told = [](const char* log) {
    const Finding finding = explain(log, "keyword_int8").at(0);
    return finding.message + finding.fix;
  };
  CHECK_HAS(told("Failed to resize buffer"), "give it 6340 bytes");
  CHECK_HAS(told("Couldn't register builtin op #25, resolver size is too small (3)."),
            "this model needs 5");
  CHECK_HAS(told("Model provided is schema version 7 not equal to supported version 3."),
            "reads as 7 and not 3");
  CHECK_HAS(told("Model provided has model identifier 'abcd'"), "the model given here is sound");
}
