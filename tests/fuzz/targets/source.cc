#include <preflite/host/firmware_check.hpp>
#include <preflite/host/source_scan.hpp>

#include "../target.hpp"

// A form feed starts the next file.
void fuzz(preflite::Bytes input) {
  using namespace preflite::host;
  std::string_view rest = view_of(input);
  std::vector<TextFile> files;
  for (const char* name : {"a.h", "b.cc", "c/c.ino"}) {
    files.push_back({name, rest.substr(0, rest.find('\f'))});
    rest.remove_prefix(std::min(files.back().text.size() + 1, rest.size()));
  }
  const Firmware firmware = scan_firmware(files);
  check_registration({&sample_graph()}, firmware.resolvers);
  std::vector<LoadedModel> models;
  models.emplace_back(ModelFile{"model", sample_graph().model().bytes()});
  CheckOptions options;
  options.tflm.build = parse_target("cortex-m4+reference");
  require(!check_firmware(models, firmware, options).pairings.empty());
}
