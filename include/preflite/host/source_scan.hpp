/// @file
/// Finds the resolvers in firmware source, and the ops that are added to each.
#ifndef PREFLITE_HOST_SOURCE_SCAN_HPP_
#define PREFLITE_HOST_SOURCE_SCAN_HPP_

#include <string>
#include <vector>

#include "defines.hpp"
#include "registration.hpp"

namespace preflite {
namespace host {

/// The resolvers in `files`, which are read together. This is a tokenizer, not a compiler: what it
/// cannot know is recorded as a doubt. Throws InputError if there is no resolver.
inline std::vector<Resolver> scan_sources(const std::vector<TextFile>& files,
                                          const Defines& defines = {},
                                          const TflmMethods& methods = tflm_methods());

}  // namespace host
}  // namespace preflite

#include "detail/source/resolver_scan.hpp"

#endif  // PREFLITE_HOST_SOURCE_SCAN_HPP_
