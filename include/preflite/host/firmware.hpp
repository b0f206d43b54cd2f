/// @file
/// What firmware's source does with TFLM.
#ifndef PREFLITE_HOST_FIRMWARE_HPP_
#define PREFLITE_HOST_FIRMWARE_HPP_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "../tensor_type.hpp"
#include "detail/findings/source_catalogue.hpp"
#include "finding.hpp"
#include "registration.hpp"

namespace preflite {
namespace host {

/// How the source names an interpreter's model.
struct ModelReference {
  /// What the name is.
  enum class Kind : uint8_t {
    kUnknown,  ///< The model comes from an address, a caller or a download. The name is a hint.
    kArray,    ///< An array that `file` declares at `line`.
    kSymbol,   ///< A symbol that no source defines, as with INCBIN or `EMBED_FILES`.
    kFile,     ///< The path of a file that the firmware loads.
  };

  Kind kind = Kind::kUnknown;  ///< What the name is.
  std::string name{};          ///< The name.
  std::string file{};          ///< Where it stands.
  size_t line = 0;             ///< Its line there.
};

/// The memory that an interpreter is given.
struct SourceArena {
  std::string name{};                    ///< Its variable's name, or "".
  std::string file{};                    ///< Where it is declared, or else used.
  size_t line = 0;                       ///< Its line there.
  std::optional<uint64_t> bytes{};       ///< The size that TFLM is told.
  std::optional<uint64_t> real_bytes{};  ///< The size of the array, or of the block from the heap.
  std::optional<uint64_t> alignment{};   ///< What the declaration guarantees.
  uint64_t allocator = 0;  ///< Equal for interpreters that share a `MicroAllocator`; 0 for none.
};

/// A place where the source takes a tensor's elements for some type.
struct TensorAccess {
  bool is_output = false;     ///< Whether it is an output, or an input.
  size_t index = 0;           ///< Which one.
  TensorType type{};          ///< The type that it is taken for.
  std::string spelling{};     ///< By what, such as "int8" or "GetTensorData".
  std::string file{};         ///< Where.
  size_t line = 0;            ///< The line there.
  bool is_indexed = false;    ///< Whether an element is seen to be used, and not only the pointer.
  bool is_type_read = false;  ///< Whether the source also asks that tensor for its type.
  Assumptions only_if{};      ///< What must be true for it to run, once the interpreter is made.
};

/// One way in which a `MicroInterpreter` is made. A line has several if its arguments vary.
struct Interpreter {
  std::string file{};                    ///< Where it is made.
  size_t line = 0;                       ///< The line there.
  std::string program{};                 ///< The source file whose function leads there.
  size_t making = 0;                     ///< Equal for the ways in which one call may turn out.
  Assumptions only_if{};                 ///< What must be true for it to be made so.
  ModelReference model{};                ///< Its model.
  std::optional<size_t> resolver{};      ///< An index into Firmware::resolvers, if that is known.
  SourceArena arena{};                   ///< Its arena.
  std::optional<uint64_t> variables{};   ///< The room in its `MicroResourceVariables`; 0 for none.
  bool is_old = false;                   ///< Whether it takes an `ErrorReporter`, as until 2022.
  std::vector<TensorAccess> accesses{};  ///< What is done with its inputs and outputs.
};

/// All that a scan found.
struct Firmware {
  std::vector<Resolver> resolvers{};        ///< The resolvers.
  std::vector<Interpreter> interpreters{};  ///< The interpreters.
  Findings skipped{};                       ///< A `skipped-file` for each that could not be read.
};

/// The `skipped-file` warning for a file that could not be read.
inline Finding skipped_finding(const std::string& file, const InputError& cause) {
  return detail::say(detail::catalogue::kSkippedFile, "", {{"cause", cause.what()}}).in(file, 0);
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_FIRMWARE_HPP_
