// No command loses a file's contents, overlooks a file, or waits for ever on one.
#include "support/command.hpp"

using namespace test;

TEST_CASE_FIXTURE(Folder, "a linked folder is entered once, whatever circles the links make") {
  write("set/a.tflite", read_text(model_path("keyword_int8")));
  write("set/real/b.tflite", read_text(model_path("loop")));
  write("elsewhere/c.tflite", read_text(model_path("keyword_hybrid")));
  REQUIRE(shell("ln -s ../elsewhere set/more && ln -s real set/alias && ln -s . set/self && "
                "ln -s ../set elsewhere/back")
              .status == 0);
  const Outcome gated = run("gate set --check");
  CHECK(gated.status == 1);
  CHECK(detail::ends_with(
      gated.out, "pass  set/a.tflite\nfail  set/more/c.tflite\npass  set/real/b.tflite\n"));
}

TEST_CASE_FIXTURE(Folder, "in a folder, a pipe or a broken link is unreadable, and is not opened") {
  write("set/a.tflite", read_text(model_path("keyword_int8")));
  REQUIRE(shell("mkfifo set/pipe.tflite set/other && ln -s gone set/link.tflite").status == 0);
  for (const char* use : {"check set", "inspect set/", "gate ./set --check", "diff set set"}) {
    CAPTURE(use);
    const Outcome outcome = shell(cat("timeout 60 '" PREFLITE_COMMAND "' ", use));
    CHECK(outcome.status == 2);
    CHECK_HAS(outcome.err, "pipe.tflite: is a pipe or a device");
    CHECK_HAS(outcome.err, "link.tflite: is a link that leads nowhere");
  }
  // One that is named is meant to be read.
  CHECK_HAS(shell("cat set/a.tflite > set/other & preflite ops set/other").out, "N = 5");
}
