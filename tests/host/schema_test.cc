// The schema rows against ../shared/facts/schema.json.
#include "support/host.hpp"
#include "support/json_reader.hpp"

using namespace test;
namespace wire = preflite::detail;

namespace {

using wire::Form;

// A row's type, as the schema spells it.
std::string type_of(const wire::Row& row, const Json& schema,
                    const std::vector<std::string>& tables) {
  const std::map<wire::Number, std::string> numbers = {
      {wire::Number::kBool, "bool"},   {wire::Number::kInt8, "byte"},
      {wire::Number::kUInt8, "ubyte"}, {wire::Number::kUInt16, "ushort"},
      {wire::Number::kInt32, "int"},   {wire::Number::kUInt32, "uint"},
      {wire::Number::kInt64, "long"},  {wire::Number::kUInt64, "ulong"},
      {wire::Number::kFloat, "float"}};
  std::string type = numbers.at(row.number);
  if (row.form == Form::kText) return "string";
  if (row.form == Form::kMember) return schema["unions"].keys().at(row.referent);
  if (row.form == Form::kChild || row.form == Form::kChildren) {
    type = tables.at(row.referent);
  } else if (row.form != Form::kTag && row.referent != 0) {
    const std::string& name = schema["enums"].keys().at(row.referent - 1U);
    CHECK(replace_all(schema["enums"][name]["type"].text(), "int32", "int") == type);
    type = name;
  }
  return row.form == Form::kNumbers || row.form == Form::kChildren ? "[" + type + "]" : type;
}

}  // namespace

TEST_CASE("the rows describe every table, field, default, enum and union" *
          doctest::skip(!has_shared())) {
  const Json schema = JsonReader::parse(read_text(shared_path("facts/schema.json")));
  std::vector<std::string> tables;
  for (uint32_t id = 0; id < wire::kTableCount; ++id)
    tables.emplace_back(preflite::Object({}, id).name());
  CHECK(tables.size() == schema["tables"].keys().size());

  const wire::Row* row = wire::rows::SchemaRows<>::kRows;
  for (const std::string& table : tables) {
    REQUIRE(row++->name == table);
    for (const Json& field : schema["tables"][table].items()) {
      CAPTURE(table);
      CHECK(row->name == field["name"].text());
      CHECK(type_of(*row, schema, tables) == replace_all(field["type"].text(), "int32", "int"));
      CHECK(row->deprecated == !field["deprecated"].is_null());
      const Json& named = schema["enums"][field["type"].text()]["values"][field["default"].text()];
      const std::string fallback = (named.is_null() ? field["default"] : named).text();
      CHECK(cat(row->fallback) == (fallback == "true"                          ? "1"
                                   : fallback == "null" || fallback == "false" ? "0"
                                                                               : fallback));
      ++row;
    }
  }
  for (size_t id = 0; id < schema["enums"].keys().size(); ++id) {
    const Json& values = schema["enums"].items()[id]["values"];
    for (const std::string& name : values.keys())
      CHECK(wire::enum_name(static_cast<wire::EnumId>(id + 1), std::stoi(values[name].text())) ==
            name);
  }
  for (uint32_t id = 0; id < schema["unions"].keys().size(); ++id) {
    const Json& tags = schema["unions"].items()[id];
    for (const std::string& name : tags.keys())
      CHECK(tables.at(wire::member_table(
                id, static_cast<uint32_t>(std::stoi(tags[name].text())))) == name);
  }
}
