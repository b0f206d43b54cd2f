// The names by which a source may refer to a model.
#ifndef PREFLITE_HOST_DETAIL_FIRMWARE_MODEL_NAMES_HPP_
#define PREFLITE_HOST_DETAIL_FIRMWARE_MODEL_NAMES_HPP_

#include <string>
#include <string_view>

#include "../../project.hpp"
#include "../support/paths.hpp"

namespace preflite {
namespace host {
namespace detail {

// What the linker calls a file's bytes, without "_binary_" and "_start"; "" for another symbol.
inline std::string embedded_name(std::string_view symbol) {
  const size_t start = symbol.find("binary_");
  return start <= 1 && ends_with(symbol, "_start")
             ? folded(symbol.substr(start + 7, symbol.size() - start - 13))
             : "";
}

// From the source file that TFLM's own build makes of NAME.tflite, or `xxd -i` does.
inline bool is_symbol_for(std::string_view symbol, const std::string& name) {
  for (const char* start : {"", "g"}) {
    for (const char* end : {"", "data", "model", "modeldata"}) {
      if (symbol == cat(start, name, end)) return true;
    }
  }
  return false;
}

// How surely the reference means the model: 0 for not at all, and more for a longer name.
inline int match(const ModelReference& reference, const ProjectModel& model) {
  constexpr int kExact = 1000;
  using Kind = ModelReference::Kind;
  if (reference.kind == Kind::kArray) {
    // A damaged source has no array's name.
    const bool is_it =
        model.array.empty() || (model.array == reference.name && model.line == reference.line);
    return model.file == reference.file && is_it ? kExact : 0;
  }
  const std::string symbol = folded(reference.name);
  if (!model.array.empty() && reference.kind == Kind::kSymbol) {
    if (model.array == reference.name) return kExact;
    // INCBIN(name, ...) defines gnameData, or as its settings say.
    return ends_with(symbol, "data") && is_symbol_for(symbol, folded(model.array)) ? kExact - 1 : 0;
  }
  if (!model.array.empty() || is_compiled(model.file) || is_header(model.file)) return 0;
  const std::string name = folded(file_name_of(model.file));
  if (reference.kind == Kind::kFile)
    return folded(file_name_of(reference.name)) == name ? kExact : 0;
  if (reference.kind != Kind::kSymbol) return 0;
  const bool is_it = ends_with(embedded_name(reference.name), name) ||
                     is_symbol_for(symbol, name) ||
                     is_symbol_for(symbol, folded(stem_of(model.file)));
  return is_it ? static_cast<int>(name.size()) : 0;
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_FIRMWARE_MODEL_NAMES_HPP_
