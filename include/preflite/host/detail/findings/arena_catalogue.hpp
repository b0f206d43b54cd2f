// The findings about the arena's size, and about what kernels ask of the arena.
#ifndef PREFLITE_HOST_DETAIL_FINDINGS_ARENA_CATALOGUE_HPP_
#define PREFLITE_HOST_DETAIL_FINDINGS_ARENA_CATALOGUE_HPP_

#include "catalogue.hpp"

namespace preflite {
namespace host {
namespace detail {
namespace catalogue {

inline constexpr Wording kArenaTooSmall{"arena-too-small", kError,
                                        "the arena is {arena} bytes, and the model needs {least}[[ "
                                        "on {build}]][[, and up to {most} on other targets]]",
                                        "give it {enough} bytes, aligned to 16[[; {name_target}]]"};
inline constexpr Wording kArenaFitsSome = kArenaTooSmall.as(kWarning).saying(
    "the arena is {arena} bytes, which is too small on {builds}");
inline constexpr Phrase kNameTarget = "or name your processor, library and version with --target";

// Why a size is not exact.

inline constexpr Wording kUnsizedKernel{
    "unchecked", kWarning,
    "the arena's size is too low by what the kernel of {op} asks for, which preflite does not know",
    "add what its Init and Prepare request, and confirm the sum with AllocateTensors() on the "
    "device"};
inline constexpr Wording kReplacedKernel{
    "unchecked", kWarning,
    "the arena's size is for TFLM's kernel of {op}, and your own may take more or less",
    "compare what the two allocate in Init and Prepare"};
inline constexpr Wording kUnknownVersion{
    "unchecked", kWarning,
    "the arena's size is for {known}; {library} {version} may take more scratch or less",
    "leave room, and confirm it with AllocateTensors() on the device"};
inline constexpr Phrase kSizedEspNn = "the nearest of ESP-NN 1.1.0 to 1.2.3";
inline constexpr Phrase kSizedCmsisNn = "the CMSIS-NN that TFLM pins, 4ab83cc";
inline constexpr Wording kMissingAxis{"unchecked", kWarning,
                                      "ESP-NN sizes the scratch of {op} by an axis that its input "
                                      "lacks, so the arena may need more or less",
                                      "give its input a batch dimension"};
inline constexpr Wording kHugeRequest{
    "unchecked", kWarning, "{op} requests 2 GiB or more at once, and only 2 GiB of that is counted",
    "make the model smaller; if it is small, it is damaged: convert it again"};
inline constexpr Wording kUnplaced{
    "unchecked", kWarning,
    "so many tensors are alive at once that they were not placed; the arena's size is too low by "
    "the gaps between them",
    "leave room, and confirm it with AllocateTensors() on the device"};
inline constexpr Wording kUnsetStride{"arena", kNote,
                                      "CMSIS-NN sizes the scratch of {op} by a stride that it "
                                      "never sets, so a little less may do by chance"};
inline constexpr Wording kLargestOfBuilds{
    "arena", kNote,
    "the arena's size is for {build}, which needs most; the least that any needs is {least} bytes",
    "name your processor, library and version with --target"};

// What some kernels' requests lead to.

inline constexpr Wording kNotDecompressed{
    "compressed", kError,
    "{op} reads a compressed tensor, and its kernel[[ in {library}]] takes the indices for the "
    "values",
    "leave that tensor out of the compression spec[[, or build without {library}]]"};
inline constexpr Wording kUnplannedScratch{
    "uncalled-subgraph", kError,
    "{op} requests scratch[[ with {library}]] in a subgraph that nothing calls, so TFLM's planner "
    "writes through a pointer that it never set",
    "convert each signature to a model of its own"};

}  // namespace catalogue
}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_FINDINGS_ARENA_CATALOGUE_HPP_
