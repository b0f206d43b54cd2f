#include <preflite/host/contract.hpp>

#include "../commands.hpp"
#include "../models.hpp"
#include "../render.hpp"

namespace cli {

namespace {

ExitCode run_contract(const Arguments& arguments) {
  emit(arguments, host::write_contract(load_model(arguments.operands()[0], arguments).graph()));
  return kFine;
}

}  // namespace

Command contract_command() {
  return {"contract",
          "MODEL",
          "Write a contract that pins the model's inputs, outputs and ops.",
          "model.tflite -o model.contract",
          {},
          run_contract};
}

}  // namespace cli
