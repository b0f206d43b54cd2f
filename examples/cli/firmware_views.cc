#include "firmware_views.hpp"

#include <algorithm>
#include <set>

namespace cli {

using host::Json;

namespace {

std::string place_of(const std::string& file, size_t line) { return cat(file, ":", line); }

std::string resolver_line(const host::Resolver& resolver) {
  std::set<std::string> ops;
  std::set<std::string> certain;
  for (const host::AddCall& call : resolver.calls) {
    ops.insert(call.op);
    if (call.only_if.empty()) certain.insert(call.op);
  }
  return cat(resolver.name, " (", place_of(resolver.file, resolver.line), "), with ",
             certain == ops ? "" : "up to ",
             resolver.has_all_ops ? "all ops" : counted(ops.size(), "op"));
}

std::string arena_line(const host::SourceArena& arena) {
  if (!arena.bytes) return "not judged, since the source does not show its size (--arena)";
  return cat(arena.name, arena.name.empty() ? "" : " ", "(", place_of(arena.file, arena.line),
             "), ", counted(*arena.bytes, "byte"));
}

std::vector<std::string> pairing_lines(const host::Pairing& pairing, const host::Firmware& firmware,
                                       bool is_arena_given) {
  std::vector<std::string> lines;
  const host::Interpreter* interpreter =
      pairing.interpreter ? &firmware.interpreters[*pairing.interpreter] : nullptr;
  if (interpreter != nullptr) {
    lines.push_back(cat("interpreter  ", place_of(interpreter->file, interpreter->line),
                        pairing.is_guess ? ", as the nearest" : "",
                        interpreter->is_old ? "; it is written for a TFLM before 2023" : ""));
  }
  lines.push_back(cat("resolver     ",
                      pairing.resolver ? resolver_line(firmware.resolvers[*pairing.resolver])
                                       : "not judged, since the source does not show it",
                      pairing.is_guess && interpreter == nullptr ? ", as the nearest" : ""));
  if (!is_arena_given)
    lines.push_back("arena        " +
                    arena_line(interpreter != nullptr ? interpreter->arena : host::SourceArena()));
  return lines;
}

std::vector<std::string> unjudged_models(const host::Project& project,
                                         const host::FirmwareReport& report) {
  std::vector<std::string> names;
  for (const host::ProjectModel& found : project.models) {
    const auto is_it = [&](const host::Pairing& pairing) {
      return found.model && host::view_of(pairing.model->model().bytes()) ==
                                host::view_of(found.model->graph().model().bytes());
    };
    const auto is_reported = [&](const host::Finding& finding) {
      return finding.model == found.name();
    };
    if (std::none_of(report.pairings.begin(), report.pairings.end(), is_it) &&
        std::none_of(report.findings.begin(), report.findings.end(), is_reported))
      names.push_back(found.name());
  }
  return names;
}

std::string folder_name(const std::string& folder) { return folder.empty() ? "./" : folder; }

template <class Number>
Json number_or_null(const std::optional<Number>& number) {
  return number ? Json(*number) : Json();
}

Json place_json(const std::string& file, size_t line) {
  return Json::object({{"file", file}, {"line", line}});
}

Json resolver_json(const host::Resolver& resolver) {
  return place_json(resolver.file, resolver.line)
      .set("name", resolver.name)
      .set("size", number_or_null(resolver.size));
}

Json source_arena_json(const host::SourceArena& arena) {
  return place_json(arena.file, arena.line)
      .set("name", or_null(arena.name))
      .set("bytes", number_or_null(arena.bytes));
}

}  // namespace

std::string pairings_text(const host::FirmwareReport& report, const host::Firmware& firmware,
                          bool is_arena_given) {
  std::set<std::string> targets;
  for (const host::Pairing& pairing : report.pairings)
    targets.insert(host::target_name(pairing.build));
  std::string text;
  std::set<std::string> seen;
  for (const host::Pairing& pairing : report.pairings) {
    std::vector<std::string> lines = pairing_lines(pairing, firmware, is_arena_given);
    const std::string target = host::target_name(pairing.build);
    if (targets.size() > 1) lines.push_back("target       " + (target.empty() ? "any" : target));
    std::string block = cat("model ", host::printable(pairing.model->name()), "\n");
    for (const std::string& line : lines) block += cat("  ", host::printable(line), "\n");
    // Ways that differ only in what is not shown are one.
    if (seen.insert(block).second) text += block;
  }
  return text;
}

Json pairings_json(const host::FirmwareReport& report, const host::Firmware& firmware) {
  Json all = Json::array();
  for (const host::Pairing& pairing : report.pairings) {
    const host::Interpreter* interpreter =
        pairing.interpreter ? &firmware.interpreters[*pairing.interpreter] : nullptr;
    all.push(Json::object(
        {{"model", pairing.model->name()},
         {"is_guess", pairing.is_guess},
         {"target", or_null(host::target_name(pairing.build))},
         {"interpreter",
          interpreter != nullptr ? place_json(interpreter->file, interpreter->line) : Json()},
         {"resolver",
          pairing.resolver ? resolver_json(firmware.resolvers[*pairing.resolver]) : Json()},
         {"arena", interpreter != nullptr ? source_arena_json(interpreter->arena) : Json()}}));
  }
  return all;
}

std::string project_text(const host::Project& project, const host::FirmwareReport& report) {
  std::vector<std::string> lines = {cat("project ", project.root, ": ",
                                        counted(project.source_count, "source"), ", ",
                                        counted(project.models.size(), "model"))};
  const auto add = [&](const char* label, const std::vector<std::string>& items) {
    if (!items.empty()) lines.push_back(label + first_few(items));
  };
  std::vector<std::string> copies;
  for (const host::VendoredTflm& copy : project.copies) copies.push_back(folder_name(copy.folder));
  std::set<std::string> targets;
  for (const host::BuildSettings& settings : project.settings) {
    if (!settings.target_file.empty())
      targets.insert(cat(host::target_name(settings.target), " in ", settings.target_file));
  }
  add("  TFLM         ", copies);
  add("  target       ", {targets.begin(), targets.end()});
  add("  left out     ", project.left_out);
  add("  not judged   ", unjudged_models(project, report));
  std::string text;
  for (const std::string& line : lines) text += host::printable(line) + "\n";
  return text;
}

Json project_json(const host::Project& project, const host::FirmwareReport& report) {
  std::vector<std::string> models;
  for (const host::ProjectModel& model : project.models) models.push_back(model.name());
  std::vector<std::string> copies;
  for (const host::VendoredTflm& copy : project.copies) copies.push_back(folder_name(copy.folder));
  return Json::object({{"root", project.root},
                       {"sources", project.source_count},
                       {"models", Json::array(models)},
                       {"not_judged", Json::array(unjudged_models(project, report))},
                       {"tflm", Json::array(copies)},
                       {"left_out", Json::array(project.left_out)}});
}

}  // namespace cli
