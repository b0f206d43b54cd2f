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

TEST_CASE_FIXTURE(Folder, "an output that is open already is added to, by whatever name") {
  const std::string ops = run("ops testdata/loop.tflite").out;
  REQUIRE(shell("ln -s /dev/fd/3 three").status == 0);
  for (const char* way : {"-o /dev/stdout >>log", "-o /dev/stderr 2>>log", "-o /dev/fd/3 3>>log",
                          "-o three 3>>log", "-o log >>log"}) {
    CAPTURE(way);
    write("log", "earlier\n");
    CHECK(run(cat("ops testdata/loop.tflite ", way)).status == 0);
    CHECK(read("log") == "earlier\n" + ops);
  }
}

TEST_CASE_FIXTURE(Folder, "an input is not written to, by whatever name") {
  const std::string model = read_text(model_path("loop"));
  write("m", model);
  REQUIRE(shell("ln m hard && ln -s m soft").status == 0);
  for (const char* use : {"- -o m <m", "/dev/stdin -o m <m", "- -o soft <hard", "m -o hard",
                          "m >>m", "- <m >>m", "m -o /dev/stdout >>m", "m -o /dev/fd/3 3>>m"}) {
    CAPTURE(use);
    const Outcome outcome = run(cat("ops ", use));
    CHECK(outcome.status == 2);
    CHECK_HAS(outcome.err, "also an input");
    CHECK(read("m") == model);
  }
  CHECK_HAS(run("gate m --check --junit out -o ./out").err, "named for two outputs");
  CHECK_HAS(read("out"), "<testsuites>");
}

TEST_CASE_FIXTURE(Folder, "an output's link stays, even if its file is new") {
  CHECK(
      shell("ln -s new link && preflite ops testdata/loop.tflite -o link && test -L link").status ==
      0);
  CHECK_HAS(read("new"), "WHILE");
}

TEST_CASE_FIXTURE(Folder, "a signal in the middle of a write leaves the old file and no other") {
  write("out/kept", "precious");
  // The limit raises SIGXFSZ at a known point, which a `kill` could not.
  CHECK(shell("ulimit -c 0; ulimit -f 1; preflite dump testdata/keyword_int8.tflite -o out/kept; "
              "exit $?")
            .status > 128);
  CHECK(shell("ls -A out; cat out/kept").out == "kept\nprecious");
}
