// Judges how a model's array is declared.
#ifndef PREFLITE_HOST_DETAIL_SOURCE_ARRAY_CHECK_HPP_
#define PREFLITE_HOST_DETAIL_SOURCE_ARRAY_CHECK_HPP_

#include <optional>
#include <string>

#include "../../c_array.hpp"

namespace preflite {
namespace host {

inline Findings check_array(const CArray& array, const std::string& file) {
  namespace catalogue = detail::catalogue;
  detail::Report report(file);
  const auto size = static_cast<int64_t>(array.data.size());
  const auto add = [&](const detail::Wording& wording,
                       std::optional<int64_t> stated = std::nullopt) {
    report
        .add(wording, "",
             {{"array", array.name},
              {"size", size},
              {"alignment", array.alignment},
              {"variable", array.length_name},
              {"stated", detail::or_blank(stated)}})
        .in(file, array.line);
  };
  // A string literal's size may count its NUL.
  const auto differs = [&](std::optional<int64_t> stated) {
    return stated && *stated != size && !(array.is_string && *stated == size + 1);
  };
  // TFLM reads the model in words.
  if (array.alignment < 4) {
    add(catalogue::kUnalignedArray);
  } else if (array.alignment < static_cast<int64_t>(kTflmAlignment)) {
    add(catalogue::kWordAlignedArray);
  }
  if (!array.is_const) add(catalogue::kArrayInRam);
  if (differs(array.length)) {
    add(catalogue::kWrongLength, array.length);
  } else if (differs(array.declared_size)) {
    add(catalogue::kWrongDeclaredSize, array.declared_size);
  }
  return report.take();
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SOURCE_ARRAY_CHECK_HPP_
