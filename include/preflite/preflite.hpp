/// @file
/// All the device headers: C++14, with no heap, exceptions, RTTI, I/O or static constructors.

/// @namespace preflite
/// The device API. Start with check_ops(), ops_of(), register_ops() and open_model().

/// @namespace preflite::host
/// The analyses behind the command, in `<preflite/host/...>`: C++17. Start with host::Graph.
#ifndef PREFLITE_PREFLITE_HPP_
#define PREFLITE_PREFLITE_HPP_

#include "bytes.hpp"
#include "check_io.hpp"
#include "check_ops.hpp"
#include "describe.hpp"
#include "end_of_model.hpp"
#include "error.hpp"
#include "field_key.hpp"
#include "model.hpp"
#include "names.hpp"
#include "op_set.hpp"
#include "ops_of.hpp"
#include "reflection.hpp"
#include "register_ops.hpp"
#include "require_ops.hpp"
#include "version.hpp"

#endif  // PREFLITE_PREFLITE_HPP_
