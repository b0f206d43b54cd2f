#include "strings.hpp"

#include <cctype>
#include <sstream>

namespace cli {

std::string run_together(std::initializer_list<Piece> pieces) {
  std::string text;
  for (const Piece& piece : pieces) text += piece.text();
  return text;
}

std::string join(const std::vector<std::string>& items, std::string_view separator) {
  std::string text;
  for (size_t i = 0; i < items.size(); ++i) text.append(i == 0 ? "" : separator).append(items[i]);
  return text;
}

std::string first_few(std::vector<std::string> items) {
  constexpr size_t kFew = 8;
  const size_t count = items.size();
  items.resize(std::min(count, kFew));
  return count == 0 ? "none"
                    : join(items) + (count > kFew ? cat(" and ", count - kFew, " more") : "");
}

std::string clipped(std::string_view text, size_t most) {
  if (text.size() <= most) return std::string(text);
  while (most != 0 && (text[most] & 0xc0) == 0x80) --most;
  return cat(text.substr(0, most), "...");
}

std::string counted(uint64_t count, std::string_view noun) {
  return cat(count, " ", noun, count != 1 ? "s" : "");
}

std::string lower(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

bool ends_with(std::string_view text, std::string_view end) {
  return end.size() <= text.size() && text.compare(text.size() - end.size(), end.size(), end) == 0;
}

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

}  // namespace cli
