// All that the device's checks know of a firmware's kernels and its target, as tables in flash.
// They are made from an op set while compiling, and name no other kernel's entry.
#ifndef PREFLITE_DETAIL_TFLM_FIRMWARE_HPP_
#define PREFLITE_DETAIL_TFLM_FIRMWARE_HPP_

#include <stddef.h>
#include <stdint.h>

#include "../../op_set.hpp"
#include "arena/builds.hpp"
#include "arena/device_requests.hpp"
#include "libraries.hpp"
#include "model/error_check.hpp"

namespace preflite {
namespace detail {
namespace tflm {

struct KernelRules {
  Op code;
  const char* custom_name;
  Describe on_reference;
  Describe on_library;  // Of the library that the target names, if any.
};

struct Build {
  constexpr bool decompresses() const { return target.compression == BuildFlag::kOn; }

  Target target;
  Layout layout;
  const KernelMemory<const DeviceRequests>* memory;  // In the order of the kernels.
};

struct Firmware {
  // The place of the node's kernel; or their count, if it is not there.
  PREFLITE_NOINLINE constexpr size_t find(const GraphView& graph, uint32_t node) const {
    const Op code = graph.code_of(node);
    size_t at = 0;
    while (at != kernel_count &&
           (kernels[at].code != code ||
            (code == Op::kCustom &&
             compare_names(graph.custom_name_of(node), kernels[at].custom_name) != 0)))
      ++at;
    return at;
  }
  constexpr const Build* builds_for(const ModelSearch& search) const {
    return search.has_compressed_tensors() ? builds_if_compressed : builds;
  }

  Target target;
  const KernelRules* kernels;
  size_t kernel_count;
  const Build* builds;
  const Build* builds_if_compressed;
  size_t build_count;
  bool (*has_own_kernel)(const GraphView&, uint32_t node);
};

constexpr uint32_t entries_in(const OpSet& ops) {
  uint32_t count = 0;
  for (const OpId op : ops) count += entry_number(op) != kNoEntry ? 1U : 0U;
  return count;
}

// The numbers of a set's entries, and then kNoEntry. Going through a set is slow in a compiler, so
// it is done once.
template <size_t kCount>
struct EntryNumbers {
  constexpr explicit EntryNumbers(const OpSet& ops) {
    size_t count = 0;
    for (const OpId op : ops) {
      if (entry_number(op) != kNoEntry) at[count++] = entry_number(op);
    }
    if (count != kCount) at[count] = kNoEntry;
  }

  uint32_t at[kCount] = {};
};

template <KernelLibrary kLibrary, uint32_t... kNumbers>
struct KernelTable {
  static constexpr KernelRules kRules[sizeof...(kNumbers)] = {
      {kNumbers < kFirstCustom ? static_cast<Op>(kNumbers) : Op::kCustom,
       kNumbers < kFirstCustom ? nullptr : Entry<kNumbers>::names().op,
       DescribeOf<ErrorCheck, Entry<kNumbers>>::value(),
       DescribeOf<ErrorCheck, LibraryEntry<kLibrary, kNumbers>>::value()}...};
};

template <KernelLibrary kLibrary, uint32_t... kNumbers>
struct MemoryTable {
  static constexpr KernelMemory<const DeviceRequests> kMemory[sizeof...(kNumbers)] = {
      MemoryOn<const DeviceRequests, kLibrary, kNumbers>::value()...};
};

// An array cannot be empty, so a set without entries gets a row that is not counted.
template <const OpSet& kOps,
          class Places = typename NumbersBelow<entries_in(kOps) != 0 ? entries_in(kOps) : 1>::Type>
struct KernelsOf;
template <const OpSet& kOps, uint32_t... kPlaces>
struct KernelsOf<kOps, NumberList<kPlaces...>> {
  static constexpr EntryNumbers<sizeof...(kPlaces)> kNumbers{kOps};

  template <KernelLibrary kLibrary>
  using Rules = KernelTable<kLibrary, kNumbers.at[kPlaces]...>;
  template <KernelLibrary kLibrary>
  using Memory = MemoryTable<kLibrary, kNumbers.at[kPlaces]...>;

  static constexpr Build build_for(const Target& build) {
    return {build, Layout(build),
            build.library == KernelLibrary::kCmsisNn ? Memory<KernelLibrary::kCmsisNn>::kMemory
            : build.library == KernelLibrary::kEspNn ? Memory<KernelLibrary::kEspNn>::kMemory
                                                     : Memory<KernelLibrary::kReference>::kMemory};
  }
};

template <const OpSet& kOps, const Target& kTarget, bool kIsCompressed,
          class Places = typename NumbersBelow<static_cast<uint32_t>(Builds(kTarget).size())>::Type>
struct BuildTable;
template <const OpSet& kOps, const Target& kTarget, bool kIsCompressed, uint32_t... kPlaces>
struct BuildTable<kOps, kTarget, kIsCompressed, NumberList<kPlaces...>> {
  static constexpr Build kBuilds[sizeof...(kPlaces)] = {KernelsOf<kOps>::build_for(
      Builds(kIsCompressed ? fit_for_compression(kTarget) : kTarget).begin()[kPlaces])...};
};

template <const OpSet& kOwn>
constexpr bool is_among(const GraphView& graph, uint32_t node) {
  return kOwn.contains(graph.op_of(node));
}
// It keeps an empty set out of flash.
constexpr bool is_among_none(const GraphView& /*graph*/, uint32_t /*node*/) { return false; }

template <const OpSet& kOps, const Target& kTarget, const OpSet& kOwn>
struct FirmwareOf {
  static_assert(kOwn.is_subset_of(kOps),
                "the ops with kernels of your own must be in the first set too");

  static constexpr Firmware kFirmware = {
      kTarget,
      KernelsOf<kOps>::template Rules<kTarget.library>::kRules,
      entries_in(kOps),
      BuildTable<kOps, kTarget, false>::kBuilds,
      BuildTable<kOps, kTarget, kTarget.compression == BuildFlag::kUnstated>::kBuilds,
      Builds(kTarget).size(),
      kOwn.empty() ? is_among_none : is_among<kOwn>};
};

#if __cplusplus < 201703L
template <KernelLibrary kLibrary, uint32_t... kNumbers>
constexpr KernelRules KernelTable<kLibrary, kNumbers...>::kRules[sizeof...(kNumbers)];
template <KernelLibrary kLibrary, uint32_t... kNumbers>
constexpr KernelMemory<const DeviceRequests>
    MemoryTable<kLibrary, kNumbers...>::kMemory[sizeof...(kNumbers)];
template <const OpSet& kOps, const Target& kTarget, bool kIsCompressed, uint32_t... kPlaces>
constexpr Build
    BuildTable<kOps, kTarget, kIsCompressed, NumberList<kPlaces...>>::kBuilds[sizeof...(kPlaces)];
template <const OpSet& kOps, const Target& kTarget, const OpSet& kOwn>
constexpr Firmware FirmwareOf<kOps, kTarget, kOwn>::kFirmware;
#endif

// Which parts of the checks a firmware needs. The others are not linked.
template <bool kCalls, bool kVariables, bool kNpu, bool kDenseOnCmsisNn, bool kShapes>
struct Parts {
  static constexpr bool kFollowsCalls = kCalls;
  static constexpr bool kHasVariables = kVariables;
  static constexpr bool kHasNpu = kNpu;
  static constexpr bool kCountsRequests = kDenseOnCmsisNn;
  // A note lives from its tensor's writer to its last reader. Without these ops, only a stored
  // shape that is wrong makes one.
  static constexpr size_t kNotes = PREFLITE_TENSOR_NOTES != 0 ? PREFLITE_TENSOR_NOTES
                                   : kCalls || kShapes        ? 16
                                                              : 2;
};

template <const OpSet& kOps, const Target& kTarget>
using PartsOf =
    Parts<kOps.contains(Op::kIf) || kOps.contains(Op::kWhile) || kOps.contains(Op::kCallOnce),
          kOps.contains(Op::kVarHandle), kOps.contains("ethos-u") && kTarget.npu.is_stated(),
          kOps.contains(Op::kFullyConnected) && kTarget.library == KernelLibrary::kCmsisNn,
          kOps.contains(Op::kShape)>;

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_FIRMWARE_HPP_
