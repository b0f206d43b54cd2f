// The edits that a case's name can list. README.md in this folder has their grammar.
#ifndef PREFLITE_TESTS_TFLM_EDITS_HPP_
#define PREFLITE_TESTS_TFLM_EDITS_HPP_

#include <sstream>
#include <string>

#include "blueprint.hpp"

namespace test::tflm {

inline Words pieces_of(const std::string& text, char separator) {
  Words pieces;
  std::istringstream stream(text);
  for (std::string piece; std::getline(stream, piece, separator);) pieces.push_back(piece);
  return pieces;
}

template <class List>
List numbers_in(const std::string& text) {
  List list;
  for (const std::string& piece : pieces_of(text, ','))
    list.push_back(static_cast<typename List::value_type>(std::stod(piece)));
  return list;
}

inline void edit_part(Part& part, const std::string& what, const std::string& value) {
  if (what == "shape") {
    part.shape = numbers_in<Ints>(value);
  } else if (what == "values") {
    part.values = numbers_in<Reals>(value);
  } else if (what == "scale") {
    part.scales = numbers_in<Reals>(value);
  } else if (what == "zero" && value.empty()) {
    part.stores_zero_points = false;
  } else if (what == "zero") {
    part.zero_point = std::stoll(value);
  } else if (what == "axis") {
    part.axis = std::stoul(value);
  } else if (what == "type") {
    part.type = static_cast<TensorType>(index_in(schema_facts().enums.at("TensorType"), value));
  } else if (what == "is") {
    // In the order of Operand::Source.
    part.source = static_cast<Operand::Source>(
        index_in({"fed", "constant", "variable", "handle", "omitted"}, value));
  } else {
    throw std::logic_error("an operand has no " + what);
  }
}

// More operands are copies of the last, with other values.
inline void resize(std::vector<Part>& parts, size_t count, Operand::Source source) {
  while (parts.size() < count) {
    parts.push_back(parts.empty() ? Part{source, kF32, {4}, {}, 0} : parts.back());
    ++parts.back().seed;
  }
  parts.erase(parts.begin() + static_cast<std::ptrdiff_t>(count), parts.end());
}

inline void edit_option(NodeOptions& given, const std::string& name, const std::string& value) {
  const bool is_real = value.find('.') != std::string::npos;
  if (name == "options") {
    given = {value};
  } else if (given.table.empty() || name == "custom") {
    given.custom.insert_or_assign(
        name, is_real ? FlexValue(std::stof(value)) : FlexValue(std::stoi(value)));
  } else {
    given.fields.insert_or_assign(
        name, is_real ? Given(std::stod(value)) : Given(numbers_in<Ints>(value)));
  }
}

inline void apply(const std::string& edit, Blueprint& model) {
  const size_t equals = edit.find('=');
  if (equals == std::string::npos) return;
  const std::string name = edit.substr(0, equals);
  const std::string value = edit.substr(equals + 1);
  const size_t dot = name.find('.');
  if (dot != std::string::npos) {
    std::vector<Part>& side = name[0] == 'i' ? model.inputs : model.outputs;
    edit_part(side.at(std::stoul(name.substr(1))), name.substr(dot + 1), value);
  } else if (name == "inputs") {
    resize(model.inputs, std::stoul(value), Operand::kFed);
  } else if (name == "outputs") {
    resize(model.outputs, std::stoul(value), Operand::kWritten);
  } else if (name == "compressed" || name == "offline") {
    (name == "offline" ? model.offline : model.compressed) = numbers_in<Ints>(value);
  } else if (name == "custom_bytes") {
    model.custom_bytes = numbers_in<File>(value);
  } else {
    edit_option(model.node_options, name, value);
  }
}

}  // namespace test::tflm

#endif  // PREFLITE_TESTS_TFLM_EDITS_HPP_
