// Loads the models that the arguments name.
#ifndef PREFLITE_CLI_MODELS_HPP_
#define PREFLITE_CLI_MODELS_HPP_

#include <functional>
#include <memory>
#include <preflite/host/defines.hpp>
#include <preflite/host/finding.hpp>
#include <string>
#include <vector>

#include "arguments.hpp"
#include "files.hpp"

namespace cli {

namespace host = preflite::host;

// A verified model, from a .tflite file or from an array in a C source.
class LoadedModel {
 public:
  // Throws InputError.
  LoadedModel(const std::string& path, const Arguments& arguments);

  const host::Graph& graph() const { return *graph_; }
  // What is wrong with the array's declaration, if it came from one.
  const host::Findings& array_findings() const { return array_findings_; }

 private:
  InputFile file_;
  std::unique_ptr<std::string> array_;
  std::unique_ptr<host::Graph> graph_;
  host::Findings array_findings_;
};

host::Defines defines_of(const Arguments& arguments);

// The operands, with each folder replaced by the models in it.
std::vector<std::string> model_paths(const Arguments& arguments);

// All the operands' models. Any that cannot be loaded throws.
std::vector<LoadedModel> load_models(const Arguments& arguments);

host::Graphs graphs_of(const std::vector<LoadedModel>& models);

// Calls `visit` for each path, with progress on a terminal. One that throws InputError is named on
// standard error and the rest go on; those failures come back as `unreadable` findings.
host::Findings for_each_path(const std::vector<std::string>& paths,
                             const std::function<void(const std::string&)>& visit);

}  // namespace cli

#endif  // PREFLITE_CLI_MODELS_HPP_
