/// @file
/// The training side's scales and zero points, as CSV.
#ifndef PREFLITE_HOST_RECORDS_HPP_
#define PREFLITE_HOST_RECORDS_HPP_

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "escape.hpp"
#include "quant.hpp"

namespace preflite {
namespace host {

/// One row of records.
struct QuantRecord {
  size_t line = 0;                      ///< Its line in the file.
  std::string tensor;                   ///< The tensor's name.
  double scale = 0;                     ///< The scale.
  int64_t zero_point = 0;               ///< The zero point.
  std::optional<int64_t> channel;       ///< The channel, for a per-channel tensor.
  std::optional<int64_t> subgraph;      ///< The subgraph, to tell same-named tensors apart.
  std::optional<int64_t> tensor_index;  ///< The index there, for the same purpose.
};

/// The largest records file that is read, in MiB. Not for new use.
constexpr size_t kMaxRecordsMiB = 256;

/// The rows as CSV that parse_records() reads back, with floats that round-trip.
inline std::string quant_csv(const std::vector<QuantRow>& rows);

/// Reads records: CSV with the columns tensor, scale, zero_point and optionally channel, in any
/// order and letter case, split by commas, semicolons or tabs. Throws InputError with the line.
inline std::vector<QuantRecord> parse_records(const TextFile& file);

/// Compares records from `file` with the model: `quant-mismatch` errors, worst first, then an
/// `unmatched-record` for each row that fits no tensor. Scales may differ by the share `tolerance`.
/// Unmatched rows are warnings, since converters fuse tensors away, unless no row matches at all.
/// A row may name a tensor by parts of its fused name, `a;b;c`.
inline Findings compare_records(const Graph& graph, const std::vector<QuantRecord>& records,
                                const std::string& file, double tolerance);

/// How compare_records_file() compares.
struct RecordsOptions {
  double tolerance = 1e-4;      ///< The share by which scales may differ.
  bool folds_channels = false;  ///< Whether all rows about one tensor make one finding.
  /// The most findings of each code that are listed. One more then counts the rest.
  size_t most_findings = 5000;
};

/// What it finds.
struct RecordsReport {
  size_t record_count = 0;  ///< How many rows there were.
  Findings findings{};      ///< As compare_records() gives them.
};

/// parse_records() and compare_records() in one pass, in memory that does not grow with the file.
inline RecordsReport compare_records_file(const Graph& graph, const TextFile& file,
                                          const RecordsOptions& options = {});

}  // namespace host
}  // namespace preflite

#include "detail/weights/records_check.hpp"
#include "detail/weights/records_csv.hpp"

#endif  // PREFLITE_HOST_RECORDS_HPP_
