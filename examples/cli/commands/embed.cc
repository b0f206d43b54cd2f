#include <preflite/host/embed.hpp>

#include "../commands.hpp"
#include "../models.hpp"
#include "../render.hpp"

namespace cli {

namespace {

ExitCode run_embed(const Arguments& arguments) {
  const host::LoadedModel model = load_model(arguments.operands()[0], arguments);
  const auto form =
      arguments.has("--string") ? host::ArrayForm::kString : host::ArrayForm::kNumbers;
  emit(arguments,
       host::embed_header(model.graph().model().bytes(), arguments.get("--name", "kModel"), form));
  return kFine;
}

}  // namespace

Command embed_command() {
  return {"embed",
          "MODEL",
          "Write the model as an aligned, constexpr array.",
          "model.tflite --name kKeyword -o keyword_model.h",
          {{"--name", "NAME", "the array's name (default kModel)"},
           {"--string", "", "write a string literal, which compiles far faster"}},
          run_embed};
}

}  // namespace cli
