#include "models.hpp"

namespace cli {

std::string file_of_model(const std::string& path) {
  const std::string start = path.substr(0, path.rfind(':'));
  return !is_file(path) && (is_file(start) || start == "-") ? start : path;
}

host::LoadedModel load_model(const std::string& path, const Arguments& arguments) {
  const size_t colon = file_of_model(path).size();
  const InputFile input(path.substr(0, colon));
  host::ModelFile file{input.name(), input.bytes(), input.owner()};
  if (colon < path.size()) file.array = path.substr(colon + 1);
  return host::LoadedModel(file, {defines_of(arguments), arguments.get("--array"), read_input});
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
