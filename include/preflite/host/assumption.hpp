/// @file
/// What a scan of source code cannot know, and some code depends on.
#ifndef PREFLITE_HOST_ASSUMPTION_HPP_
#define PREFLITE_HOST_ASSUMPTION_HPP_

#include "detail/support/needs_cxx17.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace preflite {
namespace host {

/// A test in the source whose outcome is not known.
struct Assumption {
  /// The kind of test.
  enum class Kind : uint8_t {
    kPreprocessor,    ///< An `#if`, or one of its kin.
    kIf,              ///< An `if` at run time.
    kSwitch,          ///< A `switch`.
    kEarlierFailure,  ///< A call that runs only if the one before it failed, so never.
  };

  std::string test;                 ///< The test for people, such as "the `if` at main.cc:12".
  bool holds = true;                ///< Whether the code needs it to be true, or false.
  Kind kind = Kind::kPreprocessor;  ///< Its kind.
  size_t branch = 0;    ///< For a `switch`: which run of cases, from one `break` to the next.
  std::string label{};  ///< For a `switch`: the last label before the code, such as "case 1".

  /// Whether both assume the same. Cases that fall through into each other do.
  bool operator==(const Assumption& other) const {
    return test == other.test && holds == other.holds && branch == other.branch;
  }
  /// Whether they cannot both be true.
  bool excludes(const Assumption& other) const { return test == other.test && !(*this == other); }
};

/// All must hold, outermost first. Code with none is certain to be there.
using Assumptions = std::vector<Assumption>;

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_ASSUMPTION_HPP_
