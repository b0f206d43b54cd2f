// Reads the names of subjects, and writes their models to the current folder, for record_arenas.py.
// For each it prints the fingerprint, and then its files.
#include <fstream>
#include <iostream>

#include "subjects.hpp"

int main() try {
  const test::tflm::Cases cases;
  size_t written = 0;
  for (std::string name; std::cin >> name; std::cout << "\n") {
    const test::tflm::Subject subject(cases, name);
    std::cout << subject.fingerprints();
    for (size_t at = 0; at < subject.models.size(); ++at) {
      const std::string path = std::to_string(written++) + ".tflite";
      const test::File& model = subject.models[at];
      std::ofstream(path, std::ios::binary) << std::string(model.begin(), model.end());
      std::ofstream feeds(path + ".feeds", std::ios::binary);
      for (const test::File& feed : subject.feeds[at])
        feeds << std::string(feed.begin(), feed.end());
      std::cout << " " << path;
    }
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << "\n";
  return 2;
}
