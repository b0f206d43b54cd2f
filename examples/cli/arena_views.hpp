// An arena's size and parts, in words and as table rows. Cells are not escaped.
#ifndef PREFLITE_CLI_ARENA_VIEWS_HPP_
#define PREFLITE_CLI_ARENA_VIEWS_HPP_

#include <preflite/host/arena_size.hpp>
#include <string>
#include <vector>

#include "render.hpp"

namespace cli {

// "1860 bytes on cortex-m4+cmsis_nn", or the range over the builds that the target may be.
std::string arena_headline(const host::ArenaSize& size);

// That a figure holds only for the stored shape of a dynamic input; "" if it has none.
std::string dynamic_caveat(const host::Graph& graph);

// The line about a model's resource variables; "" if it has none.
std::string variables_line(size_t count, uint64_t arena_bytes);

// These start with a row of headings.
std::vector<Row> arena_part_rows(const host::ArenaSize& size);
std::vector<Row> arena_peak_rows(const host::ArenaSize& size);
std::vector<Row> costliest_layer_rows(const host::ArenaSize& size);

// The first `most` blocks that are alive at the head's peak. If any lie over others, a last column
// says so.
std::vector<Row> alive_rows(const host::ArenaPlan& plan, size_t most);

// All that the rows show.
host::Json arena_json(const host::ArenaSize& size);

}  // namespace cli

#endif  // PREFLITE_CLI_ARENA_VIEWS_HPP_
