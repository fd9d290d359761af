// Wrong programs, oversized programs, and files as people save them.
#include "tests/language/helpers.hpp"
#include "tests/support/shell.hpp"

#include <regex>

namespace sdfc {

TEST_CASE("an error names its cause and marks its place") {
  // `$` stands before the place of the error.
  const std::vector<std::pair<std::string, std::string>> cases{
      {"sphere$(1", "`(` is never closed"},
      {"sphere(1 $2)", "expected `,` or `)`, found `2`"},
      {"sphere(1 + $)", "expected an expression"},
      {"sphere(1) $box(1)", "the end of the statement"},
      {"sphere(1)$)", "the end of the statement"},
      {"let a =$", "the end of the file"},
      {"let $if = 1", "`if` is a keyword"},
      {"sphere(1) $/* oh", "`*/`"},
      {"import \"a$\nb\"", "to end the string"},
      {"import \"a\\$b\"", "write `/`"},
      {"sphere(1.0$f)", "no suffix"},
      {"sphere($1e999)", "too large"},
      {"#$ff00", "3 or 6 hex digits"},
      {"float $a = 1", "`let name = value`"},
      {"1 < 2 $< 3", "do not chain"},
      {"true &$& false", "write `and`"},
      {"if true then 1$", "`else`"},
      {"a | b $& c", "mixed without brackets"},
      {"a | $b - c", "mixed without brackets"},
      {"box(round=0.1, $1)", "follows a named one"},
      {"import $“a.sdf”", "curly quote"},
      {"import \"a.sdf$”\n", "curly quote"},
      {"sphere(1)$\u00a0| box(1)", "non-breaking space"},
      {"sphere$（1）", "full-width `(`"},
      {"sphere(1).translate($−1, 0, 0)", "minus"},
      {"let $радиус = 1", "ASCII"},
      {"/* 한글 */ $spere(1)", "did you mean `sphere`?"},
      {"let r = 0$,5", "write `0.5`"},
      {"sphere(0,$5)", "write `0.5`"},
      {"box($0,5)", "write `0.5`"},
      {"sphere(1).translate($[0,5, 0, 0])", "write `0.5`"},
      {"smin(sphere(1), box(1), $0,3)", "write `0.3`"},
      {"box(1,1,1,$0.1)", "as in `round=...`"},
      {"plane($[0,1,0])", "as in `normal=...`"},
      {"cylinder(1, 1$; round=0.1)", "write `,`"},
      {"sphere(1).$rotateY(1)", "`rotate_y`"},
      {"sphere($float(1))", "one kind of number"},
      {"field(length($p) - 1)", "`p => ...`"},
      {"smin(sphere(1), k=1, kind=$chamfer)", "`\"chamfer\"`"},
      {"box(1).rotate_x(90 $deg)", "`90deg`"},
      {"float $map(vec3 p) {}", "`fn name(a) = value`"},
      {"#$include \"a.sdf\"", "`import"},
      {"#$define R 1", "`let name = value`"},
      {"#$ a comment", "`//`"},
      {"sphere(1).paint(#$ff000080)", "no alpha"},
      {"sphere(1).paint(#f00$; 2)", "write `,`"},
      {"param a = 0 in 0..$1", "`[0, 1]`"},
      {"mix($sphere(1), box(1), 0.5)", "`morph`"},
      {"fn unused() = $missing", "unknown name"},
      {"sphere($r); let r = 1", "before its definition"},
      {"f(); let r = 1; fn f() = sphere($r)", "before it has a value"},
      {"let a = 1; let $a = 2", "defined twice"},
      {"fn f(a, $a) = 1", "defined twice"},
      {"{ $param a = 1; a }", "top level"},
      {"{ $sphere(1); box(1) }", "never used"},
      {"${ let a = 1 }", "gives no value"},
      {"let a = 1; $a(2)", "not a function"},
      {"$sphere()", "needs its `radius`"},
      {"sphere($raduis=1)", "did you mean `radius`?"},
      {"sphere(1, $radius=1)", "given twice"},
      {"cylinder(1, 1, $0.1)", "by name only"},
      {"fn f(a) = a; f(1, $2)", "takes 1 argument"},
      {"fn f(size) = size; f($sise=1)", "did you mean `size`?"},
      {"box($1, 2)", "one number or 3"},
      {"sphere(1).translate($1)", "a vector of 3 numbers"},
      {"sphere($-1)", "zero or more"},
      {"sphere(1).scale($1, 0, 1)", "other than zero"},
      {"sphere($1 / 0)", "division by zero"},
      {"sphere($sqrt(-1))", "NaN"},
      {"sphere($time / 0)", "division by zero"},
      {"sphere(1).translate($[time, inf, 0])", "cannot hold"},
      {"plane($normal=[0, 0, 0])", "a direction"},
      {"$smin(sphere(1), box(1))", "needs `k`"},
      {"smin(sphere(1), k=1, $kind=\"qubic\")", "did you mean `cubic`?"},
      {"sphere(1)\n$circle(1)", "`extrude`"},
      {"sphere(1) | $circle(1)", "`extrude`"},
      {"$circle(1).twist(1)", "`extrude`"},
      {"$sphere(1).extrude(1)", "a 2D shape"},
      {"sphere(1).repeat([1, 1, 1], $count=2.5)", "a whole number"},
      {"sphere(1).repeat_radial($0)", "at least 1"},
      {"sphere(1).displace($p => p)", "must give a number"},
      {"sphere(1).paint($\"red\")", "a colour"},
      {"sphere(1)\n$- box(1)", "end the line above"},
      {"$sphere(1) + box(1)", "join shapes with `|`"},
      {"$[1, 2] + [1, 2, 3]", "cannot apply `+`"},
      {"$range(5) * 2", "2 to 4 numbers"},
      {"[1, 2].$z", "no component `z`"},
      {"[1, 2][$0.5]", "whole number"},
      {"[1, 2][$2]", "outside"},
      {"range($2.5)", "whole number"},
      {"range($time)", "depends on `time`"},
      {"[1 for i in range(3) if $i < mouse.x]", "depends on `mouse`"},
      {"$if time > 1 then 1 else sphere(1)", "cannot choose"},
      {"if $1 then 2 else 3", "`true` or `false`"},
      {"fn f(t) = if t < 0 then 0 else $f(t - 1)\nf(time)", "cannot depend on `time`"},
      {"assert($1 > 2, \"too small\")", "assertion failed: too small"},
      {"param a = $2 in [0, 1]", "outside the range"},
      {"param a = 0 in $[1, 0]", "below its start"},
      {"param a = $time", "depends on `time`"},
      {"camera($fov=40)", "`40deg`"},
      {"material($ior=0)", "more than zero"},
      {"material($depth=-1)", "more than zero"},
      {"material($transmission=2)", "from 0 to 1"},
      {"material($subsurface=-1)", "zero or more"},
      {"volume(sphere(1), $density=-1)", "zero or more"},
      {"volume(sphere(1), $density=p => -1)", "must give zero or more"},
      {"volume(sphere(1), $anisotropy=1)", "between -1 and 1"},
      {"volume(sphere(1), $color=[2, 1, 1])", "from 0 to 1"},
      {"volume($circle(1))", "`extrude`"},
      {"$smin(volume(sphere(1)), box(1), k=0.1)", "a volume has no surface"},
      {"$subtract(box(1), volume(sphere(1)))", "a volume has no surface"},
      {"light(sphere(1), $[-1, 0, 0])", "zero or more"},
      {"lamp($power=-1)", "zero or more"},
      {"camera($aperture=-1)", "zero or more"},
      {"camera($focus=0)", "more than zero"},
      {"fog($height=0)", "more than zero"},
      {"post(bloom=1); $post(vignette=1)", "in one call"},
      {"post($1)", "`post(exposure=1)`"},
      {"post($tonemap=\"agz\")", "did you mean `agx`?"},
      {"quality($render=\"paths\")", "\"live\", \"path\""},
      {"sphere(1).translate($[1,2])", "add the third number"},
      {"bezier($[0,0], [1,1], [2,0], 0.1)", "add the third number"},
      {"tube($[[0,0], [1,1]], 0.1)", "add the third number"},
      {"box(1).round($0.1)", "`round=`"},
      {"$box(1).material(color=#f00)", "`box(1).paint(material("},
      {"light($position=[1, 2, 3])", "`lamp(position=...)`"},
      {"light($direction=[1, 2, 3])", "`sun(direction=...)`"},
      {"circle(1).sweep($t => [t, 0, 0])", "`[f(i / 16) for i in range(17)]`"},
      {"tube($t => [t, 0, 0], 0.1)", "`[f(i / 16) for i in range(17)]`"},
      {"polygon($t => [t, 0])", "`[f(i / 16) for i in range(17)]`"},
      {"let s = {a$=1}", "`{name: value}`"},
      {"let s = {a: 1, b$=1}", "`{name: value}`"},
      {"let s = {a: 1}; let t = {$...s, b: 2}", "name each field"},
      {"let s = [1]; let t = [$...s, 2]", "`concat`"},
      {"box(1).paint($(a, b, c, d) => a)", "`(p, n, v)`"},
      {"box(1).translate([1, 2, 3], $y=1)", "not both"},
      {"box(1).mirror($\"w\")", "some of \"xyz\""},
      {"box(1).paint($glass)", "`paint(material(transmission=1))`"},
      {"box(1).$fillet(0.1)", "`round=`"},
      {"{size: 1}.$sise", "did you mean `size`?"},
      {"iterate({a: 1}, 2, $s => {a: [1, 2]})", "`a` starts as"},
      {"iterate($box(1), 2, s => s)", "`fold`"},
      {"iterate(time, $20000, s => s)", "round limit"},
      {"field(p => distance($sphere(p.x), p))", "move the point"},
      {"circle(1).sweep($[[0, 0, 0], [1, 0, 0], [0, 0, 0]])", "turns back"},
      {"text($\"한\")", "no glyph for `한` (U+D55C)"},
      {"text(\"a\", $font=\"gone.ttf\")", "cannot read"},
      {"path($\"L1 1\")", "where `M` should be"},
      {"path($\"M0 0 L1\")", "ends where a number for `L` should be"},
      {"path($\"M0 0 X1 1\")", "`X1` at character 6"},
      {"path($\"M0 0 A1 1 0 2 0 1 1\")", "an arc's flag"},
      {"studio(); $daylight()", "second `studio` or `daylight`"},
      {"camera(); $camera()", "second `camera`"},
      {"$1 + 1", "a shape or a setting"},
      {"$let a = sphere(1)", "no shape"},
      {"$", "no shape"},
      {"// caf$\xe9\nsphere(1)", "not UTF-8"},
      {std::string("$\xff\xfes\0p\0", 7), "UTF-16"},
      {std::string("$\x7f"
                   "ELF\0\0",
                   7),
       "binary"},
  };
  for (auto [source, cause] : cases) {
    INFO(source);
    const std::string before = source.substr(0, source.find('$'));
    const Diagnostic error = errorOf(source.erase(before.size(), 1));
    INFO(error.text);
    CHECK(has(error.text, cause));
    CHECK(error.line == 1 + std::ranges::count(before, '\n'));
    const std::string line = before.substr(before.rfind('\n') + 1);
    CHECK(error.column == 1 + std::ranges::count_if(line, [](char c) { return (c & 0xc0) != 0x80; }));
  }
}

TEST_CASE("a report underlines the span and follows the calls") {
  const Diagnostic error =
      errorOf("fn ball(r) = /* 球 */\tsphere(r - 2)\nfn pair() = ball(3) | ball(1)\npair()");
  CHECK(error.text == "test.sdf:1:29: error: `radius` of `sphere` must be zero or more, not -1\n"
                      "  1 | fn ball(r) = /* 球 */ sphere(r - 2)\n"
                      "    |                              ^^^^^\n"
                      "test.sdf:2:23: note: in `ball`, called here\n"
                      "  2 | fn pair() = ball(3) | ball(1)\n"
                      "    |                       ^^^^^^^\n"
                      "test.sdf:3:1: note: in `pair`, called here\n"
                      "  3 | pair()\n"
                      "    | ^^^^^^\n");
  CHECK(std::regex_replace(error.coloredText, std::regex("\x1b\\[[0-9;]*m"), "") == error.text);
  CHECK(error.coloredText != error.text);
  CHECK_FALSE(has(errorOf("assert(false, \"\x1b[2J\")").text, "\x1b"));
}

TEST_CASE("past a limit, a short refusal names it") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {repeated("(", 200'000), "nesting limit of 4,096"},
      {"box(iterate(0, 1e4, s => iterate(s, 1e4, t => iterate(t, 1e4, u => u + 1))))", "evaluation limit"},
      {"box(iterate(time, 1e3, s => iterate(s, 1e3, t => t + 1)))", "round limit of 100,000"},
      {repeated("[{", 100'000), "nesting"},
      {repeated("-", 200'000) + "1", "nesting"},
      {repeated("2^", 200'000) + "1", "nesting"},
      {repeated("not ", 200'000) + "true", "nesting"},
      {repeated("a => ", 200'000) + "1", "nesting"},
      {"[1" + repeated(" for a in [1]", 5'000) + "]", "nesting"},
      {repeated("1 + ", 200'000) + "1", "chain limit"},
      {"fold(range(200000), time, (x, i) => sin(x))", "chain limit"},
      {"fold(range(200000), box(1), (s, i) => s.twist(1))", "chain limit"},
      {"fn f(x) = f(x)\nf(1)", "call depth limit of 10,000"},
      {"fn f() = g()\nfn g() = f()\nf()", "call depth"},
      {"range(1e12)", "list length limit of 1,000,000"},
      {"range(inf)", "list length"},
      {"fold(range(60), [1], (l, i) => concat(l, l))", "list length"},
      {"fold(range(60), sphere(1), (s, i) => s | s.translate(i, 0, 0))", "primitives limit of 1,000,000"},
      {"fold(range(60), sphere(1), (s, i) => [s, s])", "primitives"},
      {"fold(range(60), [], (l, i) => [l, l])", "evaluation limit of 100,000,000"},
      {"[range(1e6) for i in range(50)]", "memory limit"},
      {"fn f(n) = repeat(c => f(n + 1), [1, 0, 0])\nf(0)", "per-cell function limit"},
      {std::string((64 << 20) + 1, ' '), "source file limit of 64 MiB"},
      {repeated("sphere(1); ", 50'000) + repeated("x", 50'000), "unknown name"},
  };
  for (const auto& [source, limit] : cases) {
    INFO(source.substr(0, 80));
    const Diagnostic error = errorOf(source);
    CHECK(error.text.size() < 2000);
    INFO(error.message);
    CHECK(has(error.message, limit));
  }
}

TEST_CASE("just under the limits, scenes work") {
  const std::vector<std::pair<std::string, double>> cases{
      {repeated("(", 4095) + "sphere(1)" + repeated(")", 4095), -1},
      {repeated("smin(", 1500) + "sphere(1)" + repeated(", sphere(0.1), k=0.1)", 1500), -1},
      {"sphere(1)" + repeated(".translate(0.001, 0, 0)", 3000), 2},
      {"sphere(2)" + repeated(" | sphere(1)", 150'000), -2},
      {"fn f(n) = if n == 0 then 0 else 1 + f(n - 1)\nsphere(f(9999))", -9999},
      {"sphere(len(range(1e6)))", -1e6},
      {"sphere(len(fold(range(300000), [], (l, i) => [l])))", -1},
      {"let f = fold(range(300000), sin, (g, i) => x => g(x))\nsphere(1)", -1},
  };
  for (const auto& [source, field] : cases) {
    INFO(source.substr(0, 80));
    double found = 0;
    onBigStack([&found, &text = source] { found = fieldAt(text, {}); });
    CHECK(found == Approx(field));
  }
}

TEST_CASE("the fuzzer's kept cases compile, or get an error") {
  for (const auto& entry : std::filesystem::directory_iterator(SDFC_SOURCE_DIR "/tests/fuzz/cases")) {
    INFO(entry.path());
    CHECK(compile({entry.path()}).ok != entry.path().stem().string().starts_with("wrong"));
  }
}

TEST_CASE("a file as people save it gives the same scene as a clean one") {
  const std::string clean =
      "let r = 0.5 // radius\nsmin(sphere(r),\n  box(r), k=0.1)\n  .translate(1, 0, 0)\nplane()\n";
  const auto replaced = [&](const char* pattern, const char* with) {
    return std::regex_replace(clean, std::regex(pattern), with);
  };
  const std::string expected = dumped({"test.sdf", clean}).output;
  REQUIRE(has(expected, "plane"));
  for (const std::string& saved :
       {"\xef\xbb\xbf" + clean, replaced("\n", "\r\n"), replaced("\n", "\r"), replaced(" ", "\t"),
        replaced("\n", "  \n\n"), clean.substr(0, clean.size() - 1),
        replaced("radius", "радиус 반지름 半径 “x”\u00a0"), "/* 注释\r\n */" + clean + "// конец"}) {
    INFO(saved);
    CHECK(dumped({"test.sdf", saved}).output == expected);
  }
  CHECK(errorOf("\xef\xbb\xbf\r\n\r\n  oops").line == 3);
  CHECK(errorOf("\xef\xbb\xbfoops").column == 1);
}

} // namespace sdfc
