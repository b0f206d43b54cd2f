// The page that `inspect --html` writes, and its two pictures.
#ifndef PREFLITE_CLI_HTML_PAGE_HPP_
#define PREFLITE_CLI_HTML_PAGE_HPP_

#include <preflite/host/arena_plan.hpp>
#include <preflite/host/loaded_model.hpp>
#include <preflite/host/tflm_target.hpp>
#include <string>

namespace cli {

std::string html_page(const preflite::host::LoadedModel& model,
                      const preflite::host::TflmTarget& target);

// The operators from top to bottom, at a size that stays legible however many there are.
std::string graph_svg(const preflite::host::SubgraphInfo& subgraph,
                      const preflite::host::Node* peak);

// Time across, offset up.
std::string arena_svg(const preflite::host::ArenaPlan& plan);

}  // namespace cli

#endif  // PREFLITE_CLI_HTML_PAGE_HPP_
