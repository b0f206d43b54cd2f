// Writes TFLite Metadata by its slots' numbers, and the archive of files behind a model.
#ifndef PREFLITE_TESTS_SUPPORT_APP_METADATA_HPP_
#define PREFLITE_TESTS_SUPPORT_APP_METADATA_HPP_

#include <string>
#include <utility>
#include <vector>

#include "flatbuffer_builder.hpp"

namespace test {

inline Value slotted(const Slots& slots) { return reference({true, slots, 0, {}, {}}); }

inline File metadata_file(const Value& root) {
  File file = FlatBuffer(root).file;
  std::copy_n("M001", 4, file.begin() + 4);
  return file;
}

// An image classifier's, with one input and one output.
struct ClassifierMetadata {
  std::string name = "Pets";
  std::string input_name = "image";
  float mean = 127.5F;
  std::string labels = "labels.txt";
  int labels_type = 2;  // TENSOR_AXIS_LABELS
  float threshold = 0.5F;
  Slots more{};

  File bytes() const {
    const auto unit = [](int tag, const Slots& options) {
      return tables({slotted({{0, number(tag, 1)}, {1, slotted(options)}})});
    };
    const Value input =
        slotted({{0, text(input_name)}, {4, unit(1, {{0, reals({mean})}, {1, reals({2, 3, 4})}})}});
    const Value file = slotted({{0, text(labels)}, {2, number(labels_type, 1)}});
    const Value output =
        slotted({{0, text("scores")}, {4, unit(3, {{0, real(threshold)}})}, {6, tables({file})}});
    Slots root = more;
    root.insert({{0, text(name)},
                 {2, text("v1")},
                 {3, tables({slotted({{2, tables({input})}, {3, tables({output})}})})}});
    return metadata_file(slotted(root));
  }
};

using NamedTexts = std::vector<std::pair<std::string, std::string>>;

// `origin` is where the archive's offsets count from. The checksums are left at zero.
inline File with_packed(File model, const NamedTexts& files, size_t origin = 0, int method = 0) {
  const auto put = [](File& to, const File& bytes) {
    to.insert(to.end(), bytes.begin(), bytes.end());
  };
  const auto size_of = [](const auto& bytes) { return static_cast<int64_t>(bytes.size()); };
  const auto here = [&] { return static_cast<int64_t>(model.size() - origin); };
  File directory;
  for (const auto& [name, contents] : files) {
    File shared = packed({20, 0, method, 0, 0}, 2);
    put(shared, packed({0, size_of(contents), size_of(contents), size_of(name)}));
    for (const File& part : {File{'P', 'K', 1, 2, 20, 0}, shared, File(10), packed({here()}),
                             File(name.begin(), name.end())})
      put(directory, part);
    for (const File& part : {File{'P', 'K', 3, 4}, shared, File(name.begin(), name.end()),
                             File(contents.begin(), contents.end())})
      put(model, part);
  }
  const File extent = packed({size_of(directory), here()});
  for (const File& part : {directory, File{'P', 'K', 5, 6},
                           packed({0, 0, size_of(files), size_of(files)}, 2), extent, File(2)})
    put(model, part);
  return model;
}

}  // namespace test

#endif  // PREFLITE_TESTS_SUPPORT_APP_METADATA_HPP_
