/// @file
/// Any table as JSON, with the keys and values of `flatc --json --strict-json --defaults-json`.
#ifndef PREFLITE_HOST_DUMP_HPP_
#define PREFLITE_HOST_DUMP_HPP_

#include <ostream>

#include "../reflection.hpp"
#include "flexbuffer.hpp"
#include "graph.hpp"
#include "json.hpp"

namespace preflite {
namespace host {

/// The table and all below it; `with_data` false leaves out the buffers' data. Enum values from a
/// newer schema are numbers. The result borrows the model's bytes.
inline Json to_json(Object object, bool with_data = true);

/// Writes what to_json() gives, piece by piece, in constant memory.
inline void write_json(std::ostream& out, Object object, bool with_data = true);

/// A layer's options: the builtin ones, or the custom ones if they are a FlexBuffer. Other custom
/// options give their size; none gives an empty object. A composite op also has
/// `decoded_attributes`.
inline Json options_of(const Node& node);

/// The same for people: nested keys are joined by dots, a composite op's attributes stand among
/// its options, and what is binary or long is a string with its size and its hash.
inline Json brief_options_of(const Node& node);

}  // namespace host
}  // namespace preflite

#include "detail/graph/option_json.hpp"
#include "detail/graph/table_json.hpp"

#endif  // PREFLITE_HOST_DUMP_HPP_
