/// @file
/// Words results into a caller's buffer, without printf.
#ifndef PREFLITE_DESCRIBE_HPP_
#define PREFLITE_DESCRIBE_HPP_

#include "detail/needs_cxx14.hpp"
#ifdef PREFLITE_HAS_CXX14

#include <stddef.h>
#include <stdint.h>

#include "check_io.hpp"
#include "check_ops.hpp"
#include "names.hpp"
#include "register_ops.hpp"

namespace preflite {

namespace detail {

class TextWriter {
 public:
  constexpr TextWriter(char* buffer, size_t capacity) : buffer_(buffer), capacity_(capacity) {
    if (capacity_ != 0) buffer_[0] = '\0';
  }

  constexpr size_t length() const { return length_; }

  // A name from a model must not steer the terminal that shows it.
  template <class Char>
  constexpr TextWriter& text(const Char* from) {
    for (; *from != 0; ++from) put(*from >= ' ' && *from <= '~' ? static_cast<char>(*from) : '?');
    return *this;
  }

  constexpr TextWriter& number(uint32_t value) {
    uint32_t unit = 1;
    while (value / unit >= 10) unit *= 10;
    for (; unit != 0; unit /= 10) put(static_cast<char>('0' + value / unit % 10));
    return *this;
  }

  constexpr void put(char letter) {
    if (length_ + 1 >= capacity_) return;
    buffer_[length_++] = letter;
    buffer_[length_] = '\0';
  }

 private:
  char* buffer_;
  size_t capacity_;
  size_t length_ = 0;
};

constexpr void word_out(TextWriter& out, Error error) {
  out.text(message_of(error.code));
  if (error.is_damage()) out.text(" (at byte ").number(error.offset).text(")");
}

template <class T>
constexpr void word_out(TextWriter& out, const Result<T>& result) {
  word_out(out, result.error());
}

constexpr void word_out(TextWriter& out, OpId op) {
  if (op.has_name()) {
    out.text("CUSTOM:").text(op.custom_name_bytes());
  } else if (*name_of(op.code()) != '\0') {
    out.text(name_of(op.code()));
  } else {
    out.text("BUILTIN_").number(static_cast<uint32_t>(op.code()));
  }
}

constexpr void word_out(TextWriter& out, const MissingOp& missing) {
  word_out(out, missing.op);
  out.text(" is not registered (subgraph ").number(missing.subgraph);
  out.text(", node ").number(missing.node).text(")");
}

constexpr void word_out(TextWriter& out, const CheckResult& result) {
  if (result.error().code != ErrorCode::kMissingOp) return word_out(out, result.error());
  word_out(out, result.first_missing());
  if (result.missing_count() > 1)
    out.text(", and ").number(result.missing_count() - 1).text(" more");
}

constexpr void word_out(TextWriter& out, const RegisterResult& result) {
  if (result.ok()) return word_out(out, result.error());
  word_out(out, result.op());
  out.text(result.error().code == ErrorCode::kAddFailed
               ? " was not added: the resolver is full"
               : " is not registered: add its kernel before register_ops");
}

constexpr void word_out(TextWriter& out, const IoResult& result) {
  if (!result.ok()) {
    out.text(result.is_output() ? "output" : "input");
    if (result.error().code != ErrorCode::kWrongCount) out.text(" ").number(result.index());
    out.text(": ");
  }
  word_out(out, result.error());
}

}  // namespace detail

/// Words an Error, Result, OpId, MissingOp, CheckResult, RegisterResult or IoResult as one line of
/// ASCII; with `tflm.hpp`, also a ModelFault, ModelResult or UpdateResult. The text is cut to fit
/// and ends in a NUL. Returns its length.
template <class Subject>
constexpr size_t describe(const Subject& subject, char* buffer, size_t capacity) {
  detail::TextWriter out(buffer, capacity);
  word_out(out, subject);
  return out.length();
}

/// The same into an array, which it returns: `puts(describe(result, line))`.
template <class Subject, size_t kCapacity>
constexpr const char* describe(const Subject& subject, char (&buffer)[kCapacity]) {
  describe(subject, buffer, kCapacity);
  return buffer;
}

}  // namespace preflite

#endif  // PREFLITE_HAS_CXX14
#endif  // PREFLITE_DESCRIBE_HPP_
