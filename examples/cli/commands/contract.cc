#include <preflite/host/contract.hpp>

#include "../commands.hpp"
#include "../models.hpp"
#include "../render.hpp"
#include "../targets.hpp"

namespace cli {

namespace {

ExitCode run_contract(const Arguments& arguments) {
  emit(arguments, host::write_contract_for(load_model(arguments.operands()[0], arguments).graph(),
                                           tflm_target_of(arguments).build));
  return kFine;
}

}  // namespace

Command contract_command() {
  return {"contract",
          "MODEL",
          "Write a contract that pins the model's inputs, outputs, signatures, labels and ops.",
          "model.tflite -o model.contract",
          {kTargetOption},
          run_contract};
}

}  // namespace cli
