// The page that `inspect --html` writes, its two pictures, and the details of its layers.
#ifndef PREFLITE_CLI_HTML_PAGE_HPP_
#define PREFLITE_CLI_HTML_PAGE_HPP_

#include <map>
#include <preflite/host/arena_plan.hpp>
#include <preflite/host/loaded_model.hpp>
#include <preflite/host/tflm_target.hpp>
#include <string>
#include <utility>
#include <vector>

#include "../render.hpp"

namespace cli {

std::string html_page(const host::LoadedModel& model, const host::TflmTarget& target);

// The findings about each layer, by its subgraph and its index; the gravest first.
using LayerFindings = std::map<std::pair<uint32_t, uint32_t>, std::vector<const host::Finding*>>;

// The operators from top to bottom, at a size that stays legible however many there are.
std::string graph_svg(const host::SubgraphInfo& subgraph, const host::Node* peak,
                      const LayerFindings& findings);

// What the graph's colours and marks mean.
std::string graph_legend();

// A template for each layer, which the script shows beside the graph.
std::string layer_details(const host::Graph& graph, const host::TflmTarget& target,
                          const LayerFindings& findings);

// Time across, offset up.
std::string arena_svg(const host::ArenaPlan& plan);

}  // namespace cli

#endif  // PREFLITE_CLI_HTML_PAGE_HPP_
