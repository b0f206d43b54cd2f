#include "models.hpp"

#include <chrono>
#include <iostream>
#include <preflite/host/c_array.hpp>
#include <preflite/host/escape.hpp>

namespace cli {

using host::detail::cat;

namespace {

// "model.cc:kName" names an array, unless a file is called just that.
size_t array_name_start(const std::string& path) {
  const size_t colon = path.rfind(':');
  const bool is_split = colon != std::string::npos && !is_file(path) &&
                        (is_file(path.substr(0, colon)) || path.substr(0, colon) == "-");
  return is_split ? colon : path.size();
}

bool may_be_source(preflite::Bytes bytes) {
  return !host::has_model_identifier(bytes) && host::foreign_file_hint(bytes).empty() &&
         !host::detail::has(host::view_of(bytes).substr(0, 512), {"\0", 1});
}

}  // namespace

LoadedModel::LoadedModel(const std::string& path, const Arguments& arguments)
    : file_(path.substr(0, array_name_start(path))) {
  const size_t colon = array_name_start(path);
  preflite::Bytes bytes = file_.bytes();
  std::string name = file_.name();
  std::string place = name;
  if (may_be_source(bytes) && !bytes.empty()) {
    std::vector<host::CArray> arrays = host::find_model_arrays(file_.text(), defines_of(arguments));
    if (arrays.empty())
      throw host::InputError(name +
                             ": not a .tflite model (no TFL3 identifier at byte 4), nor a C source "
                             "with a model's array");
    if (arrays.size() > 1 && colon < path.size()) name = path;
    host::CArray array =
        host::pick_array(std::move(arrays), file_.name(),
                         colon < path.size() ? path.substr(colon + 1) : arguments.get("--array"));
    array_findings_ = host::check_array(array, file_.name());
    place = cat(file_.name(), ":", array.line, ": the array ", array.name);
    array_ = std::make_unique<std::string>(std::move(array.data));
    bytes = {array_->data(), array_->size()};
  } else if (colon < path.size()) {
    throw host::InputError(path + ": the file is no C source, so it has no array to pick");
  }
  for (host::Finding& finding : array_findings_) finding.model = name;
  graph_ = std::make_unique<host::Graph>(host::open_or_throw(bytes, place), name);
}

host::Defines defines_of(const Arguments& arguments) {
  host::Defines defines;
  for (const std::string& define : arguments.all("-D")) {
    const size_t equals = define.find('=');
    defines[define.substr(0, equals)] =
        equals == std::string::npos ? "1" : define.substr(equals + 1);
  }
  for (const std::string& name : arguments.all("-U")) defines[name] = std::nullopt;
  return defines;
}

std::vector<std::string> model_paths(const Arguments& arguments) {
  return expand_folders(arguments.operands(), ".tflite");
}

std::vector<LoadedModel> load_models(const Arguments& arguments) {
  std::vector<LoadedModel> models;
  for (const std::string& path : model_paths(arguments)) models.emplace_back(path, arguments);
  return models;
}

host::Graphs graphs_of(const std::vector<LoadedModel>& models) {
  host::Graphs graphs;
  for (const LoadedModel& model : models) graphs.push_back(&model.graph());
  return graphs;
}

host::Findings for_each_path(const std::vector<std::string>& paths,
                             const std::function<void(const std::string&)>& visit) {
  constexpr size_t kManyModels = 20;
  const auto start = std::chrono::steady_clock::now();
  host::Findings failures;
  for (size_t i = 0; i < paths.size(); ++i) {
    const bool is_long = paths.size() >= kManyModels ||
                         std::chrono::steady_clock::now() - start > std::chrono::milliseconds(500);
    const bool shows_progress = is_long && is_terminal(stderr);
    const char* const erase = shows_progress ? "\r\x1b[K" : "";
    if (shows_progress)
      std::cerr << cat("[", i + 1, "/", paths.size(), "] ",
                       host::printable(paths[i]).substr(0, 60));
    try {
      visit(paths[i]);
      std::cerr << erase;
    } catch (const host::InputError& error) {
      std::cerr << erase << "preflite: " << host::printable(error.what()) << "\n";
      failures.push_back(
          {host::Severity::kError, "unreadable", "", error.what(), "", {}, paths[i]});
    }
  }
  return failures;
}

}  // namespace cli
