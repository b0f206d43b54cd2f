// Writes results so that nothing is lost.
#ifndef PREFLITE_CLI_OUTPUT_HPP_
#define PREFLITE_CLI_OUTPUT_HPP_

#include <functional>
#include <ostream>
#include <string>

namespace cli {

using Writer = std::function<void(std::ostream&)>;

// Writes to standard output if `path` is "" or "-". A file is replaced whole or not at all, and
// never if it was read as an InputFile or has been written. What is open already is added to.
void write_output(const std::string& path, const Writer& write);

}  // namespace cli

#endif  // PREFLITE_CLI_OUTPUT_HPP_
