// Runs the subject once on the file named, for callgrind to count.
#include <fstream>
#include <iterator>
#include <vector>

#include "subject.hpp"

uint32_t workspace[kWorkspaceWords];

const void* find_op(int32_t /*code*/, const char* /*custom_name*/) { return ""; }

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  std::ifstream file(argv[1], std::ios::binary);
  const std::vector<uint8_t> model(std::istreambuf_iterator<char>(file), {});
  return subject(model.data(), model.size());
}
