// The schema rows against testdata/schema.txt.
#include <preflite/host/dump.hpp>

#include "support/host.hpp"

using namespace test;
namespace wire = preflite::detail;

namespace {

using wire::Form;

// A row's type, as the schema spells it.
std::string type_of(const wire::Row& row, const Words& tables) {
  const std::map<wire::Number, std::string> numbers = {
      {wire::Number::kBool, "bool"},   {wire::Number::kInt8, "byte"},
      {wire::Number::kUInt8, "ubyte"}, {wire::Number::kUInt16, "ushort"},
      {wire::Number::kInt32, "int"},   {wire::Number::kUInt32, "uint"},
      {wire::Number::kInt64, "long"},  {wire::Number::kUInt64, "ulong"},
      {wire::Number::kFloat, "float"}};
  std::string type = numbers.at(row.number);
  if (row.form == Form::kText) return "string";
  if (row.form == Form::kMember) return schema_facts().union_order.at(row.referent);
  if (row.form == Form::kChild || row.form == Form::kChildren) {
    type = tables.at(row.referent);
  } else if (row.form != Form::kTag && row.referent != 0) {
    const std::string& name = schema_facts().enum_order.at(row.referent - 1U);
    CHECK(schema_facts().enum_types.at(name) == type);
    type = name;
  }
  return row.form == Form::kNumbers || row.form == Form::kChildren ? "[" + type + "]" : type;
}

}  // namespace

TEST_CASE("the rows describe every table, field, default, enum and union") {
  const SchemaFacts& schema = schema_facts();
  Words tables;
  for (const wire::Row& row : wire::rows::SchemaRows<>::kRows) {
    if (row.form == Form::kHeading) tables.emplace_back(row.name);
  }
  CHECK(tables.size() == schema.tables.size());

  const wire::Row* row = wire::rows::SchemaRows<>::kRows;
  for (const std::string& table : tables) {
    CAPTURE(table);
    REQUIRE(row++->name == table);
    const SchemaFacts::Table& facts = schema.tables.at(table);
    for (size_t slot = 0; slot < facts.names.size(); ++slot, ++row) {
      CHECK(row->name == facts.names[slot]);
      CHECK(type_of(*row, tables) == facts.types[slot]);
      CHECK(row->deprecated == facts.deprecated[slot]);
      CHECK(row->fallback == facts.defaults[slot]);
    }
  }
  for (size_t id = 0; id < schema.enum_order.size(); ++id) {
    int64_t value = 0;
    for (const std::string& name : schema.enums.at(schema.enum_order[id]))
      CHECK(wire::enum_name(static_cast<wire::EnumId>(id + 1), value++) == name);
  }
  for (uint32_t id = 0; id < schema.union_order.size(); ++id) {
    uint32_t tag = 1;
    for (const std::string& name : schema.unions.at(schema.union_order[id]))
      CHECK(tables.at(wire::member_table(id, tag++)) == name);
  }
}

TEST_CASE("a model that is written piece by piece reads as the same text") {
  ModelBuilder odd;
  odd.tensor(TensorType::kInt8, {}, named(std::string(4095, '"') + "\xe2\x82\xac\xff\n"));
  for (const File& file : {read_file(model_path("keyword_int8")), read_file(model_path("sparse")),
                           read_file(model_path("loop")), odd.build()}) {
    for (const bool with_data : {false, true}) {
      const Loaded model(file);
      std::ostringstream whole;
      std::ostringstream in_pieces;
      to_json(model.graph.model().reflect(), with_data).write(whole);
      write_json(in_pieces, model.graph.model().reflect(), with_data);
      CHECK(in_pieces.str() == whole.str());
    }
  }
}
