// Finds which of a project's models each interpreter runs, and on what.
#ifndef PREFLITE_HOST_DETAIL_FIRMWARE_PROJECT_JUDGE_HPP_
#define PREFLITE_HOST_DETAIL_FIRMWARE_PROJECT_JUDGE_HPP_

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "../../project.hpp"
#include "model_names.hpp"
#include "project_reader.hpp"

namespace preflite {
namespace host {

namespace detail {

class ProjectJudge {
 public:
  ProjectJudge(const Project& project, const CheckOptions& options)
      : project_(project),
        options_(options),
        programs_(project.markers),
        pairer_(project.firmware, [this](const std::string& program) -> const TflmTarget& {
          return target_of(program);
        }) {}

  FirmwareReport run(const std::vector<LoadedModel>* given) {
    for (const Interpreter* setup : pairer_.setups()) named_[setup] = models_named_by(*setup);
    if (given != nullptr) {
      for (const LoadedModel& model : *given) pair_given(model);
    } else {
      pair_own();
    }
    FirmwareReport report = FirmwareJudge(pairer_).run(options_.on_model);
    if (report.pairings.empty() && findings_.empty()) refuse();
    extend(report.findings, findings_);
    for (const Interpreter& interpreter : project_.firmware.interpreters) {
      if (given == nullptr) warn_if_unpaired(interpreter, report.findings);
    }
    sort_by_model(report.findings);
    return report;
  }

 private:
  using Models = std::vector<const ProjectModel*>;

  bool may_link(const std::string& a, const std::string& b) const {
    return Programs::overlap(programs_.of(a), programs_.of(b));
  }

  const TflmTarget& target_of(const std::string& program) {
    const auto [place, is_new] = targets_.emplace(program, options_.tflm);
    TflmTarget& target = place->second;
    if (!is_new) return target;
    const BuildSettings* settings = settings_for(project_.settings, program);
    // Models with no source go by the only settings that there are.
    if (program.empty() && project_.settings.size() == 1) settings = project_.settings.data();
    if (settings != nullptr && target.build.cpu == Cpu::kUnstated) {
      target.build.cpu = settings->target.cpu;
      target.build.library = settings->target.library;
      target.build.version = settings->target.version;
    }
    if (settings != nullptr) target.build = with_defines(target.build, settings->defines);
    // Of several that are as near, the build may use any.
    TflmMethods methods;
    std::vector<const VendoredTflm*> copies;
    for (const VendoredTflm& copy : project_.copies) {
      if (may_link(copy.folder, program)) copies.push_back(&copy);
    }
    const auto remoteness = [&](const VendoredTflm* copy) {
      return -static_cast<int>(nearness(copy->folder, program));
    };
    for (const VendoredTflm* copy : best_of(copies, remoteness)) {
      target.is_legacy = target.is_legacy || copy->methods.empty();
      methods.insert(copy->methods.begin(), copy->methods.end());
    }
    if (!methods.empty() && target.methods == tflm_methods()) target.methods = methods;
    return target;
  }

  Models models_named_by(const Interpreter& setup) const {
    Models models;
    for (const ProjectModel& model : project_.models) {
      const bool is_in_reach =
          setup.model.kind == ModelReference::Kind::kArray || may_link(model.file, setup.program);
      if (match(setup.model, model) != 0 && is_in_reach) models.push_back(&model);
    }
    return best_of(models, [&](const ProjectModel* model) {
      return std::pair(-match(setup.model, *model),
                       -static_cast<int>(nearness(model->file, setup.program)));
    });
  }

  // Folders of one name count too, as in apps/wake and models/wake.
  int closeness(const std::string& file, const std::string& program) const {
    if (!may_link(file, program)) return -1;
    const std::vector<std::string_view> theirs = split(folder_of(program), "/");
    int score = static_cast<int>(nearness(file, program));
    for (const std::string_view folder : split(folder_of(file), "/"))
      score += std::count(theirs.begin(), theirs.end(), folder) != 0 ? 1 : 0;
    return score;
  }

  static bool are_same(const LoadedModel& a, const ProjectModel& b) {
    if (!b.model) return false;
    const std::string_view first = view_of(a.graph().model().bytes());
    const std::string_view second = view_of(b.model->graph().model().bytes());
    // A string literal ends in one more byte, and a file may be padded.
    return starts_with(first, second) || starts_with(second, first);
  }

  // In the place of its twin, if an interpreter runs that.
  void pair_given(const LoadedModel& model) {
    bool is_paired = false;
    const auto is_twin = [&](const ProjectModel* own) { return are_same(model, *own); };
    for (const Interpreter* setup : pairer_.setups()) {
      if (std::none_of(named_[setup].begin(), named_[setup].end(), is_twin)) continue;
      pairer_.pair(model, *setup, Basis::kSource);
      is_paired = true;
    }
    if (!is_paired) pairer_.pair_with_any(model);
  }

  void pair_own() {
    Models used;
    Setups open;
    for (const Interpreter* setup : pairer_.setups()) {
      const Models& named = named_[setup];
      if (named.empty() && is_open(*setup)) open.push_back(setup);
      for (const ProjectModel* model : named) {
        if (model->model)
          pairer_.pair(*model->model, *setup, named.size() == 1 ? Basis::kSource : Basis::kFolder);
        if (std::count(used.begin(), used.end(), model) == 0) used.push_back(model);
      }
    }
    // Arrays first, since a file that one was made from need not be judged again.
    for (const bool is_array : {true, false}) {
      for (const ProjectModel& model : project_.models) {
        if (model.array.empty() == is_array) continue;
        const auto is_it = [&](const ProjectModel* other) {
          return other == &model || (model.model && may_link(model.file, other->file) &&
                                     are_same(*model.model, *other));
        };
        if (std::none_of(used.begin(), used.end(), is_it) && pair_unused(model, open))
          used.push_back(&model);
      }
    }
    for (const ProjectModel* model : used) {
      if (!model->model)
        findings_.push_back(unreadable_finding(model->name(), InputError(model->fault)));
    }
  }

  // A resolver that no interpreter is seen to use is dead code, if an interpreter could use it.
  bool is_open(const Interpreter& setup) const {
    const std::vector<Interpreter>& all = project_.firmware.interpreters;
    return setup.line != 0 ||
           std::none_of(all.begin(), all.end(), [&](const Interpreter& interpreter) {
             return starts_with(programs_.of(interpreter.program), programs_.of(setup.program));
           });
  }

  // Whether the model is to be judged.
  bool pair_unused(const ProjectModel& model, Setups open) {
    if (pairer_.setups().empty()) {
      if (model.model) pairer_.pair_with_any(*model.model);
      return true;
    }
    // The build may make any symbol or path of a file, but an array has its own name.
    const auto names_another = [&](const Interpreter* setup) {
      const ModelReference::Kind kind = setup->model.kind;
      return !model.array.empty() &&
             (kind == ModelReference::Kind::kSymbol || kind == ModelReference::Kind::kFile);
    };
    open.erase(std::remove_if(open.begin(), open.end(), names_another), open.end());
    const auto closeness_to = [&](const std::string& program) {
      return closeness(model.file, program);
    };
    if (model.model)
      return pairer_.pair_with_nearest(*model.model, open, Basis::kFolder, closeness_to);
    return std::any_of(open.begin(), open.end(),
                       [&](const Interpreter* setup) { return closeness_to(setup->program) >= 0; });
  }

  void warn_if_unpaired(const Interpreter& interpreter, Findings& findings) {
    if (!named_[&interpreter].empty() || pairer_.is_paired(interpreter) ||
        !warned_.emplace(interpreter.file, interpreter.line).second)
      return;
    findings.push_back(say(catalogue::kModelUnseen, "", {{"name", interpreter.model.name}})
                           .in(interpreter.file, interpreter.line));
  }

  [[noreturn]] void refuse() const {
    const Firmware& firmware = project_.firmware;
    std::string cause = project_.hint;
    if (cause.empty() && !firmware.interpreters.empty()) {
      const Interpreter& first = firmware.interpreters[0];
      cause = fill(catalogue::kModelIsElsewhere,
                   {{"name", first.model.name}, {"file", first.file}, {"line", first.line}});
    } else if (cause.empty() && !firmware.resolvers.empty()) {
      cause = fill(catalogue::kOnlyResolver,
                   {{"file", firmware.resolvers[0].file}, {"line", firmware.resolvers[0].line}});
    } else if (cause.empty()) {
      cause =
          fill(catalogue::kNoTflmAtAll, {{"sources", counted(project_.source_count, "source")}});
    }
    constexpr size_t kMostNamed = 6;
    std::vector<std::string> left_out = project_.left_out;
    if (left_out.size() > kMostNamed) {
      left_out.resize(kMostNamed);
      left_out.emplace_back("...");
    }
    throw InputError(
        fill(catalogue::kNothingToCheck,
             {{"root", project_.root},
              {"cause", cause},
              {"left_out", project_.hint.empty() ? join(left_out) : ""},
              {"skipped", firmware.skipped.empty() ? "" : firmware.skipped[0].message}}));
  }

  const Project& project_;
  const CheckOptions& options_;
  Programs programs_;
  std::map<std::string, TflmTarget> targets_;  // By program.
  Pairer pairer_;
  std::map<const Interpreter*, Models> named_;
  std::set<std::pair<std::string, size_t>> warned_;
  Findings findings_;
};

}  // namespace detail

inline FirmwareReport check_project(const Project& project, const CheckOptions& options,
                                    const std::vector<LoadedModel>* models) {
  return detail::ProjectJudge(project, options).run(models);
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_FIRMWARE_PROJECT_JUDGE_HPP_
