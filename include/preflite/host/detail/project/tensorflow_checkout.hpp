// Reads the kernels' registrations and the mobile filegroups of a TensorFlow checkout.
#ifndef PREFLITE_HOST_DETAIL_PROJECT_TENSORFLOW_CHECKOUT_HPP_
#define PREFLITE_HOST_DETAIL_PROJECT_TENSORFLOW_CHECKOUT_HPP_

#include <algorithm>
#include <string>
#include <vector>

#include "../../checkout.hpp"
#include "../source/cpp_lexer.hpp"
#include "checkout_files.hpp"

namespace preflite {
namespace host {

inline TensorflowCheckout::TensorflowCheckout(const std::filesystem::path& root)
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

inline KernelSources TensorflowCheckout::sources(const std::string& op) const {
  KernelSources sources{{}, {}, tensorflow_sources(op).flex_allowed};
  if (registers(op)) sources.files.assign(files_.at(op).begin(), files_.at(op).end());
  for (const Filegroup& group : groups_) {
    const auto is_listed = [&](const std::string& file) { return group.files.count(file) != 0; };
    if (std::any_of(sources.files.begin(), sources.files.end(), is_listed))
      sources.filegroups.push_back(group.name);
  }
  return sources;
}

inline Findings TensorflowCheckout::check(const std::string& op) const {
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
  namespace catalogue = detail::catalogue;
  return {detail::say(catalogue::kNotInFilegroup, op,
                      {{"files", detail::join(found.files)},
                       {"lines", detail::join(lines, " ")},
                       {"group", best != nullptr ? best->name : catalogue::kAnyFilegroup},
                       {"folder", detail::kTensorflowKernelFolder}})
              .in(build_.string(), best != nullptr ? best->line : 0)};
}

// `Name("Op").Device(DEVICE_CPU)`, or the element-wise ops' `REGISTER3(UnaryOp, CPU, "Op", ...)`.
inline void TensorflowCheckout::read_registrations(const std::string& path,
                                                   const std::string& text) {
  const detail::Tokens tokens = detail::tokens_of(text);
  for (size_t i = 2; i < tokens.size(); ++i) {
    if (tokens[i].kind != detail::Token::kString ||
        (!tokens[i - 2].is("Name") && !tokens[i - 2].is("CPU")))
      continue;
    const bool is_for_accelerator =
        i + 5 < tokens.size() && tokens[i + 3].is("Device") &&
        detail::among(tokens[i + 5].text, "DEVICE_GPU DEVICE_SYCL DEVICE_TPU");
    std::string op;
    if (!is_for_accelerator && detail::append_literal(op, tokens[i].text)) files_[op].insert(path);
  }
}

// Starlark lexes as C++ does, once its comments are gone. What a glob takes is left out: the
// "all ops" groups glob every file, but are not what mobile builds use.
inline void TensorflowCheckout::read_filegroups(const std::string& build) {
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
      group.files.insert(
          detail::starts_with(value, "//")
              ? detail::replace_all(value.substr(2), ":", "/")
              : detail::cat(detail::kTensorflowKernelFolder, detail::replace_all(value, ":", "")));
    }
    if (depth != 0 || !token.is(")")) continue;
    if (in_filegroup && (detail::starts_with(group.name, "android_") ||
                         detail::starts_with(group.name, "portable_")))
      groups_.push_back(group);
    group = {};
    in_filegroup = false;
  }
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_PROJECT_TENSORFLOW_CHECKOUT_HPP_
