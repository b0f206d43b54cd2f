/// @file
/// The models inside any file: firmware, a flash dump, a bundle or an app.
#ifndef PREFLITE_HOST_IMAGE_HPP_
#define PREFLITE_HOST_IMAGE_HPP_

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "open.hpp"

namespace preflite {
namespace host {

/// A model inside a larger file.
struct FoundModel {
  /// Its entry's name in a zip, or else its address, such as "0x1004".
  std::string name;
  /// Its offset in the file; in Intel HEX and UF2, its address in flash.
  uint64_t address = 0;
  Bytes bytes{};  ///< From its first byte to its own end; empty if it has a fault.
  /// What keeps `bytes` alive if they were decoded. If it is null, they point into the file.
  std::shared_ptr<const void> owner{};
  std::string fault{};  ///< Why it cannot be used: it is damaged, or compressed. Or "".
};

/// The most models that find_models() takes from one file.
constexpr size_t kMaxModelsInImage = 256;

/// The most that is decoded from an Intel HEX or UF2 file, in MiB.
constexpr size_t kMaxDecodedMiB = 256;

/// The models in `image`, in order. It needs no knowledge of the format, as long as that stores a
/// model in one piece; Intel HEX and UF2, which do not, are decoded first. Throws InputError that
/// starts with `name` if those are malformed, or past a limit.
inline std::vector<FoundModel> find_models(const std::string& name, Bytes image);

/// The model that `wanted` names, or gives the address of; the only one if `wanted` is empty.
/// Throws InputError that lists them, or that tells the model's fault.
inline FoundModel pick_model(const std::vector<FoundModel>& models, const std::string& file,
                             const std::string& wanted);

}  // namespace host
}  // namespace preflite

#include "detail/image/image_search.hpp"

#endif  // PREFLITE_HOST_IMAGE_HPP_
