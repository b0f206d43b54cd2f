// Each is defined in its own file under commands/.
#ifndef PREFLITE_CLI_COMMANDS_HPP_
#define PREFLITE_CLI_COMMANDS_HPP_

#include "arguments.hpp"

namespace cli {

Command ops_command();
Command resolver_command();
Command check_command();
Command memory_command();
Command embed_command();
Command inspect_command();
Command dump_command();
Command quant_command();
Command weights_command();
Command diff_command();
Command contract_command();
Command gate_command();
Command explain_command();
Command kernels_command();

}  // namespace cli

#endif  // PREFLITE_CLI_COMMANDS_HPP_
