#include "../../support/read_everything.hpp"
#include "../target.hpp"

void fuzz(preflite::Bytes input) {
  using namespace preflite;
  const Result<Model> model = open_model(input);
  const Error other = detail::verify_model<!PREFLITE_PREFER_SPEED>(input);
  require(other.code == model.error().code && other.offset == model.error().offset);

  char line[80];
  const Result<OpSet> ops = ops_of(input);
  const CheckResult result =
      check_ops(input, OpSet{}, [&](const MissingOp& missing) { describe(missing, line); });
  if (ops.ok() && !result.error().is_damage())
    require(result.missing_count() == ops.value().size());
  if (!model.ok()) return;
  require(!result.error().is_damage() || result.error().code == ErrorCode::kTooMuchWork);
  test::Reader::digest(model.value());
}
