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

inline Finding missing_op_finding(const std::string& op, const TflmTarget& target,
                                  const Wording& wording = catalogue::kLogMissingOp) {
  const std::string call = add_call_for(op, target);
  if (call.empty()) return no_kernel_finding(op);
  return say(
      wording, op,
      {{"call", call}, {"caveat", op == "CUSTOM:ethos-u" ? catalogue::kNeedsEthosUPort : ""}});
}

inline Finding missing_kernel_finding(const std::string& op, const std::string& node) {
  const KernelSources sources = tensorflow_sources(op);
  std::vector<std::string> lines;
  for (const std::string& file : sources.files)
    lines.push_back(replace_all(filegroup_line(file), ",", ""));
  const std::string group =
      sources.filegroups.empty() ? "portable_extended_ops_group2" : sources.filegroups[0];
  return say(lines.empty() ? catalogue::kLogNoKnownKernel : catalogue::kLogNoTensorflowKernel, op,
             {{"node", node},
              {"lines", join(lines)},
              {"group", group},
              {"old_group", replace_all(group, "portable", "android")},
              {"folder", kTensorflowKernelFolder}});
}

class LogReading {
 public:
  LogReading(std::string name, const std::string& text, std::optional<Runtime> runtime,
             const TflmTarget& target)
      : name_(std::move(name)), events_(find_messages(text)), runtime_(runtime), target_(target) {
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
                               is_kind(other, catalogue::kLogArena);
        return says_less && (other.code == finding->code ||
                             (is_kind(*finding, catalogue::kLogNodeFailed) && !other.op.empty()));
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

  static std::string op_in(const LogEvent& event) {
    const std::string name = event.text("name");
    const std::optional<int32_t> code = parse<int32_t>(event.text("code"));
    if (code && *code >= 0 && static_cast<Op>(*code) != Op::kCustom)
      return op_name(static_cast<Op>(*code));
    if (name.empty()) return "";
    const bool is_builtin = std::count(builtin_names().begin(), builtin_names().end(), name) != 0;
    return is_builtin ? name : "CUSTOM:" + name;
  }

  // A cause is followed by the line that names its node. This moves on to that line, if it is
  // there.
  const LogEvent* take_failed_node() {
    while (neighbour(at_ + 1, events_[at_].failure) != nullptr) ++at_;
    return neighbour(at_ + 1, Failure::kNodeFailed) != nullptr ? &events_[++at_] : nullptr;
  }

  // One allocation that fails is told again by each of its callers.
  void skip_lacks_of_room() {
    while (neighbour(at_ + 1, Failure::kArenaRequest) != nullptr ||
           neighbour(at_ + 1, Failure::kNoTempTensor) != nullptr)
      ++at_;
  }

  static Finding at_node(Finding finding, const LogEvent& failed) {
    if (const auto index = parse<uint32_t>(failed.text("n")))
      finding.nodes.push_back({0, *index, ""});
    return finding;
  }

  // For a cause whose own line does not name the op.
  Finding at_failed_node(Finding cause) {
    const LogEvent* failed = take_failed_node();
    if (failed == nullptr) return cause;
    cause.op = op_in(*failed);
    if (!cause.op.empty())
      cause.message = fill(catalogue::kAtOp, {{"message", cause.message}}, cause.op);
    return at_node(cause, *failed);
  }

  Finding missing_builtin(const LogEvent& event) {
    const std::string op = event.text("op");
    const int64_t version = event.number("version").value_or(1);
    if (op.empty() && !event.text("new").empty())
      return say(catalogue::kLogOpNewerThanTable, event.text("new"));
    if (op.empty()) return say(catalogue::kLogBuiltinCut);
    // TFLM ignores versions, and no longer prints them.
    const bool is_tflm = runtime_ ? *runtime_ == Runtime::kTflm : version == 1;
    if (is_tflm) return missing_op_finding(op, target_);
    implied_ = Runtime::kLitert;
    Finding finding = op_version_finding(op, version);
    finding.fix +=
        fill(catalogue::kOrRegisterIt, {{"call", runtime_ ? "" : add_call_for(op, target_)}});
    return finding;
  }

  std::optional<Finding> no_registration(const LogEvent& event) const {
    // Old releases name the wrong op here, and the line before has the right one.
    if (neighbour(at_ - 1, Failure::kMissingBuiltin) != nullptr &&
        !events_[at_ - 1].text("op").empty())
      return std::nullopt;
    if (neighbour(at_ - 1, Failure::kCodeTooNew) != nullptr) return std::nullopt;
    const std::string op = event.text("op");
    if (op.empty()) return say(catalogue::kLogOpUnnamed);
    if (op == name_of(Op::kCustom)) return say(catalogue::kLogCustomHidden, op);
    return op == name_of(Op::kAdd) ? say(catalogue::kLogOpMayBeAdd)
                                   : missing_op_finding(op, target_);
  }

  Finding missing_custom(const LogEvent& event) {
    implied_ = Runtime::kLitert;
    const std::string name = event.text("name");
    if (name.empty()) return say(catalogue::kLogCustomCut, name_of(Op::kCustom));
    const std::string op = "CUSTOM:" + name;
    if (is_flex(op)) return flex_delegate_finding(op);
    return say(has(name, "edgetpu") ? catalogue::kLogMissingEdgeTpu : catalogue::kLogMissingCustom,
               op, {{"literal", cpp_string(name)}});
  }

  Finding code_too_new(const LogEvent& event) const {
    // Every runtime has the codes below this, so such a number was cut or is damage.
    constexpr int64_t kFirstLateCode = 40;
    if (event.number("code").value_or(0) < kFirstLateCode)
      return say(catalogue::kLogSomeCodeTooNew);
    const std::string op = op_in(event);
    const std::optional<Release> first = first_release(op);
    // "In any release" must hold for the newest that preflite knows, as well as for the target.
    const bool lacks_kernel =
        runtime_ == Runtime::kTflm && tflm_methods().count(op) == 0 && !has_kernel(op, target_);
    return say(lacks_kernel ? catalogue::kLogCodeWithoutKernel : catalogue::kLogCodeTooNew, op,
               {{"code", event.text("code")},
                {"release", first ? to_string(*first) : cat(catalogue::kTheModel)}});
  }

  static Finding arena(const LogEvent& event) {
    const int64_t wanted = event.number("n").value_or(0);
    const int64_t left = event.number("m").value_or(-1);
    const bool has_numbers = left >= 0 && wanted > left;
    const bool is_one_of_many = has_numbers && event.failure != Failure::kArenaHead;
    return say(catalogue::kLogArena, "",
               {{"wanted", wanted},
                {"left", left},
                {"missing", has_numbers ? cat(wanted - left) : ""},
                {"caveat", is_one_of_many ? catalogue::kOneAllocationOnly : ""}});
  }

  static std::string subject_for(const std::string& op) {
    return op.empty() ? cat(catalogue::kAnOp) : op;
  }

  static Finding resolver_full(const LogEvent& event) {
    const std::string op = op_in(event);
    const auto size = parse<uint32_t>(event.text("n"));
    return say(catalogue::kLogResolverFull, op,
               {{"size", or_blank(size)},
                {"subject", subject_for(op)},
                {"code", event.text("code")},
                {"size_or_n", size ? cat(*size) : "N"},
                {"needed", size ? cat(*size + uint64_t{1}) : ""}});
  }

  std::optional<Finding> unsupported_type(const LogEvent& event) {
    const std::string word = lower(event.text("name"));
    for (auto type = TensorType(); *name_of(type) != '\0';
         type = static_cast<TensorType>(static_cast<int>(type) + 1)) {
      if (lower(name_of(type)) != word) continue;
      return at_failed_node(say(catalogue::kLogWrongType, "",
                                {{"type", name_of(type)}, {"advice", advice_for_types(type)}}));
    }
    // Other programs also say "type X not supported".
    if (!word.empty() && !among(word, "notype unknown")) return std::nullopt;
    return at_failed_node(say(catalogue::kLogSomeWrongType));
  }

  Finding flex_not_linked() {
    implied_ = Runtime::kLitert;
    const LogEvent* failed = take_failed_node();
    return failed == nullptr ? flex_delegate_finding("")
                             : at_node(flex_delegate_finding(op_in(*failed)), *failed);
  }

  std::optional<Finding> read(const LogEvent& event) {
    const std::string op = op_in(event);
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
        return say(catalogue::kLogDuplicate, op, {{"subject", subject_for(op)}});
      case Failure::kCodeTooNew:
        return code_too_new(event);
      case Failure::kFlexNotLinked:
        return flex_not_linked();
      case Failure::kHybrid:
        return at_failed_node(say(catalogue::kLogHybrid));
      case Failure::kUnsupportedType:
      case Failure::kNoTempTensor:
        return unsupported_type(event);
      case Failure::kNonConstant:
        return at_failed_node(
            say(catalogue::kLogNotConstant, "", {{"operand", event.text("name")}}));
      case Failure::kNoVariables:
        return at_failed_node(say(catalogue::kLogNoVariables));
      case Failure::kNodeFailed:
        return at_node(is_flex(op) ? flex_delegate_finding(op) : say(catalogue::kLogNodeFailed, op),
                       event);
      case Failure::kArenaRequest:
      case Failure::kArenaHead:
        skip_lacks_of_room();
        return at_failed_node(arena(event));
      case Failure::kBadCodeIndex:
        return say(catalogue::kLogBadCodeIndex);
      case Failure::kNotAModel:
        return say(catalogue::kLogNotAModel);
      case Failure::kSchemaVersion:
        return say(catalogue::kLogSchemaVersion, "", {{"version", event.text("n")}});
      case Failure::kOpNotRegistered:
        implied_ = Runtime::kTensorflow;
        return say(catalogue::kLogOpUndefined, event.text("name"));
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
  const TflmTarget& target_;
  std::optional<Runtime> implied_;
  size_t at_ = 0;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_LOG_LOG_FINDINGS_HPP_
