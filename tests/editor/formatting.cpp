#include "compiler/format/format.hpp"
#include "compiler/library/builtin.hpp"
#include "compiler/sdfc.hpp"
#include "compiler/source/big_stack.hpp"
#include "compiler/syntax/lexer.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random_scene.hpp"
#include "tests/support/shell.hpp"

#include <regex>

namespace sdfc {
namespace {

std::string formatted(const std::string& text) {
  Sources sources;
  std::string result;
  onBigStack([&] { result = formatScene(sources, "test.sdf", text); });
  return result;
}

std::string treeOf(const std::string& text) {
  const Result result = compile({"test.sdf", text}, {.dump = Dump::Ast});
  return result.ok ? result.output : "not a scene";
}

/// Each comment, with the word that follows it.
std::vector<std::string> commentsOf(const std::string& text) {
  std::vector<std::string> comments;
  std::size_t placed = 0;
  for (const SourceToken& token : sceneTokens(text))
    if (token.kind == TokenKind::Comment)
      std::erase_if(comments.emplace_back(token.text),
                    [](char c) { return c == ' ' || c == '\t' || c == '\r'; });
    else if (!token.isAmong({",", ";"}))
      for (; placed < comments.size(); ++placed) comments[placed] += token.text;
  return comments;
}

void checkFaithful(const std::string& text) {
  INFO(text);
  const std::string once = formatted(text);
  INFO(once);
  CHECK(treeOf(once) == treeOf(text));
  CHECK(commentsOf(once) == commentsOf(text));
  CHECK(formatted(once) == once);
}

/// With random space and comments between its tokens. Line ends go in only where the tree stays the same.
std::string scrambled(std::string text, std::mt19937& engine) {
  const std::array<std::string, 10> fillers{" ",  " \t ",       "/* a */",   " /* é */ ",
                                            "\n", "\n\n\n    ", " // b  \n", "/* c\n  d */",
                                            ";",  "\n// .e()\n"};
  const std::string tree = treeOf(text);
  for (int round = 0; round < 25; ++round) {
    const std::vector<SourceToken> tokens = sceneTokens(text);
    const SourceToken& token = tokens[engine() % tokens.size()];
    std::string changed = text;
    changed.insert(engine() % 2 == 0 ? token.begin : token.end(), fillers.at(engine() % fillers.size()));
    if (treeOf(changed) == tree) text = changed;
  }
  return text;
}

} // namespace

TEST_CASE("fmt spaces and indents, and keeps the author's lines") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"let  a=-1+2 ^ -b*( c- - 3 )", "let a = -1 + 2^-b * (c - -3)\n"},
      {"fn f (a,b = 2)=g (a ,k = -b) [ 0 ] . xy", "fn f(a, b=2) = g(a, k=-b)[0].xy\n"},
      {"param a=1 in[0,2]step(1)", "param a = 1 in [0, 2] step (1)\n"},
      {"let{ a,b }={ a:1 ,b :{let c=2;c} }", "let {a, b} = {a: 1, b: { let c = 2; c }}\n"},
      {"[(i,j)=>i for i in[1]if not(i>=2)or false]", "[(i, j) => i for i in [1] if not (i >= 2) or false]\n"},
      {"\n\n;a;;b;\n\n\n\n-c\n\n", "a; b\n\n-c\n"},
      {"2 .abs() + 2 .e1 + 2 .deg", "2.abs() + 2 .e1 + 2 .deg\n"},
      {"", ""},
      {"a // one  \nlonger(1)// two\n\n   // three\nb/* four */.c( /* five */ )",
       "a          // one\nlonger(1)  // two\n\n// three\nb /* four */ .c(/* five */)\n"},
      {"union(\n\na,\n\t\tb\n.c()\n// .d()\n,\n// end\n\n)\n      | e",
       "union(\n  a,\n  b\n    .c()\n    // .d()\n    ,\n  // end\n)\n  | e\n"},
      {"fn f(a,\nb) = {\nlet c = a +\nb\nc.paint(p => {\n1\n})\n}",
       "fn f(a,\n  b) = {\n  let c = a +\n    b\n  c.paint(p => {\n    1\n  })\n}\n"},
      {"fn f(a) =\nif a then 1\nelse if b then 2\nelse 3",
       "fn f(a) =\n  if a then 1\n  else if b then 2\n  else 3\n"},
      {"let a = if b then\nc\nelse\nd\nlet e = if f\nthen g\nelse h",
       "let a = if b then\n  c\nelse\n  d\nlet e = if f\n  then g\n  else h\n"},
  };
  for (const auto& [text, expected] : cases) {
    CHECK(formatted(text) == expected);
    checkFaithful(text);
  }
}

TEST_CASE("fmt wraps a long line at its loosest joints") {
  // Each `@` stands for a name of 50 letters.
  const std::vector<std::pair<std::string, std::string>> cases{
      {"f(@, @, k=@)", "f(\n  @,\n  @,\n  k=@,\n)\n"},
      {"f(@).g(@).h(@)", "f(@)\n  .g(@)\n  .h(@)\n"},
      {"f(@, @, @).g(1)", "f(\n  @,\n  @,\n  @,\n).g(1)\n"},
      {"paint(p => f(@, @, @))", "paint(p => f(\n  @,\n  @,\n  @,\n))\n"},
      {"@ | @ | @", "@ | @\n  | @\n"},
      {"let a = @ * 2 - @ - @", "let a = @ * 2 - @ -\n  @\n"},
      {"[@ for i in @ if @]", "[\n  @\n  for i in @\n  if @\n]\n"},
      {"if @ then @ else @", "if @ then @\nelse @\n"},
      {"fn f() = { let a = @; let b = @; @ }", "fn f() = {\n  let a = @\n  let b = @\n  @\n}\n"},
      {"f(@) // @ @ @", "f(@)  // @ @ @\n"},
  };
  const auto expanded = [](const std::string& text) {
    return std::regex_replace(text, std::regex("@"), std::string(50, 'n'));
  };
  for (const auto& [text, expected] : cases) CHECK(formatted(expanded(text)) == expanded(expected));

  std::string points;
  for (int i = 0; i < 100; ++i) points += "[0.25, -1], ";
  const std::string table = formatted("polygon([" + points + "])");
  CHECK(table.starts_with("polygon([\n  [0.25, -1], [0.25, -1], "));
  CHECK(std::ranges::count(table, '\n') <= 14);
  checkFaithful(std::string(4000, '(') + "sphere(1)" + std::string(4000, ')'));
}

TEST_CASE("fmt keeps the meaning and the comments of real scenes, and settles at once") {
  std::vector<std::string> scenes;
  for (const Builtin& builtin : builtins()) scenes.push_back(builtin.example);
  for (const char* folder : {SDFC_SOURCE_DIR "/examples", SDFC_SOURCE_DIR "/tests/release/scenes"})
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder))
      if (entry.path().extension() == ".sdf") scenes.push_back(contentsOf(entry.path()));
  REQUIRE(scenes.size() > 150);
  std::mt19937 engine(1);
  for (const std::string& scene : scenes) {
    checkFaithful(scene);
    checkFaithful(scrambled(scene, engine));
  }
}

TEST_CASE("fmt keeps the meaning and the comments of random scenes, and settles at once") {
  for (unsigned seed = 0; seed < 100; ++seed) {
    SceneMaker maker(seed);
    std::mt19937 engine(seed);
    checkFaithful(scrambled(seed % 3 == 0 ? maker.formulaScene() : maker.scene(), engine));
  }
}

TEST_CASE("fmt keeps a byte order mark and the kind of line end") {
  CHECK(formatted("\xef\xbb\xbf"
                  "a( 1 )\r\n/* b \n */\nc") == "\xef\xbb\xbf"
                                                "a(1)\r\n/* b\r\n */\r\nc\r\n");
  CHECK(formatted("a\r\r\rb") == "a\r\rb\r");
}

TEST_CASE("`sdfc fmt` writes in place, checks, filters, and leaves broken files alone") {
  const ShellFolder shell;
  shell.write("untidy.sdf", "box(1)\nbox( 1 )");
  shell.write("broken.sdf", "box( 1 2 )\nlet = 3");
  shell.write("tidy.sdf", "box(1)\n");

  const auto checked = shell.run("sdfc fmt --check tidy.sdf untidy.sdf");
  CHECK(checked.status == 1);
  CHECK(checked.err.starts_with("untidy.sdf:2:5: error: this file is not formatted"));
  CHECK(shell.read("untidy.sdf") == "box(1)\nbox( 1 )");

  const auto mixed = shell.run("sdfc fmt broken.sdf gone.sdf untidy.sdf");
  CHECK(mixed.status == 1);
  for (const char* fault : {"broken.sdf:1:8: error", "broken.sdf:2:5: error", "cannot read `gone.sdf`"})
    CHECK(mixed.err.find(fault) != std::string::npos);
  CHECK(shell.read("broken.sdf") == "box( 1 2 )\nlet = 3");
  CHECK(shell.read("untidy.sdf") == "box(1)\nbox(1)\n");

  CHECK(shell.run("touch -d @0 tidy.sdf && sdfc fmt tidy.sdf && stat -c %Y tidy.sdf").out == "0\n");
  CHECK(shell.run("echo 'box( 1 )' | sdfc fmt -").out == "box(1)\n");
  const auto silent = shell.run("sdfc fmt - --check <tidy.sdf");
  CHECK((silent.status == 0 && silent.out.empty()));
  const auto refused = shell.run("sdfc fmt - <broken.sdf");
  CHECK((refused.status == 1 && refused.out.empty()));
  CHECK(shell.run("sdfc fmt").status == 2);
}

} // namespace sdfc
