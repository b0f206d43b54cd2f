/// @file
/// Reads the user's own checkout of TFLM or TensorFlow, whose release is rarely preflite's.
#ifndef PREFLITE_HOST_CHECKOUT_HPP_
#define PREFLITE_HOST_CHECKOUT_HPP_

#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "defines.hpp"
#include "detail/source/cpp_lexer.hpp"
#include "finding.hpp"
#include "kernels.hpp"

namespace preflite {
namespace host {

namespace detail {

inline std::string read_source(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw InputError(path.string() + ": cannot be read");
  if (std::filesystem::file_size(path) > kMaxSourceMiB << 20)
    throw InputError(cat(path.string(), ": larger than the limit of ", kMaxSourceMiB, " MiB"));
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

// The first of `places` that is a file under `root`.
inline std::filesystem::path find_in_checkout(const std::filesystem::path& root,
                                              const char* project,
                                              const std::vector<std::string>& places) {
  for (const std::string& place : places) {
    if (std::filesystem::is_regular_file(root / place)) return root / place;
  }
  throw InputError(
      cat(root.string(), ": not a ", project, " checkout; looked for ", join(places, " and ")));
}

}  // namespace detail

/// The `Add*` methods that a TFLM checkout's resolver header defines. Throws InputError if `root`
/// is no such checkout.
inline TflmMethods read_tflm_methods(const std::filesystem::path& root) {
  const std::string header = "tensorflow/lite/micro/micro_mutable_op_resolver.h";
  const std::filesystem::path path =
      detail::find_in_checkout(root, "TFLM", {header, "src/" + header});
  const std::string text = detail::read_source(path);
  const detail::Tokens tokens = detail::tokens_of(text);
  TflmMethods methods;
  std::string method;
  for (size_t i = 1; i + 2 < tokens.size(); ++i) {
    const std::string_view word = tokens[i].text;
    std::optional<std::string> op;
    if (tokens[i - 1].is("TfLiteStatus") && tokens[i + 1].is("(")) {
      method = detail::starts_with(word, "Add") && !detail::among(word, "AddBuiltin AddCustom")
                   ? word
                   : "";
      op = find_op(method);
    } else if (word == "AddCustom" && tokens[i + 2].kind == detail::Token::kString) {
      detail::append_literal(op.emplace("CUSTOM:"), tokens[i + 2].text);
    } else if (detail::starts_with(word, "BuiltinOperator_")) {
      op = find_op(word);
    }
    if (op && !method.empty()) methods[*op] = std::exchange(method, "");
  }
  if (methods.empty()) throw InputError(path.string() + ": defines no Add* method for any op");
  return methods;
}

/// A TensorFlow checkout: which file registers each op, and which mobile filegroups list it.
class TensorflowCheckout {
 public:
  /// Reads `tensorflow/core/kernels` under `root`. Throws InputError if it has no BUILD there.
  explicit TensorflowCheckout(const std::filesystem::path& root)
      : root_(root),
        build_(detail::find_in_checkout(root, "TensorFlow",
                                        {detail::cat(detail::kTensorflowKernelFolder, "BUILD")})) {
    read_filegroups(detail::read_source(build_));
    for (const auto& entry : std::filesystem::recursive_directory_iterator(build_.parent_path())) {
      const std::string path =
          detail::cat(detail::kTensorflowKernelFolder,
                      entry.path().lexically_relative(build_.parent_path()).generic_string());
      const bool is_for_other_builds =
          detail::ends_with(path, "_test.cc") || detail::ends_with(path, ".cu.cc") ||
          detail::has(path, "/mkl") || detail::has(path, "/mlir_generated/");
      if (entry.is_regular_file() && detail::ends_with(path, ".cc") && !is_for_other_builds)
        read_registrations(path, detail::read_source(entry.path()));
    }
  }

  /// Whether a file there registers a CPU kernel for the op.
  bool registers(const std::string& op) const { return files_.count(op) != 0; }

  /// The files that register the op, and the mobile filegroups that list any of them.
  KernelSources sources(const std::string& op) const {
    KernelSources sources{{}, {}, tensorflow_sources(op).flex_allowed};
    if (registers(op)) sources.files.assign(files_.at(op).begin(), files_.at(op).end());
    for (const Filegroup& group : groups_) {
      const auto is_listed = [&](const std::string& file) { return group.files.count(file) != 0; };
      if (std::any_of(sources.files.begin(), sources.files.end(), is_listed))
        sources.filegroups.push_back(group.name);
    }
    return sources;
  }

  /// A `not-in-filegroup` error, with the line to add, if no mobile filegroup lists the op's files.
  Findings check(const std::string& op) const {
    const KernelSources found = sources(op);
    if (found.files.empty() || !found.filegroups.empty()) return {};
    std::vector<std::string> lines;
    for (const std::string& file : found.files)
      lines.push_back(
          filegroup_line(file, std::filesystem::exists((root_ / file).parent_path() / "BUILD")));
    const Filegroup* best = nullptr;
    const auto rank = [](const Filegroup& group) {
      return std::pair(detail::has(group.name, "extended_ops_group"),
                       detail::has(group.name, "extended_ops"));
    };
    for (const Filegroup& group : groups_) {
      if (!detail::ends_with(group.name, "headers") &&
          (best == nullptr || rank(group) >= rank(*best)))
        best = &group;
    }
    return {{Severity::kError,
             "not-in-filegroup",
             op,
             detail::cat("no mobile filegroup lists ", detail::join(found.files),
                         ", which registers ", op),
             detail::cat("add the line ", detail::join(lines, " "), " to the srcs of ",
                         best != nullptr ? best->name : "a mobile filegroup", " in ",
                         detail::kTensorflowKernelFolder, "BUILD"),
             {},
             "",
             build_.string(),
             best != nullptr ? best->line : 0}};
  }

 private:
  struct Filegroup {
    std::string name;
    size_t line = 0;
    std::set<std::string> files{};
  };

  // `Name("Op").Device(DEVICE_CPU)`, or the element-wise ops' `REGISTER3(UnaryOp, CPU, "Op", ...)`.
  void read_registrations(const std::string& path, const std::string& text) {
    const detail::Tokens tokens = detail::tokens_of(text);
    for (size_t i = 2; i < tokens.size(); ++i) {
      if (tokens[i].kind != detail::Token::kString ||
          (!tokens[i - 2].is("Name") && !tokens[i - 2].is("CPU")))
        continue;
      const bool is_for_accelerator =
          i + 5 < tokens.size() && tokens[i + 3].is("Device") &&
          detail::among(tokens[i + 5].text, "DEVICE_GPU DEVICE_SYCL DEVICE_TPU");
      std::string op;
      if (!is_for_accelerator && detail::append_literal(op, tokens[i].text))
        files_[op].insert(path);
    }
  }

  // Starlark lexes as C++ does, once its comments are gone. What a glob takes is left out: the
  // "all ops" groups glob every file, but are not what mobile builds use.
  void read_filegroups(const std::string& build) {
    std::string text;
    for (const std::string_view line : detail::lines_of(build))
      text += detail::cat(line.substr(0, line.find('#')), "\n");
    const detail::Tokens tokens = detail::tokens_of(text);
    Filegroup group;
    int depth = 0;
    int glob_depth = 0;
    bool in_filegroup = false;
    for (size_t i = 0; i < tokens.size(); ++i) {
      const detail::Token& token = tokens[i];
      if (depth == 0 && token.is("filegroup")) in_filegroup = true;
      if (token.is("glob")) glob_depth = depth + 1;
      if (token.is("(")) ++depth;
      if (token.is(")") && depth-- == glob_depth) glob_depth = 0;
      std::string value;
      if (in_filegroup && glob_depth == 0 && token.kind >= detail::Token::kString &&
          token.kind != detail::Token::kSymbol && detail::append_literal(value, token.text)) {
        if (i > 1 && tokens[i - 2].is("name") && tokens[i - 1].is("="))
          group = {value, token.line, group.files};
        group.files.insert(detail::starts_with(value, "//")
                               ? detail::replace_all(value.substr(2), ":", "/")
                               : detail::cat(detail::kTensorflowKernelFolder,
                                             detail::replace_all(value, ":", "")));
      }
      if (depth != 0 || !token.is(")")) continue;
      if (in_filegroup && (detail::starts_with(group.name, "android_") ||
                           detail::starts_with(group.name, "portable_")))
        groups_.push_back(group);
      group = {};
      in_filegroup = false;
    }
  }

  std::filesystem::path root_;
  std::filesystem::path build_;
  std::vector<Filegroup> groups_;
  std::map<std::string, std::set<std::string>> files_;
};

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_CHECKOUT_HPP_
