// Putting text together.
#ifndef PREFLITE_CLI_STRINGS_HPP_
#define PREFLITE_CLI_STRINGS_HPP_

#include <charconv>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace cli {

// An argument of cat(): text, or a number in the fewest digits that read back as itself.
class Piece {
 public:
  Piece(const char* text) : text_(text) {}
  Piece(std::string_view text) : text_(text) {}
  Piece(const std::string& text) : text_(text) {}
  template <class Number, class = std::enable_if_t<std::is_arithmetic_v<Number>>>
  Piece(Number number)
      : digit_count_(
            static_cast<size_t>(std::to_chars(digits_, std::end(digits_), number).ptr - digits_)) {}

  std::string_view text() const {
    return digit_count_ != 0 ? std::string_view(digits_, digit_count_) : text_;
  }

 private:
  std::string_view text_;
  char digits_[32] = {};
  size_t digit_count_ = 0;
};

std::string run_together(std::initializer_list<Piece> pieces);

template <class... Parts>
std::string cat(const Parts&... parts) {
  return run_together({Piece(parts)...});
}

std::string join(const std::vector<std::string>& items, std::string_view separator = ", ");

// "a, b and 7 more", or "none".
std::string first_few(std::vector<std::string> items);

// Its start and "...", if it is longer than `most` bytes. No character is cut in two.
std::string clipped(std::string_view text, size_t most = 80);

// "1 note" or "2 notes".
std::string counted(uint64_t count, std::string_view noun);

std::string lower(std::string text);

bool ends_with(std::string_view text, std::string_view end);

// The lines of text that the command itself wrote.
std::vector<std::string> lines_of(const std::string& text);

}  // namespace cli

#endif  // PREFLITE_CLI_STRINGS_HPP_
