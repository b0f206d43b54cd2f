// The preflite command: picks a command, and turns what it throws into exit code 2.
#include <iostream>
#include <preflite/version.hpp>

#include "commands.hpp"
#include "render.hpp"

namespace cli {
namespace {

std::vector<Command> all_commands() {
  return {ops_command(),     resolver_command(), check_command(),    memory_command(),
          embed_command(),   inspect_command(),  dump_command(),     quant_command(),
          weights_command(), diff_command(),     contract_command(), gate_command(),
          explain_command(), kernels_command()};
}

std::string overview() {
  std::vector<Row> rows;
  for (const Command& command : all_commands())
    rows.push_back({command.name, command.summary.substr(0, command.summary.find('\n'))});
  return cat("usage: preflite COMMAND [arguments]\n\n", table_text(rows, "  "),
             "\nA MODEL is a .tflite file, a C source or any other file that holds one, or - for "
             "standard input.\n"
             "Exit status: 0 fine; 1 an error finding, or a difference; 2 could not run.\n"
             "See `preflite COMMAND --help`, and `preflite --version`.\n");
}

bool asks_for_help(const std::string& word) { return word == "--help" || word == "-h"; }

ExitCode run(std::vector<std::string> words, std::string& hint) {
  if (words.empty()) {
    std::cerr << overview();
    return kCouldNotRun;
  }
  if (words[0] == "help") words = {words.size() > 1 ? words[1] : "--help", "--help"};
  if (std::count(words.begin(), words.end(), "--version") != 0) {
    std::cout << cat("preflite " PREFLITE_VERSION "\nschema ", PREFLITE_SCHEMA_VERSION,
                     " (" PREFLITE_SCHEMA_REVISION ")\n");
    return kFine;
  }
  if (asks_for_help(words[0])) {
    std::cout << overview();
    return kFine;
  }
  std::vector<std::string> names;
  for (const Command& command : all_commands()) {
    names.push_back(command.name);
    if (command.name != words[0]) continue;
    hint = cat("preflite ", command.name, " --help");
    if (std::none_of(words.begin(), words.end(), asks_for_help))
      return command.run(Arguments(command, {words.begin() + 1, words.end()}));
    std::cout << help_for(command);
    return kFine;
  }
  throw UsageError(cat("unknown command \"", words[0], "\"; the nearest is ",
                       host::nearest_name(words[0], names)));
}

}  // namespace
}  // namespace cli

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  std::string hint = "preflite --help";
  try {
    return cli::run({argv + 1, argv + argc}, hint);
  } catch (const cli::UsageError& error) {
    std::cerr << "preflite: " << preflite::host::printable(error.what()) << "\nSee `" << hint
              << "`.\n";
  } catch (const std::bad_alloc&) {
    std::cerr << "preflite: out of memory\n";
  } catch (const std::exception& error) {
    std::cerr << "preflite: " << preflite::host::printable(error.what()) << "\n";
  }
  return cli::kCouldNotRun;
}
