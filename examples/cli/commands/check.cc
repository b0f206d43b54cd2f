#include <preflite/host/checkout.hpp>
#include <preflite/host/registration_check.hpp>
#include <preflite/host/release.hpp>
#include <preflite/host/source_scan.hpp>
#include <preflite/host/tflm_check.hpp>

#include "../commands.hpp"
#include "../models.hpp"
#include "../render.hpp"

namespace cli {

namespace {

using host::detail::cat;

std::set<std::string> declared_kernels(const Arguments& arguments) {
  std::set<std::string> ops;
  for (const std::string& list : arguments.all("--custom")) {
    for (const std::string_view name : host::detail::split(list, ","))
      ops.insert(host::is_custom(name) ? std::string(name) : cat("CUSTOM:", name));
  }
  return ops;
}

std::vector<host::Resolver> resolvers_of(const Arguments& arguments,
                                         const host::TflmMethods& methods) {
  if (arguments.has("--ops")) {
    const std::string list = arguments.get("--ops");
    const bool is_path =
        list == "-" || is_file(list) ||
        (list.find_first_of("./") != std::string::npos && !host::detail::has(list, ":"));
    return {is_path ? host::parse_op_list(InputFile(list).text())
                    : host::parse_op_list({"--ops", list})};
  }
  std::vector<InputFile> files;
  std::vector<host::TextFile> texts;
  for (const std::string& source : arguments.all("--source")) {
    for (const std::string& path : expand_folders({source}, ".c .cc .cpp .cxx .h .hh .hpp .ino")) {
      // A project's copy of TFLM is full of its tests' resolvers.
      const bool is_vendored =
          host::detail::has(path.substr(std::min(source.size(), path.size())), "tensorflow/lite/");
      if (!is_vendored) texts.push_back(files.emplace_back(path).text());
    }
  }
  return arguments.has("--source") ? host::scan_sources(texts, defines_of(arguments), methods)
                                   : std::vector<host::Resolver>();
}

host::TflmTarget tflm_target(const Arguments& arguments) {
  host::TflmTarget target;
  target.own_kernels = declared_kernels(arguments);
  if (arguments.has("--tree")) target.methods = host::read_tflm_methods(arguments.get("--tree"));
  if (arguments.has("--arena") &&
      !(target.arena_bytes = host::parse_size(arguments.get("--arena")))) {
    throw UsageError(cat("--arena is \"", arguments.get("--arena"),
                         "\", and must be a size such as 65536 or 64K"));
  }
  return target;
}

host::LitertTarget litert_target(const Arguments& arguments) {
  host::LitertTarget target{std::nullopt, arguments.has("--flex"), declared_kernels(arguments)};
  if (arguments.has("--runtime") &&
      !(target.runtime = host::parse_release(arguments.get("--runtime")))) {
    throw UsageError(cat("--runtime is \"", arguments.get("--runtime"),
                         "\", and must be a release such as 2.15"));
  }
  return target;
}

ExitCode run(const Arguments& arguments) {
  arguments.at_most_one_of({"--source", "--ops"});
  const bool is_litert = arguments.choice("--for", {"tflm", "litert"}) == "litert";
  arguments.refuse(
      is_litert ? Row{"--source", "--ops", "--arena", "--tree"} : Row{"--runtime", "--flex"},
      is_litert ? "for LiteRT" : "without --for litert");
  host::TflmTarget tflm = tflm_target(arguments);
  const host::LitertTarget litert = litert_target(arguments);
  const std::vector<host::Resolver> resolvers = resolvers_of(arguments, tflm.methods);

  const std::vector<std::string> paths = model_paths(arguments);
  std::vector<LoadedModel> models;
  host::Findings findings =
      for_each_path(paths, [&](const std::string& path) { models.emplace_back(path, arguments); });
  if (paths.size() == 1 && models.empty() && !arguments.has("--json")) return kCouldNotRun;

  // Having a kernel for an op does not register it.
  host::TflmMethods methods = tflm.methods;
  for (const std::string& op : tflm.own_kernels) methods.emplace(op, "AddCustom");
  host::RegistrationReport registration =
      host::check_registration(graphs_of(models), resolvers, methods);
  tflm.own_kernels.merge(registration.own_kernels);
  tflm.is_legacy = registration.is_legacy;
  host::extend(findings, registration.findings);
  std::vector<std::string> names;
  for (const LoadedModel& model : models) names.push_back(model.graph().name());
  auto model = models.begin();
  host::extend(findings, for_each_path(names, [&](const std::string& /*name*/) {
                 const LoadedModel& loaded = *model++;
                 host::extend(findings, is_litert ? host::check_litert(loaded.graph(), litert)
                                                  : host::check_tflm(loaded.graph(), tflm));
                 host::extend(findings, loaded.array_findings());
               }));
  host::sort_findings(findings);
  std::stable_sort(
      findings.begin(), findings.end(),
      [](const host::Finding& a, const host::Finding& b) { return a.model < b.model; });
  return emit_findings(arguments, findings, "ok: nothing found", paths.size() > 1);
}

}  // namespace

Command check_command() {
  return {"check",
          "MODEL...",
          "Say, before flashing, everything that the runtime will refuse.",
          "model.cc --source main.cc --arena 64K",
          {{"--source", "FILE...", "the firmware's registration code: files or folders"},
           {"--ops", "LIST", "the registered ops instead: a file, or names between commas"},
           {"--custom", "NAME", "a custom op that you have a kernel for", true},
           {"--arena", "BYTES", "the size of the tensor arena"},
           {"--tree", "DIR", "take the Add methods from this TFLM checkout"},
           {"--for", "tflm|litert", "the runtime (default tflm)"},
           {"--runtime", "RELEASE", "for LiteRT: its release, numbered as TensorFlow's"},
           {"--flex", "", "for LiteRT: the Flex delegate is linked"},
           kJsonOption},
          run};
}

}  // namespace cli
