// What each message of a log means, and what to do about it.
#ifndef PREFLITE_HOST_DETAIL_LOG_LOG_FINDINGS_HPP_
#define PREFLITE_HOST_DETAIL_LOG_LOG_FINDINGS_HPP_

#include <string>
#include <vector>

#include "../../kernels.hpp"
#include "../../release.hpp"
#include "../../tflm_check.hpp"
#include "log_match.hpp"

namespace preflite {
namespace host {
namespace detail {

inline Finding missing_op_finding(const std::string& op) {
  const auto method = tflm_methods().find(op);
  if (method == tflm_methods().end()) return no_kernel_finding(op);
  return {
      Severity::kError, "missing-op", op, op + " is not registered",
      cat("call resolver.", method->second,
          "() and raise the N of MicroMutableOpResolver<N> by one",
          op == "CUSTOM:ethos-u" ? "; it adds nothing unless TFLM is built with its Ethos-U port"
                                 : "")};
}

inline Finding missing_kernel_finding(const std::string& op, const std::string& node) {
  const KernelSources sources = tensorflow_sources(op);
  Finding finding{
      Severity::kError, "missing-op", op,
      cat("this TensorFlow build has no kernel for ", op, node.empty() ? "" : " at node " + node),
      "preflite knows no CPU kernel for it; `preflite kernels --op NAME --for tensorflow --tree "
      "DIR` searches your checkout"};
  std::vector<std::string> lines;
  for (const std::string& file : sources.files)
    lines.push_back(replace_all(filegroup_line(file), ",", ""));
  const std::string group =
      sources.filegroups.empty() ? "portable_extended_ops_group2" : sources.filegroups[0];
  if (lines.empty()) return finding;
  finding.fix = cat("add ", join(lines), " to the filegroup ", group, " (",
                    replace_all(group, "portable", "android"), " in old releases) in ",
                    kTensorflowKernelFolder,
                    "BUILD, and rebuild; if it is there, the build leaves out this node's type, or "
                    "selective registration leaves out the op");
  return finding;
}

class LogReading {
 public:
  LogReading(std::string name, const std::string& text, std::optional<Runtime> runtime)
      : name_(std::move(name)), events_(find_messages(text)), runtime_(runtime) {
    const std::pair<Failure, Runtime> signs[] = {{Failure::kNoRegistration, Runtime::kTflm},
                                                 {Failure::kLitertSign, Runtime::kLitert},
                                                 {Failure::kTflmSign, Runtime::kTflm}};
    for (const auto& sign : signs) {
      const auto is_sign = [&](const LogEvent& event) { return event.failure == sign.first; };
      if (!runtime_ && std::any_of(events_.begin(), events_.end(), is_sign)) runtime_ = sign.second;
    }
    events_.erase(
        std::remove_if(events_.begin(), events_.end(),
                       [](const LogEvent& event) { return event.failure >= Failure::kTflmSign; }),
        events_.end());
  }

  // Valid after findings(). Most messages are TFLM's.
  Runtime runtime() const { return implied_.value_or(runtime_.value_or(Runtime::kTflm)); }

  Findings findings() {
    constexpr size_t kMaxFindings = 200;
    Findings all;
    for (at_ = 0; at_ < events_.size() && all.size() < kMaxFindings; ++at_) {
      std::optional<Finding> finding = read(events_[at_]);
      if (!finding) continue;
      // A repeat may be cut, and then says less. One failed allocation brings on others.
      const auto is_same = [&](const Finding& other) {
        const bool says_less = finding->op.empty() || other.op.empty() || finding->op == other.op ||
                               other.code == "arena-too-small";
        return says_less && (other.code == finding->code ||
                             (finding->code == "node-failed" && !other.op.empty()));
      };
      const auto earlier = std::find_if(all.begin(), all.end(), is_same);
      finding->in(name_, events_[at_].line);
      if (earlier == all.end()) {
        all.push_back(*finding);
      } else if (earlier->op.empty() && !finding->op.empty()) {
        *earlier = *finding;
      } else if (earlier->nodes.empty() && earlier->op == finding->op) {
        earlier->nodes = finding->nodes;
      }
    }
    return all;
  }

 private:
  // The neighbouring message, if it is close enough to belong to the same failure.
  const LogEvent* neighbour(size_t index, Failure failure) const {
    constexpr size_t kMaxLines = 12;
    if (index >= events_.size() || events_[index].failure != failure) return nullptr;
    const size_t a = events_[index].line;
    const size_t b = events_[at_].line;
    return std::max(a, b) - std::min(a, b) <= kMaxLines ? &events_[index] : nullptr;
  }

  static Finding error(const char* code, const std::string& op, const std::string& message,
                       const std::string& fix) {
    return {Severity::kError, code, op, message, fix};
  }

  static std::string op_in(const LogEvent& event) {
    const std::string name = event.text("name");
    const std::optional<int32_t> code = parse<int32_t>(event.text("code"));
    if (code && *code >= 0 && static_cast<Op>(*code) != Op::kCustom)
      return op_name(static_cast<Op>(*code));
    if (name.empty()) return "";
    const bool is_builtin = std::count(builtin_names().begin(), builtin_names().end(), name) != 0;
    return is_builtin ? name : "CUSTOM:" + name;
  }

  // A cause is followed by the line that names its node.
  Finding at_failed_node(Finding finding) {
    while (neighbour(at_ + 1, events_[at_].failure) != nullptr) ++at_;
    if (neighbour(at_ + 1, Failure::kNodeFailed) != nullptr) name_node(finding, events_[++at_]);
    return finding;
  }

  static void name_node(Finding& finding, const LogEvent& event) {
    finding.op = op_in(event);
    if (finding.code != "node-failed" && !has(finding.message, finding.op))
      finding.message = finding.op + ": " + finding.message;
    if (const auto index = parse<uint32_t>(event.text("n")))
      finding.nodes.push_back({0, *index, ""});
  }

  Finding missing_builtin(const LogEvent& event) {
    std::string op = event.text("op");
    const std::optional<int64_t> version = event.number("version");
    if (op.empty() && !event.text("new").empty())
      return error("no-kernel", event.text("new"),
                   "the runtime lacks an op that is newer than preflite", "update the runtime");
    if (op.empty()) {
      return error("missing-op", "",
                   "a builtin op is not registered, but the log is cut before the end of its name",
                   "paste the whole line, or run `preflite check MODEL --source FILE`");
    }
    // TFLM ignores versions, and no longer prints them.
    const bool is_tflm = runtime_ ? *runtime_ == Runtime::kTflm : version.value_or(1) == 1;
    if (is_tflm) return missing_op_finding(op);
    implied_ = Runtime::kLitert;
    Finding finding = op_version_finding(op, version.value_or(1));
    finding.fix += "; in a selective build, register it with `preflite resolver --for litert`";
    if (!runtime_ && tflm_methods().count(op) != 0)
      finding.fix += cat("; if this is TFLM, which ignores versions, call resolver.",
                         tflm_methods().at(op), "()");
    return finding;
  }

  std::optional<Finding> no_registration(const LogEvent& event) const {
    // Old releases name the wrong op here, and the line before has the right one.
    if (neighbour(at_ - 1, Failure::kMissingBuiltin) != nullptr &&
        !events_[at_ - 1].text("op").empty())
      return std::nullopt;
    if (neighbour(at_ - 1, Failure::kCodeTooNew) != nullptr) return std::nullopt;
    const std::string op = event.text("op");
    if (op == "CUSTOM")
      return error("missing-op", op, "a custom op is not registered, and TFLM hides its name",
                   "run again with --model FILE to name it");
    if (!op.empty() && op != "ADD") return missing_op_finding(op);
    return error("missing-op", "",
                 cat("an op is not registered; ",
                     op.empty() ? "the log does not say which"
                                : "it may be ADD, but old releases print ADD for any op"),
                 "paste the line before it too, or run `preflite check MODEL --source FILE`");
  }

  Finding missing_custom(const LogEvent& event) {
    implied_ = Runtime::kLitert;
    if (event.text("name").empty()) {
      return error("missing-op", "CUSTOM",
                   "a custom op is not registered, and the log is cut before its name",
                   "run again with --model FILE to name it");
    }
    const std::string op = "CUSTOM:" + event.text("name");
    if (is_flex(op)) return flex_delegate_finding(op);
    return error("missing-op", op, op + " is not registered",
                 has(op, "edgetpu")
                     ? "the model was compiled for the Edge TPU: load its delegate, or use the "
                       "uncompiled model"
                     : cat("call resolver.AddCustom(", cpp_string(custom_name(op)),
                           ", ...) with its kernel, or convert without allow_custom_ops"));
  }

  Finding code_too_new(const LogEvent& event) const {
    const std::string op = op_in(event);
    const std::optional<Release> first = first_release(op);
    const std::string fix =
        "update the runtime, or convert with a TensorFlow no newer than the runtime";
    // Every runtime has the low codes, so such a number was cut or is damage.
    if (event.number("code").value_or(0) < 40)
      return error("op-version", "", "the model has an op code that is newer than the runtime",
                   fix);
    const bool lacks_kernel = runtime_ == Runtime::kTflm && tflm_methods().count(op) == 0;
    return error("op-version", op,
                 cat("op code ", event.text("code"), " is ", op, ": the runtime is older than ",
                     first ? to_string(*first) : "the model"),
                 lacks_kernel ? "TFLM has no kernel for it in any release: replace the op" : fix);
  }

  static Finding arena(const LogEvent& event) {
    const int64_t wanted = event.number("n").value_or(0);
    const int64_t left = event.number("m").value_or(-1);
    const bool has_numbers = left >= 0 && wanted > left;
    const std::string caveat = event.failure == Failure::kArenaHead
                                   ? ""
                                   : "; that is one allocation's shortfall, not the total";
    return error(
        "arena-too-small", "",
        has_numbers ? cat("the arena is too small: ", wanted, " bytes were requested and ", left,
                          " were left, so ", wanted - left, " are missing", caveat)
                    : "the arena is too small",
        cat("enlarge the arena", has_numbers ? cat(" by at least ", wanted - left, " bytes") : "",
            " until it allocates, then trim it to interpreter.arena_used_bytes(); `preflite "
            "memory` gives the least that can work"));
  }

  static Finding resolver_full(const LogEvent& event) {
    const std::string op = op_in(event);
    const auto size = parse<uint32_t>(event.text("n"));
    return error(
        "resolver-too-small", op,
        cat("the resolver is full", size ? cat(" at N = ", *size) : "", ", so ",
            op.empty() ? "an op" : op,
            event.text("code").empty() ? "" : " (op " + event.text("code") + ")", " was not added"),
        cat("raise the N of MicroMutableOpResolver<", size ? cat(*size) : "N",
            "> to the number of Add calls", size ? cat(", at least ", *size + uint64_t{1}) : ""));
  }

  std::optional<Finding> unsupported_type(const LogEvent& event) {
    const std::string word = event.text("name");
    std::string type;
    for (const char* name : preflite::detail::EnumNames<>::kTensorType) {
      if (lower(name) == lower(word)) type = name;
    }
    // Other programs also say "type X not supported".
    if (!word.empty() && type.empty() && !among(lower(word), "notype unknown")) return std::nullopt;
    return at_failed_node(error(
        "unsupported-type", "",
        cat("a kernel does not take its tensors' type", type.empty() ? "" : ", " + type),
        type.empty() ? "run `preflite check MODEL`, which names the type and the converter setting"
                     : fix_for_types(type)));
  }

  std::optional<Finding> read(const LogEvent& event) {
    const char* copy_again =
        "copy the model again, in binary mode and whole; `preflite check` on that very file or "
        "array tells what is wrong with it";
    switch (event.failure) {
      case Failure::kMissingBuiltin:
        return missing_builtin(event);
      case Failure::kNoRegistration:
        return no_registration(event);
      case Failure::kMissingCustom:
        return missing_custom(event);
      case Failure::kResolverFull:
        return resolver_full(event);
      case Failure::kDuplicate:
        return error(
            "duplicate-op", op_in(event),
            (op_in(event).empty() ? "an op" : op_in(event)) +
                " is added to the resolver twice, and the second call fails",
            "remove the second Add call, or make sure that the set-up code runs only once");
      case Failure::kCodeTooNew:
        return code_too_new(event);
      case Failure::kFlexNotLinked: {
        implied_ = Runtime::kLitert;
        const Finding named = at_failed_node({});
        Finding finding = flex_delegate_finding(named.op);
        finding.nodes = named.nodes;
        return finding;
      }
      case Failure::kHybrid:
        return at_failed_node(
            error("hybrid", "",
                  "a layer has float inputs and integer weights, or is uint8; TFLM runs neither",
                  kQuantizeFully));
      case Failure::kUnsupportedType:
        return unsupported_type(event);
      case Failure::kNonConstant:
        return at_failed_node(error(
            "non-constant", "",
            cat("TFLM needs the ", event.text("name"), " to be a constant, and it is computed"),
            "convert with a fixed input shape (batch_size=1)"));
      case Failure::kNoVariables:
        return at_failed_node(error(
            "resource-variables", "",
            "the model keeps state in resource variables, and the interpreter has none",
            "pass tflite::MicroResourceVariables::Create(allocator, count) to the interpreter"));
      case Failure::kNodeFailed: {
        Finding finding =
            is_flex(op_in(event))
                ? flex_delegate_finding(op_in(event))
                : error("node-failed", "",
                        op_in(event) + " failed, for a reason that preflite does not recognise",
                        "read the line before it, and run `preflite check MODEL`");
        name_node(finding, event);
        return finding;
      }
      case Failure::kArenaRequest:
      case Failure::kArenaHead:
        return at_failed_node(arena(event));
      case Failure::kBadCodeIndex:
        return error("damaged-model", "",
                     "an operator's op code index is out of range: the model is damaged, and no "
                     "Add call helps",
                     copy_again);
      case Failure::kNotAModel:
        return error("not-a-model", "",
                     "the bytes are no .tflite model: often a Git LFS pointer, an HTML page, a "
                     "Keras file, or a compressed or cut-off copy",
                     copy_again);
      case Failure::kSchemaVersion:
        return error("not-a-model", "",
                     cat("the schema version reads as ", event.text("n"),
                         " and not 3: the pointer is not at a whole model, or the model is from "
                         "before 2018"),
                     copy_again);
      case Failure::kOpNotRegistered:
        implied_ = Runtime::kTensorflow;
        return error("op-version", event.text("name"),
                     cat("this TensorFlow does not define the op ", event.text("name"),
                         ": it is older than the graph, or the op is from an add-on"),
                     "use a TensorFlow at least as new as the one that saved the graph, or link "
                     "the library that defines the op");
      case Failure::kNoOpKernel:
        implied_ = Runtime::kTensorflow;
        return missing_kernel_finding(event.text("name"), event.text("node"));
      case Failure::kTflmSign:
      case Failure::kLitertSign:
        break;
    }
    return std::nullopt;
  }

  std::string name_;
  std::vector<LogEvent> events_;
  std::optional<Runtime> runtime_;
  std::optional<Runtime> implied_;
  size_t at_ = 0;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_LOG_LOG_FINDINGS_HPP_
