// A host tool on the same analyses as the command: each layer's cost, and what TFLM would refuse.
#include <fstream>
#include <iostream>
#include <iterator>
#include <preflite/host/open.hpp>
#include <preflite/host/summary.hpp>
#include <preflite/host/tflm_check.hpp>
#include <string>

namespace host = preflite::host;

int main(int argc, char** argv) try {
  std::ifstream file(argc == 2 ? argv[1] : "", std::ios::binary);
  if (!file) throw host::InputError("usage: host_tool MODEL.tflite");
  const std::string bytes(std::istreambuf_iterator<char>(file), {});
  const host::Graph graph(host::open_or_throw({bytes.data(), bytes.size()}, argv[1]), argv[1]);

  for (const host::Node* node : graph.nodes()) {
    std::cout << host::printable(node->op) << ": " << host::macs_of(*node) << " MACs\n";
  }
  const host::Findings findings = host::check_tflm(graph);
  for (const host::Finding& finding : findings)
    std::cout << host::printable(finding.message) << "\n";
  return host::count_of(findings, host::Severity::kError) == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << host::printable(error.what()) << "\n";
  return 2;
}
