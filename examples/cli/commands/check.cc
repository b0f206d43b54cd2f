#include <preflite/host/check.hpp>
#include <preflite/host/source_scan.hpp>

#include "../arena_views.hpp"
#include "../commands.hpp"
#include "../judge.hpp"
#include "../models.hpp"
#include "../progress.hpp"
#include "../render.hpp"
#include "../targets.hpp"

namespace cli {

namespace {

// --ops takes a file or the names themselves. "CUSTOM:a.b" is a name, though it has a dot.
host::Resolver listed_ops(const std::string& list) {
  const bool looks_like_path =
      list.find_first_of("./") != std::string::npos && list.find(':') == std::string::npos;
  if (list == "-" || is_file(list) || looks_like_path)
    return host::parse_op_list(InputFile(list).text());
  return host::parse_op_list({"--ops", list});
}

std::vector<host::Resolver> resolvers_of(const Arguments& arguments,
                                         const host::TflmMethods& methods) {
  if (arguments.has("--ops")) return {listed_ops(arguments.get("--ops"))};
  if (!arguments.has("--source")) return {};
  const Extensions extensions = {".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".ino"};
  std::vector<InputFile> files;
  std::vector<host::TextFile> texts;
  for (const std::string& source : arguments.all("--source")) {
    for (const std::string& path : expand_folders({source}, extensions)) {
      // A project's copy of TFLM is full of its tests' resolvers.
      const bool is_vendored = path.find("tensorflow/lite/", source.size()) != std::string::npos;
      if (!is_vendored) texts.push_back(files.emplace_back(path).text());
    }
  }
  return host::scan_sources(texts, defines_of(arguments), methods);
}

host::CheckOptions tflm_options(const Arguments& arguments) {
  arguments.refuse({"--runtime", "--flex"}, "without --for litert");
  host::CheckOptions options{tflm_target_of(arguments)};
  if (arguments.has("--arena")) {
    options.tflm.arena_bytes = host::parse_size(arguments.get("--arena"));
    if (!options.tflm.arena_bytes)
      throw UsageError(cat("--arena is \"", arguments.get("--arena"),
                           "\", and must be a size such as 65536 or 64K"));
  }
  options.resolvers = resolvers_of(arguments, options.tflm.methods);
  return options;
}

host::CheckOptions litert_options(const Arguments& arguments) {
  arguments.refuse({"--source", "--ops", "--arena"}, "for LiteRT");
  host::LitertTarget target{std::nullopt, arguments.has("--flex"), own_kernels_of(arguments)};
  if (arguments.has("--runtime")) {
    target.runtime = host::parse_release(arguments.get("--runtime"));
    if (!target.runtime)
      throw UsageError(cat("--runtime is \"", arguments.get("--runtime"),
                           "\", and must be a release such as 2.15"));
  }
  host::CheckOptions options;
  options.litert = target;
  return options;
}

std::string judged_against(const host::CheckOptions& options) {
  if (options.litert) {
    const std::optional<host::Release>& release = options.litert->runtime;
    return cat("the ops of ",
               release ? "LiteRT " + host::to_string(*release) : "the newest LiteRT");
  }
  std::vector<std::string> unjudged;
  if (options.resolvers.empty()) unjudged.emplace_back("the resolver (--source)");
  if (!options.tflm.arena_bytes) unjudged.emplace_back("the arena (--arena)");
  return cat(host::describe_target(options.tflm.build), unjudged.empty() ? "" : "; not against ",
             join(unjudged, " or "));
}

host::Json tell_resolver(const host::Graphs& graphs, const host::TflmTarget& target,
                         std::string& lines) {
  std::vector<std::string> calls;
  for (const auto& use : host::op_usage(graphs))
    calls.push_back(host::add_call_for(use.first, target));
  lines += cat("resolver: MicroMutableOpResolver<", std::max<size_t>(calls.size(), 1), ">",
               calls.empty() ? "" : " with ", host::printable(join(calls)), "\n");
  return host::Json::array(calls);
}

host::Json tell_arena(const host::Graphs& graphs, const host::TflmTarget& target,
                      std::string& lines) {
  const host::ArenaSizes sizes = host::size_arenas(graphs, target);
  const auto is_largest = [&](const host::ArenaSize& size) {
    return size.arena_bytes == sizes.in_turn_bytes;
  };
  lines += cat("arena: ",
               arena_headline(*std::find_if(sizes.models.begin(), sizes.models.end(), is_largest)),
               "\n", variables_line(sizes.variable_count, sizes.variable_arena_bytes));
  return sizes.in_turn_bytes;
}

// Models that pass are told what the firmware must have, as far as that was not given to be judged.
VerdictNotes notes_on(const host::Graphs& graphs, const host::CheckOptions& options, bool pass) {
  VerdictNotes notes{judged_against(options)};
  if (options.litert) return notes;
  const bool lacks_resolver = pass && options.resolvers.empty();
  // Without a processor there are a dozen sizes, which `memory` lists.
  const bool lacks_arena =
      pass && !options.tflm.arena_bytes && options.tflm.build.cpu != preflite::Cpu::kUnstated;
  notes.members.set("resolver_calls", lacks_resolver
                                          ? tell_resolver(graphs, options.tflm, notes.lines)
                                          : host::Json());
  notes.members.set("arena_bytes",
                    lacks_arena ? tell_arena(graphs, options.tflm, notes.lines) : host::Json());
  return notes;
}

ExitCode run_check(const Arguments& arguments) {
  arguments.at_most_one_of({"--source", "--ops"});
  Judge judge(arguments);
  host::CheckOptions options =
      is_for_litert(arguments) ? litert_options(arguments) : tflm_options(arguments);

  const std::vector<std::string> paths = model_paths(arguments);
  std::vector<host::LoadedModel> models;
  const host::Findings not_loaded = for_each_path(
      paths, [&](const std::string& path) { models.push_back(load_model(path, arguments)); });
  if (paths.size() == 1 && models.empty() && !judge.is_for_programs()) return kCouldNotRun;

  Progress progress(models.size());
  options.on_model = [&](const host::Graph& graph) { progress.start_next(graph.name()); };
  host::Findings findings = host::check_models(models, options);
  progress.erase();
  for (const host::Finding& finding : findings) {
    if (host::is_unreadable(finding)) complain_of(finding);
  }
  host::extend(findings, not_loaded);
  host::sort_by_model(findings);
  const VerdictNotes notes =
      notes_on(host::graphs_of(models), options, exit_code_for(findings) == kFine);
  return judge.tell(judge.without_ignored(findings), "ok: nothing found", paths.size() > 1, notes);
}

}  // namespace

Command check_command() {
  return {"check",
          "MODEL...",
          "Say, before flashing, everything that the runtime will refuse or get wrong.",
          "model.cc --source main.cc --arena 64K",
          with_target_options(with_judge_options(
              {{"--source", "FILE...", "the firmware's registration code: files or folders"},
               {"--ops", "LIST", "the registered ops instead: a file, or names between commas"},

               {"--arena", "BYTES", "the size of the tensor arena"},

               {"--for", "tflm|litert", "the runtime (default tflm)"},
               {"--runtime", "RELEASE", "for LiteRT: its release, numbered as TensorFlow's"},
               {"--flex", "", "for LiteRT: the Flex delegate is linked"}})),
          run_check};
}

}  // namespace cli
