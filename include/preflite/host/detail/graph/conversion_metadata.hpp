// Reads what the converter recorded of itself.
#ifndef PREFLITE_HOST_DETAIL_GRAPH_CONVERSION_METADATA_HPP_
#define PREFLITE_HOST_DETAIL_GRAPH_CONVERSION_METADATA_HPP_

#include <string>

#include "../../../detail/wire/cursor.hpp"
#include "../../summary.hpp"

namespace preflite {
namespace host {

inline std::string converter_version(Model model) {
  // CONVERSION_METADATA is a FlatBuffer of its own: environment, then tensorflow_version.
  preflite::detail::Cursor cursor(model.find_metadata("CONVERSION_METADATA"));
  if (!cursor.wire().has_header()) return "";
  const auto environment = cursor.field(cursor.follow(0), 0, 4);
  const auto version = environment != 0 ? cursor.vector(cursor.follow(environment), 0, 0) : 0;
  if (!cursor.ok() || version == 0) return "";
  return std::string(
      view_of(Bytes(cursor.wire().address(version + 4), cursor.u32(version))).substr(0, 64));
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_GRAPH_CONVERSION_METADATA_HPP_
