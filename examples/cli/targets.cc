#include "targets.hpp"

#include <preflite/host/checkout.hpp>

#include "models.hpp"
#include "strings.hpp"

namespace cli {

namespace host = preflite::host;

std::vector<Option> with_target_options(std::vector<Option> options) {
  options.push_back(kTargetOption);
  options.push_back({"--probe", "LOG", "take the sizes of TFLM's structs from the probe's output"});
  options.push_back({"--npu", "NPU", "the Ethos-U beside it, such as ethos-u55-64"});
  options.push_back({"--tree", "DIR", "take the Add methods from this TFLM checkout"});
  options.push_back({"--custom", "NAME", "a custom op that you have a kernel for", true});
  return options;
}

host::TflmTarget tflm_target_of(const Arguments& arguments) {
  host::TflmTarget target;
  target.own_kernels = own_kernels_of(arguments);
  if (arguments.has("--tree")) target.methods = host::read_tflm_methods(arguments.get("--tree"));
  try {
    if (arguments.has("--target")) target.build = host::parse_target(arguments.get("--target"));
  } catch (const host::InputError& error) {
    throw UsageError(cat("--target: ", error.what()));
  }
  target.build = host::with_defines(target.build, defines_of(arguments));
  if (arguments.has("--probe"))
    target.probed = host::parse_probe(InputFile(arguments.get("--probe")).text());
  try {
    if (arguments.has("--npu")) target.build.npu = host::parse_npu(arguments.get("--npu"));
  } catch (const host::InputError& error) {
    throw UsageError(cat("--npu: ", error.what()));
  }
  return target;
}

std::set<std::string> own_kernels_of(const Arguments& arguments) {
  return host::parse_custom_ops(join(arguments.all("--custom"), ","));
}

bool is_for_litert(const Arguments& arguments) {
  const bool is_litert = arguments.choice("--for", {"tflm", "litert"}) == "litert";
  if (is_litert) arguments.refuse({"--target", "--probe", "--npu", "--tree"}, "for LiteRT");
  return is_litert;
}

}  // namespace cli
