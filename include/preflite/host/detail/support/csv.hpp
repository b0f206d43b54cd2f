// Splits CSV into rows, as spreadsheets write it.
#ifndef PREFLITE_HOST_DETAIL_SUPPORT_CSV_HPP_
#define PREFLITE_HOST_DETAIL_SUPPORT_CSV_HPP_

#include <string>
#include <vector>

#include "../../text.hpp"

namespace preflite {
namespace host {
namespace detail {

class CsvReader {
 public:
  CsvReader(std::string_view text, char separator) : text_(text), separator_(separator) {}

  // The line on which the last row started.
  size_t line() const { return row_line_; }
  bool has_open_quote() const { return is_quoted_; }
  // Whether the last row was past the limit, so that its cells are not whole.
  bool is_too_long() const { return at_ - row_start_ > kLongestRow; }

  // Reads a row's cells, trimmed unless quoted. False at the end.
  bool next(std::vector<std::string>& cells) {
    cells.clear();
    if (at_ >= text_.size()) return false;
    row_line_ = line_;
    row_start_ = at_;
    for (bool more = true; more;)
      more = read_cell(is_too_long() ? cells.back() : cells.emplace_back());
    return true;
  }

 private:
  // It bounds the memory, whatever the file.
  static constexpr size_t kLongestRow = size_t{1} << 20;

  // Returns whether the row goes on.
  bool read_cell(std::string& cell) {
    bool was_quoted = false;
    bool is_blank = true;
    char c = '\n';
    while (at_ < text_.size()) {
      if (is_too_long()) cell.clear();
      c = text_[at_++];
      if (c == '\r' && text_.substr(at_, 1) == "\n") c = text_[at_++];
      if (c == '\r' || c == '\n') ++line_;
      if (is_quoted_) {
        if (c == '"' && text_.substr(at_, 1) == "\"") {
          cell += text_[at_++];
        } else if (c == '"') {
          is_quoted_ = false;
        } else {
          cell += c;
        }
      } else if (c == separator_ || c == '\r' || c == '\n') {
        break;
      } else if (c == '"' && is_blank && !was_quoted) {
        cell.clear();
        is_quoted_ = was_quoted = true;
      } else if (!was_quoted || !is_space(c)) {
        cell += c;
        is_blank = is_blank && is_space(c);
      }
      c = '\n';
    }
    if (!was_quoted) cell = std::string(trim(cell));
    return c == separator_;
  }

  std::string_view text_;
  char separator_;
  size_t at_ = 0;
  size_t row_start_ = 0;
  size_t line_ = 1;
  size_t row_line_ = 0;
  bool is_quoted_ = false;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SUPPORT_CSV_HPP_
