// Reads a plain list of registered ops.
#ifndef PREFLITE_HOST_DETAIL_SOURCE_OP_LIST_HPP_
#define PREFLITE_HOST_DETAIL_SOURCE_OP_LIST_HPP_

#include <algorithm>
#include <string>

#include "../../registration.hpp"

namespace preflite {
namespace host {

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

#endif  // PREFLITE_HOST_DETAIL_SOURCE_OP_LIST_HPP_
