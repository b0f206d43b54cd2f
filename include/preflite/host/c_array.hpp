/// @file
/// Models that are held as arrays in C or C++ source.
#ifndef PREFLITE_HOST_C_ARRAY_HPP_
#define PREFLITE_HOST_C_ARRAY_HPP_

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "../ops_of.hpp"
#include "defines.hpp"
#include "file_reader.hpp"
#include "finding.hpp"
#include "open.hpp"

namespace preflite {
namespace host {

/// An array of bytes in a source file.
struct CArray {
  std::string name;                      ///< Its name.
  size_t line = 0;                       ///< The line of its name.
  std::string data;                      ///< Its values, without a string literal's last NUL.
  bool is_string = false;                ///< Whether it is written as a string literal.
  bool is_const = false;                 ///< Whether it can stay in flash.
  int64_t alignment = 1;                 ///< Its stated alignment; 16 if stated but unreadable.
  std::optional<int64_t> declared_size;  ///< The size between its brackets.
  std::optional<int64_t> length;         ///< The value of its length variable.
  std::string length_name;               ///< That variable's name.

  /// The values as bytes, which point into this array.
  Bytes bytes() const PREFLITE_BORROWED { return {data.data(), data.size()}; }
};

/// The arrays in a source file that start as a model does. Throws InputError, with the line, if
/// one of those is malformed, or if there are byte arrays and none is a model. With a `reader`,
/// an array may take its bytes from another file: by `#include`, `#embed`, `INCBIN` or `.incbin`.
inline std::vector<CArray> find_model_arrays(const TextFile& file, const Defines& defines = {},
                                             const FileReader& reader = {});

/// The array called `name`, or the only one if `name` is empty. Throws InputError that lists them.
inline CArray pick_array(std::vector<CArray> arrays, const std::string& file,
                         const std::string& name);

/// What is wrong with how the array is declared: `unaligned-array`, `array-in-ram` and
/// `length-mismatch`.
inline Findings check_array(const CArray& array, const std::string& file);

}  // namespace host
}  // namespace preflite

#include "detail/source/array_check.hpp"
#include "detail/source/array_reader.hpp"

#endif  // PREFLITE_HOST_C_ARRAY_HPP_
