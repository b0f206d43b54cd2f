// A model's TFLite Metadata and packed files, as table rows and as JSON. Cells are not escaped.
#ifndef PREFLITE_CLI_METADATA_VIEWS_HPP_
#define PREFLITE_CLI_METADATA_VIEWS_HPP_

#include <preflite/host/app_metadata.hpp>
#include <vector>

#include "render.hpp"

namespace cli {

// Pairs of a label and a value; none for a model that has neither.
std::vector<Row> metadata_rows(const host::AppMetadata& metadata);

// Null for a model that has neither. It borrows the model's bytes.
host::Json app_metadata_json(const host::AppMetadata& metadata);

}  // namespace cli

#endif  // PREFLITE_CLI_METADATA_VIEWS_HPP_
