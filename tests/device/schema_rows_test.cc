// What the library takes for granted about its schema rows. These are here, and not in the headers,
// since every file that includes those would pay for them.
#include <preflite/preflite.hpp>

namespace preflite {
namespace detail {

// Whether the first member of each union, and the number of tables, are where member_count() says.
constexpr bool member_counts_match_rows() {
  size_t tables = 0;
  size_t unions = 0;
  for (const Row& row : rows::SchemaRows<>::kRows) {
    if (row.form != Form::kHeading) continue;
    if (row.is_first_of_union() && first_member(static_cast<UnionId>(unions++)) != tables)
      return false;
    ++tables;
  }
  return unions == static_cast<size_t>(UnionId::kCount) && tables == kTableCount;
}
static_assert(member_counts_match_rows(), "member_count() must count each union's tables");

constexpr bool every_table_has_under_128_slots() {
  for (uint32_t id = 0; id < kTableCount; ++id) {
    if (2 * field_count(id) > UINT8_MAX) return false;
  }
  return true;
}
static_assert(every_table_has_under_128_slots(), "the layout keeps their bytes in a byte");

constexpr bool is_table(TableId id, const char* name) {
  return compare_names(row_at(heading_row(static_cast<uint32_t>(id))).name, name) == 0;
}

// The boot check reads these without the rows.
static_assert(slot::kModelOperatorCodes == slot_of(PREFLITE_KEY(Model, operator_codes)) &&
                  slot::kModelSubgraphs == slot_of(PREFLITE_KEY(Model, subgraphs)) &&
                  slot::kModelBuffers == slot_of(PREFLITE_KEY(Model, buffers)) &&
                  slot::kSubgraphTensors == slot_of(PREFLITE_KEY(SubGraph, tensors)) &&
                  slot::kSubgraphOperators == slot_of(PREFLITE_KEY(SubGraph, operators)) &&
                  slot::kOperatorCodeIndex == slot_of(PREFLITE_KEY(Operator, opcode_index)) &&
                  slot::kCodeDeprecatedBuiltin ==
                      slot_of(PREFLITE_KEY(OperatorCode, deprecated_builtin_code)) &&
                  slot::kCodeCustomName == slot_of(PREFLITE_KEY(OperatorCode, custom_code)) &&
                  slot::kCodeBuiltin == slot_of(PREFLITE_KEY(OperatorCode, builtin_code)) &&
                  slot::kSignatureSubgraph == slot_of(PREFLITE_KEY(SignatureDef, subgraph_index)),
              "the slots in op_walk.hpp must be those of the rows");

static_assert(is_table(TableId::kSubGraph, "SubGraph") &&
                  is_table(TableId::kSignatureDef, "SignatureDef") &&
                  is_table(TableId::kTensorMap, "TensorMap") &&
                  is_table(TableId::kOperator, "Operator") && is_table(TableId::kModel, "Model"),
              "the verifier singles these tables out by their TableId");

}  // namespace detail
}  // namespace preflite
