#include <preflite/host/dump.hpp>

#include "../commands.hpp"
#include "../models.hpp"
#include "../render.hpp"

namespace cli {

namespace {

ExitCode run_dump(const Arguments& arguments) {
  const host::LoadedModel model = load_model(arguments.operands()[0], arguments);
  emit_json(arguments, host::to_json(model.graph().model().reflect(), !arguments.has("--no-data")));
  return kFine;
}

}  // namespace

Command dump_command() {
  return {"dump",
          "MODEL",
          "Write the whole model as JSON, with flatc's keys and values.",
          "model.tflite --no-data",
          {{"--no-data", "", "leave the buffers' data out"},
           {"--json", "", "accepted; the output is always JSON"}},
          run_dump};
}

}  // namespace cli
