// Reads JSON strictly enough to tell when the command writes it wrongly.
#ifndef PREFLITE_TESTS_SUPPORT_JSON_READER_HPP_
#define PREFLITE_TESTS_SUPPORT_JSON_READER_HPP_

#include <cstdlib>
#include <cstring>
#include <preflite/host/json.hpp>
#include <stdexcept>
#include <string>

namespace test {

class JsonReader {
 public:
  static preflite::host::Json parse(const std::string& text) {
    JsonReader reader(text);
    Json json = reader.value();
    reader.require(reader.peek() == '\0');
    return json;
  }

 private:
  using Json = preflite::host::Json;

  explicit JsonReader(const std::string& text) : at_(text.c_str()) {}

  void require(bool holds) const {
    if (!holds) throw std::runtime_error("bad JSON at: " + std::string(at_).substr(0, 40));
  }

  char peek() {
    while (*at_ == ' ' || *at_ == '\n') ++at_;
    return *at_;
  }

  bool take(char c) { return peek() == c && ++at_ != nullptr; }

  std::string string() {
    require(take('"'));
    std::string text;
    for (; *at_ != '"'; ++at_) {
      require(static_cast<unsigned char>(*at_) >= ' ');
      if (*at_ != '\\' || *++at_ != 'u') {
        text += *at_;
      } else {
        text += static_cast<char>(std::stoi(std::string(at_ + 1, 4), nullptr, 16));
        at_ += 4;
      }
    }
    ++at_;
    return text;
  }

  Json items(char close) {
    Json json = close == '}' ? Json::object() : Json::array();
    if (take(close)) return json;
    do {
      if (close == ']') {
        json.push(value());
        continue;
      }
      const std::string key = string();
      require(take(':'));
      json.set(key, value());
    } while (take(','));
    require(take(close));
    return json;
  }

  Json value() {
    if (take('{')) return items('}');
    if (take('[')) return items(']');
    if (peek() == '"') return string();
    const char* start = at_;
    at_ += std::strcspn(at_, ",]} \n");
    const std::string word(start, at_);
    if (word == "null") return {};
    if (word == "true" || word == "false") return word == "true";
    require(!word.empty() && word.find_first_not_of("0123456789+-.e") == std::string::npos);
    return word.find_first_of(".e") == std::string::npos ? Json(std::stoll(word))
                                                         : Json(std::stod(word));
  }

  const char* at_;
};

}  // namespace test

#endif  // PREFLITE_TESTS_SUPPORT_JSON_READER_HPP_
