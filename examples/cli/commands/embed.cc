#include <preflite/host/embed.hpp>

#include "../commands.hpp"
#include "../models.hpp"
#include "../output.hpp"

namespace cli {

namespace {

ExitCode run_embed(const Arguments& arguments) {
  const host::LoadedModel model = load_model(arguments.operands()[0], arguments);
  host::EmbedOptions options;
  if (arguments.has("--string")) options.form = host::ArrayForm::kString;
  options.is_c = arguments.has("--c");
  options.section = arguments.get("--section");
  write_output(arguments.get("-o"), [&](std::ostream& out) {
    host::write_embedded(out, model.graph().model().bytes(), arguments.get("--name", "kModel"),
                         options);
  });
  return kFine;
}

}  // namespace

Command embed_command() {
  return {"embed",
          "MODEL",
          "Write the model as an aligned, constexpr array.",
          "model.tflite --name kKeyword -o keyword_model.h",
          {{"--name", "NAME", "the array's name (default kModel)"},
           {"--string", "", "write a string literal, which compiles far faster"},
           {"--c", "", "write a C source, to compile once, instead of a C++ header"},
           {"--section", "NAME", "put the array into this section of the linker's"}},
          run_embed};
}

}  // namespace cli
