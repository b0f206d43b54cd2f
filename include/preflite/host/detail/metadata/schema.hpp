// The schema of TFLite Metadata 1.5.0 (tflite-support's metadata_schema.fbs): a row for each field,
// in the order of the slots.
#ifndef PREFLITE_HOST_DETAIL_METADATA_SCHEMA_HPP_
#define PREFLITE_HOST_DETAIL_METADATA_SCHEMA_HPP_

#include <cstdint>
#include <string_view>

namespace preflite {
namespace host {
namespace detail {

enum class MetadataForm : uint8_t {
  kText,
  kTexts,
  kUnsigned,
  kUnsigneds,
  kSigned,
  kReal,
  kReals,
  kBytes,
  kEnum,   // `refers_to` has the names of its values.
  kTable,  // `refers_to` is the table.
  kTables,
  kUnion  // It takes two slots. `refers_to` has its members, in the order of their tags.
};

struct MetadataField {
  std::string_view table;
  std::string_view name;
  MetadataForm form;
  std::string_view refers_to{};
};

inline constexpr MetadataField kMetadataFields[] = {
    {"ModelMetadata", "name", MetadataForm::kText},
    {"ModelMetadata", "description", MetadataForm::kText},
    {"ModelMetadata", "version", MetadataForm::kText},
    {"ModelMetadata", "subgraph_metadata", MetadataForm::kTables, "SubGraphMetadata"},
    {"ModelMetadata", "author", MetadataForm::kText},
    {"ModelMetadata", "license", MetadataForm::kText},
    {"ModelMetadata", "associated_files", MetadataForm::kTables, "AssociatedFile"},
    {"ModelMetadata", "min_parser_version", MetadataForm::kText},
    {"SubGraphMetadata", "name", MetadataForm::kText},
    {"SubGraphMetadata", "description", MetadataForm::kText},
    {"SubGraphMetadata", "input_tensor_metadata", MetadataForm::kTables, "TensorMetadata"},
    {"SubGraphMetadata", "output_tensor_metadata", MetadataForm::kTables, "TensorMetadata"},
    {"SubGraphMetadata", "associated_files", MetadataForm::kTables, "AssociatedFile"},
    {"SubGraphMetadata", "input_process_units", MetadataForm::kTables, "ProcessUnit"},
    {"SubGraphMetadata", "output_process_units", MetadataForm::kTables, "ProcessUnit"},
    {"SubGraphMetadata", "input_tensor_groups", MetadataForm::kTables, "TensorGroup"},
    {"SubGraphMetadata", "output_tensor_groups", MetadataForm::kTables, "TensorGroup"},
    {"SubGraphMetadata", "custom_metadata", MetadataForm::kTables, "CustomMetadata"},
    {"TensorMetadata", "name", MetadataForm::kText},
    {"TensorMetadata", "description", MetadataForm::kText},
    {"TensorMetadata", "dimension_names", MetadataForm::kTexts},
    {"TensorMetadata", "content", MetadataForm::kTable, "Content"},
    {"TensorMetadata", "process_units", MetadataForm::kTables, "ProcessUnit"},
    {"TensorMetadata", "stats", MetadataForm::kTable, "Stats"},
    {"TensorMetadata", "associated_files", MetadataForm::kTables, "AssociatedFile"},
    {"AssociatedFile", "name", MetadataForm::kText},
    {"AssociatedFile", "description", MetadataForm::kText},
    {"AssociatedFile", "type", MetadataForm::kEnum,
     "UNKNOWN DESCRIPTIONS TENSOR_AXIS_LABELS TENSOR_VALUE_LABELS TENSOR_AXIS_SCORE_CALIBRATION "
     "VOCABULARY SCANN_INDEX_FILE"},
    {"AssociatedFile", "locale", MetadataForm::kText},
    {"AssociatedFile", "version", MetadataForm::kText},
    {"Content", "content_properties", MetadataForm::kUnion,
     "FeatureProperties ImageProperties BoundingBoxProperties AudioProperties"},
    {"Content", "range", MetadataForm::kTable, "ValueRange"},
    {"ImageProperties", "color_space", MetadataForm::kEnum, "UNKNOWN RGB GRAYSCALE"},
    {"ImageProperties", "default_size", MetadataForm::kTable, "ImageSize"},
    {"ImageSize", "width", MetadataForm::kUnsigned},
    {"ImageSize", "height", MetadataForm::kUnsigned},
    {"BoundingBoxProperties", "index", MetadataForm::kUnsigneds},
    {"BoundingBoxProperties", "type", MetadataForm::kEnum, "UNKNOWN BOUNDARIES UPPER_LEFT CENTER"},
    {"BoundingBoxProperties", "coordinate_type", MetadataForm::kEnum, "RATIO PIXEL"},
    {"AudioProperties", "sample_rate", MetadataForm::kUnsigned},
    {"AudioProperties", "channels", MetadataForm::kUnsigned},
    {"ValueRange", "min", MetadataForm::kSigned},
    {"ValueRange", "max", MetadataForm::kSigned},
    {"ProcessUnit", "options", MetadataForm::kUnion,
     "NormalizationOptions ScoreCalibrationOptions ScoreThresholdingOptions BertTokenizerOptions "
     "SentencePieceTokenizerOptions RegexTokenizerOptions"},
    {"NormalizationOptions", "mean", MetadataForm::kReals},
    {"NormalizationOptions", "std", MetadataForm::kReals},
    {"ScoreCalibrationOptions", "score_transformation", MetadataForm::kEnum,
     "IDENTITY LOG INVERSE_LOGISTIC"},
    {"ScoreCalibrationOptions", "default_score", MetadataForm::kReal},
    {"ScoreThresholdingOptions", "global_score_threshold", MetadataForm::kReal},
    {"BertTokenizerOptions", "vocab_file", MetadataForm::kTables, "AssociatedFile"},
    {"SentencePieceTokenizerOptions", "sentencePiece_model", MetadataForm::kTables,
     "AssociatedFile"},
    {"SentencePieceTokenizerOptions", "vocab_file", MetadataForm::kTables, "AssociatedFile"},
    {"RegexTokenizerOptions", "delim_regex_pattern", MetadataForm::kText},
    {"RegexTokenizerOptions", "vocab_file", MetadataForm::kTables, "AssociatedFile"},
    {"Stats", "max", MetadataForm::kReals},
    {"Stats", "min", MetadataForm::kReals},
    {"TensorGroup", "name", MetadataForm::kText},
    {"TensorGroup", "tensor_names", MetadataForm::kTexts},
    {"CustomMetadata", "name", MetadataForm::kText},
    {"CustomMetadata", "data", MetadataForm::kBytes},
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_METADATA_SCHEMA_HPP_
