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

namespace preflite {
namespace host {

namespace detail {

class ArrayReader {
 public:
  ArrayReader(const TextFile& file, const Defines& defines)
      : name_(file.name), source_(file, defines, context_) {}

  std::vector<CArray> read() {
    constexpr size_t kLongestDeclaration = 256;
    for (advance(); token_.kind != Token::kEnd;) {
      if ((token_.is("{") || token_.kind == Token::kString) && start_array()) continue;
      if (token_.is(";")) note_constant();
      statement_.push_back(token_);
      if (among(token_.text, "; { }") || statement_.size() > kLongestDeclaration)
        statement_.clear();
      advance();
    }
    if (models_.empty() && !near_miss_.empty()) throw InputError(near_miss_);
    for (CArray& array : models_) find_length(array);
    return std::move(models_);
  }

 private:
  void advance() { token_ = source_.next(); }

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
    const bool is_model = has_model_identifier(array->bytes());
    if (is_model && !fault.empty()) throw InputError(fault);
    if (is_model) {
      models_.push_back(std::move(*array));
    } else if (near_miss_.empty() || array->data.size() > near_miss_size_) {
      const std::string cause =
          array->data.empty()
              ? " is empty"
              : ": " + explain_damage(array->bytes(), ops_of(array->bytes()).error());
      near_miss_ =
          fault.empty() ? cat(name_, ":", array->line, ": the array ", array->name, cause) : fault;
      near_miss_size_ = array->data.size();
    }
    return true;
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
      if (fault.empty()) fault = cat(name_, ":", at.line, ": the array ", array.name, " ", cause);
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

  std::string name_;
  ScanContext context_;
  Preprocessor source_;
  Token token_;
  Tokens statement_;
  std::map<std::string_view, int64_t> constants_;
  std::vector<CArray> models_;
  std::string near_miss_;
  size_t near_miss_size_ = 0;
};

}  // namespace detail

inline std::vector<CArray> find_model_arrays(const TextFile& file, const Defines& defines) {
  return detail::ArrayReader(file, defines).read();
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
