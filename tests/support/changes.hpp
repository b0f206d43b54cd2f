// Seeded changes to a model's structure.
#ifndef PREFLITE_TESTS_SUPPORT_CHANGES_HPP_
#define PREFLITE_TESTS_SUPPORT_CHANGES_HPP_

#include <algorithm>
#include <random>
#include <vector>

#include "files.hpp"

namespace test {

// The same seed gives the same change on every machine.
class Changes {
 public:
  // The structure is all but the tensors' names, the constants that are too long to be sizes or
  // axes, and all but the first few of a tensor's scales and zero points.
  explicit Changes(File sound) : sound_(std::move(sound)) {
    std::vector<bool> is_structure(sound_.size(), true);
    const auto leave_out = [&](preflite::Bytes part, size_t kept) {
      for (size_t at = kept; at < part.size(); ++at)
        is_structure[static_cast<size_t>(part.data() - sound_.data()) + at] = false;
    };
    constexpr size_t kLongestList = 32;
    const preflite::Model model = preflite::open_model(bytes_of(sound_)).value();
    for (const preflite::Buffer buffer : model.buffers()) {
      if (buffer.data().size() > kLongestList) leave_out(buffer.data(), 0);
    }
    for (const preflite::SubGraph graph : model.subgraphs()) {
      for (const preflite::Tensor tensor : graph.tensors()) {
        const preflite::Bytes shape = tensor.shape().bytes();
        for (size_t at = 0; at < shape.size(); at += 4)
          sizes_.push_back(static_cast<size_t>(shape.data() - sound_.data()) + at);
        leave_out(tensor.name().bytes(), 0);
        leave_out(tensor.quantization().scales().bytes(), 8);
        leave_out(tensor.quantization().zero_points().bytes(), 16);
        leave_out(tensor.quantization().minimums().bytes(), 0);
        leave_out(tensor.quantization().maximums().bytes(), 0);
      }
    }
    for (size_t at = 0; at < sound_.size(); ++at) {
      if (is_structure[at]) places_.push_back(at);
    }
  }

  // One to three edits. Each sets a byte, a word, or one size in every shape that has it.
  File changed(uint32_t seed) const {
    std::mt19937 random(seed);
    File file = sound_;
    for (auto left = random() % 4 == 0 ? 2 + random() % 2 : 1; left != 0; --left)
      edit(file, random);
    while (file == sound_) edit(file, random);
    return file;
  }

 private:
  static uint32_t number_at(const File& file, size_t start, size_t width) {
    uint32_t number = 0;
    for (size_t at = 0; at < width; ++at) number |= uint32_t{file[start + at]} << 8 * at;
    return number;
  }

  static void put(File& file, size_t start, size_t width, uint32_t number) {
    for (size_t at = 0; at < width; ++at) file[start + at] = static_cast<uint8_t>(number >> 8 * at);
  }

  // Near the old one, at a limit, or random.
  static uint32_t in_place_of(uint32_t old, std::mt19937& random) {
    const auto any = static_cast<uint32_t>(random());
    const uint32_t numbers[] = {0,       1,        old + 1, old - 1,   old + 4,   old - 4,
                                2 * old, any % 16, any,     INT32_MAX, UINT32_MAX};
    return numbers[random() % std::size(numbers)];
  }

  void edit(File& file, std::mt19937& random) const {
    if (random() % 8 == 0 && !sizes_.empty()) return resize(file, random);
    const size_t place = places_[random() % places_.size()];
    const size_t width = random() % 3 == 0 && place / 4 * 4 + 4 <= file.size() ? 4 : 1;
    const size_t start = place / width * width;
    put(file, start, width, in_place_of(number_at(file, start, width), random));
  }

  // The shapes still agree with each other, so this gets past more checks than one changed word.
  void resize(File& file, std::mt19937& random) const {
    const uint32_t old = number_at(file, sizes_[random() % sizes_.size()], 4);
    const uint32_t size = in_place_of(old, random);
    for (const size_t start : sizes_) {
      if (number_at(file, start, 4) == old) put(file, start, 4, size);
    }
  }

  File sound_;
  std::vector<size_t> places_;
  std::vector<size_t> sizes_;
};

}  // namespace test

#endif  // PREFLITE_TESTS_SUPPORT_CHANGES_HPP_
