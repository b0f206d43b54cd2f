// Joins the checks of a project's models and of its resolvers.
#ifndef PREFLITE_HOST_DETAIL_PROJECT_WHOLE_CHECK_HPP_
#define PREFLITE_HOST_DETAIL_PROJECT_WHOLE_CHECK_HPP_

#include <set>
#include <string>
#include <vector>

#include "../../check.hpp"

namespace preflite {
namespace host {

namespace detail {

// The firmware's source tells of kernels of its own, and of how old its TFLM may be.
inline TflmTarget as_the_source_shows(TflmTarget target, const RegistrationReport& registration) {
  target.own_kernels.insert(registration.own_kernels.begin(), registration.own_kernels.end());
  target.is_legacy = target.is_legacy || registration.is_legacy;
  return target;
}

}  // namespace detail

inline Findings check_models(const Graphs& graphs, const CheckOptions& options) {
  const RegistrationReport registration =
      options.litert ? RegistrationReport()
                     : check_registration(graphs, options.resolvers, options.tflm);
  const TflmTarget tflm = detail::as_the_source_shows(options.tflm, registration);
  Findings findings = registration.findings;
  for (const Graph* graph : graphs) {
    if (options.on_model) options.on_model(*graph);
    try {
      extend(findings,
             options.litert ? check_litert(*graph, *options.litert) : check_tflm(*graph, tflm));
      extend(findings, check_values(*graph));
    } catch (const InputError& cause) {
      findings.push_back(unreadable_finding(graph->name(), cause));
    }
  }
  sort_by_model(findings);
  return findings;
}

template <class>
Findings check_models(const std::vector<LoadedModel>& models, const CheckOptions& options) {
  Findings findings = check_models(graphs_of(models), options);
  for (const LoadedModel& model : models) extend(findings, model.array_findings());
  sort_by_model(findings);
  return findings;
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_PROJECT_WHOLE_CHECK_HPP_
