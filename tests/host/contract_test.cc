#include <preflite/host/gate.hpp>

#include "support/app_metadata.hpp"
#include "support/heads.hpp"
#include "support/host.hpp"

using namespace test;

namespace {

std::string gate(const char* model, const std::string& contract) {
  return gist(gate_model(Loaded(model).graph, parse_contract({"c", contract})));
}

std::string gate_against(const File& pinned, const File& model) {
  return gist(
      gate_model(Loaded(model).graph, parse_contract({"c", write_contract(Loaded(pinned).graph)})));
}

}  // namespace

TEST_CASE("a stored format 1 contract opens whole") {
  const std::string text = read_text(SOURCE_DIR "/testdata/format1.contract");
  CHECK(parse_contract({"c", text}).size() == 20);
  CHECK(gate("keyword_int8", text).empty());
}

TEST_CASE("a generated contract passes a retrained model and stops a redesigned one") {
  const std::string contract = write_contract(Loaded("keyword_int8").graph);
  CHECK_HAS(contract, "format = 1\n");
  CHECK(gate("keyword_int8_retrained", contract).empty());
  CHECK(gate("keyword_int8_leaky", contract) == "error allowed-ops LEAKY_RELU 1");
  CHECK(gate("keyword_hybrid", contract) == "error input-type; error output-type");
}

TEST_CASE("a rule that was made by hand with an unknown key is refused, not passed") {
  const Loaded model("keyword_int8");
  Rule rule;
  rule.number = 1;
  rule.key = "max_size";
  CHECK(gist(gate_model(model.graph, {rule})) == "error max-size");
  rule.key = "max-size";
  CHECK_REFUSED(gate_model(model.graph, {rule}), "the nearest is max_size");
}

TEST_CASE("odd models pass their own contracts") {
  ModelBuilder odd;
  odd.signature("", {{"", 0}, {"None", 0}}, {{"a.b=c:#, '\xff", 1}}).signature("none", {}, {});
  odd.node("a, b#\n%41").node("").node(static_cast<Op>(900));
  const int64_t scalar = odd.tensor(static_cast<TensorType>(77), {});
  for (const File& file :
       {odd.build({scalar}, {odd.floats({-1, 0, -7})}), ModelBuilder().build()}) {
    const Loaded model(file);
    CHECK(gate_model(model.graph, parse_contract({"c", write_contract(model.graph)})).empty());
  }
}

TEST_CASE("each rule fails a model that breaks it") {
  const std::pair<const char*, const char*> rules[] = {
      {"inputs = 2", "inputs"},
      {"outputs = 0", "outputs"},
      {"input.shape = 1x16x12", "input-shape"},
      {"input.shape = [*, *, *, 3]", "input-shape"},
      {"input.1.type = int8", "input-type"},
      {"output.quantization = none", "output-quantization"},
      {"output.scale = 0.004", "output-scale"},
      {"output.zero_point = 0", "output-zero-point"},
      {"forbidden_ops = softmax", "forbidden-ops SOFTMAX 4"},
      {"first_layer = float32", "first-layer CONV_2D 0"},
      {"last_layer = int8 per-channel", "last-layer SOFTMAX 4"},
      {"max_size = 4K", "max-size"},
      {"max_parameters = 1699", "max-parameters"},
      {"max_arena = 100", "max-arena"},
      {"max_runtime = 1.13", "max-runtime CONV_2D 0"}};
  for (const auto& rule : rules)
    CHECK_HAS(gate("keyword_int8", rule.first), cat("error ", rule.second));
  CHECK(gate("keyword_int8", "max_parameters = 1700").empty());
  CHECK(gate("flex", "custom_ops = no\nflex_ops = no") ==
        "error custom-ops CUSTOM:FlexErf 0; error flex-ops CUSTOM:FlexErf 0");
  CHECK(gate("keyword_hybrid", "check = yes\nlast_layer = hybrid\nfirst_layer = float32") ==
        "error hybrid FULLY_CONNECTED 3");
  CHECK(gate("keyword_float16", "first_layer = float16").empty());
}

TEST_CASE("a contract reads the same however it is typed") {
  for (const char* text : {"input.0.shape = [1, 16, 12, 2]",
                           "\xef\xbb\xbf# c\r\n\r\n Input Shape : 1 X 16 x 12 x 2 # c\r\n",
                           "INPUT[0].SHAPE=\"(?;16;-1;2)\"\r"}) {
    CHECK(gate("keyword_int8", text) == "error input-shape");
  }
}

TEST_CASE("a contract that is wrong is refused with its line") {
  CHECK_REFUSED(gate("loop", "\nmax_sise = 1"),
                "c:2: unknown key \"max_sise\"; the nearest is max_size");
  CHECK_REFUSED(gate("loop", "output.2.shap = 1"), "the nearest is output.2.shape");
  CHECK_REFUSED(gate("loop", "My contract\ninputs = 1"), "c:1: expected key = value");
  CHECK_REFUSED(gate("loop", "inputs = 1\ninputs = 2"),
                "c:2: this rule is already given at line 1");
  CHECK_REFUSED(gate("loop", "format = 2\nnew_key = 1"), "c:1: format 2");
  CHECK_REFUSED(gate("loop", "allowed_ops = CONV2"), "CONV_2D");
  CHECK_REFUSED(gate("loop", "input.type = int9"), "unknown type");
  CHECK_REFUSED(gate("loop", "max_size = 1,000"), "not a size");
  CHECK_REFUSED(gate("loop", "allowed_ops ="), "no value");
  CHECK_REFUSED(gate("loop", "# nothing\nformat = 1\ncheck = no"), "no rule");
  CHECK_REFUSED(gate("loop", std::string(2 << 20, '#')), "limit of 1 MiB");
}

TEST_CASE("a rule about something that the model lacks fails, and says so") {
  ModelBuilder builder;
  builder.metadata("min_runtime_version", {'2', '.', '9', '.', '0'});
  const Loaded model(builder.build({builder.floats()}));
  const auto breach = [&](const char* rule) {
    return gate_model(model.graph, parse_contract({"c", rule})).at(0).message;
  };
  CHECK(breach("first_layer = int8") == "the model has no layers");
  CHECK_HAS(breach("input.scale = 1"), "has the quantization none");
  CHECK_HAS(breach("input.zero_point = 1"), "has the quantization none");
  CHECK_HAS(breach("max_runtime = 2.8"), "says that it needs runtime 2.9.0");
}

TEST_CASE("a generated contract pins every signature, its keys and their places") {
  Heads pinned;
  pinned.signature = "serve";
  const auto gate_with = [&](auto edit) {
    Heads heads = pinned;
    edit(heads);
    return gate_against(pinned.file(), heads.file());
  };
  CHECK(gate_with([](Heads& h) { h.training = 1; }).empty());
  CHECK(gate_with([](Heads& h) { h.signature = "Serve"; }) ==
        "error signatures; error signature-inputs");
  CHECK(gate_with([](Heads& h) {
          h.input_keys = {{"a", 0}, {"c", 1}};
        }) == "error input-key; error signature-inputs; error signature-input-shape");
  CHECK(gate_with([](Heads& h) { h.outputs = {9, 6}; }) == "error output-key; error output-key");
  CHECK(gate_with([](Heads& h) { h.input_signature = {-1, 2}; }) == "error input-dynamic");

  const auto with_second = [](int64_t size, const Ints& dynamic) {
    ModelBuilder builder;
    builder.subgraph({builder.floats()});
    builder.subgraph(
        {builder.tensor(TensorType::kFloat32, {size}, {{"shape_signature", dynamic}})});
    return builder.signature("second", {{"x", 0}}, {}, 1).write();
  };
  CHECK(gate_against(with_second(1, {}), with_second(2, {})) == "error signature-input-shape");
  CHECK(gate_against(with_second(1, {-1}), with_second(1, {})) == "error signature-input-dynamic");
}

TEST_CASE("a generated contract pins the labels in their order, whatever their line ends") {
  const auto labelled = [](const std::string& labels) {
    return with_packed(ModelBuilder().build(), {{"my labels.txt", labels}});
  };
  const std::string odd = "cat, big\n\n#1 = 100%\n\"none\"\nnone\n\xe7\x8c\xab\n\xff\n";
  const std::string many = odd + std::string(3000, 'x') + "\n";
  CHECK_HAS(write_contract(Loaded(labelled(odd)).graph),
            "labels.my%20labels.txt = cat%2c big, %, %231 = 100%25");
  for (const auto& [labels, code] :
       {std::pair(odd, "error labels"), std::pair(many, "error labels-hash")}) {
    CHECK(gate_against(labelled(labels), labelled(replace_all(labels, "\n", "\r\n"))).empty());
    CHECK(gate_against(labelled(labels), labelled("dog\n" + labels)) == code);
    CHECK(gate_against(labelled(labels), labelled(labels + "dog")) == code);
    CHECK(gate_against(labelled(labels), ModelBuilder().build()) == code);
  }
  const Loaded pets(labelled("cat\nsea lion"));
  for (const char* typed : {"cat,sea lion", "\"cat\", \"sea lion\"", "'cat, sea lion'",
                            "cat,\nLabels.my labels.txt: sea lion"})
    CHECK(gate_model(pets.graph, parse_contract({"c", cat("labels.my labels.txt = ", typed)}))
              .empty());
  CHECK_REFUSED(gate("loop", "labels = cat"), "name the packed file");
  CHECK_REFUSED(gate("loop", "labels_hash.a = 12"), "16 digits");
  CHECK_REFUSED(gate("loop", "signature.a.input.shape = 1"), "write signature.NAME.inputs or");
  CHECK_REFUSED(gate("loop", "input.dynamic = yes"), "the number of an axis");
}

TEST_CASE("fully integer, and the ceiling on MACs") {
  CHECK(gate("keyword_int8", "fully_integer = yes").empty());
  CHECK_HAS(gate("keyword_hybrid", "fully_integer = yes"), "error fully-integer FULLY_CONNECTED 3");
  CHECK(!has(gate("keyword_float16", "fully_integer = yes"), "DEQUANTIZE"));
  const Loaded heads(Heads().file());
  CHECK(gate_model(heads.graph, {parse_rule("max_macs", "8")}).empty());
  CHECK(gist(gate_model(heads.graph, {parse_rule("max_macs", "7")})) == "error max-macs");
}

TEST_CASE("a ceiling on a figure from a dynamic shape does not pass in silence") {
  Heads heads;
  for (const char* key : {"max_macs", "max_arena", "max_whole_arena"}) {
    const auto said = [&](const Ints& signature) {
      heads.input_signature = signature;
      return gist(
          gate_model(Loaded(heads.file()).graph, {parse_rule(key, "1M")}, {}, Severity::kError));
    };
    CHECK(said({1, 2}).empty());
    CHECK(said({-1, 2}) == "note dynamic-shape");
    CHECK(said({1, -1}) == "warning dynamic-shape");
  }
  // There `?` is any stored size, as it has been since the first release.
  CHECK(gate("keyword_int8", "format = 1\ninput.shape = [?, ?, 12, 1]").empty());
}
