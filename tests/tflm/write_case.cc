// Writes the models of cases, for record.py.
//
// Without arguments, it lists the cases that have no edits. With a folder, it reads names, and for
// each writes model, feeds, twin and twin-feeds there, and prints the model's fingerprint.
#include <fstream>
#include <iostream>

#include "cases.hpp"

namespace {

using namespace test;
using namespace test::tflm;

File save(const Blueprint& blueprint, const std::string& model_path,
          const std::string& feeds_path) {
  std::vector<File> feeds;
  File file = blueprint.build(&feeds);
  std::ofstream(model_path, std::ios::binary) << std::string(file.begin(), file.end());
  std::ofstream lines(feeds_path);
  for (const File& feed : feeds) {
    for (const uint8_t byte : feed) lines << std::hex << (byte >> 4) << (byte & 15);
    lines << "\n";
  }
  return file;
}

}  // namespace

int main(int argc, char** argv) try {
  const Cases cases;
  if (argc < 2) {
    for (const Case& one : cases.unedited()) std::cout << one.name() << "\n";
    return 0;
  }
  const std::string folder = argv[1];
  for (std::string name; std::cin >> name;) {
    const Case one = cases.named(name);
    const File file = save(one.blueprint(), folder + "/model", folder + "/feeds");
    save(one.twin(), folder + "/twin", folder + "/twin-feeds");
    std::cout << fingerprint(file) << "\n" << std::flush;
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << "\n";
  return 2;
}
