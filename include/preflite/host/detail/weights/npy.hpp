// Writes version 1.0 of NumPy's .npy format.
#ifndef PREFLITE_HOST_DETAIL_WEIGHTS_NPY_HPP_
#define PREFLITE_HOST_DETAIL_WEIGHTS_NPY_HPP_

#include <cstring>
#include <ostream>
#include <string>

#include "../../weights.hpp"

namespace preflite {
namespace host {

inline void Weights::write_npy(std::ostream& out) const {
  const bool as_float =
      as_float_ || tensor_.type == TensorType::kBFloat16 || (is_float_ && bits_ == 8);
  const uint32_t width = as_float ? 4 : (bits_ + 7) / 8;
  const char* kind = as_float || is_float_               ? "f"
                     : tensor_.type == TensorType::kBool ? "b"
                     : is_unsigned_                      ? "u"
                     : detail::is_complex(tensor_.type)  ? "c"
                                                         : "i";
  std::string header = detail::cat("{'descr': '", width == 1 ? "|" : "<", kind, width,
                                   "', 'fortran_order': False, 'shape': (");
  require(tensor_.shape.size() <= 32, "has more dimensions than NumPy allows");
  for (size_t axis = 0; axis < tensor_.shape.size(); ++axis)
    header += detail::cat(tensor_.dimension(static_cast<int>(axis)), ", ");
  header += "), }";
  // The format pads the ten bytes before the header, the header and its newline to a multiple
  // of 64.
  header += std::string(63 - (header.size() + 10) % 64, ' ') + "\n";
  out << "\x93NUMPY\1" << '\0' << static_cast<char>(header.size() & 255)
      << static_cast<char>(header.size() >> 8) << header;
  if (!as_float && bits_ >= 8) {
    out << view_of(data()).substr(0, static_cast<size_t>(size() * width));
    return;
  }
  for (uint64_t i = 0; i < size(); ++i) {
    const auto value = static_cast<float>((*this)[i]);
    uint32_t word = as_float ? 0 : static_cast<uint8_t>(static_cast<int>(value));
    if (as_float) std::memcpy(&word, &value, 4);
    for (uint32_t byte = 0; byte < width; ++byte) out.put(static_cast<char>(word >> (8 * byte)));
  }
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_WEIGHTS_NPY_HPP_
