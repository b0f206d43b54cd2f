/// @file
/// Which ops some models use, and where.
#ifndef PREFLITE_HOST_OP_USAGE_HPP_
#define PREFLITE_HOST_OP_USAGE_HPP_

#include <map>
#include <set>
#include <string>
#include <vector>

#include "graph.hpp"

namespace preflite {
namespace host {

/// The uses of one op. It points into the models' graphs.
struct OpUse {
  std::vector<const Node*> nodes;  ///< Its nodes, in the order of the models.
  std::set<int32_t> versions;      ///< The versions that they ask for; never empty.

  /// The highest version.
  int32_t version() const { return *versions.rbegin(); }
};

/// Uses by op name, sorted. Its size is the N of the resolver.
using OpUsage = std::map<std::string, OpUse, std::less<>>;

/// The ops that the operators of all subgraphs of all `graphs` use.
inline OpUsage op_usage(const Graphs& graphs) {
  OpUsage usage;
  for (const Graph* graph : graphs) {
    for (const Node* node : graph->nodes()) {
      OpUse& use = usage[node->op];
      use.nodes.push_back(node);
      use.versions.insert(node->view.code().version());
    }
  }
  return usage;
}

/// op_usage(), and also the builtin op codes that no operator uses, which then have no nodes.
/// Unlike TFLM, LiteRT refuses a model unless it has a kernel for every builtin that it lists.
inline OpUsage litert_op_usage(const Graphs& graphs) {
  OpUsage usage = op_usage(graphs);
  for (const Graph* graph : graphs) {
    for (const OperatorCode code : graph->model().operator_codes()) {
      if (!code.op().is_custom()) usage[op_name(code.op())].versions.insert(code.version());
    }
  }
  return usage;
}

/// The ops that the models list in their op code tables, but that none uses.
inline std::set<std::string> unused_codes(const Graphs& graphs) {
  const OpUsage usage = op_usage(graphs);
  std::set<std::string> unused;
  for (const Graph* graph : graphs) {
    for (const OperatorCode code : graph->model().operator_codes()) {
      if (usage.count(op_name(code.op())) == 0) unused.insert(op_name(code.op()));
    }
  }
  return unused;
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_OP_USAGE_HPP_
