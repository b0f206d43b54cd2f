/// @file
/// Judges models against the interpreters and resolvers of the firmware that runs them.
#ifndef PREFLITE_HOST_FIRMWARE_CHECK_HPP_
#define PREFLITE_HOST_FIRMWARE_CHECK_HPP_

#include <optional>
#include <vector>

#include "check.hpp"
#include "firmware.hpp"

namespace preflite {
namespace host {

/// What a model was judged against.
struct Pairing {
  const Graph* model = nullptr;         ///< The model.
  std::optional<size_t> interpreter{};  ///< An index into Firmware::interpreters, if there is one.
  std::optional<size_t> resolver{};     ///< An index into Firmware::resolvers, if there is one.
  bool is_guess = false;  ///< Whether the source leaves open which model that one runs.
  Target build{};         ///< The processor and the kernel library.
};

/// A verdict, and what it is on. It points into the models.
struct FirmwareReport {
  Findings findings{};              ///< In the order of sort_by_model().
  std::vector<Pairing> pairings{};  ///< In the order of the models.
};

/// check_models(), with each model in the interpreter that comes nearest to running it: against
/// its resolver, its resource variables, the types that it takes the tensors for and, unless the
/// options give one, its arena. The options' `resolvers` and `litert` do not count.
inline FirmwareReport check_firmware(const std::vector<LoadedModel>& models PREFLITE_BORROWED,
                                     const Firmware& firmware, const CheckOptions& options = {});

}  // namespace host
}  // namespace preflite

#include "detail/firmware/firmware_judge.hpp"

#endif  // PREFLITE_HOST_FIRMWARE_CHECK_HPP_
