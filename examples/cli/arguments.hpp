// A command's description, and its parsed arguments.
#ifndef PREFLITE_CLI_ARGUMENTS_HPP_
#define PREFLITE_CLI_ARGUMENTS_HPP_

#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace cli {

enum ExitCode : uint8_t { kFine = 0, kFound = 1, kCouldNotRun = 2 };

class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Option {
  std::string name;   // "--json" or "-o".
  std::string value;  // "" for a flag. "FILE..." takes every word up to the next option.
  std::string help;
  bool repeats = false;
};

class Arguments;

struct Command {
  std::string name;
  std::string operands;  // "MODEL", "OLD NEW", "MODEL..." or "[LOG]": this sets how many there are.
  std::string summary;
  std::string example;
  std::vector<Option> options;
  ExitCode (*run)(const Arguments&);
  // Whether it takes these operands too, though `operands` does not say so.
  bool (*also_takes)(const std::vector<std::string>&) = nullptr;
};

class Arguments {
 public:
  // Throws UsageError.
  Arguments(const Command& command, const std::vector<std::string>& words);

  const std::vector<std::string>& operands() const { return operands_; }
  bool has(const std::string& option) const { return values_.count(option) != 0; }
  std::vector<std::string> all(const std::string& option) const;
  std::string get(const std::string& option, const std::string& otherwise = "") const;

  // The value, which must be one of `choices`; the first is the default.
  std::string choice(const std::string& option, const std::vector<std::string>& choices) const;
  // A number that is not negative, such as 0.01 or 1%.
  double share(const std::string& option, double otherwise) const;
  // A whole number above 0, of what `noun` names.
  std::optional<size_t> count(const std::string& option, const std::string& noun) const;
  // Throws if more than one of these is given.
  void at_most_one_of(const std::vector<std::string>& options) const;
  // Throws if any of these is given, since they mean nothing `where`.
  void refuse(const std::vector<std::string>& options, const std::string& where) const;

 private:
  size_t take_option(const Command& command, const std::vector<std::string>& words, size_t at);

  std::vector<std::string> operands_;
  std::map<std::string, std::vector<std::string>> values_;
};

std::string help_for(const Command& command);

}  // namespace cli

#endif  // PREFLITE_CLI_ARGUMENTS_HPP_
