// The options that say which runtime a command judges against.
#ifndef PREFLITE_CLI_TARGETS_HPP_
#define PREFLITE_CLI_TARGETS_HPP_

#include <preflite/host/runtime.hpp>
#include <preflite/host/tflm_target.hpp>
#include <vector>

#include "arguments.hpp"

namespace cli {

inline const Option kTargetOption{"--target", "TARGET",
                                  "the processor and kernel library, such as cortex-m4+cmsis_nn"};

// A command's own options, and then those that every command which speaks of TFLM takes.
std::vector<Option> with_target_options(std::vector<Option> options);

// The TFLM that those options describe.
preflite::host::TflmTarget tflm_target_of(const Arguments& arguments);

// The custom ops that --custom declares.
std::set<std::string> own_kernels_of(const Arguments& arguments);

// Whether --for names LiteRT. If so, the options that only describe a TFLM are refused.
bool is_for_litert(const Arguments& arguments);

}  // namespace cli

#endif  // PREFLITE_CLI_TARGETS_HPP_
