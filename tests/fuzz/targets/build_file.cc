#include <preflite/host/detail/firmware/build_files.hpp>

#include "../target.hpp"

void fuzz(preflite::Bytes input) {
  using namespace preflite::host;
  for (const std::string_view name : detail::kBuildFileNames)
    detail::read_build_file({std::string(name), view_of(input)});
}
