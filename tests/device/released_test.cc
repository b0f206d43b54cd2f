// A program against every device name of release 0.1.0, which passes with that release's headers
// too. It is never edited to suit a change: what breaks it breaks users.
#include <doctest/doctest.h>

#include <preflite/preflite.hpp>
#include <string>

#include "keyword_int8_model.h"
#include "support/exactly.hpp"
#include "support/files.hpp"

using namespace preflite;
using test::exactly;

namespace {

constexpr OpSet kAdd{Op::kAdd};
constexpr OpSet kBoth{Op::kAdd, "Mine"};

struct Resolver {
  enum Builtin : int32_t {};
  const void* FindOp(Builtin op) const { return has_add && op == 0 ? this : nullptr; }
  const void* FindOp(const char* /*name*/) const { return nullptr; }
  int AddAdd() {
    has_add = true;
    return 0;
  }

  bool has_add = false;
};

Model keyword() { return exactly<Result<Model>>(open_model(keyword_int8_model)).value(); }
SubGraph keyword_graph() { return keyword().subgraphs()[0]; }

std::string text(const char* characters) { return characters; }

template <class Range>
size_t walk(const Range& range) {
  size_t count = 0;
  for (typename Range::Iterator at = range.begin(); at != range.end(); ++at) ++count;
  return count;
}

}  // namespace

TEST_CASE("released: macros, Bytes, Error and Result") {
  static_assert(PREFLITE_SCHEMA_VERSION == 3 && PREFLITE_OP_NAME_BYTES == 512, "");
  CHECK(!text(PREFLITE_VERSION).empty());
  CHECK(!text(PREFLITE_SCHEMA_REVISION).empty());

  alignas(kTflmAlignment) static constexpr uint8_t kFour[] = {1, 2, 3, 4};
  constexpr Bytes kBytes = kFour;
  CHECK(exactly<bool>(Bytes().empty()));
  CHECK(exactly<size_t>(Bytes(kFour, 3).size()) == 3);
  CHECK(Bytes("text", 4U).size() == 4);
  CHECK(exactly<const uint8_t*>(kBytes.data()) == kBytes.begin());
  CHECK(kBytes.end() - kBytes.begin() == 4);
  CHECK(exactly<bool>(is_aligned_for_tflm(kBytes)));

  const Error error{ErrorCode::kBadField, 12};
  CHECK(exactly<ErrorCode>(error.code) == ErrorCode::kBadField);
  CHECK(exactly<uint32_t>(error.offset) == 12);
  CHECK(exactly<bool>(error.is_damage()));
  const Result<int> good = 7;
  const Result<int> bad = error;
  CHECK((good.ok() && static_cast<bool>(good) && !bad));
  CHECK(good.value() + Result<int>(1).value() + bad.value_or(2) == 10);
  CHECK(exactly<Error>(bad.error()).offset == 12);
}

TEST_CASE("released: ops, sets and names") {
  const OpId mine = OpId::custom("Mine");
  CHECK((OpId() == Op::kAdd && OpId(Op::kMul) != Op::kAdd && mine != OpId()));
  CHECK((mine == "Mine" && mine != "Other" && mine == OpId::custom(mine.custom_name_bytes())));
  CHECK((exactly<Op>(mine.code()) == Op::kCustom && mine.is_custom()));
  CHECK(text(mine.custom_name()) == "Mine");

  OpSet ops;
  CHECK(exactly<bool>(ops.empty()));
  CHECK((exactly<bool>(ops.insert(Op::kAdd)) && ops.insert("Mine")));
  CHECK((ops.contains(Op::kAdd) && ops.contains("Mine") && ops.contains(mine)));
  CHECK(exactly<size_t>(ops.size()) == walk(ops));
  CHECK((exactly<OpId>(ops[0]) == Op::kAdd));
  CHECK((ops == kBoth && ops != kAdd && kAdd.is_subset_of(ops)));
  CHECK((exactly<OpSet>(kBoth - kAdd) == OpSet{"Mine"}));
  CHECK((exactly<OpSet>(kAdd | kBoth) == exactly<Result<OpSet>>(kAdd.united_with(kBoth)).value()));
  static_assert(exactly<Result<OpSet>>(ops_of(keyword_int8_model)).value().size() == 5, "");
  static_assert(require_ops<kBoth, kAdd>(), "");

  CHECK(text(name_of(Op::kConv2D)) == "CONV_2D");
  CHECK(text(name_of(TensorType::kInt8)) == "INT8");
  CHECK(text(tflm_method_of(Op::kConv2D)) == "AddConv2D");
  CHECK(!text(message_of(ErrorCode::kTooShort)).empty());
}

TEST_CASE("released: registering, checking and describing") {
  Resolver resolver;
  const auto added = exactly<RegisterResult>(register_ops<kAdd>(resolver));
  CHECK((added.ok() && static_cast<bool>(added) && resolver.has_add && RegisterResult().ok()));
  const RegisterResult failed(ErrorCode::kAddFailed, Op::kMul);
  CHECK((failed.error().code == ErrorCode::kAddFailed && exactly<OpId>(failed.op()) == Op::kMul));

  uint32_t last_node = 0;
  const auto checked = exactly<CheckResult>(check_ops(
      keyword_int8_model, resolver, [&](const MissingOp& missing) { last_node = missing.node; }));
  CHECK((!checked.ok() && !checked && checked.error().code == ErrorCode::kMissingOp));
  CHECK(exactly<uint32_t>(checked.missing_count()) == 5);
  CHECK(last_node == 4);
  const auto first = exactly<MissingOp>(checked.first_missing());
  CHECK((first.op == Op::kConv2D && exactly<uint32_t>(first.subgraph) == 0));
  CHECK(!check_ops(keyword_int8_model, kBoth).ok());
  CHECK(check_ops(keyword_int8_model, [](OpId /*op*/) { return true; }).ok());

  constexpr TensorSpec kInputs[] = {{TensorType::kInt8, 1, kAnySize, 12, 1}};
  static_assert(TensorSpec::kMaxRank >= 6, "");
  CHECK(exactly<ErrorCode>(kInputs[0].compare(keyword_graph().tensors()[0])) == ErrorCode::kNone);
  const auto io = exactly<IoResult>(check_io(keyword(), kInputs, kInputs));
  CHECK((!io.ok() && !io && io.error().code == ErrorCode::kWrongShape));
  CHECK((io.is_output() && exactly<uint32_t>(io.index()) == 0));
  CHECK(IoResult(ErrorCode::kNone, false, 0).ok());

  char line[96];
  CHECK(text(describe(OpId(Op::kMul), line)) == "MUL");
  CHECK(exactly<size_t>(describe(MissingOp{Op::kMul, 0, 1}, line, sizeof line)) > 3);
  CHECK(*describe(checked, line) != '\0');
  CHECK(*describe(checked.error(), line) != '\0');
  CHECK(*describe(failed, line) != '\0');
  CHECK(*describe(io, line) != '\0');
}

TEST_CASE("released: the model's views") {
  const Model model = keyword();
  CHECK(exactly<Bytes>(model.bytes()).size() >= 4816);
  CHECK(exactly<uint32_t>(model.version()) == 3);
  CHECK(exactly<List<SubGraph>>(model.subgraphs()).size() == walk(model.subgraphs()));
  CHECK(!exactly<List<Buffer>>(model.buffers()).empty());

  const auto description = exactly<String>(model.description());
  CHECK((description == "MLIR Converted." && description != "MLIR" && !description.empty()));
  CHECK(text(description.c_str()).size() == exactly<size_t>(description.size()));
  CHECK(exactly<Bytes>(description.bytes()).size() == 15);

  const Metadata metadata = exactly<List<Metadata>>(model.metadata())[2];
  CHECK((exactly<String>(metadata.name()) == "CONVERSION_METADATA"));
  CHECK(exactly<Bytes>(metadata.data()).size() == 96);
  CHECK(exactly<Bytes>(model.find_metadata("CONVERSION_METADATA")).size() == 96);
  const Buffer buffer = model.buffers()[exactly<uint32_t>(metadata.buffer_index())];
  CHECK((exactly<Bytes>(buffer.data()).size() == 96 && !buffer.is_appended()));

  const Signature signature = exactly<List<Signature>>(model.signatures())[0];
  CHECK((exactly<String>(signature.key()) == "serving_default"));
  CHECK(exactly<uint32_t>(signature.subgraph_index()) == 0);
  CHECK((exactly<List<TensorMap>>(signature.inputs())[0].name() == "input"));
  CHECK(exactly<uint32_t>(signature.outputs()[0].tensor_index()) == 12);

  const SubGraph graph = keyword_graph();
  CHECK((exactly<String>(graph.name()) == "main"));
  CHECK(exactly<List<Tensor>>(graph.tensors()).size() == 13);
  CHECK(exactly<Vector<int32_t>>(graph.inputs())[0] != kNoTensor);
  CHECK(exactly<Vector<int32_t>>(graph.outputs())[0] == 12);

  const Operator node = exactly<List<Operator>>(graph.operators())[0];
  const auto code = exactly<OperatorCode>(node.code());
  CHECK((exactly<OpId>(node.op()) == Op::kConv2D && exactly<OpId>(code.op()) == Op::kConv2D));
  CHECK((exactly<int32_t>(code.version()) == 3 && exactly<String>(code.custom_name()).empty()));
  const auto codes = exactly<List<OperatorCode>>(model.operator_codes());
  CHECK(codes[exactly<uint32_t>(node.code_index())].version() == 3);
  CHECK(exactly<Vector<int32_t>>(node.inputs()).size() == 3);
  CHECK(exactly<Vector<int32_t>>(node.outputs())[0] == 8);
  CHECK(exactly<Vector<int32_t>>(node.intermediates()).empty());
  CHECK((exactly<Bytes>(node.custom_options()).empty() && !node.has_appended_options()));
}

TEST_CASE("released: tensors, quantization and sparsity") {
  const Tensor tensor = keyword_graph().tensors()[7];
  const auto shape = exactly<Vector<int32_t>>(tensor.shape());
  CHECK((exactly<size_t>(shape.size()) == walk(shape) && Vector<int32_t>().empty()));
  CHECK(exactly<int32_t>(Vector<int32_t>(exactly<Bytes>(shape.bytes()))[0]) == 8);
  CHECK(exactly<TensorType>(tensor.type()) == TensorType::kInt8);
  CHECK((exactly<String>(tensor.name()) == "tfl.pseudo_qconst5"));
  CHECK((tensor.has_rank() && !tensor.is_variable()));
  CHECK(exactly<Vector<int32_t>>(tensor.shape_signature()).empty());
  CHECK(exactly<uint32_t>(tensor.buffer_index()) != exactly<uint32_t>(tensor.external_buffer()));
  CHECK(exactly<Buffer>(tensor.buffer()).data().size() == exactly<Bytes>(tensor.data()).size());
  CHECK(exactly<Result<Vector<int8_t>>>(tensor.values<int8_t>()).value().size() == 72);

  const auto quantization = exactly<Quantization>(tensor.quantization());
  CHECK((static_cast<bool>(quantization) && quantization.is_per_channel()));
  CHECK(exactly<Vector<float>>(quantization.minimums()).empty());
  CHECK(exactly<Vector<float>>(quantization.maximums()).empty());
  CHECK(exactly<Vector<float>>(quantization.scales()).size() == 8);
  CHECK(exactly<Vector<int64_t>>(quantization.zero_points())[0] == 0);
  CHECK(exactly<int32_t>(quantization.quantized_dimension()) == 0);
  CHECK(!exactly<Object>(quantization.details()));
  const auto blocks = exactly<BlockwiseQuantization>(quantization.blockwise());
  CHECK((!blocks && exactly<int32_t>(blocks.block_size()) == 0));
  CHECK(exactly<int32_t>(blocks.scales()) == exactly<int32_t>(blocks.zero_points()));

  const test::File file = test::read_file(test::model_path("sparse"));
  const Tensor sparse = open_model(test::bytes_of(file)).value().subgraphs()[0].tensors()[1];
  const auto sparsity = exactly<Sparsity>(sparse.sparsity());
  CHECK((static_cast<bool>(sparsity) && exactly<Vector<int32_t>>(sparsity.block_map()).empty()));
  CHECK(exactly<Vector<int32_t>>(sparsity.traversal_order()).size() == 2);
  const auto dimensions = exactly<List<SparseDimension>>(sparsity.dimensions());
  CHECK(exactly<int32_t>(dimensions[0].dense_size()) == 8);
  CHECK(exactly<DimensionType>(dimensions[1].format()) == DimensionType::kSparseCsr);
  CHECK(exactly<SparseIndices>(dimensions[1].segments()).size() == 9);
  CHECK(exactly<int32_t>(dimensions[1].indices()[0]) == 5);
  CHECK(walk(dimensions[1].indices()) == 18);
}

TEST_CASE("released: reflection") {
  const auto options = exactly<Object>(keyword_graph().operators()[0].options());
  CHECK((static_cast<bool>(options) && !Object() && !Field()));
  CHECK(text(options.name()) == "Conv2DOptions");
  CHECK(exactly<size_t>(options.size()) == walk(options));
  CHECK(text(exactly<Field>(options[0]).enum_name()) == "SAME");
  const auto stride = exactly<Field>(options.field("stride_w"));
  CHECK(text(stride.name()) == "stride_w");
  CHECK((stride.is_stored() && !stride.is_deprecated() && !stride.is_list()));
  CHECK(exactly<FieldType>(stride.type()) == FieldType::kInteger);
  CHECK(exactly<Result<int64_t>>(stride.as_int()).value() == 2);

  const auto softmax = exactly<Object>(keyword_graph().operators()[4].reflect());
  const Object beta = exactly<Result<Object>>(softmax.field("builtin_options").as_object()).value();
  CHECK(exactly<Result<float>>(beta.field("beta").as_float()).value() == 1.0F);
  const Field inputs = softmax.field("inputs");
  CHECK(exactly<size_t>(inputs.size()) == walk(inputs));
  CHECK(exactly<Field>(inputs[0]).as_int().value() == 11);
  CHECK(exactly<Bytes>(inputs.bytes()).size() == 4);
  const Field description = exactly<Object>(keyword().reflect()).field("description");
  CHECK(exactly<Result<String>>(description.as_string()).value().size() == 15);
}
