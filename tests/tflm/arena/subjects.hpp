// What an arena is measured for, by name: a case of ../cases.hpp, "network/SEED", or several of
// those between "&" that share an allocator.
#ifndef PREFLITE_TESTS_TFLM_ARENA_SUBJECTS_HPP_
#define PREFLITE_TESTS_TFLM_ARENA_SUBJECTS_HPP_

#include "../cases.hpp"
#include "network.hpp"

namespace test::tflm {

struct Subject {
  Subject(const Cases& cases, const std::string& name) {
    const std::string network = "network/";
    for (const std::string& part : pieces_of(name, '&')) {
      std::vector<File>& its_feeds = feeds.emplace_back();
      models.push_back(
          part.rfind(network, 0) == 0
              ? RandomNetwork(static_cast<uint32_t>(std::stoul(part.substr(network.size()))))
                    .build()
              : cases.named(part).blueprint().build(&its_feeds));
    }
  }

  std::string fingerprints() const {
    std::string all;
    for (const File& model : models) all += fingerprint(model);
    return all;
  }

  std::vector<File> models;
  std::vector<std::vector<File>> feeds;  // For each model, the bytes of each input; or none.
};

}  // namespace test::tflm

#endif  // PREFLITE_TESTS_TFLM_ARENA_SUBJECTS_HPP_
