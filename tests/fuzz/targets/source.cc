#include <preflite/host/registration_check.hpp>
#include <preflite/host/source_scan.hpp>

#include "../target.hpp"

void fuzz(preflite::Bytes input) {
  using namespace preflite::host;
  const std::string_view text = view_of(input);
  const size_t split = std::min(text.find('\f'), text.size());
  check_registration({&sample_graph()},
                     scan_sources({{"a.h", text.substr(0, split)}, {"b.cc", text.substr(split)}}));
}
