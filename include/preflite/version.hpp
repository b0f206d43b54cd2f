/// @file
/// The library's version. CMake reads it from here; meson.build repeats it.
#ifndef PREFLITE_VERSION_HPP_
#define PREFLITE_VERSION_HPP_

/// This release, as "major.minor.patch".
#define PREFLITE_VERSION "0.2.0"

/// The same for `#if`: major * 10000 + minor * 100 + patch. Release 0.1.0 does not define it.
#define PREFLITE_VERSION_NUMBER 200

/// The `Model.version` that the schema rows describe, and the only one that TFLM runs.
#define PREFLITE_SCHEMA_VERSION 3

/// The revision of the schema that the rows describe.
#define PREFLITE_SCHEMA_REVISION "LiteRT f674577"

/// The revision of TFLM that the kernels' entries, their source files and the recordings describe.
#define PREFLITE_TFLM_REVISION "tensorflow/tflite-micro 90b983c"

#endif  // PREFLITE_VERSION_HPP_
