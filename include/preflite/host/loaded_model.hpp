/// @file
/// A model from a file, whether that is a .tflite, a C source, or an image that holds one.
#ifndef PREFLITE_HOST_LOADED_MODEL_HPP_
#define PREFLITE_HOST_LOADED_MODEL_HPP_

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "c_array.hpp"

namespace preflite {
namespace host {

/// A file that holds a model.
struct ModelFile {
  std::string name;  ///< Its name, for messages.
  Bytes bytes;       ///< Its contents.
  /// What keeps the contents alive. If it is null, they must outlive the model.
  std::shared_ptr<const void> owner{};
  /// The array to take, or the name of the model in an image. If it is set, the file must be one.
  std::optional<std::string> array{};
};

/// How to read a file that turns out to be a C source.
struct SourceOptions {
  Defines defines{};            ///< The macros.
  std::string default_array{};  ///< The array to take, if the ModelFile names none.
  FileReader reader{};          ///< Gives the files that it includes. Without one, none is read.
};

/// A verified and indexed model. Moving it leaves all that points into its Graph valid.
class LoadedModel {
 public:
  /// Throws InputError that names the cause if the file holds no sound model, or several.
  explicit inline LoadedModel(const ModelFile& file, const SourceOptions& options = {});

  /// The model in an array of the source `file`, to go by `name`. Throws InputError if it is
  /// damaged.
  inline LoadedModel(CArray array, const std::string& file, const std::string& name);

  /// The model.
  const Graph& graph() const PREFLITE_BORROWED { return *graph_; }
  /// What is wrong with the array's declaration, if it came from one.
  const Findings& array_findings() const PREFLITE_BORROWED { return array_findings_; }

 private:
  std::shared_ptr<const void> owner_;
  std::unique_ptr<Graph> graph_;
  Findings array_findings_;
};

/// The models' graphs, in order.
inline Graphs graphs_of(const std::vector<LoadedModel>& models PREFLITE_BORROWED) {
  Graphs graphs;
  for (const LoadedModel& model : models) graphs.push_back(&model.graph());
  return graphs;
}

}  // namespace host
}  // namespace preflite

#include "detail/source/model_loading.hpp"

#endif  // PREFLITE_HOST_LOADED_MODEL_HPP_
