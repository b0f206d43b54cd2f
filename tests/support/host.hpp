// Helpers for the tests of the host headers.
#ifndef PREFLITE_TESTS_SUPPORT_HOST_HPP_
#define PREFLITE_TESTS_SUPPORT_HOST_HPP_

#include <doctest/doctest.h>

#include <preflite/host/finding.hpp>
#include <preflite/host/open.hpp>
#include <string>

#include "model_builder.hpp"

namespace test {

using namespace preflite::host;
using preflite::host::detail::cat;
using preflite::host::detail::has;
using preflite::host::detail::join;
using preflite::host::detail::replace_all;

// A model with its bytes.
struct Loaded {
  explicit Loaded(File bytes)
      : file(std::move(bytes)), graph(open_or_throw(bytes_of(file), "model"), "model") {}
  explicit Loaded(const char* name) : Loaded(read_file(model_path(name))) {}

  File file;
  Graph graph;
};

// "error missing-op SOFTMAX 3; warning ...": each finding's severity, code, op and nodes.
inline std::string gist(const Findings& findings) {
  std::vector<std::string> parts;
  for (const Finding& finding : findings) {
    parts.push_back(cat(severity_name(finding.severity), " ", finding.code,
                        finding.op.empty() ? "" : " ", finding.op));
    for (const NodeRef& node : finding.nodes) parts.back() += cat(" ", node.index);
  }
  return join(parts, "; ");
}

// The message of the InputError that `action` throws; "" if it throws none.
template <class Action>
std::string refusal(Action action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

#define CHECK_HAS(text, part)           \
  do {                                  \
    const std::string found_text(text); \
    INFO(found_text);                   \
    CHECK(test::has(found_text, part)); \
  } while (false)

#define CHECK_REFUSED(expression, part) CHECK_HAS(test::refusal([&] { expression; }), part)

}  // namespace test

#endif  // PREFLITE_TESTS_SUPPORT_HOST_HPP_
