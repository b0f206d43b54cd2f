// Reads what the probe printed, and puts it in the place of the sizes that are built in.
#ifndef PREFLITE_HOST_DETAIL_ARENA_PROBE_READING_HPP_
#define PREFLITE_HOST_DETAIL_ARENA_PROBE_READING_HPP_

#include <algorithm>
#include <iterator>
#include <string>
#include <vector>

#include "../../../detail/tflm/arena/layout.hpp"
#include "../../probe.hpp"

namespace preflite {
namespace host {

namespace detail {

// As the probe prints them, in the order of tflm::Struct.
inline constexpr std::string_view kStructNames[] = {"pointer",
                                                    "SingleArenaBufferAllocator",
                                                    "GreedyMemoryPlanner",
                                                    "MicroAllocator",
                                                    "MicroBuiltinDataAllocator",
                                                    "SubgraphAllocations",
                                                    "TfLiteEvalTensor",
                                                    "NodeAndRegistration",
                                                    "TfLiteTensor",
                                                    "TfLiteAffineQuantization",
                                                    "ScratchBufferRequest",
                                                    "ScratchBufferHandle",
                                                    "AllocationInfo",
                                                    "GreedyMemoryPlanner.buffer",
                                                    "MicroResourceVariables",
                                                    "MicroResourceVariable",
                                                    "QuantizationOpDataBatchMatmul",
                                                    "DecodeStateLut",
                                                    "DecodeStateHuffman",
                                                    "DecodeStatePrune",
                                                    "CircularBuffer",
                                                    "kiss_fftr_state",
                                                    "CompressionTensorData",
                                                    "LookupTableData"};
static_assert(std::size(kStructNames) == preflite::detail::tflm::kStructs);

inline preflite::detail::tflm::Layout probed_layout(const Target& target,
                                                    const ProbedSizes& probed) {
  using preflite::detail::tflm::Struct;
  preflite::detail::tflm::Layout layout(target);
  for (size_t at = 0; at < std::size(kStructNames); ++at) {
    const auto found = probed.find(folded(kStructNames[at]));
    if (found != probed.end()) layout.set(static_cast<Struct>(at), found->second);
  }
  if (layout[Struct::kPointer] != target.pointer_bytes())
    throw InputError(cat("the probe ran with pointers of ", layout[Struct::kPointer],
                         " bytes, and the target has ", target.pointer_bytes(),
                         "; name the target that it ran on"));
  return layout;
}

inline bool is_probed_name(const std::string& name) {
  const auto is_it = [&](std::string_view known) { return folded(known) == name; };
  return ends_with(name, "options") || ends_with(name, "state") ||
         std::any_of(std::begin(kStructNames), std::end(kStructNames), is_it);
}

// One run of the probe: the size of a pointer, the other sizes, and last their count.
class ProbeRun {
 public:
  // Takes what follows the mark on a line. Returns what is wrong with it, or "".
  std::string read(std::string_view line) {
    const std::vector<std::string_view> words = split(trim(line), " \t");
    const std::string name = words.size() == 2 ? folded(words[0]) : "";
    const std::optional<uint16_t> number = parse<uint16_t>(words.empty() ? "" : words.back());
    if (!number || (name != "end" && !is_probed_name(name)))
      return "this line of the probe is garbled";
    if (name == kStructNames[0]) sizes.clear();
    if (name != "end") sizes[name] = *number;
    is_whole = name == "end" && *number == sizes.size() && !sizes.empty();
    if (name != "end" || is_whole) return "";
    return cat("the probe printed ", *number, " sizes, and the log has ", sizes.size());
  }

  ProbedSizes sizes;
  bool is_whole = false;
};

}  // namespace detail

inline ProbedSizes parse_probe(const TextFile& log) {
  constexpr size_t kMostMiB = 16;
  constexpr std::string_view kMark = "preflite-probe:";
  const std::string text = detail::lower(detail::serial_text(log, kMostMiB));
  detail::ProbeRun run;
  // A later run, after a reset, may be whole.
  std::string first_fault;
  size_t number = 0;
  for (const std::string_view line : detail::lines_of(text)) {
    ++number;
    const size_t mark = line.find(kMark);
    if (mark == std::string_view::npos) continue;
    const std::string fault = run.read(line.substr(mark + kMark.size()));
    if (run.is_whole) return run.sizes;
    if (first_fault.empty() && !fault.empty()) first_fault = detail::cat(number, ": ", fault);
  }
  if (!first_fault.empty())
    throw InputError(detail::cat(log.name, ":", first_fault, "; capture it again"));
  if (!run.sizes.empty())
    throw InputError(log.name + ": the log ends before the probe's last line; capture it again");
  throw InputError(log.name +
                   ": no line has \"preflite-probe:\"; call preflite_probe() in firmware that is "
                   "built with TFLM's error strings");
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_ARENA_PROBE_READING_HPP_
