// Finds the arrays of bytes in a source file.
#ifndef PREFLITE_HOST_DETAIL_SOURCE_ARRAY_READER_HPP_
#define PREFLITE_HOST_DETAIL_SOURCE_ARRAY_READER_HPP_

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "../../c_array.hpp"
#include "cpp_preprocessor.hpp"
#include "included_bytes.hpp"

namespace preflite {
namespace host {

namespace detail {

class ArrayReader {
 public:
  ArrayReader(FileId file, const Defines& defines, ScanContext& context)
      : file_(file),
        files_(context.files),
        name_(files_.name(file)),
        source_({file}, defines, context) {}

  // With no model, the array that comes nearest to one is an error.
  std::vector<CArray> read() {
    std::vector<CArray> models = read_models();
    if (models.empty() && !near_miss_.empty()) throw InputError(near_miss_);
    return models;
  }

  // Those that the file itself declares. What it includes gives only macros, constants and values.
  std::vector<CArray> read_models() {
    constexpr size_t kLongestDeclaration = 256;
    for (advance(); token_.kind != Token::kEnd;) {
      if (token_.file == file_) {
        if ((token_.is("{") || token_.kind == Token::kString) && start_array()) continue;
        note_included_bytes();
      }
      if (token_.is(";")) note_constant();
      statement_.push_back(token_);
      const bool is_overlong = statement_.size() > kLongestDeclaration;
      if (is_overlong) source_.skip_numbers();
      if (is_overlong || among(token_.text, "; { }")) statement_.clear();
      advance();
    }
    for (CArray& array : models_) find_length(array);
    return std::move(models_);
  }

 private:
  void advance() { token_ = source_.next(); }

  // Returns the fault, if there is one.
  std::string append_file(CArray& array, std::string_view written) {
    const std::optional<FileId> file = files_.find(written, file_, file_);
    if (!file) return cat("takes its bytes from \"", written, "\", which was not found");
    const FileContents contents = files_.peek(*file);
    // A file may be named any number of times.
    included_size_ += contents.bytes.size();
    if (included_size_ > kMaxSourceMiB << 20)
      return cat("takes more than ", kMaxSourceMiB, " MiB from other files");
    array.data += view_of(contents.bytes);
    return "";
  }

  void note_included_bytes() {
    const std::optional<IncludedBytes> included = included_bytes(statement_, token_);
    if (!included) return;
    CArray array;
    array.name = included->symbol;
    array.line = token_.line;
    array.is_const = true;
    array.alignment = included->is_aligned ? static_cast<int64_t>(kTflmAlignment) : 1;
    const std::string fault = append_file(array, included->file);
    keep(std::move(array),
         fault.empty() ? "" : cat(name_, ":", token_.line, ": ", included->symbol, " ", fault));
  }

  Value evaluate(size_t first, size_t end) const {
    if (first >= end) return std::nullopt;
    const Tokens tokens(statement_.begin() + static_cast<ptrdiff_t>(first),
                        statement_.begin() + static_cast<ptrdiff_t>(end));
    return Expression::evaluate(tokens, [&](const Token& name) -> Value {
      const auto found = constants_.find(name.text);
      return found == constants_.end() ? std::nullopt : Value(found->second);
    });
  }

  size_t find(std::string_view text, size_t from = 0) const {
    while (from < statement_.size() && !statement_[from].is(text)) ++from;
    return from;
  }

  void note_constant() {
    const size_t equals = find("=");
    if (equals == 0 || equals == statement_.size() || !statement_[equals - 1].is_name()) return;
    if (const Value value = evaluate(equals + 1, statement_.size()))
      constants_[statement_[equals - 1].text] = *value;
  }

  // Reads `type name[size] attributes =` or `array<type, size> name =` from the statement so far.
  std::optional<CArray> declared_array() const {
    size_t name = 0;
    while (name + 1 < statement_.size() &&
           !(statement_[name].is_name() && statement_[name + 1].is("[") &&
             find("[", name + 2) != name + 2))
      ++name;
    CArray array;
    if (name + 1 < statement_.size()) {
      array.declared_size = evaluate(name + 2, find("]", name + 2));
    } else if (find("array") < statement_.size()) {
      name = find(">") + 1;
    } else {
      return std::nullopt;
    }
    const size_t equals = find("=");
    const bool ends_declaration =
        equals + 1 == statement_.size() ||
        (equals == statement_.size() && token_.is("{") && !statement_.back().is(")"));
    if (name == 0 || name >= equals || !ends_declaration) return std::nullopt;
    array.name = statement_[name].text;
    array.line = statement_[name].line;
    for (size_t i = 0; i < statement_.size(); ++i) {
      const std::string word = lower(statement_[i].text);
      if (i < name &&
          (word == "*" ||
           among(word, "float double uint16_t int16_t uint32_t int32_t short int long")))
        return std::nullopt;
      array.is_const = array.is_const || among(word, "const constexpr progmem");
      if (i == name || !statement_[i].is_name() || !has(word, "align")) continue;
      const Value stated = find("(", i) == i + 1 ? evaluate(i + 2, find(")", i)) : std::nullopt;
      array.alignment = stated.value_or(kTflmAlignment);
    }
    return array;
  }

  bool start_array() {
    std::optional<CArray> array = statement_.empty() ? std::nullopt : declared_array();
    if (!array) return false;
    statement_.clear();
    const std::string fault = read_values(*array);
    keep(std::move(*array), fault);
    return true;
  }

  void keep(CArray array, const std::string& fault) {
    const bool is_model = has_model_identifier(array.bytes());
    if (is_model && !fault.empty()) throw InputError(fault);
    if (is_model) {
      models_.push_back(std::move(array));
    } else if (near_miss_.empty() || array.data.size() > near_miss_size_) {
      const std::string cause =
          array.data.empty() ? " is empty"
                             : ": " + explain_damage(array.bytes(), ops_of(array.bytes()).error());
      near_miss_ =
          fault.empty() ? cat(name_, ":", array.line, ": the array ", array.name, cause) : fault;
      near_miss_size_ = array.data.size();
    }
  }

  // One element: a number or a character, perhaps with a sign or a cast.
  static Value element_value(const Tokens& element) {
    if (element.size() == 1 && element[0].kind == Token::kNumber)
      return integer_of(element[0].text);
    const auto is_literal = [](const Token& token) {
      return token.kind == Token::kNumber || token.kind == Token::kCharacter;
    };
    const auto literal = std::find_if(element.begin(), element.end(), is_literal);
    if (literal == element.end()) return std::nullopt;
    int64_t sign = 1;
    for (auto at = element.begin(); at != element.end(); ++at) {
      const bool is_cast =
          at->is(")") ||
          (at < literal &&
           among(at->text, "( < > :: std static_cast unsigned signed char uint8_t int8_t byte"));
      if (at < literal && at->is("-")) {
        sign = -sign;
      } else if (at != literal && !is_cast) {
        return std::nullopt;
      }
    }
    std::string character;
    if (literal->kind == Token::kNumber) {
      const Value value = integer_of(literal->text);
      return value ? Value(sign * *value) : value;
    }
    return append_literal(character, literal->text) && character.size() == 1
               ? Value(static_cast<uint8_t>(character[0]))
               : std::nullopt;
  }

  // Returns the first fault, which matters only if the array is a model.
  std::string read_values(CArray& array) {
    std::string fault;
    const auto fail = [&](const Token& at, const std::string& cause) {
      if (fault.empty())
        fault = cat(files_.name(at.file), ":", at.line, ": the array ", array.name, " ", cause);
    };
    const uint32_t condition = token_.condition;
    Tokens element;
    int depth = 0;
    do {
      if (token_.condition != condition) fail(token_, "depends on an #if; settle it with -D or -U");
      if (token_.kind == Token::kString) {
        array.is_string = true;
        if (!append_literal(array.data, token_.text))
          fail(token_, "has an escape that is not a byte");
      } else if (token_.kind == Token::kMissingFile) {
        // Zephyr's build makes NAME.inc of the file NAME.
        const std::string_view original = token_.text.substr(0, token_.text.rfind('.'));
        if (!ends_with(token_.text, ".inc") || !append_file(array, original).empty())
          fail(token_, cat("includes \"", token_.text, "\", which was not found"));
      } else if (token_.kind == Token::kEmbedded) {
        if (const std::string cause = append_file(array, token_.text); !cause.empty())
          fail(token_, cause);
      } else if (token_.is("{")) {
        ++depth;
      } else if (!token_.is(",") && !token_.is("}")) {
        if (element.size() < 16) element.push_back(token_);
      } else {
        depth -= token_.is("}") ? 1 : 0;
        if (!element.empty()) {
          const Value value = element_value(element);
          if (!value)
            fail(element[0], cat("holds \"", element[0].text.substr(0, 40),
                                 element.size() > 1 ? " ..." : "", "\", which is not one number"));
          if (value && (*value > 255 || *value < -128))
            fail(element[0],
                 cat("holds ", *value, ", which is not a byte (over 255 or under -128)"));
          array.data += static_cast<char>(value.value_or(0));
          element.clear();
        }
      }
      advance();
    } while (token_.kind != Token::kEnd && !token_.is(";") &&
             (depth > 0 || token_.kind == Token::kString));
    if (depth > 0 || (array.is_string && token_.kind == Token::kEnd))
      fail(token_, "is cut off: it is never closed");
    return fault;
  }

  // xxd writes name_len. Others write kNameSize, or name_length beside name_data.
  void find_length(CArray& array) const {
    const std::string stem = folded(array.name);
    const std::string short_stem = ends_with(stem, "data") ? stem.substr(0, stem.size() - 4) : stem;
    if (models_.size() * constants_.size() > 1'000'000) return;
    for (const auto& [name, value] : constants_) {
      const std::string key = folded(name);
      for (const std::string& start : {stem, short_stem}) {
        if (!starts_with(key, start) || !among(key.substr(start.size()), "len length size"))
          continue;
        array.length = value;
        array.length_name = name;
      }
    }
  }

  FileId file_;
  SourceFiles& files_;
  std::string name_;
  Preprocessor source_;
  Token token_;
  Tokens statement_;
  std::map<std::string_view, int64_t> constants_;
  std::vector<CArray> models_;
  std::string near_miss_;
  size_t near_miss_size_ = 0;
  size_t included_size_ = 0;
};

}  // namespace detail

inline std::vector<CArray> find_model_arrays(const TextFile& file, const Defines& defines,
                                             const FileReader& reader) {
  detail::ScanContext context(reader);
  return detail::ArrayReader(context.files.add(file), defines, context).read();
}

inline CArray pick_array(std::vector<CArray> arrays, const std::string& file,
                         const std::string& name) {
  std::vector<std::string> listing;
  std::vector<CArray*> matches;
  for (CArray& array : arrays) {
    listing.push_back(
        detail::cat(array.name, " (line ", array.line, ", ", array.data.size(), " bytes)"));
    if (name.empty() || array.name == name) matches.push_back(&array);
  }
  if (matches.size() == 1) return std::move(*matches[0]);
  const bool same_name = matches.size() > 1 && matches[0]->name == matches[1]->name;
  throw InputError(detail::cat(file,
                               matches.empty() ? ": has no model called " + name + "; it holds "
                                               : ": holds several models: ",
                               detail::join(listing),
                               same_name ? "; settle the #if between them with -D or -U"
                                         : "; pick one as " + file + ":NAME"));
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SOURCE_ARRAY_READER_HPP_
