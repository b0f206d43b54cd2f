// Gathers a project's settings, models and code.
#ifndef PREFLITE_HOST_DETAIL_FIRMWARE_PROJECT_READER_HPP_
#define PREFLITE_HOST_DETAIL_FIRMWARE_PROJECT_READER_HPP_

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "../../checkout.hpp"
#include "../../project.hpp"
#include "build_files.hpp"
#include "model_names.hpp"

namespace preflite {
namespace host {

namespace detail {

// The innermost whose folder holds the file; null if there is none.
inline const BuildSettings* settings_for(const std::vector<BuildSettings>& all,
                                         std::string_view file) {
  const auto holds_it = [&](const BuildSettings& settings) {
    return starts_with(file, settings.folder);
  };
  const auto found = std::find_if(all.rbegin(), all.rend(), holds_it);
  return found != all.rend() ? &*found : nullptr;
}

class ProjectReader {
 public:
  ProjectReader(const std::string& root, const ProjectOptions& options)
      : options_(options),
        prefix_(normal_path(root).empty() ? "" : replace_all(normal_path(root) + "/", "//", "/")),
        listing_(root, options.excluded),
        context_(options.reader) {
    project_.root = root;
  }

  Project read() {
    for (const ProjectFile& file : listing_.files) context_.files.add(prefix_ + file.path);
    project_.left_out = listing_.left_out;
    read_settings();
    define_script_macros();
    read_copies();
    FirmwareScan scan(
        context_, [this](FileId file) -> const Defines& { return defines_of(file); },
        tflm_methods());
    std::vector<FileId> sources;
    for (const ProjectFile& file : listing_.files) {
      const FileId id = context_.files.add(prefix_ + file.path);
      const bool is_source =
          is_compiled(file.path) || is_header(file.path) || among(extension_of(file.path), "s");
      const bool is_model = has_model_extension(file.path);
      if (Programs::is_marker(file.path)) project_.markers.push_back(context_.files.name(id));
      if (file.is_left_out) continue;
      if (!file.fault.empty() && (is_source || is_model || extension_of(file.path).empty())) {
        context_.skipped.emplace(id, cat(context_.files.name(id), ": ", file.fault));
      } else if (is_source) {
        sources.push_back(id);
      } else if (is_model) {
        read_model_file(id);
      }
    }
    project_.source_count = sources.size();
    for (const FileId file : sources) {
      if (options_.on_file) options_.on_file(context_.files.name(file), sources.size());
      scan.add(file);
    }
    for (const FileId file : scan.survey().holders_of_models()) read_arrays(file);
    project_.firmware = scan.run();
    for (const Interpreter& interpreter : project_.firmware.interpreters)
      read_model_named_by(interpreter.model);
    find_hint();
    return std::move(project_);
  }

 private:
  struct ScriptDefine {
    FileId script;
    std::string value;
    bool is_sure;
  };

  const Defines& defines_of(FileId file) const {
    const BuildSettings* settings = settings_for(project_.settings, context_.files.name(file));
    return settings != nullptr ? settings->defines : options_.defines;
  }

  void read_settings() {
    std::map<std::string, std::map<size_t, FileId>> by_folder;
    for (const ProjectFile& file : listing_.files) {
      const auto* const known = std::find(std::begin(kBuildFileNames), std::end(kBuildFileNames),
                                          lower(file_name_of(file.path)));
      if (known == std::end(kBuildFileNames) || file.is_left_out || !file.fault.empty()) continue;
      by_folder[cat(prefix_, folder_of(file.path))][static_cast<size_t>(known - kBuildFileNames)] =
          context_.files.add(prefix_ + file.path);
    }
    for (const auto& [folder, files] : by_folder) {
      BuildSettings settings{folder};
      BuildFacts all;
      for (const auto& entry : files) add_facts(entry.second, all, settings);
      if (settings.target_file.empty() && all.defines.empty()) continue;
      const BuildSettings* outer = settings_for(project_.settings, folder);
      if (settings.target_file.empty() && outer != nullptr)
        settings = {folder, outer->target, outer->target_file};
      // A library is of no use without its processor.
      if (is_optimized(all.library) && all.library == optimized_library_of(settings.target.cpu)) {
        settings.target.library = all.library;
        settings.target.version = all.version;
      }
      settings.defines = options_.defines;
      settings.defines.insert(all.defines.begin(), all.defines.end());
      if (outer != nullptr) settings.defines.insert(outer->defines.begin(), outer->defines.end());
      project_.settings.push_back(std::move(settings));
    }
  }

  // What an earlier file has stated stays.
  void add_facts(FileId file, BuildFacts& all, BuildSettings& settings) {
    const std::string& name = context_.files.name(file);
    try {
      const FileContents contents = context_.files.peek(file);
      const BuildFacts facts = read_build_file({name, view_of(contents.bytes)});
      if (all.cpus.empty() && facts.cpus.size() == 1 && *facts.cpus.begin() != Cpu::kUnstated) {
        settings.target.cpu = *facts.cpus.begin();
        settings.target_file = name;
      }
      // Several processors leave it open; one that is not known leaves it to the next file.
      if (facts.cpus.size() > 1 || !settings.target_file.empty())
        all.cpus.insert(facts.cpus.begin(), facts.cpus.end());
      if (all.library == KernelLibrary::kUnstated) all.library = facts.library;
      if (!all.version.is_stated()) all.version = facts.version;
      all.defines.insert(facts.defines.begin(), facts.defines.end());
      for (const auto& [define, is_sure] : facts.script_defines)
        script_defines_[define.first].push_back({file, define.second, is_sure});
    } catch (const InputError& cause) {
      context_.skipped.emplace(file, cause.what());
    }
  }

  // Unless one is sure, a default in the source becomes one of several values.
  void define_script_macros() {
    constexpr size_t kMost = 2000;
    for (const auto& [name, defines] : script_defines_) {
      for (const ScriptDefine& define : defines) {
        if (context_.ambient_macros.size() == kMost) return;
        const auto is_rival = [&](const ScriptDefine& other) {
          return &other != &define && context_.files.may_link(other.script, define.script);
        };
        const bool is_sure =
            define.is_sure && std::none_of(defines.begin(), defines.end(), is_rival);
        const std::string test =
            fill(catalogue::kBuildDefines, {{"file", context_.files.name(define.script)},
                                            {"name", name},
                                            {"value", define.value}});
        // A macro that stands for itself is as unknown as any other name.
        context_.ambient_macros.push_back(
            {true,
             false,
             std::string_view(define.value.empty() ? name : define.value),
             is_sure ? kAlways : context_.conditions.narrow(kAlways, {test}),
             {Token::kName, false, 0, define.script, kAlways, name}});
      }
    }
  }

  void read_copies() {
    for (const std::string& folder : listing_.tflm_folders) {
      const std::string header =
          cat(prefix_, folder, "tensorflow/lite/micro/micro_mutable_op_resolver.h");
      try {
        if (const std::optional<FileContents> contents = options_.reader(header))
          project_.copies.push_back(
              {prefix_ + folder,
               add_methods_in(body_of({header, view_of(contents->bytes)}, kMaxBuildFileMiB))});
      } catch (const InputError& cause) {
        context_.skipped.emplace(context_.files.add(header), cause.what());
      }
    }
  }

  template <class Load>
  void add_model(ProjectModel found, const Load& load) {
    if (project_.models.size() == kMaxProjectModels) {
      throw InputError(cat(project_.root, ": holds more than ", kMaxProjectModels,
                           " models; leave some out with --exclude"));
    }
    try {
      found.model = load(found.name());
    } catch (const InputError& cause) {
      found.fault = cause.what();
    }
    project_.models.push_back(std::move(found));
  }

  void read_model_file(FileId file) {
    add_model({context_.files.name(file)}, [&](const std::string& name) {
      const FileContents contents = context_.files.peek(file);
      return LoadedModel({name, contents.bytes, contents.owner});
    });
  }

  void read_arrays(FileId file) {
    const std::string& name = context_.files.name(file);
    std::vector<CArray> arrays;
    try {
      arrays = ArrayReader(file, defines_of(file), context_).read_models();
    } catch (const InputError& cause) {
      add_model({name}, [&](const std::string&) -> LoadedModel { throw cause; });
    }
    for (CArray& array : arrays) {
      add_model({name, array.name, array.line}, [&](const std::string& whole_name) {
        return LoadedModel(std::move(array), name, whole_name);
      });
    }
  }

  // A file that was passed over may hold it: the build can embed one of any name, and take an array
  // from vendored code.
  void read_model_named_by(const ModelReference& reference) {
    const bool is_array = reference.kind == ModelReference::Kind::kArray;
    if ((!is_array && reference.kind != ModelReference::Kind::kSymbol) ||
        !sought_.emplace(reference.name, reference.file).second)
      return;
    const std::string embedded = embedded_name(reference.name);
    const std::string symbol = folded(reference.name);
    for (const ProjectFile& file : listing_.files) {
      const bool is_embedded = !embedded.empty() &&
                               (file.is_left_out || !has_model_extension(file.path)) &&
                               folded(file_name_of(file.path)) == embedded;
      const bool has_array =
          file.is_left_out &&
          (is_array ? prefix_ + file.path == reference.file
                    : is_compiled(file.path) && "g" + folded(stem_of(file.path)) == symbol);
      if ((!is_embedded && !has_array) || !file.fault.empty()) continue;
      const FileId id = context_.files.add(prefix_ + file.path);
      if (!taken_.insert(id).second) continue;
      if (is_embedded) read_model_file(id);
      if (has_array) read_arrays(id);
    }
  }

  void find_hint() {
    for (const ProjectFile& file : listing_.files) {
      const std::string name = lower(file_name_of(file.path));
      if (has(file.path, "tflite-model/") && ends_with(name, "_compiled.cpp")) {
        project_.hint = fill(catalogue::kCompiledByEon, {{"file", prefix_ + file.path}});
      } else if (project_.hint.empty() && among(name, "network_data.c network_data_params.c")) {
        project_.hint = fill(catalogue::kCompiledByCube, {{"file", prefix_ + file.path}});
      }
    }
  }

  const ProjectOptions& options_;
  std::string prefix_;
  ProjectFiles listing_;
  ScanContext context_;
  std::map<std::string, std::vector<ScriptDefine>> script_defines_;
  std::set<std::pair<std::string, std::string>> sought_;
  std::set<FileId> taken_;
  Project project_;
};

}  // namespace detail

inline Project read_project(const std::string& root, const ProjectOptions& options) {
  return detail::ProjectReader(root, options).read();
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_FIRMWARE_PROJECT_READER_HPP_
