/// @file
/// What the generated C++ headers have in common. Not for new use.
#ifndef PREFLITE_HOST_CPP_HEADER_HPP_
#define PREFLITE_HOST_CPP_HEADER_HPP_

#include <string>
#include <vector>

#include "escape.hpp"

namespace preflite {
namespace host {

/// `text` made into a C++ identifier: "hello-world" gives "hello_world". Not for new use.
inline std::string to_identifier(std::string_view text) {
  std::string name;
  for (const char c : text) {
    if (detail::is_letter(c) || detail::is_digit(c)) {
      name += c;
    } else if (!name.empty() && name.back() != '_') {
      name += '_';
    }
  }
  return name.empty() || detail::is_digit(name[0]) ? "m_" + name : name;
}

}  // namespace host
}  // namespace preflite

#include "detail/project/header_frame.hpp"

#endif  // PREFLITE_HOST_CPP_HEADER_HPP_
