/// @file
/// Whether TFLM will run a model, and give the right numbers.
#ifndef PREFLITE_CHECK_MODEL_HPP_
#define PREFLITE_CHECK_MODEL_HPP_

#include "detail/needs_cxx14.hpp"
#ifdef PREFLITE_HAS_CXX14

#include "compiled_target.hpp"
#include "detail/tflm/model/fault_words.hpp"
#include "detail/tflm/model/model_check.hpp"
#include "model_fault.hpp"

namespace preflite {

/// The empty set, for firmware that has no kernels of its own.
constexpr OpSet kNoOps{};

/// Holds a model against TFLM's kernels, and finds each fault that `preflite check` calls an error.
///
/// Cost: time linear in the size of the structure and the number of scales; no workspace, and a
/// bounded stack. A model that is past a limit gets ModelRule::kPastLimits, and never passes.
///
/// @tparam kOps The firmware's ops, `constexpr` at namespace scope. Only their rules are linked.
/// Any other op is a fault, and so is one that TFLM has no kernel for.
/// @tparam kTarget The build of TFLM, likewise `constexpr`. Unless it names a library, the
/// reference kernels decide.
/// @tparam kOwnOps Those of `kOps` that the firmware has kernels of its own for. Nothing is known
/// of their rules.
/// @param model A model that has opened.
/// @param on_fault Called with a `const ModelFault&` for each fault.
/// @return The outcome, with the count of faults and the first of them.
template <const OpSet& kOps, const Target& kTarget = kCompiledTarget, const OpSet& kOwnOps = kNoOps,
          class OnFault>
constexpr ModelResult check_model(Model model, OnFault&& on_fault) {
  using namespace detail::tflm;
  ModelResult result;
  ModelFault draft;
  CallingSink<OnFault> sink(result, draft, on_fault);
  ModelCheck<PartsOf<kOps, kTarget>> checker(FirmwareOf<kOps, kTarget, kOwnOps>::kFirmware, model,
                                             sink);
  checker.run();
  return result;
}

/// The same without a callback.
template <const OpSet& kOps, const Target& kTarget = kCompiledTarget, const OpSet& kOwnOps = kNoOps>
constexpr ModelResult check_model(Model model) {
  using namespace detail::tflm;
  ModelResult result;
  FaultSink sink(result);
  ModelCheck<PartsOf<kOps, kTarget>> checker(FirmwareOf<kOps, kTarget, kOwnOps>::kFirmware, model,
                                             sink);
  checker.run();
  return result;
}

}  // namespace preflite

#endif  // PREFLITE_HAS_CXX14
#endif  // PREFLITE_CHECK_MODEL_HPP_
