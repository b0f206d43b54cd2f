/// @file
/// What firmware registers, however that was found out.
#ifndef PREFLITE_HOST_REGISTRATION_HPP_
#define PREFLITE_HOST_REGISTRATION_HPP_

#include <optional>
#include <string>
#include <vector>

#include "detail/source/conditions.hpp"
#include "op_names.hpp"

namespace preflite {
namespace host {

/// One call that adds an op to a resolver.
struct AddCall {
  std::string op;                 ///< The op.
  std::string file;               ///< Where the call is.
  size_t line = 0;                ///< Its line there.
  size_t function = 0;            ///< Equal for calls in the same function.
  detail::Assumptions only_if{};  ///< What must be true for it to run; empty if it always does.
};

/// A resolver, and all that is added to it.
struct Resolver {
  std::string name;               ///< Its variable's name; empty for a plain list of ops.
  std::string file;               ///< Where it is declared.
  size_t line = 0;                ///< Its line there.
  std::optional<int64_t> size{};  ///< Its N, if it has one and that is known.
  std::string size_doubt{};       ///< Why its N is not known.
  bool has_all_ops = false;       ///< Whether it is an `AllOpsResolver`.
  bool is_legacy = false;  ///< Whether it uses the API of 2019, when TFLM still had uint8 kernels.
  bool is_parameter = false;      ///< Whether it is a parameter that no visible code passes.
  std::vector<AddCall> calls{};   ///< The calls, in running order.
  std::string builtin_doubt{};    ///< Why it may hold more builtin ops than the calls show.
  std::string custom_doubt{};     ///< The same for custom ops.
  detail::Assumptions only_if{};  ///< What must be true for it to be compiled.
};

/// The largest list of ops that is read, in MiB.
constexpr size_t kMaxOpListMiB = 1;

/// A list of registered ops, split by commas, semicolons, blanks or lines, in any spelling that
/// find_op() takes. `#` starts a comment. Throws InputError for an unknown op or an empty list.
inline Resolver parse_op_list(const TextFile& file) {
  Resolver resolver{"", file.name, 1};
  size_t number = 0;
  for (std::string_view line : detail::lines_of(detail::body_of(file, kMaxOpListMiB))) {
    ++number;
    line = line.substr(0, line.find('#'));
    const std::string heading = detail::folded(line);
    if (resolver.calls.empty() &&
        detail::among(heading, "op ops name operator operators registeredops"))
      continue;
    for (const std::string_view word : detail::split(line, ",;| \t\"'()[]")) {
      try {
        const std::string op = parse_op(word);
        const auto same = [&](const AddCall& call) { return call.op == op; };
        if (resolver.calls.size() > 4096) throw InputError("more than 4096 ops");
        if (std::none_of(resolver.calls.begin(), resolver.calls.end(), same))
          resolver.calls.push_back({op, file.name, number});
      } catch (const InputError& error) {
        throw InputError(file.name, number, error.what());
      }
    }
  }
  if (resolver.calls.empty()) throw InputError(file.name + ": lists no ops");
  return resolver;
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_REGISTRATION_HPP_
