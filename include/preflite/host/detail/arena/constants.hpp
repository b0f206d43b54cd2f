// Writes the header that holds an arena's size.
#ifndef PREFLITE_HOST_DETAIL_ARENA_CONSTANTS_HPP_
#define PREFLITE_HOST_DETAIL_ARENA_CONSTANTS_HPP_

#include <cstdint>
#include <string>
#include <vector>

#include "../../arena_size.hpp"
#include "../../cpp_header.hpp"

namespace preflite {
namespace host {

inline std::string arena_header(const Graphs& graphs, const std::string& name,
                                const TflmTarget& target) {
  using detail::cat;
  const ArenaSizes sizes = size_arenas(graphs, target);
  if (graphs.empty()) throw InputError("there is no model to size an arena for");
  // TFLM's planner counts in an int.
  if (sizes.shared_bytes > INT32_MAX)
    throw InputError(
        cat("an arena of ", sizes.shared_bytes, " bytes is past TFLM's limit of 2 GiB"));
  TflmTarget host = target;
  if (target.build.cpu != Cpu::kHost64) {
    host.build.cpu = Cpu::kHost64;
    host.build.library = KernelLibrary::kReference;
    host.build.version = {};
    host.probed.clear();
  }
  const ArenaSizes on_host = size_arenas(graphs, host);
  const auto either = [](uint64_t on_target, uint64_t on_64_bits) {
    return on_target == on_64_bits ? cat(on_target)
                                   : cat("sizeof(void*) == 8 ? ", on_64_bits, " : ", on_target);
  };
  std::vector<std::string> of_each;
  bool may_be_short = false;
  for (size_t at = 0; at < graphs.size(); ++at) {
    of_each.push_back(either(sizes.models[at].arena_bytes, on_host.models[at].arena_bytes));
    may_be_short = may_be_short || count_of(sizes.models[at].caveats, Severity::kWarning) != 0;
  }
  const std::string built_for = target_name(target.build);
  const std::string body = cat(
      "#include <stddef.h>\n\n", "// For ", built_for.empty() ? "any 32-bit target" : built_for,
      ", and for tests on a 64-bit host.\n",
      may_be_short ? "// These may be too small: `preflite memory` tells why.\n" : "",
      "\n// Holds any one of the models: alignas(16) uint8_t arena[", name, "Bytes];\n",
      "constexpr size_t ", name, "Bytes = ", either(sizes.in_turn_bytes, on_host.in_turn_bytes),
      ";\n", "// Each model's own, in the order in which they were given.\n", "constexpr size_t ",
      name, "BytesOf[] = {\n    ", detail::join(of_each, ",\n    "), ",\n};\n",
      "// Holds all of them, if they share a MicroAllocator and allocate in that order.\n",
      "constexpr size_t ", name, "SharedBytes = ", either(sizes.shared_bytes, on_host.shared_bytes),
      ";\n",
      "// For any one model's MicroResourceVariables: their count, and their own aligned arena.\n",
      "constexpr int ", name, "Variables = ", sizes.variable_count, ";\n", "constexpr size_t ",
      name, "VariableBytes = ", either(sizes.variable_arena_bytes, on_host.variable_arena_bytes),
      ";\n");
  return detail::cpp_header("memory", name, body);
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_ARENA_CONSTANTS_HPP_
