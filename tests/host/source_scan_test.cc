#include <preflite/host/registration_check.hpp>
#include <preflite/host/resolver_header.hpp>
#include <preflite/host/source_scan.hpp>

#include "support/host.hpp"

using namespace test;

namespace {

// It uses ADD at node 0 and MUL at node 1.
const Graph& add_and_mul() {
  static const Loaded kModel(ModelBuilder().node(Op::kAdd).node(Op::kMul).build());
  return kModel.graph;
}

// In `source`, R stands for the resolver template. Files are split at "@@"; the first is a header.
Findings judge(const std::string& source, const Defines& defines = {},
               const Graph& graph = add_and_mul()) {
  const std::string text = replace_all(source, "R<", "tflite::MicroMutableOpResolver<");
  const size_t split = std::min(text.find("@@"), text.size());
  const std::vector<TextFile> files = {
      {"a.h", std::string_view(text).substr(0, split)},
      {"b.ino", std::string_view(text).substr(std::min(split + 2, text.size()))}};
  Findings findings = check_registration({&graph}, scan_sources(files, defines)).findings;
  sort_findings(findings);
  return findings;
}

void expect(const char* expected, std::initializer_list<const char*> sources) {
  for (const std::string source : sources) {
    CAPTURE(source);
    CHECK(gist(judge(source)) == expected);
  }
}

}  // namespace

TEST_CASE("complete registration, in the forms that firmware takes") {
  expect(
      "",
      {
          "R<2> r; void f() { r.AddAdd(); r.AddMul(tflite::Register_MUL_INT8()); }",
          "void f() { auto* r = new R< 2 >(); r->AddAdd(); (*r).AddMul(); }",
          "void f() { auto r = std::make_unique<R<2>>(); r->AddAdd(); r->AddMul(); }",
          "void f() { static R<2> r(reporter); if (r.AddAdd() != kTfLiteOk) { return; } else if "
          "(r.AddMul() != kTfLiteOk) return; }",
          "enum { kA = 1, kN = kA << 1 }; typedef R<ns::kN> Ops; void f(Ops& r) { "
          "ENSURE(r.AddAdd()); ENSURE(r.AddMul()); }",
          "#define N (1 + 1)\nclass Net { R<N>* r_; }; @@ Net::Net() : a_{1} { r_ = new R<N>(); "
          "this->r_->AddAdd(); r_->AddMul(); }",
          "extern R<2> r; @@ R<2> r; void f() { r.AddAdd(); } void g() { r.AddMul(); }",
          "struct T { R<2> resolver; } tf; void f() { tf.resolver.AddAdd(); tf.resolver.AddMul(); "
          "}",
          "template <class T> void more(int x, T& ops) { ops.AddMul(); } void f() { R<2> r; "
          "r.AddAdd(); more(1, r); }",
          "using Ops = R<2>; void a(Ops* o); void a(Ops* o) { o->AddAdd(); } void b(Ops& o) { "
          "o.AddMul(); } void f() { Ops r; a(&r); b(r); }",
          "#define ADD(op) r.Add##op()\nvoid f() { R<2> r; ADD(Add); ADD(Mul); }",
          "#define RESOLVER static R<2> r; \\\n r.AddAdd(); \\\n r.AddMul();",
          "class Ops : public R<2> { public: Ops() { AddAdd(); this->AddMul(); } }; Ops ops;",
          "R<2>& get() { static R<2> r; return r; } void f() { get().AddAdd(); auto& o = get(); "
          "o.AddMul(); }",
          "R<2> r; void f() { r.AddAdd();\n#if "
          "defined(FAST)\nr.AddMul(x);\n#else\nr.AddMul();\n#endif\n}",
          "R<static_cast<unsigned>(2)> r; void f() { r.AddAdd(); r.AddMul(); }",
          "R<2> r; void f() { r.AddAdd(); if (fast) r.AddMul(x); else r.AddMul(); }",
          "#ifdef USE_ML\nR<2> r; void f() { if (!ready) { r.AddAdd(); r.AddMul(); } }\n#endif",
          "tflite::MicroMutableOpResolver r; void f() { r.AddBuiltin(tflite::BuiltinOperator_ADD, "
          "a(), 1, 3); r.AddBuiltin(BuiltinOperator_MUL, m()); }",
          "R<2> r; void f() { r.AddAdd(); shapes.AddShape(); r.AddMul(); tflite::MicroInterpreter "
          "i(m, r, arena, 1); }",
      });
}

TEST_CASE("what is not compiled, or goes to another resolver, does not count") {
  expect("error missing-op MUL 1",
         {
             "R<2> r; void f() { r.AddAdd(); /* r.AddMul(); */ // r.AddMul(); \\\n r.AddMul();\n "
             "log(\"r.AddMul()\", R\"x(\")r.AddMul())x\"); }",
             "R<2> r; void f() { r.AddAdd();\n#if 0\ndon't r.AddMul();\n#elif 1 > "
             "2\nr.AddMul();\n#endif\n}",
             "#define SCORES 0\n@@R<2> r; void f() { r.AddAdd();\n#if SCORES && "
             "OTHER\nr.AddMul();\n#endif\n}",
             "void f() { R<2> r; r.AddAdd(); } void g() { R<2> r; r.AddMul(); r.AddTanh(); }",
             "void add(R<3>& r) { r.AddAdd(); } void add(R<2>& r) { r.AddMul(); r.AddTanh(); }",
             "R<2> r; void f() { r.AddAdd(); tflite::MicroInterpreter i(m, r, arena, 1); "
             "preflite::check_ops(m, r); }",
         });
}

TEST_CASE("a resolver is an object, whatever names it goes by") {
  expect(
      "",
      {
          "void fill(R<2>* r) { r->AddAdd(); r->AddMul(); } void f(S* s) { R<2> r; fill(&r); s->r "
          "= new R<2>(); fill(s->r); }",
          "void f() {\n#ifdef NEW\nstatic R<2> r;\n#else\nstatic R<2> "
          "r(reporter);\n#endif\nr.AddAdd(); r.AddMul(); }",
          "template <int N> struct Net { R<N> r; void a() { r.AddAdd(); } }; Net<2> net; void f() "
          "{ net.a(); net.r.AddMul(); }",
          "struct Base { void init() { enlist(); } virtual void enlist() = 0; }; struct Net : Base "
          "{ void enlist() override; R<2> r_; }; @@ void Net::enlist() { r_.AddAdd(); r_.AddMul(); "
          "} int main() { Net net; net.init(); }",
          "void make(R<2>** out) { *out = new R<2>; (*out)->AddAdd(); } void f() { R<2>* r = "
          "nullptr; make(&r); r->AddMul(); }",
          "R<2> r; bool done; void init() { if (done) return; r.AddAdd(); r.AddMul(); } void f() { "
          "init(); init(); }",
          "R<2> r; void init() { r.AddAdd(); r.AddMul(); } void a() { init(); } void b() { if (x) "
          "init(); }",
          "R<2> rs[2]; void f() { rs[0].AddAdd(); rs[0].AddMul(); rs[1].AddAdd(); rs[1].AddMul(); "
          "}",
          "auto& r = *[] { static R<2> made; made.AddAdd(); return &made; }(); void f() { "
          "r.AddMul(); }",
          "template <bool kAll> auto make() { auto r = R<kAll ? 2 : 1>(); r.AddAdd(); if constexpr "
          "(kAll) r.AddMul(); else r.AddTanh(); return r; } void f() { auto r = make<true>(); }",
          "R<2> r; void f() { TfLiteStatus s = kTfLiteOk; if (s == kTfLiteOk) s = r.AddAdd(); if "
          "(s == kTfLiteOk) s = r.AddMul(); }",
          "R<2> r; void f() {\n#ifdef A\nif (a) {\n#else\nif (b) {\n#endif\nlog(); } r.AddAdd(); "
          "r.AddMul(); }",
          "#if defined(__GNUC__)\n#define KEEP __attribute__((used))\n#else\n#define "
          "KEEP\n#endif\nKEEP R<2> r; void f() { r.AddAdd(); r.AddMul(); }",
      });
  expect("error missing-op MUL 1",
         {
             "struct A { void init(); R<2> r_; }; struct B { void init(); R<2> r_; }; @@ void "
             "A::init() { r_.AddAdd(); } void B::init() { this->r_.AddMul(); r_.AddTanh(); }",
             "void add(R<2>& r) { r.AddAdd(); } void f() { R<2> a, b; add(a); b.AddMul(); "
             "b.AddTanh(); }",
             "namespace a { R<2> r; } namespace b { R<2> r; } void f() { a::r.AddAdd(); "
             "b::r.AddMul(); b::r.AddTanh(); }",
             "void f() { R<2> r; r.AddAdd(); } void g() { R<COUNT> r; r.AddMul(); r.AddTanh(); }",
             "R<2> r; void f() { r.AddAdd(); tflite::GetRegistrationFromOpCode(code, r, &found); }",
             "R<2> r; void f() { r.AddAdd(); return; r.AddMul(); }",
         });
  expect("error duplicate-op ADD; error duplicate-op MUL",
         {"void fill(R<2>& r) { r.AddAdd(); r.AddMul(); } void f() { R<2> r; fill(r); fill(r); }"});
}

TEST_CASE("a call that a chain skips is never made") {
  for (const char* chain :
       {"r.AddAdd() != kTfLiteOk && r.AddMul() != kTfLiteOk", "r.AddAdd() && r.AddMul()",
        "kTfLiteOk == r.AddAdd() || kTfLiteOk == r.AddMul()"}) {
    const Findings findings = judge(cat("R<2> r; void f() { if (", chain, ") return; }"));
    REQUIRE(gist(findings) == "error missing-op MUL 1");
    CHECK_HAS(findings[0].fix, "tests with ||");
  }
  expect("",
         {"R<2> r; void f() { if (r.AddAdd() != kTfLiteOk || r.AddMul() != kTfLiteOk) return; }",
          "R<2> r; bool f() { return r.AddAdd() == kTfLiteOk && r.AddMul() == kTfLiteOk; }",
          "R<2> r; void f() { bool ok = true; ok = ok && !r.AddAdd(); ok = ok && !r.AddMul(); }"});
}

TEST_CASE("where the resolver is a guess, another that would fail is named") {
  const Findings findings = judge(
      "void f() { R<2> all; all.AddAdd(); all.AddMul(); }\nvoid g() { R<1> few; few.AddAdd(); }");
  REQUIRE(gist(findings) == "warning other-resolver");
  CHECK_HAS(findings[0].message, "against all (a.h:1); with few it would fail, for lack of MUL");
  CHECK(findings[0].line == 2);
}

TEST_CASE("one odd file is named, and the scan goes on") {
  std::string long_chain = "#if A\n";
  std::string nested;
  std::string table = "const float t[] = {";
  std::string pairs = "const P p[] = {";
  for (int i = 0; i < 300; ++i) long_chain += cat("#elif B", i, "\nint b", i, ";\n");
  for (int i = 0; i < 300; ++i) nested += cat("#ifdef C", i, "\n");
  for (int i = 0; i < 600'000; ++i) table += "-0.5f,";
  for (int i = 0; i < 300'000; ++i) pairs += "{a},";
  const std::string firmware = "tflite::MicroMutableOpResolver<1> r; void f() { r.AddAdd(); }";
  const auto skipped = [&](const std::string& text) {
    const Firmware found = scan_firmware({{"odd.cc", text}, {"main.cc", firmware}});
    CHECK(found.resolvers.at(0).calls.size() == 1);
    return found.skipped.empty() ? "" : cat(gist(found.skipped), ": ", found.skipped[0].message);
  };
  CHECK(skipped(long_chain + "#endif\n").empty());
  CHECK(skipped(nested).empty());
  CHECK(skipped(table + "};").empty());
  CHECK_HAS(skipped(pairs + "};"),
            "note skipped-file: skipped odd.cc: it has more than 1000000 tokens");
  CHECK_HAS(skipped({"\xff\xfe/\0/\0", 6}), "note skipped-file: skipped odd.cc: not UTF-8");
  CHECK_HAS(skipped({"\xff\xfe"
                     "A\0d\0d\0M\0u\0l\0(\0",
                     16}),
            "warning skipped-file");
  // What such a file adds is not known.
  const Findings findings =
      judge("R<2> r; void f() { r.AddAdd(); } @@ void g() { r.AddMul(); }" + pairs);
  REQUIRE(gist(findings) == "warning unsure MUL 1");
  CHECK_HAS(findings[0].message, "b.ino, which was skipped, may add it");
}

TEST_CASE("code that is too deep to follow is a doubt, not a missing op") {
  const std::string deep = cat("R<2> r; void f() { r.AddAdd(); ", std::string(500, '{'),
                               "r.AddMul();", std::string(500, '}'), "}");
  const Findings findings = judge(deep);
  REQUIRE(gist(findings) == "warning unsure MUL 1");
  CHECK_HAS(findings[0].message, "too long or too deep to follow");
}

TEST_CASE("where it cannot know, it says so and why") {
  const char* conditional = "R<2> r; void f() { r.AddAdd();\n#ifdef SCORES\nr.AddMul();\n#endif\n}";
  expect("warning unsure MUL 1",
         {
             conditional,
             "R<2> r; void f() { r.AddAdd(); if (scores) { r.AddMul(); } }",
             "R<2> r; void f() { r.AddAdd(); RegisterMore(r); }",
             "R<2> r; void f() { r.AddAdd(); switch (k) { case 1: r.AddMul(); break; case 2: "
             "r.AddMul(x); } }",
             "R<2> r; void f() { r.AddAdd(); r.AddBuiltin(code, kernel); }",
             "void a(R<2>& r) { r.AddAdd(); } void b(R<2>& r) { r.AddMul(); }",
             "constexpr auto kOps = preflite::ops_of(kModel).value(); R<kOps.size()> r; void f() { "
             "r.AddAdd(); preflite::register_ops<kOps>(r); }",
         });
  CHECK_HAS(judge(conditional)[0].message, "SCORES");
  CHECK(judge(conditional)[0].line == 3);
  CHECK(judge(conditional, {{"SCORES", "1"}}).empty());
  CHECK(gist(judge(conditional, {{"SCORES", std::nullopt}})) == "error missing-op MUL 1");
  expect("note unsure", {"R<COUNT> r; void f() { r.AddAdd(); r.AddMul(); }",
                         "void f() { tf.resolver.AddAdd(); tf.resolver.AddMul(); }"});
  expect("warning unsure", {"void f() {\n#ifdef NPU\nR<1> r; r.AddEthosU();\n#else\nR<2> r; "
                            "r.AddAdd(); r.AddMul();\n#endif\n}"});
}

TEST_CASE("size, duplicates and unused ops, each at its line") {
  const Findings small =
      judge("constexpr int kN{1};\nR<kN> r;\nvoid f() { r.AddAdd();\nr.AddMul(); }");
  CHECK(gist(small) == "error resolver-too-small MUL 1");
  CHECK(cat(small[0].file, ":", small[0].line) == "a.h:4");
  CHECK(gist(judge("R<N> r; void f() { r.AddAdd(); r.AddMul(); }", {{"N", "1"}})) ==
        "error resolver-too-small MUL 1");
  expect("error duplicate-op ADD", {"R<3> r; void f() { r.AddAdd(); r.AddMul(); r.AddAdd(); }"});
  expect("warning duplicate-op ADD",
         {"R<3> r; void f() { r.AddAdd(); r.AddMul(); } void g() { r.AddAdd(); }"});
  expect("warning unused-op", {"tflite::AllOpsResolver all;"});
  const Findings spare = judge("R<3> r; void f() { r.AddAdd(); r.AddMul();\r\n\r\nr.AddTanh(); }");
  CHECK(gist(spare) == "warning unused-op TANH");
  CHECK(spare[0].line == 3);
  CHECK_HAS(spare[0].fix, "<3> to <2>");
  CHECK_REFUSED(judge("int main() { list.AddItem(1); } // R<1> r;"), "no resolver found");
}

TEST_CASE("an op is unused only if none of the resolver's models uses it") {
  const Loaded other(ModelBuilder().node(Op::kTanh).build());
  const auto resolvers = scan_sources(
      {{"a.cc",
        "tflite::MicroMutableOpResolver<3> r; void f() { r.AddAdd(); r.AddMul(); r.AddTanh(); }"}});
  CHECK(check_registration({&add_and_mul(), &other.graph}, resolvers).findings.empty());
}

TEST_CASE("our own headers read back") {
  const Loaded model(
      ModelBuilder().node(Op::kAdd).node("a\"b").node("a b").node("SignalRfft").build());
  const std::string header = tflm_resolver_header(op_usage({&model.graph}), "Ops");
  CHECK(judge(header + "@@ void f() { static Ops r; RegisterOps(r, &a, &b); }", {}, model.graph)
            .empty());
  CHECK(check_registration({&model.graph}, scan_sources({{"h", header}})).own_kernels ==
        std::set<std::string>{"CUSTOM:a b", "CUSTOM:a\"b"});
  const std::string set = op_set_header(op_usage({&add_and_mul()}), "kOps");
  CHECK(judge(set +
              "@@ R<kOps.size()> r; void f() { r.AddAdd(fast); preflite::register_ops<kOps>(r); }")
            .empty());
}

TEST_CASE("a list of ops is read however it is typed") {
  for (const char* list : {"ADD,MUL", "\xef\xbb\xbfOp\r\n\r\n add ;\"Mul\"\r\n",
                           "# mine\nAddAdd() tflite::BuiltinOperator_MUL ADD"}) {
    CHECK(
        check_registration({&add_and_mul()}, {parse_op_list({"ops.txt", list})}).findings.empty());
  }
  CHECK_REFUSED(parse_op_list({"ops.txt", "ADD\nSOFTMX"}),
                "ops.txt:2: unknown op \"SOFTMX\"; the nearest are SOFTMAX");
  CHECK_REFUSED(parse_op_list({"ops.txt", "# nothing\n"}), "lists no ops");
}

TEST_CASE("a switch's cases exclude each other, unless one falls through") {
  const Loaded model(ModelBuilder().node(Op::kSoftmax).build());
  const auto findings_for = [&](const std::string& cases) {
    const std::string code =
        "void f(int k) {\n tflite::MicroMutableOpResolver<1> r;\n switch (k) {" + cases + "}\n}";
    return check_registration({&model.graph}, scan_sources({{"a.cc", code}})).findings;
  };
  const std::string add = " r.AddSoftmax(); ";
  const std::string unsure = "warning unsure SOFTMAX 0";
  const std::string twice = unsure + "; warning duplicate-op SOFTMAX";
  CHECK(gist(findings_for("case 1:" + add + add)) == twice);
  CHECK(gist(findings_for("case 1:" + add + "case 2:" + add + "break;")) == twice);
  CHECK(gist(findings_for("case 1:" + add + "if (k) break; case 2:" + add)) == twice);
  CHECK(gist(findings_for("case 1:" + add + "break; case 2: case 3:" + add)) == unsure);
  CHECK(gist(findings_for("case 1: {" + add + "return; } default: if (k) {" + add + "}")) ==
        unsure);
  CHECK(gist(findings_for("case 1: switch (k) { case 1:" + add + "break; } case 2:" + add)) ==
        twice);
  CHECK_HAS(findings_for("case 0: break; case Mode::kFast:" + add)[0].message,
            "only if the `switch` at a.cc:3 reaches `case Mode::kFast`");
}

TEST_CASE("each doubt names what the scan could not settle") {
  const auto doubts = [](const char* source, const Graph& graph = add_and_mul()) {
    std::string text;
    for (const Finding& finding : judge(source, {}, graph))
      text += finding.code == "unsure" ? finding.message + "\n" : "";
    return text;
  };
  CHECK_HAS(doubts("R<2> r; void f() { r.AddAdd(); r.AddMul();\n#ifdef X\nr.AddSub();\n#endif\n}"),
            "N is 2, and up to 3 ops are added");
  CHECK_HAS(doubts("#ifdef X\nusing Ops = R<2>;\n#else\nusing Ops = R<3>;\n#endif\n"
                   "Ops r; void f() { r.AddAdd(); r.AddMul(); }"),
            "Ops depends on an #if");
  const Loaded custom(ModelBuilder().node("Mine").build());
  CHECK_HAS(doubts("R<1> r; void f() { r.AddCustom(name(), &mine); }", custom.graph),
            "the name given to AddCustom at a.h:1 is not a plain constant");
}
