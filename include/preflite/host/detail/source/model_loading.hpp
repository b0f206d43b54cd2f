// Tells a C source from a .tflite, and takes the model out of either.
#ifndef PREFLITE_HOST_DETAIL_SOURCE_MODEL_LOADING_HPP_
#define PREFLITE_HOST_DETAIL_SOURCE_MODEL_LOADING_HPP_

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "../../loaded_model.hpp"

namespace preflite {
namespace host {

namespace detail {

// Anything else is opened as a model, so that the message says what is wrong with it as one.
inline bool may_be_source(Bytes bytes) {
  return !bytes.empty() && !has_model_identifier(bytes) && foreign_file_hint(bytes).empty() &&
         !looks_binary(view_of(bytes));
}

}  // namespace detail

inline LoadedModel::LoadedModel(const ModelFile& file, const SourceOptions& options) {
  if (detail::may_be_source(file.bytes)) {
    load_array(file, options);
    return;
  }
  if (file.array) {
    throw InputError(detail::cat(file.name, ":", *file.array,
                                 ": the file is no C source, so it has no array to pick"));
  }
  owner_ = file.owner;
  graph_ = std::make_unique<Graph>(open_or_throw(file.bytes, file.name), file.name);
}

inline void LoadedModel::load_array(const ModelFile& file, const SourceOptions& options) {
  std::vector<CArray> arrays = find_model_arrays({file.name, view_of(file.bytes)}, options.defines);
  if (arrays.empty()) {
    throw InputError(file.name +
                     ": not a .tflite model (no TFL3 identifier at byte 4), nor a C source with a "
                     "model's array");
  }
  // Two models from one file must not go by one name.
  const std::string name =
      arrays.size() > 1 && file.array ? file.name + ":" + *file.array : file.name;
  const auto array = std::make_shared<const CArray>(
      pick_array(std::move(arrays), file.name, file.array.value_or(options.default_array)));
  owner_ = array;
  array_findings_ = check_array(*array, file.name);
  for (Finding& finding : array_findings_) finding.model = name;
  const std::string place = detail::cat(file.name, ":", array->line, ": the array ", array->name);
  graph_ = std::make_unique<Graph>(open_or_throw(array->bytes(), place), name);
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SOURCE_MODEL_LOADING_HPP_
