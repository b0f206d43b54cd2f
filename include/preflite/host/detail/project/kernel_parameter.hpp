// The parameter through which a generated function gets a custom op's kernel.
#ifndef PREFLITE_HOST_DETAIL_PROJECT_KERNEL_PARAMETER_HPP_
#define PREFLITE_HOST_DETAIL_PROJECT_KERNEL_PARAMETER_HPP_

#include <set>
#include <string>

#include "../../cpp_header.hpp"
#include "../../op_names.hpp"

namespace preflite {
namespace host {
namespace detail {

// Different ops get different names.
inline std::string kernel_parameter(const std::string& op, std::set<std::string>& taken) {
  const std::string stem = lower(to_identifier(custom_name(op) + " kernel"));
  std::string name = stem;
  while (!taken.insert(name).second) name = cat(stem, taken.size(), name.substr(stem.size()));
  return name;
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_PROJECT_KERNEL_PARAMETER_HPP_
