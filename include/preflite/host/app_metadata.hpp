/// @file
/// What a model carries for the app that runs it: TFLite Metadata, and the files packed behind it.
#ifndef PREFLITE_HOST_APP_METADATA_HPP_
#define PREFLITE_HOST_APP_METADATA_HPP_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "../model.hpp"
#include "json.hpp"

namespace preflite {
namespace host {

/// What a packed file is for, by the metadata; or else by its name, where `.txt` means labels.
enum class FileKind : uint8_t {
  kLabels,      ///< The names of an output's classes, one to a line.
  kVocabulary,  ///< A tokenizer's words, or its model.
  kOther,       ///< Anything else, such as the calibration of scores.
};

/// A file in the zip archive at a model's end. It borrows the model's bytes.
struct PackedFile {
  std::string_view name;             ///< Its name.
  uint64_t size = 0;                 ///< Its size once unpacked.
  bool is_compressed = false;        ///< If so, only its size and checksum can be read.
  uint32_t checksum = 0;             ///< Its CRC-32, as the archive states it.
  Bytes data{};                      ///< Its bytes as stored.
  FileKind kind = FileKind::kOther;  ///< What it is for.
};

/// The file's lines, without the space around each or empty ones at the end. There are none if it
/// is compressed, or has more than 16 MiB or 300,000 lines.
inline std::vector<std::string_view> labels_in(const PackedFile& file);

/// What the metadata says of one input or output.
struct TensorMetadata {
  std::string name;                  ///< The name by which apps find it.
  std::vector<float> mean{};         ///< Apps give the model (value - mean) / deviation.
  std::vector<float> deviation{};    ///< Each has one value, or one for each channel, or none.
  std::vector<std::string> files{};  ///< The packed files that belong to it, such as labels.
};

/// All of it. It borrows the model's bytes.
struct AppMetadata {
  /// The whole `TFLITE_METADATA` entry with the keys of its schema; `null` if the model has none,
  /// or a damaged one.
  Json fields{};
  std::string name{};                     ///< The model's name.
  std::string version{};                  ///< Its version.
  std::vector<TensorMetadata> inputs{};   ///< The main subgraph's inputs, in order.
  std::vector<TensorMetadata> outputs{};  ///< Its outputs.
  std::vector<PackedFile> files{};        ///< The packed files.
  std::vector<std::string> faults{};      ///< What is damaged or missing, in words.
  bool has_unread_parts = false;          ///< Whether part is damaged, or from a newer schema.
};

/// Reads both, with every offset checked. Damage goes into `faults`, since no runtime minds it.
inline AppMetadata read_app_metadata(Model model);

}  // namespace host
}  // namespace preflite

#include "detail/metadata/reading.hpp"

#endif  // PREFLITE_HOST_APP_METADATA_HPP_
