/// @file
/// Reads the user's own checkout of TFLM or TensorFlow, whose release is rarely preflite's.
#ifndef PREFLITE_HOST_CHECKOUT_HPP_
#define PREFLITE_HOST_CHECKOUT_HPP_

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "defines.hpp"
#include "finding.hpp"
#include "kernels.hpp"

namespace preflite {
namespace host {

/// The `Add*` methods that a TFLM checkout's resolver header defines. Throws InputError if `root`
/// is no such checkout.
inline TflmMethods read_tflm_methods(const std::filesystem::path& root);

/// A TensorFlow checkout: which file registers each op, and which mobile filegroups list it.
class TensorflowCheckout {
 public:
  /// Reads `tensorflow/core/kernels` under `root`. Throws InputError if it has no BUILD there.
  explicit inline TensorflowCheckout(const std::filesystem::path& root);

  /// Whether a file there registers a CPU kernel for the op.
  bool registers(const std::string& op) const { return files_.count(op) != 0; }

  /// The files that register the op, and the mobile filegroups that list any of them.
  inline KernelSources sources(const std::string& op) const;

  /// A `not-in-filegroup` error, with the line to add, if no mobile filegroup lists the op's files.
  inline Findings check(const std::string& op) const;

 private:
  struct Filegroup {
    std::string name;
    size_t line = 0;
    std::set<std::string> files{};
  };

  inline void read_registrations(const std::string& path, const std::string& text);

  inline void read_filegroups(const std::string& build);

  std::filesystem::path root_;
  std::filesystem::path build_;
  std::vector<Filegroup> groups_;
  std::map<std::string, std::set<std::string>> files_;
};

}  // namespace host
}  // namespace preflite

#include "detail/project/tensorflow_checkout.hpp"
#include "detail/project/tflm_checkout.hpp"

#endif  // PREFLITE_HOST_CHECKOUT_HPP_
