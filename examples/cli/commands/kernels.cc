#include <iostream>
#include <preflite/host/checkout.hpp>
#include <preflite/host/release.hpp>
#include <preflite/host/tflm_check.hpp>

#include "../commands.hpp"
#include "../models.hpp"
#include "../render.hpp"

namespace cli {

namespace {

using host::Json;
using host::Runtime;
using host::Severity;
using host::detail::cat;
using host::detail::join;

struct Entry {
  std::vector<const host::Node*> nodes;
  host::KernelSources sources;
};

// Looks ops up for one runtime, in its table or in the user's checkout.
class Lookup {
 public:
  explicit Lookup(const Arguments& arguments)
      : name_(arguments.choice("--for", {"tflm", "litert", "tensorflow"})),
        tree_(arguments.get("--tree")) {
    runtime_ = name_ == "tflm"     ? Runtime::kTflm
               : name_ == "litert" ? Runtime::kLitert
                                   : Runtime::kTensorflow;
    if (runtime_ != Runtime::kTflm) arguments.refuse({"--optimized"}, "for " + name_);
    if (runtime_ == Runtime::kLitert) arguments.refuse({"--tree"}, "for litert");
    const std::set<std::string_view> variants = host::tflm_variants();
    if (arguments.has("--optimized"))
      variant_ = arguments.choice("--optimized", {variants.begin(), variants.end()});
    if (arguments.has("--tree") && runtime_ == Runtime::kTflm)
      methods_ = host::read_tflm_methods(tree_);
    if (arguments.has("--tree") && runtime_ == Runtime::kTensorflow) checkout_.emplace(tree_);
  }

  const std::string& name() const { return name_; }
  std::string source() const {
    return checkout_ ? tree_ : std::string(host::table_release(runtime_));
  }

  std::string parse(std::string_view word) const {
    if (runtime_ == Runtime::kLitert && !host::litert_sources(cat("CUSTOM:", word)).files.empty())
      return cat("CUSTOM:", word);
    if (runtime_ != Runtime::kTensorflow) return host::parse_op(word);
    return checkout_ && checkout_->registers(host::tensorflow_name(word))
               ? host::tensorflow_name(word)
               : host::parse_tensorflow_op(word);
  }

  // TensorFlow runs only a model's Flex ops, under its own names for them.
  std::optional<std::string> op_for(const host::Node& node) const {
    if (runtime_ != Runtime::kTensorflow) return node.op;
    return host::is_flex(node.op) ? std::optional(host::tensorflow_name(node.op)) : std::nullopt;
  }

  host::KernelSources sources(const std::string& op) const {
    if (runtime_ == Runtime::kTflm)
      return methods_.count(op) != 0 ? host::tflm_sources(op, variant_) : host::KernelSources{};
    if (runtime_ == Runtime::kLitert) return host::litert_sources(op);
    return checkout_ ? checkout_->sources(op) : host::tensorflow_sources(op);
  }

  host::Findings findings(const std::string& op, const host::KernelSources& sources) const {
    host::Findings found = checkout_ ? checkout_->check(op) : host::Findings();
    if (sources.flex_allowed == false) {
      found.push_back(
          {Severity::kWarning, "flex-op", op, "the Flex delegate does not allow " + op,
           "replace the op, or add it to allowlisted_flex_ops.cc and build the delegate yourself"});
    }
    if (sources.files.empty()) found.push_back(no_source(op));
    return found;
  }

 private:
  host::Finding no_source(const std::string& op) const {
    const bool is_own = host::is_custom(op) && !host::is_flex(op);
    if (is_own)
      return {Severity::kWarning, "no-kernel", op, op + " is not one of the runtime's own ops",
              "add your own kernel's file to the build"};
    if (runtime_ == Runtime::kTflm && methods_.count(op) == 0) return host::no_kernel_finding(op);
    if (host::is_flex(op))
      return {Severity::kWarning, "flex-op", op,
              op + " is run by TensorFlow, through the Flex delegate",
              "see `preflite kernels --for tensorflow`"};
    if (runtime_ == Runtime::kLitert)
      return {Severity::kError, "no-kernel", op,
              "LiteRT's builtin resolver has no kernel for " + op,
              "replace the op, or use a delegate that runs it"};
    return {Severity::kWarning, "unsure", op,
            cat("no file that registers ", op, " was found in ", source()),
            "a macro may register it; search the kernels folder for its name"};
  }

  std::string name_;
  std::string tree_;
  Runtime runtime_;
  std::string variant_;
  host::TflmMethods methods_ = host::tflm_methods();
  std::optional<host::TensorflowCheckout> checkout_;
};

using Entries = std::map<std::string, Entry>;

Json entry_json(const Entries::value_type& item) {
  const auto node_json = [](const host::Node* node) {
    return Json::object(
        {{"subgraph", node->subgraph}, {"index", node->index}, {"output", node->label()}});
  };
  const auto& [nodes, sources] = item.second;
  return Json::object({{"name", item.first},
                       {"sources", Json::array(sources.files)},
                       {"nodes", Json::array(nodes, node_json)},
                       {"filegroups", Json::array(sources.filegroups)},
                       {"flex_allowed", sources.flex_allowed}});
}

std::string entries_text(const Entries& entries, const Lookup& lookup) {
  constexpr size_t kMostNodes = 8;
  std::string text =
      cat("kernels for ", lookup.name(), ", as in ", host::printable(lookup.source()), "\n",
          entries.empty() ? "none are needed\n" : "");
  for (const auto& [op, entry] : entries) {
    std::vector<Row> rows;
    for (const std::string& file : entry.sources.files) rows.push_back({"source", file});
    if (lookup.name() == "tensorflow" && !entry.sources.files.empty()) {
      rows.push_back({"filegroup", entry.sources.filegroups.empty()
                                       ? "none: mobile builds leave it out"
                                       : join(entry.sources.filegroups)});
    }
    if (entry.sources.flex_allowed)
      rows.push_back({"flex", *entry.sources.flex_allowed ? "allowed" : "not allowed"});
    for (size_t i = 0; i < std::min(entry.nodes.size(), kMostNodes); ++i) {
      rows.push_back({"node", cat(place_text(entry.nodes[i]->subgraph, entry.nodes[i]->index),
                                  ", output \"", entry.nodes[i]->label(), "\"")});
    }
    if (entry.nodes.size() > kMostNodes)
      rows.push_back({"", cat("and ", entry.nodes.size() - kMostNodes, " more")});
    text += cat("\n", host::printable(op), "\n", table_text(rows, "  "));
  }
  return text;
}

std::string build_list(const std::set<std::string>& files, bool is_cmake) {
  std::string text = is_cmake ? "set(PREFLITE_KERNEL_SOURCES\n" : "PREFLITE_KERNEL_SOURCES = [\n";
  for (const std::string& file : files)
    text += cat("    ", host::cpp_string(file), is_cmake ? "\n" : ",\n");
  return text + (is_cmake ? ")\n" : "]\n");
}

ExitCode run(const Arguments& arguments) {
  arguments.at_most_one_of({"--json", "--format"});
  const std::string format = arguments.has("--json")
                                 ? "json"
                                 : arguments.choice("--format", {"text", "json", "cmake", "bazel"});
  if (arguments.operands().empty() && !arguments.has("--op"))
    throw UsageError("kernels needs a MODEL or --op NAME");
  const Lookup lookup(arguments);
  const std::vector<LoadedModel> models = load_models(arguments);
  Entries entries;
  for (const std::string& list : arguments.all("--op")) {
    for (const std::string_view word : host::detail::split(list, ",")) entries[lookup.parse(word)];
  }
  for (const LoadedModel& model : models) {
    for (const host::Node* node : model.graph().nodes()) {
      if (const auto op = lookup.op_for(*node)) entries[*op].nodes.push_back(node);
    }
  }
  if (lookup.name() == "litert") {
    for (const auto& listed : host::litert_op_usage(graphs_of(models))) entries[listed.first];
  }
  std::set<std::string> files;
  host::Findings findings;
  for (auto& [op, entry] : entries) {
    entry.sources = lookup.sources(op);
    files.insert(entry.sources.files.begin(), entry.sources.files.end());
    for (host::Finding& finding : lookup.findings(op, entry.sources))
      findings.push_back(finding.at(entry.nodes));
  }
  if (format == "json") {
    emit_json(arguments, Json::object({{"runtime", lookup.name()},
                                       {"release", lookup.source()},
                                       {"sources", Json::array(files)},
                                       {"ops", Json::array(entries, entry_json)},
                                       {"findings", findings_json(findings)}}));
  } else if (format == "text") {
    emit(arguments, entries_text(entries, lookup) + (findings.empty() ? "" : "\n") +
                        findings_text(findings, wants_colour(arguments)));
  } else {
    emit(arguments, build_list(files, format == "cmake"));
    std::cerr << findings_text(findings, false);
  }
  return exit_code_for(findings);
}

}  // namespace

Command kernels_command() {
  return {
      "kernels",
      "[MODEL...]",
      "List the kernel source files that models or ops need.",
      "--op RFFT --for tensorflow --tree ~/tensorflow",
      {{"--op", "NAME", "an op, with or without models", true},
       {"--for", "RUNTIME", "tflm (default), litert or tensorflow"},
       {"--optimized", "VARIANT", "for TFLM: prefer cmsis_nn, xtensa, arc_mli, ceva or ethos_u"},
       {"--tree", "DIR", "read this TensorFlow or TFLM checkout"},
       {"--format", "FORMAT", "text (default), json, cmake or bazel"},
       kJsonOption},
      run};
}

}  // namespace cli
