#include "arguments.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <preflite/host/text.hpp>

#include "strings.hpp"

namespace cli {

namespace {

std::vector<Option> options_of(const Command& command) {
  std::vector<Option> options = command.options;
  options.push_back(
      {"--array", "NAME", "the model to take from a file with several; or write FILE:NAME"});
  options.push_back({"-D", "NAME[=VALUE]", "define a macro for the C sources that are read", true});
  options.push_back({"-U", "NAME", "state that a macro is not defined", true});
  options.push_back({"-o", "FILE", "write to FILE, whole or not at all"});
  return options;
}

bool is_option(const std::string& word) { return word.size() > 1 && word[0] == '-'; }

bool is_long_option(const std::string& word) { return is_option(word) && word[1] == '-'; }

// So that "CMSIS-NN" is "cmsis_nn".
std::string letters_and_digits(std::string word) {
  const auto is_other = [](unsigned char c) { return std::isalnum(c) == 0; };
  word.erase(std::remove_if(word.begin(), word.end(), is_other), word.end());
  return lower(word);
}

template <class Number>
std::optional<Number> whole_text_as(const std::string& text) {
  const char* const first = text.data() + (text[0] == '+' ? 1 : 0);
  const char* const last = text.data() + text.size();
  Number number{};
  const std::from_chars_result result = std::from_chars(first, last, number);
  return result.ec == std::errc() && result.ptr == last ? std::optional(number) : std::nullopt;
}

}  // namespace

Arguments::Arguments(const Command& command, const std::vector<std::string>& words) {
  bool only_operands = false;
  for (size_t at = 0; at < words.size(); ++at) {
    if (only_operands || !is_option(words[at])) {
      operands_.push_back(words[at]);
    } else if (words[at] == "--") {
      only_operands = true;
    } else {
      at = take_option(command, words, at);
    }
  }
  if (command.also_takes != nullptr && command.also_takes(operands_)) return;
  const auto named =
      static_cast<size_t>(1 + std::count(command.operands.begin(), command.operands.end(), ' '));
  const auto optional =
      static_cast<size_t>(std::count(command.operands.begin(), command.operands.end(), '['));
  if (operands_.size() + optional < named)
    throw UsageError(cat(command.name, " needs ", command.operands));
  if (operands_.size() > named && command.operands.find("...") == std::string::npos)
    throw UsageError(
        cat("unexpected \"", operands_[named], "\"; ", command.name, " takes ", command.operands));
}

// Returns the index of the last word that it used.
size_t Arguments::take_option(const Command& command, const std::vector<std::string>& words,
                              size_t at) {
  const std::string& word = words[at];
  const bool is_long = is_long_option(word);
  const size_t end = is_long ? std::min(word.find('='), word.size()) : 2;
  const std::string name = word.substr(0, end) == "--output" ? "-o" : word.substr(0, end);
  const std::vector<Option> options = options_of(command);
  const auto option = std::find_if(options.begin(), options.end(),
                                   [&](const Option& known) { return known.name == name; });
  if (option == options.end()) {
    std::vector<std::string> names;
    for (const Option& known : options) names.push_back(known.name);
    throw UsageError(cat("unknown option ", word, "; the nearest is ",
                         preflite::host::nearest_name(word.substr(0, word.find('=')), names)));
  }
  const bool is_list = ends_with(option->value, "...");
  if (has(name) && !option->repeats && !is_list && !option->value.empty())
    throw UsageError(name + " is given twice");
  std::vector<std::string>& values = values_[name];
  if (option->value.empty()) {
    if (end != word.size()) throw UsageError(name + " takes no value");
    return at;
  }
  if (end == word.size() && (at + 1 == words.size() || is_long_option(words[at + 1])))
    throw UsageError(cat(name, " needs ", option->value));
  values.push_back(end == word.size() ? words[++at] : word.substr(end + (is_long ? 1 : 0)));
  while (is_list && at + 1 < words.size() && !is_option(words[at + 1]) &&
         !ends_with(lower(words[at + 1]), ".tflite"))
    values.push_back(words[++at]);
  return at;
}

std::vector<std::string> Arguments::all(const std::string& option) const {
  return has(option) ? values_.at(option) : std::vector<std::string>();
}

std::string Arguments::get(const std::string& option, const std::string& otherwise) const {
  return has(option) ? values_.at(option).back() : otherwise;
}

std::string Arguments::choice(const std::string& option,
                              const std::vector<std::string>& choices) const {
  const std::string value = get(option, choices[0]);
  for (const std::string& known : choices) {
    if (letters_and_digits(known) == letters_and_digits(value)) return known;
  }
  throw UsageError(cat(option, " is \"", value, "\", and must be one of: ", join(choices)));
}

double Arguments::share(const std::string& option, double otherwise) const {
  if (!has(option)) return otherwise;
  const std::string text = get(option);
  const bool is_percent = ends_with(text, "%");
  const std::optional<double> value =
      whole_text_as<double>(text.substr(0, text.size() - (is_percent ? 1 : 0)));
  if (!value || !std::isfinite(*value) || *value < 0)
    throw UsageError(cat(option, " is \"", text, "\", and must be a share such as 0.01 or 1%"));
  return is_percent ? *value / 100 : *value;
}

std::optional<size_t> Arguments::count(const std::string& option, const std::string& noun) const {
  if (!has(option)) return std::nullopt;
  const std::optional<size_t> value = whole_text_as<size_t>(get(option));
  if (value.value_or(0) == 0)
    throw UsageError(cat(option, " is \"", get(option), "\", and must be a number of ", noun));
  return value;
}

void Arguments::at_most_one_of(const std::vector<std::string>& options) const {
  std::vector<std::string> given;
  std::copy_if(options.begin(), options.end(), std::back_inserter(given),
               [&](const std::string& option) { return has(option); });
  if (given.size() > 1) throw UsageError(join(given, " and ") + " cannot be given together");
}

void Arguments::refuse(const std::vector<std::string>& options, const std::string& where) const {
  for (const std::string& option : options) {
    if (has(option)) throw UsageError(cat(option, " has no meaning ", where));
  }
}

std::string help_for(const Command& command) {
  constexpr size_t kColumn = 26;
  std::string help = cat("usage: preflite ", command.name, " ", command.operands, " [options]\n\n",
                         command.summary, "\n\noptions:\n");
  for (const Option& option : options_of(command)) {
    const std::string left = cat("  ", option.name, " ", option.value, " ");
    help +=
        cat(left, std::string(kColumn - std::min(kColumn, left.size()), ' '), option.help, "\n");
  }
  return cat(help, "\nexample:\n  preflite ", command.name, " ", command.example, "\n");
}

}  // namespace cli
