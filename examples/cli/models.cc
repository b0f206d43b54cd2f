#include "models.hpp"

namespace cli {

namespace {

// "model.cc:kName" names an array, unless a file is called just that.
size_t array_name_start(const std::string& path) {
  const size_t colon = path.rfind(':');
  const bool is_split = colon != std::string::npos && !is_file(path) &&
                        (is_file(path.substr(0, colon)) || path.substr(0, colon) == "-");
  return is_split ? colon : path.size();
}

}  // namespace

host::LoadedModel load_model(const std::string& path, const Arguments& arguments) {
  const size_t colon = array_name_start(path);
  const InputFile input(path.substr(0, colon));
  host::ModelFile file{input.name(), input.bytes(), input.owner()};
  if (colon < path.size()) file.array = path.substr(colon + 1);
  return host::LoadedModel(file, {defines_of(arguments), arguments.get("--array")});
}

std::vector<host::LoadedModel> load_models(const Arguments& arguments) {
  std::vector<host::LoadedModel> models;
  for (const std::string& path : model_paths(arguments))
    models.push_back(load_model(path, arguments));
  return models;
}

std::vector<std::string> model_paths(const Arguments& arguments) {
  return expand_folders(arguments.operands(), {".tflite"});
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

}  // namespace cli
