#include <preflite/host/dump.hpp>

#include "../commands.hpp"
#include "../models.hpp"
#include "../output.hpp"

namespace cli {

namespace {

ExitCode run_dump(const Arguments& arguments) {
  const host::LoadedModel model = load_model(arguments.operands()[0], arguments);
  write_output(arguments.get("-o"), [&](std::ostream& out) {
    host::write_json(out, model.graph().model().reflect(), !arguments.has("--no-data"));
    out << "\n";
  });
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
