// Searches bytes for the identifier of a model.
#ifndef PREFLITE_HOST_DETAIL_IMAGE_IMAGE_SEARCH_HPP_
#define PREFLITE_HOST_DETAIL_IMAGE_IMAGE_SEARCH_HPP_

#include <charconv>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "../../../end_of_model.hpp"
#include "../../image.hpp"
#include "../support/paths.hpp"
#include "flash_runs.hpp"

namespace preflite {
namespace host {

namespace detail {

inline bool has_model_extension(std::string_view name) {
  return among(extension_of(name), "tflite tfl lite");
}

inline std::string hexadecimal(uint64_t number) {
  char digits[16];
  return "0x" + std::string(digits, std::to_chars(digits, digits + sizeof digits, number, 16).ptr);
}

// What the header before an entry of a zip says. Entries are not needed to find a model, only to
// name it, and to tell of one that is compressed.
struct ZipEntry {
  std::string_view name{};
  size_t start = std::string_view::npos;
  size_t size = 0;  // 0 if the writer put it after the data.
  bool is_compressed = false;
};

// The first entry whose header starts at `from` or later.
inline ZipEntry next_zip_entry(std::string_view bytes, size_t from) {
  constexpr size_t kHeader = 30;
  const size_t at = bytes.find("PK\3\4", from);
  if (at == std::string_view::npos || bytes.size() - at < kHeader) return {};
  const size_t name_size = little_endian(bytes, at + 26, 2);
  return {bytes.substr(at + kHeader, name_size),
          at + kHeader + name_size + little_endian(bytes, at + 28, 2),
          little_endian(bytes, at + 18, 4), little_endian(bytes, at + 8, 2) != 0};
}

class ImageSearch {
 public:
  explicit ImageSearch(const std::string& file) : file_(file) {}

  void search(std::string_view bytes, uint64_t base, const std::shared_ptr<const void>& owner) {
    constexpr size_t kNone = std::string_view::npos;
    ZipEntry entry = next_zip_entry(bytes, 0);
    for (size_t start = next_start(bytes, 0); start != kNone || entry.start != kNone;) {
      size_t resume = 0;
      if (entry.start < start || (entry.start == start && entry.is_compressed)) {
        resume = pass_entry(entry, base, bytes.size());
        entry = next_zip_entry(bytes, static_cast<size_t>(entry.name.data() - bytes.data()));
      } else {
        const std::string name(entry.start == start ? entry.name : hexadecimal(base + start));
        resume = start + take_model({name, base + start, {}, owner}, bytes.substr(start));
        if (entry.start < resume) entry = next_zip_entry(bytes, resume);
      }
      if (start < resume) start = next_start(bytes, resume);
    }
  }

  std::vector<FoundModel> take() { return std::move(models_); }

 private:
  // The identifier stands at a model's byte 4.
  static size_t next_start(std::string_view bytes, size_t from) {
    const size_t found = bytes.find("TFL3", from + 4);
    return found == std::string_view::npos ? found : found - 4;
  }

  // Returns where the search goes on: compressed data may hold pieces of a model as they are.
  size_t pass_entry(const ZipEntry& entry, uint64_t base, size_t end) {
    const bool may_hold_model =
        has_model_extension(entry.name) || among(extension_of(entry.name), "task litertlm");
    if (!entry.is_compressed || !may_hold_model || entry.start > end) return 0;
    add({std::string(entry.name),
         base + entry.start,
         {},
         {},
         "it is compressed in the zip; unzip it, and give that file"});
    return entry.start + std::min(entry.size, end - entry.start);
  }

  // Returns how many bytes it has dealt with.
  size_t take_model(FoundModel found, std::string_view rest) {
    // Each attempt may take time in proportion to the file's size.
    constexpr size_t kMostDamaged = 16;
    // The runtime's own code holds the identifier too, but after no offset like a root table's.
    constexpr uint32_t kFurthestRoot = 4096;
    const uint32_t root = little_endian(rest, 0, 4);
    if (root < 8 || root > kFurthestRoot || root % 4 != 0) return 1;
    const Bytes bytes(rest.data(), rest.size());
    const Result<Model> model = open_model(bytes);
    if (model.ok()) {
      found.bytes = {rest.data(), end_of_model(model.value())};
    } else if (++damaged_count_ > kMostDamaged) {
      throw InputError(cat(file_, ": holds more than ", kMostDamaged, " damaged models"));
    } else {
      found.fault = "it is damaged: " + explain_damage(bytes, model.error());
    }
    const size_t size = std::max<size_t>(found.bytes.size(), 1);
    add(std::move(found));
    return size;
  }

  void add(FoundModel model) {
    if (models_.size() == kMaxModelsInImage)
      throw InputError(cat(file_, ": holds more than ", kMaxModelsInImage, " models"));
    models_.push_back(std::move(model));
  }

  const std::string& file_;
  std::vector<FoundModel> models_;
  size_t damaged_count_ = 0;
};

// "assets/a.tflite (at 0x1f40, 4816 bytes)"
inline std::string listed(const FoundModel& model) {
  const std::string address = hexadecimal(model.address);
  return cat(model.name, " (", model.name == address ? "" : "at " + address + ", ",
             model.fault.empty() ? counted(model.bytes.size(), "byte") : model.fault, ")");
}

}  // namespace detail

inline std::vector<FoundModel> find_models(const std::string& name, Bytes image) {
  const std::string_view bytes = view_of(image);
  detail::ImageSearch search(name);
  if (!detail::is_uf2(bytes) && !detail::is_intel_hex(bytes)) {
    search.search(bytes, 0, nullptr);
    return search.take();
  }
  const auto runs = std::make_shared<const std::vector<detail::FlashRun>>(
      detail::is_uf2(bytes) ? detail::decode_uf2(name, bytes)
                            : detail::decode_intel_hex({name, bytes}));
  for (const detail::FlashRun& run : *runs) search.search(run.data, run.address, runs);
  return search.take();
}

inline FoundModel pick_model(const std::vector<FoundModel>& models, const std::string& file,
                             const std::string& wanted) {
  std::vector<std::string> listing;
  std::vector<const FoundModel*> matches;
  for (const FoundModel& model : models) {
    listing.push_back(detail::listed(model));
    if (wanted.empty() || model.name == wanted || parse_size(wanted) == model.address)
      matches.push_back(&model);
  }
  if (matches.size() != 1) {
    const bool are_namesakes = !matches.empty() && !wanted.empty();
    throw InputError(detail::cat(file,
                                 matches.empty() ? ": has no model called " + wanted + "; it holds "
                                                 : ": holds several models: ",
                                 detail::join(listing), "; pick one as ", file,
                                 are_namesakes ? ":ADDRESS" : ":NAME"));
  }
  if (!matches[0]->fault.empty())
    throw InputError(
        detail::cat(file, ": holds the model ", matches[0]->name, ", but ", matches[0]->fault));
  return *matches[0];
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_IMAGE_IMAGE_SEARCH_HPP_
