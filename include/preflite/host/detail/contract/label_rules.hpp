// A contract's rules about a packed file of labels.
#ifndef PREFLITE_HOST_DETAIL_CONTRACT_LABEL_RULES_HPP_
#define PREFLITE_HOST_DETAIL_CONTRACT_LABEL_RULES_HPP_

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "../../app_metadata.hpp"
#include "../support/digest.hpp"
#include "tensor_rules.hpp"

namespace preflite {
namespace host {
namespace detail {

// Of its lines, so that their ends do not matter; or of what stands for those that cannot be read.
inline uint64_t labels_hash(const PackedFile& file) {
  const std::vector<std::string_view> labels = labels_in(file);
  if (labels.empty())
    return hash_of(file.is_compressed ? cat(file.size, " ", file.checksum)
                                      : std::string(view_of(file.data)));
  uint64_t hash = hash_of("");
  for (const std::string_view label : labels) hash = hash_of("\n", hash_of(label, hash));
  return hash;
}

inline std::optional<Breach> labels_hash_breach(const Rule& rule, const PackedFile& file) {
  const uint64_t hash = labels_hash(file);
  if (hash == rule.number) return std::nullopt;
  return Breach{catalogue::kWrongLabelsHash, hash_text(hash), hash_text(rule.number)};
}

inline std::optional<Breach> labels_breach(const Rule& rule, const PackedFile& file) {
  if (file.is_compressed) return Breach{catalogue::kLabelsUnread, ""};
  const std::vector<std::string_view> labels = labels_in(file);
  const auto [found, wanted] =
      std::mismatch(labels.begin(), labels.end(), rule.labels.begin(), rule.labels.end());
  if (found != labels.end() && wanted != rule.labels.end())
    return Breach{catalogue::kWrongLabels,
                  cat("\"", found->substr(0, 200), "\" in line ", found - labels.begin() + 1),
                  cat("\"", *wanted, "\"")};
  if (labels.size() == rule.labels.size()) return std::nullopt;
  return Breach{catalogue::kWrongLabels, counted(labels.size(), "label"), cat(rule.labels.size())};
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_CONTRACT_LABEL_RULES_HPP_
