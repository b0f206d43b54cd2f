/// @file
/// What firmware registers, however that was found out.
#ifndef PREFLITE_HOST_REGISTRATION_HPP_
#define PREFLITE_HOST_REGISTRATION_HPP_

#include <optional>
#include <string>
#include <vector>

#include "assumption.hpp"
#include "op_names.hpp"

namespace preflite {
namespace host {

/// One call that adds an op to a resolver.
struct AddCall {
  std::string op;          ///< The op.
  std::string file;        ///< Where the call is.
  size_t line = 0;         ///< Its line there.
  size_t function = 0;     ///< Equal for calls in the same function.
  Assumptions only_if{};   ///< What must be true for it to run; empty if it always does.
  bool is_repeat = false;  ///< Whether it is an earlier call again, reached by another path.
};

/// What a scan found of a resolver, and all that is added to it.
struct Resolver {
  std::string name;               ///< Its variable's name; empty for a plain list of ops.
  std::string file;               ///< Where it is declared.
  size_t line = 0;                ///< Its line there.
  std::optional<int64_t> size{};  ///< Its N, if it has one and that is known.
  std::string size_doubt{};       ///< Why its N is not known.
  bool has_all_ops = false;       ///< Whether it is an `AllOpsResolver`.
  bool is_legacy = false;  ///< Whether it uses the API of 2019, when TFLM still had uint8 kernels.
  bool is_parameter = false;     ///< Whether it is a parameter that no visible code passes.
  std::vector<AddCall> calls{};  ///< The calls, in running order.
  std::string builtin_doubt{};   ///< Why it may hold more builtin ops than the calls show.
  std::string custom_doubt{};    ///< The same for custom ops.
  Assumptions only_if{};         ///< What must be true for it to be compiled.
  std::string program{};         ///< The source file whose function leads to it.
  bool is_undeclared = false;    ///< Whether only the calls show it to be a resolver.
};

/// The largest list of ops that is read, in MiB. Not for new use.
constexpr size_t kMaxOpListMiB = 1;

/// A list of registered ops, split by commas, semicolons, blanks or lines, in any spelling that
/// find_op() takes. `#` starts a comment. Throws InputError for an unknown op or an empty list.
inline Resolver parse_op_list(const TextFile& file);

}  // namespace host
}  // namespace preflite

#include "detail/source/op_list.hpp"

#endif  // PREFLITE_HOST_REGISTRATION_HPP_
