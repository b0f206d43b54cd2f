// Reads the rules of a contract.
#ifndef PREFLITE_HOST_DETAIL_CONTRACT_READING_HPP_
#define PREFLITE_HOST_DETAIL_CONTRACT_READING_HPP_

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <vector>

#include "../../contract.hpp"
#include "op_words.hpp"

namespace preflite {
namespace host {

namespace detail {

constexpr std::string_view kTensorKeys = "shape type quantization scale zero_point";
constexpr std::string_view kModelKeys =
    "format inputs outputs allowed_ops forbidden_ops custom_ops flex_ops first_layer last_layer "
    "max_size max_parameters max_arena max_runtime check";
constexpr std::string_view kQuantizationKinds = "none any per-tensor per-channel blockwise";

// The one of `words` that `text` spells, in any case and with any separators.
inline std::optional<std::string> spelling_among(std::string_view text, std::string_view words) {
  for (const std::string_view word : split(words)) {
    if (folded(word) == folded(text)) return std::string(word);
  }
  return std::nullopt;
}

inline void read_key(std::string_view text, Rule& rule) {
  if (const auto key = spelling_among(text, kModelKeys)) {
    rule.key = *key;
    return;
  }
  const std::string plain = folded(text);
  const std::string side = starts_with(plain, "out") ? "output" : "input";
  const size_t first = std::min(plain.find_first_of("0123456789"), plain.size());
  const size_t end = std::min(plain.find_first_not_of("0123456789", first), plain.size());
  const std::string digits = plain.substr(first, end - first);
  const std::optional<size_t> index = digits.empty() ? 0 : parse<size_t>(digits);
  std::vector<std::string> keys;
  for (const std::string_view key : split(kModelKeys)) keys.emplace_back(key);
  for (const std::string_view property : split(kTensorKeys)) {
    keys.push_back(cat(side, ".", digits, digits.empty() ? "" : ".", property));
    if (!index || folded(keys.back()) != plain) continue;
    rule.key = cat(side, ".", property);
    rule.index = *index;
    return;
  }
  throw InputError(cat("unknown key \"", text, "\"; the nearest is ", nearest(text, keys)));
}

template <class T>
T required(const std::optional<T>& value, std::string_view text, std::string_view what) {
  if (!value) throw InputError(cat("\"", text, "\" is not ", what));
  return *value;
}

inline std::vector<int64_t> read_shape(std::string_view text) {
  std::vector<int64_t> shape;
  if (lower(text) == "scalar") return shape;
  const std::string plain = replace_all(lower(text), "\xc3\x97", "x");
  for (const std::string_view size : split(plain, "[](),;x \t")) {
    shape.push_back(among(size, "* ? -1 none any")
                        ? -1
                        : int64_t{required(parse<uint32_t>(size), size, "a size or *")});
  }
  return shape;
}

inline std::string read_layer_word(std::string_view word) {
  if (const auto kind = spelling_among(word, "hybrid per-tensor per-channel")) return *kind;
  return type_name(parse_type(folded(word) == "int16x8" ? "int16" : word));
}

inline void read_value(std::string_view text, Rule& rule) {
  const std::string_view key = std::string_view(rule.key).substr(rule.key.find('.') + 1);
  const std::vector<std::string_view> words = split(text, ",;| \t\"'[]");
  if (text.empty()) throw InputError(rule.key + " has no value");
  if (among(key, "format inputs outputs")) {
    rule.number = required(parse<uint32_t>(text), text, "a whole number");
  } else if (key == "max_parameters") {
    // Counts go by thousands, where bytes go by 1024.
    const size_t unit = std::string_view("kmg").find(lower(text.back()));
    const double count =
        required(parse<double>(trim(text.substr(0, text.size() - (unit < 3 ? 1 : 0)))), text,
                 "a count such as 250000 or 250k");
    const double total = count * (unit < 3 ? std::pow(1000.0, static_cast<double>(unit + 1)) : 1);
    const bool is_plain = total >= 0 && total < 0x1p62 && (unit < 3 || !has(text, "."));
    rule.number =
        required(is_plain ? std::optional(static_cast<uint64_t>(std::round(total))) : std::nullopt,
                 text, "a plain count");
  } else if (among(key, "max_size max_arena")) {
    rule.number = required(parse_size(text), text, "a size such as 65536 or 64K");
  } else if (key == "max_runtime") {
    rule.release = required(parse_release(text), text, "a release such as 2.15");
  } else if (among(key, "custom_ops flex_ops check")) {
    const std::string word =
        required(spelling_among(text, "yes true on allowed pass no false off forbidden none"), text,
                 "yes or no");
    rule.number = among(word, "yes true on allowed pass") ? 1 : 0;
  } else if (key == "shape") {
    rule.shape = read_shape(text);
  } else if (key == "scale" || key == "zero_point") {
    rule.real = required(parse<double>(replace_all(text, ",", ".")), text, "a number");
  } else if (key == "quantization") {
    rule.names = {required(spelling_among(text, kQuantizationKinds), text,
                           "one of: " + std::string(kQuantizationKinds))};
  } else if (words.empty()) {
    throw InputError(rule.key + " has no value");
  } else if (key == "type") {
    for (const std::string_view word : words) rule.names.insert(type_name(parse_type(word)));
  } else if (ends_with(key, "_layer")) {
    for (const std::string_view word : words) rule.names.insert(read_layer_word(word));
  } else if (lower(text) != "none") {
    for (const std::string_view word : words) rule.names.insert(parse_op(decode_op(word)));
  }
}

}  // namespace detail

inline Rule parse_rule(std::string_view key, std::string_view value) {
  Rule rule;
  detail::read_key(detail::trim(key), rule);
  value = detail::trim(value);
  if (value.size() > 1 && detail::has("\"'", value.substr(0, 1)) && value.back() == value[0])
    value = value.substr(1, value.size() - 2);
  detail::read_value(value, rule);
  return rule;
}

inline Contract parse_contract(const TextFile& file) {
  Contract contract;
  std::map<std::pair<std::string, size_t>, size_t> places;
  size_t number = 0;
  for (std::string_view line : detail::lines_of(detail::body_of(file, kMaxContractMiB))) {
    ++number;
    line = detail::trim(line.substr(0, line.find('#')));
    if (line.empty()) continue;
    try {
      const size_t equals = std::min(line.find_first_of("=:"), line.size());
      if (equals == line.size())
        throw InputError(
            detail::cat("expected key = value, not \"", line, "\"; start a comment with #"));
      Rule rule = parse_rule(line.substr(0, equals), line.substr(equals + 1));
      rule.file = file.name;
      rule.line = number;
      if (rule.key == "format") {
        if (rule.number != kContractFormat)
          throw InputError(detail::cat("format ", rule.number,
                                       " is not one that this preflite reads; update preflite"));
        continue;
      }
      const auto [place, is_new] = places.emplace(std::pair(rule.key, rule.index), contract.size());
      if (is_new) {
        contract.push_back(rule);
      } else if (detail::among(rule.key, "allowed_ops forbidden_ops")) {
        contract[place->second].names.merge(rule.names);
      } else {
        throw InputError(
            detail::cat("this rule is already given at line ", contract[place->second].line));
      }
    } catch (const InputError& error) {
      throw InputError(file.name, number, error.what());
    }
  }
  const auto demands = [](const Rule& rule) {
    if (detail::among(rule.key, "custom_ops flex_ops")) return rule.number == 0;
    return rule.key == "check" ? rule.number != 0
                               : rule.key != "forbidden_ops" || !rule.names.empty();
  };
  if (std::none_of(contract.begin(), contract.end(), demands))
    throw InputError(file.name + ": the contract has no rule, so every model would pass");
  return contract;
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_CONTRACT_READING_HPP_
