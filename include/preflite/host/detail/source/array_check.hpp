// Judges how a model's array is declared.
#ifndef PREFLITE_HOST_DETAIL_SOURCE_ARRAY_CHECK_HPP_
#define PREFLITE_HOST_DETAIL_SOURCE_ARRAY_CHECK_HPP_

#include <optional>
#include <string>

#include "../../c_array.hpp"

namespace preflite {
namespace host {

inline Findings check_array(const CArray& array, const std::string& file) {
  using detail::cat;
  detail::Report report(file);
  const auto size = static_cast<int64_t>(array.data.size());
  const auto differs = [&](std::optional<int64_t> stated) {
    return stated && *stated != size && !(array.is_string && *stated == size + 1);
  };
  if (array.alignment < static_cast<int64_t>(kTflmAlignment)) {
    const bool can_fault = array.alignment < 4;
    report
        .add(can_fault ? Severity::kWarning : Severity::kNote, "unaligned-array", "",
             can_fault
                 ? array.name + " is not aligned; at an odd address TFLM hard-faults a Cortex-M0"
                 : cat(array.name, " is aligned to ", array.alignment,
                       " bytes; optimized kernels may need 16"),
             "declare it alignas(16)")
        .in(file, array.line);
  }
  if (!array.is_const) {
    report
        .add(Severity::kWarning, "array-in-ram", "",
             cat(array.name, " is not const, so its ", size, " bytes are copied to RAM"),
             "declare it const")
        .in(file, array.line);
  }
  if (differs(array.length) || differs(array.declared_size)) {
    const std::string stated = differs(array.length)
                                   ? cat(array.length_name, " is ", *array.length)
                                   : cat("its declared size is ", *array.declared_size);
    report
        .add(Severity::kWarning, "length-mismatch", "",
             cat(stated, ", but ", array.name, " has ", size, " bytes"),
             cat("make it ", size, ", or use sizeof"))
        .in(file, array.line);
  }
  return report.take();
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SOURCE_ARRAY_CHECK_HPP_
