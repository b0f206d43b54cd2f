/// @file
/// Opens a model, or says in words why it is none.
#ifndef PREFLITE_HOST_OPEN_HPP_
#define PREFLITE_HOST_OPEN_HPP_

#include <string>
#include <string_view>

#include "../model.hpp"
#include "../names.hpp"
#include "text.hpp"

namespace preflite {
namespace host {

/// Whether the bytes carry the identifier of a .tflite file. Not for new use.
inline bool has_model_identifier(Bytes bytes) {
  return bytes.size() >= 8 && view_of(bytes).substr(4, 4) == "TFL3";
}

/// What a file that is no model looks like, and what to do about it; "" if it is not recognised.
inline std::string foreign_file_hint(Bytes bytes) {
  using detail::starts_with;
  const std::string_view start = view_of(bytes).substr(0, 256);
  const std::string text =
      detail::lower(detail::trim(detail::replace_all(start, "\xef\xbb\xbf", "")));
  if (starts_with(text, "version https://git-lfs")) {
    return "a Git LFS pointer; run `git lfs pull` to get the model";
  }
  if (starts_with(text, "<") &&
      (detail::has(text, "<!doctype html") || detail::has(text, "<html"))) {
    return "an HTML page; download the raw file, not the page that shows it";
  }
  if (starts_with(start, "PK\3\4") || starts_with(start, "PK\5\6")) {
    return "a zip archive; unzip it, or convert it if it is a .keras or PyTorch model";
  }
  if (starts_with(start, "\x89HDF"))
    return "an HDF5 (Keras) model; convert it with tf.lite.TFLiteConverter";
  if (starts_with(start, "\x1f\x8b")) return "a gzip archive; unpack it";
  if (starts_with(start, "\xff\xfe") || starts_with(start, "\xfe\xff")) {
    return "UTF-16 text; save a C array as UTF-8, and copy a model in binary mode";
  }
  if (start.size() >= 8 && start[3] == '\0' &&
      std::all_of(start.begin() + 4, start.begin() + 8, detail::is_word)) {
    return detail::cat("another kind of FlatBuffer, with the identifier ", start.substr(4, 4));
  }
  return "";
}

/// The cause and byte offset of an error from open_model(), check_ops() or ops_of().
inline std::string explain_damage(Bytes bytes, Error error) {
  if (bytes.empty()) return "the file is empty (at byte 0)";
  const std::string hint = has_model_identifier(bytes) ? "" : foreign_file_hint(bytes);
  return detail::cat(message_of(error.code), " (at byte ", error.offset, " of ", bytes.size(), ")",
                     hint.empty() ? "" : "; it looks like ", hint);
}

/// open_model(), throwing InputError with `name` and explain_damage() on failure.
inline Model open_or_throw(Bytes bytes, const std::string& name) {
  const Result<Model> model = open_model(bytes);
  if (!model.ok()) throw InputError(name + ": " + explain_damage(bytes, model.error()));
  return model.value();
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_OPEN_HPP_
