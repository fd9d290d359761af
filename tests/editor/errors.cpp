// Scenes with several faults: each is reported, and nothing that only follows from one.
#include "compiler/sdfc.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

namespace sdfc {
namespace {

using Places = std::vector<std::pair<int, int>>;

Places errorPlaces(const Result& result) {
  Places places;
  for (const Diagnostic& diagnostic : result.diagnostics)
    if (diagnostic.severity == Diagnostic::Severity::Error)
      places.emplace_back(diagnostic.line, diagnostic.column);
  return places;
}

std::string reportOf(const Result& result) {
  std::string text;
  for (const Diagnostic& diagnostic : result.diagnostics) text += diagnostic.text;
  return text;
}

} // namespace

TEST_CASE("every independent error is reported, and no other") {
  // `$` stands before the place of each error.
  const std::vector<std::string> cases{
      "$spere(1)\nbox(1 $2)\nsphere($-1)\nlet a = 1 + $* 2\n$torus(1)",
      "union($spere(1), $bax(2), $spere(3))",
      "box(1 $2); box($-1); box(3 $4)",
      // What a broken statement takes with it.
      "let a = sphere$(1\nlet b = box($-1)\na | b",
      "sphere$(1\nbox($-1)",
      "union(\n  box(1)\n  $box(2),\n  box(3),\n)\n  .twist(1)\nbox($-1)",
      "union(\nbox(1)\n$box(2),\nbox(3),\n)\nbox($-1)",
      "union(\n  box(1))$,\n  box(2),\n)\nbox($-1)",
      "union(\n  text(\"a),$\n  box(2),\n)\nbox($-1)",
      "path(\"M0 0$\nL1 0\nL1 1\").extrude(1)\nbox($-1)",
      "text(\"a)$\ntext(\"b\", $size=-1)",
      "box(1$]\nbox($-1)",
      "let a =\n$let b = $nope",
      "box(1)\n$}\nbox($-1)",
      "box($-1)\nfn f() = ${\n  box(1)\n\nsphere(1)",
      "box($-1)\nfn f() = { box$(1",
      "box($-1);\n$/* box(-2)",
      "box(1) | box(2) $& box(3)\nbox(round=1, $2)\nsphere($1e999)",
      // Inside blocks.
      "fn f(x) = {\n  let a = 1 +$* 2\n  let b = $nope\n  let c = (3 $4)\n  box(a)\n}\nf(1)\nbox($-1)",
      "fn f() = { let a = (1 + $}\nf()\nbox($-1)",
      "fn f() = {\n  let a = max$(1,\n  box(1)\n}\nf()",
      "{ $param a = 1; box(a) }\nbox($-1)",
      "fn f() = {\n  let a = max(1$} 2)\n  box(a)\n}\nf()\nbox($-1)",
      "box($-1)\nbox(1).paint({p$, n) => #fff)",
      // Names whose definitions failed.
      "let a = sphere($-1)\nlet b = a.twist(1)\nfn f() = b\nf() | a\nbox($-2)",
      "let a = $nope\nbox(a)",
      "let box = 1 + $)\nsphere(box)",
      "let a = 1 $2\nbox(a).twist(a)",
      "fn f(a $b) = a\nf(1, 2, 3)\nbox(1).paint(f)",
      "fn f(a) = a $a\nf(1, 2, 3)",
      "let [a, b] = (1 $2)\nbox(a + b)",
      "let $[a, b] = 3\nbox(a + b)",
      "let [a, b] = [1, 2]\nlet [$a, $b] = [3, 4]",
      "param a = $2 in [0, 1]\nbox(-a)",
      "float $r = 1\nsphere(r)",
      "fn f() = 1\nfn $f(a) = a\nf()",
      "import $\"gone.sdf\"\nleg(1)\nbox($-1)",
      "import $gone\nleg(1)",
      // One fault, met twice.
      "fn ball(r) = sphere($-r)\nball(1)\nball(2)",
      // A run that an error has left in a loop or a branch, and params that make it run again.
      "repeat(c => box($-1), [1, 0, 0])\nrepeat(c => box(1), [9, 0, 0])",
      "if time > 1 then box($-1) else box(1)\nif time > 1 then box(1) else box($-2)",
      "box($-1)\nparam on = false\nif on then box(-5) else box(1)\nbox($-2)",
      "box($-1)\nparam n = 2 in [1, 3]\n[box(1) for i in range(n)]\nbox($-2)",
  };
  for (const std::string& marked : cases) {
    std::string source;
    Places expected;
    int line = 1, column = 1;
    for (const char c : marked) {
      if (c == '$') {
        expected.emplace_back(line, column);
        continue;
      }
      source += c;
      line += c == '\n';
      column = c == '\n' ? 1 : column + 1;
    }
    const Result result = compile({"test.sdf", source});
    INFO(source << "\n---\n" << reportOf(result));
    CHECK(errorPlaces(result) == expected);
  }
}

TEST_CASE("errors in imports and on the command line are reported with the rest") {
  const ShellFolder shell;
  shell.write("parts.sdf", "let a = (1 2)\nlet b = nope\nlet c = 1\n");
  shell.write("scene.sdf", "import \"parts.sdf\"\nparam p = 1\nbox(a)\nbox(b)\nbox(-c)\nbox(-p)\n");
  const auto outcome = shell.run(
      "sdfc scene.sdf -D 'p=1 +' 2>&1 | grep -oE '^[^ ]+( p>[^ ]+)? (error|note)'; exit ${PIPESTATUS[0]}");
  CHECK(outcome.status == 1);
  CHECK(outcome.out ==
        "scene.sdf:5:5: error\nparts.sdf:1:12: error\nscene.sdf:1:8: note\nparts.sdf:2:9: error\n"
        "scene.sdf:1:8: note\n<-D p>:1:4: error\n");
}

TEST_CASE("a flood of errors is cut short, and a limit ends the run") {
  for (const char* statement : {"box(1 2)\n", "nope\n", "box(-1)\n", "{ box(1 2)\n"}) {
    std::string source;
    for (int i = 0; i < 2000; ++i) source += statement;
    const Result result = compile({"test.sdf", source});
    CHECK(result.diagnostics.size() == 100);
    CHECK(result.diagnostics.back().text.ends_with("sdfc stops after 100 errors\n"));
  }
  CHECK(errorPlaces(compile({"test.sdf", "box(-1)\nrange(1e12)\nbox(-2)"})) == Places{{1, 5}, {2, 1}});
}

} // namespace sdfc
