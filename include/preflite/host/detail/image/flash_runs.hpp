// Decodes Intel HEX and UF2, which scatter what lies in one piece in flash.
#ifndef PREFLITE_HOST_DETAIL_IMAGE_FLASH_RUNS_HPP_
#define PREFLITE_HOST_DETAIL_IMAGE_FLASH_RUNS_HPP_

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "../../image.hpp"
#include "../support/little_endian.hpp"

namespace preflite {
namespace host {
namespace detail {

struct FlashRun {
  uint32_t family = 0;  // One UF2 file may hold a program for each of several chips.
  uint64_t address = 0;
  std::string data{};

  uint64_t end() const { return address + data.size(); }
};

// Gathers pieces, in any order, into runs. Pieces that overlap stay apart.
class FlashRuns {
 public:
  explicit FlashRuns(const std::string& file) : file_(file) {}

  void add(uint32_t family, uint64_t address, std::string_view data) {
    // Tools leave out records that are all erased.
    constexpr uint64_t kLongestGap = 256;
    const bool goes_on = !runs_.empty() && runs_.back().family == family &&
                         address >= runs_.back().end() &&
                         address - runs_.back().end() <= kLongestGap;
    if (!goes_on) runs_.push_back({family, address});
    const auto gap = static_cast<size_t>(address - runs_.back().end());
    size_ += gap + data.size() + (goes_on ? 0 : sizeof(FlashRun));
    if (size_ > kMaxDecodedMiB << 20)
      throw InputError(cat(file_, ": holds more than the limit of ", kMaxDecodedMiB, " MiB"));
    runs_.back().data.append(gap, '\xff').append(data);
  }

  std::vector<FlashRun> take() {
    std::vector<FlashRun> pieces = std::exchange(runs_, {});
    std::stable_sort(pieces.begin(), pieces.end(), [](const FlashRun& a, const FlashRun& b) {
      return std::tie(a.family, a.address) < std::tie(b.family, b.address);
    });
    size_ = 0;
    for (FlashRun& piece : pieces) add(piece.family, piece.address, std::exchange(piece.data, ""));
    return std::move(runs_);
  }

 private:
  const std::string& file_;
  std::vector<FlashRun> runs_;
  size_t size_ = 0;
};

// The bytes of ":10010000214601...": count, address, type, data and checksum. Empty for other text.
inline std::string hex_record(std::string_view line) {
  if (line.size() < 11 || line.size() % 2 == 0 || line[0] != ':') return "";
  std::string bytes;
  for (const char* at = line.data() + 1; at < line.data() + line.size(); at += 2) {
    uint8_t byte = 0;
    if (std::from_chars(at, at + 2, byte, 16).ptr != at + 2) return "";
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

// Its first record may follow a BOM, or a title.
inline bool is_intel_hex(std::string_view text) {
  const std::string start = replace_all(text.substr(0, 1024), "\xef\xbb\xbf", "");
  const std::vector<std::string_view> lines = split(start, "\r\n");
  return !looks_binary(text) && std::any_of(lines.begin(), lines.end(), [](std::string_view line) {
    return !hex_record(line).empty();
  });
}

inline std::vector<FlashRun> decode_intel_hex(const TextFile& file) {
  enum Type : uint8_t { kData = 0, kEndOfFile = 1, kSegment = 2, kUpperAddress = 4 };
  FlashRuns runs(file.name);
  uint64_t base = 0;
  size_t number = 0;
  bool is_open = false;
  std::string_view rest = body_of(file, kMaxDecodedMiB);
  while (!rest.empty()) {
    const std::string_view line = trim(take_line(rest));
    ++number;
    const std::string record = hex_record(line);
    const bool is_remark = line.empty() || starts_with(line, "//") || line[0] == ';' ||
                           line[0] == '#' || (!is_open && line[0] != ':');
    if (is_remark) continue;
    if (record.empty() || record.size() != little_endian(record, 0, 1) + 5)
      throw InputError(file.name, number, "not a whole Intel HEX record");
    uint8_t sum = 0;
    for (const char byte : record) sum = static_cast<uint8_t>(sum + static_cast<uint8_t>(byte));
    if (sum != 0) throw InputError(file.name, number, "the Intel HEX record's checksum is wrong");
    const auto word_at = [&](size_t at) {
      return uint64_t{little_endian(record, at, 1) << 8 | little_endian(record, at + 1, 1)};
    };
    const std::string_view data = std::string_view(record).substr(4, record.size() - 5);
    const uint32_t type = little_endian(record, 3, 1);
    if (type == kData) runs.add(0, base + word_at(1), data);
    if ((type == kSegment || type == kUpperAddress) && data.size() == 2)
      base = word_at(4) << (type == kSegment ? 4 : 16);
    is_open = type != kEndOfFile;
  }
  if (is_open)
    throw InputError(file.name + ": the Intel HEX file is cut off: it has no end record");
  return runs.take();
}

inline bool is_uf2(std::string_view bytes) { return starts_with(bytes, "UF2\nWQ]\x9e"); }

inline std::vector<FlashRun> decode_uf2(const std::string& file, std::string_view bytes) {
  constexpr size_t kBlock = 512;
  constexpr size_t kHeader = 32;
  constexpr uint32_t kLongestPayload = 476;
  constexpr uint32_t kEndMark = 0x0ab16f30;
  constexpr uint32_t kNotForFlash = 0x1;
  constexpr uint32_t kHasFamily = 0x2000;
  FlashRuns runs(file);
  for (size_t at = 0; at < bytes.size(); at += kBlock) {
    const std::string_view block = bytes.substr(at, kBlock);
    // The format lets other blocks lie between its own.
    if (!is_uf2(block)) continue;
    if (block.size() < kBlock || little_endian(block, kBlock - 4, 4) != kEndMark ||
        little_endian(block, 16, 4) > kLongestPayload)
      throw InputError(cat(file, ": the UF2 block at byte ", at, " is cut off or damaged"));
    const uint32_t flags = little_endian(block, 8, 4);
    if ((flags & kNotForFlash) != 0) continue;
    runs.add((flags & kHasFamily) != 0 ? little_endian(block, 28, 4) : 0,
             little_endian(block, 12, 4), block.substr(kHeader, little_endian(block, 16, 4)));
  }
  return runs.take();
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_IMAGE_FLASH_RUNS_HPP_
