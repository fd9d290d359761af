// The `sdfc` program, run as a user runs it.
#include "tests/language/helpers.hpp"
#include "tests/support/shell.hpp"

namespace sdfc {

TEST_CASE("the exit status tells a wrong scene from a wrong command line") {
  struct Case {
    std::string command;
    int status;
    std::string says;
  };
  const ShellFolder folder;
  folder.write("good.sdf", "param r = 1 in [0, 2]\nsphere(r + time)");
  folder.write("bad.sdf", "spere(1)");
  const std::vector<Case> cases{
      {"sdfc good.sdf", 0, "void mainImage"},
      {"sdfc -O0 - < good.sdf", 0, "float map(vec3 p)"},
      {"sdfc -D r=0.5 -D r=1.75 good.sdf", 0, "r = 1.75"},
      {"sdfc check good.sdf good.sdf && echo fine", 0, "fine"},
      {"sdfc check good.sdf --target tabs && sdfc stats good.sdf --target tabs", 0, "shapes  1\n"},
      {"sdfc --version", 0, "sdfc 0."},
      {"sdfc --help", 0, "Examples:"},
      {"sdfc doc", 0, "repeat_radial"},
      {"sdfc doc box", 0, "box(size; round=0, chamfer=0)"},
      {R"(printf '0 5 0\r\n\n+1e1\t0 -0' | sdfc eval good.sdf --time 1 -Dr=2)", 0, "2\n7\n"},
      {"sdfc bad.sdf", 1, "bad.sdf:1:1: error: unknown name"},
      {"sdfc check bad.sdf good.sdf", 1, "unknown name"},
      {"sdfc -e ''", 1, "no shape"},
      {"sdfc gone.sdf", 1, "cannot read `gone.sdf`: No such file"},
      {"sdfc good.sdf -D r=3", 1, "outside the range"},
      {"sdfc good.sdf --camera 'fob=1'", 1, "did you mean `fov`?"},
      {"sdfc good.sdf -o gone/out.glsl", 1, "cannot write"},
      {"sdfc good.sdf -o ./good.sdf", 1, "own files"},
      {"sdfc --help > /dev/full", 1, "No space left"},
      {"sdfc good.sdf > /dev/full", 1, "No space left"},
      {"sdfc doc smim", 1, "did you mean `smin`?"},
      {"echo '0,5 1 2' | sdfc eval good.sdf", 1, "line 1"},
      {"sdfc --diagnostics json bad.sdf", 1,
       R"([{"severity":"error","file":"bad.sdf","line":1,"column":1,"endLine":1,"endColumn":6,"message":"unknown name `spere`")"},
      {"sdfc", 2, "name a scene"},
      {"sdfc good.sdf bad.sdf", 2, "bad.sdf"},
      {"sdfc good.sdf -e 'sphere(1)'", 2, "excludes"},
      {"sdfc good.sdf --target metal", 2, "shadertoy"},
      {"sdfc good.sdf -D r", 2, "name=value"},
      {"sdfc good.sdf --target map --prefix 'a b'", 2, "GLSL name"},
      {"sdfc -o out eval good.sdf", 2, "must come first"},
      {"sdfc stats good.sdf", 0, "shapes  1\n"},
      {"echo 0 5 0 | sdfc eval -e 'sphere(mouse.y)' --mouse 0,0.5", 0, "4.5\n"},
      {"echo 0 5 0 | sdfc eval -e 'sphere(mouse.y)' --mouse 0 0.5", 0, "4.5\n"},
      {"sdfc chek good.sdf", 2, "did you mean `check`?"},
      {"sdfc good.sdf -o good.html", 2, "--target html"},
      {"sdfc good.sdf -o good.STL", 2, "sdfc mesh"},
      {"sdfc eval -", 2, "standard input"},
      {"sdfc eval good.sdf --time nan", 2, "--time"},
  };
  for (const auto& [command, status, says] : cases) {
    const ShellFolder::Outcome outcome = folder.run(command);
    INFO(command << "\n" << outcome.err);
    CHECK(outcome.status == status);
    CHECK(has(status == 0 ? outcome.out : outcome.err, says));
    CHECK((status == 0 ? outcome.err : outcome.out).empty());
    CHECK_FALSE(has(outcome.err, "\x1b"));
  }
}

TEST_CASE("an output file is replaced whole, or not at all") {
  const ShellFolder folder;
  const std::string tree = "(call sphere 1)\n", good = "sdfc -e 'sphere(1)' --dump ast -o ";
  folder.write("out", "old");
  CHECK(folder.run("sdfc -e 'spere(1)' -o out").status == 1);
  CHECK(folder.run("trap '' XFSZ; ulimit -f 1; sdfc -e 'sphere(1)' -o out").status == 1);
  CHECK(folder.read("out") == "old");
  CHECK(folder.run("chmod 640 out; ln -s out link; " + good + "link; test -L link && stat -c %a out").out ==
        "640\n");
  CHECK(folder.read("out") == tree);
  CHECK(folder.run("echo first; " + good + "/dev/stdout").out == "first\n" + tree);
  CHECK(folder.run(good + ">(cat) | cat").out == tree);
  CHECK(folder.run("ls -A | grep -c sdfc").out == "0\n");
}

TEST_CASE("a depfile lists the imports") {
  const ShellFolder folder;
  folder.write("main.sdf", "import \"my parts.sdf\"\nsphere(r)");
  folder.write("my parts.sdf", "let r = 1");
  REQUIRE(folder.run("sdfc main.sdf -o out.glsl --depfile out.d").status == 0);
  CHECK(folder.read("out.d").starts_with("out.glsl: "));
  CHECK(has(folder.read("out.d"), " main.sdf"));
  CHECK(has(folder.read("out.d"), " my\\ parts.sdf"));
}

TEST_CASE("Ninja follows a depfile in and under folders with odd names") {
  for (const auto& [name, inner] :
       {std::pair{"50% done", "50% done"}, {"a=b", "a=b"}, {"Bob's", "a b"}, {"R&D", "c"}}) {
    INFO(name);
    const ShellFolder folder;
    const std::string home = name, part = std::string(inner) + "/part.sdf";
    std::filesystem::create_directories(folder.path / name / inner);
    folder.write(home + "/main.sdf", "import \"" + part + "\"\nsphere(r)");
    folder.write((std::filesystem::path(home) / part).string(), "let r = 1");
    folder.write(home + "/build.ninja", "rule sdfc\n  command = sdfc $in -o $out --depfile $out.d\n  depfile "
                                        "= $out.d\nbuild out: sdfc main.sdf\n");
    const auto build = [&](const std::string& change) {
      return folder.run("cd */; " + change + "; env -u MAKELEVEL ninja").out;
    };
    CHECK(has(build("touch -d 2001-01-01 *.sdf */*.sdf"), "[1/1]"));
    CHECK(has(build("true"), "no work to do"));
    CHECK(has(build("touch -d 2091-01-01 */part.sdf"), "[1/1]"));
  }
}

TEST_CASE("formatting keeps a file's hard links") {
  const ShellFolder folder;
  folder.write("a.sdf", "sphere(  1  )");
  CHECK(folder.run("ln a.sdf b.sdf; sdfc fmt a.sdf; cat b.sdf").out == "sphere(1)\n");
}

TEST_CASE("no output replaces an input, a scene or another output") {
  const ShellFolder folder;
  folder.write("a.sdf", "import \"part.txt\"\nsphere(r)");
  for (const char* name : {"part.txt", "b.sdf", "x"}) folder.write(name, "let r = 1");
  folder.run("ln -s b.sdf link.glsl; ln part.txt hard.glsl; ln -s new later");
  for (const std::string arguments :
       {"a.sdf -o b.sdf", "a.sdf -o new.SDF", "a.sdf -o link.glsl", "a.sdf -o hard.glsl",
        "a.sdf -o new --depfile b.sdf", "a.sdf -o new --depfile part.txt", "a.sdf -o x --depfile ./x",
        "a.sdf -o new --depfile later", "a.sdf --target tabs -o new/ --depfile new/image.glsl",
        "- --dump ast -o x <x"}) {
    INFO(arguments);
    CHECK(folder.run("sdfc " + arguments).status != 0);
    CHECK(folder.run("cat part.txt b.sdf x; ls -d new*").out == "let r = 1let r = 1let r = 1");
  }
  CHECK(folder.run("sdfc a.sdf -o /dev/null --depfile /dev/null").status == 0);
}

TEST_CASE("a signal leaves no draft behind") {
  const ShellFolder folder;
  folder.write("out.d", "old");
  // The depfile's draft waits for the pipe, which nothing reads.
  for (const auto& [name, status] : {std::pair{"INT", "130"}, {"TERM", "143"}})
    CHECK(folder
              .run(std::string("rm -f pipe; mkfifo pipe; env --default-signal sdfc -e 'sphere(1)' -o pipe "
                               "--depfile out.d &\n"
                               "until compgen -G '.sdfc-*' >/dev/null; do kill -0 $! || exit; sleep 0.01; "
                               "done\nkill -") +
                   name + " $!; wait $!; echo $?; compgen -G '.sdfc-*'; cat out.d")
              .out == std::string(status) + "\nold");
}

TEST_CASE("Make follows a depfile through odd names, and goes on after an import is deleted") {
  for (const std::string name : {"plain", "a=b", "a b#c:d$e", "a%b|c", "a*b[c]?", "a\\ b(c)"}) {
    INFO(name);
    const ShellFolder folder;
    std::filesystem::create_directory(folder.path / name);
    folder.write(name + "/main.sdf", "import \"part.sdf\"\nsphere(1)");
    folder.write(name + "/part.sdf", "let r = 1");
    folder.write(name + "/Makefile",
                 "out:\n\t@sdfc main.sdf --dump scene -o out --depfile out.d && echo made\n-include out.d\n");
    const auto make = [&](const std::string& change) {
      return folder.run("cd */; " + change + "; MAKEFLAGS= make -s").out;
    };
    CHECK(make("touch -d 2001-01-01 *.sdf") == "made\n");
    CHECK(make("touch -d 2090-01-01 out").empty());
    CHECK(make("touch -d 2091-01-01 part.sdf") == "made\n");
    CHECK(make("rm part.sdf; echo 'box(1)' >main.sdf") == "made\n");
  }
  const ShellFolder folder;
  folder.write("a;b.sdf", "sphere(1)");
  CHECK(has(folder.run("sdfc 'a;b.sdf' -o out --depfile out.d").err, "Make cannot read a `;`"));
  CHECK_FALSE(std::filesystem::exists(folder.path / "out"));
}

TEST_CASE("rings nested so deeply that they draw slowly get a warning") {
  const ShellFolder folder;
  const auto warningsAt = [&](int depth) {
    std::string scene = "box(0.3, 0.1, 0.2).rotate_y(0.3)";
    for (int i = 0; i < depth; ++i) scene += ".translate(1, 0.1, 0.2).repeat_radial(5)";
    return folder.run("sdfc --dump plan -e '" + scene + "'").err;
  };
  CHECK(warningsAt(3).empty());
  CHECK(has(warningsAt(8), "slow to draw"));
}

TEST_CASE("the shader is the same bytes under any locale and file name") {
  const ShellFolder folder;
  folder.write("a.sdf", "// шар\nsphere(0.5).translate(1234.5, 0, 0)");
  folder.write("сцена 1.sdf", "\xef\xbb\xbf// шар\r\nsphere(0.5).translate(1234.5, 0, 0)");
  const std::string plain = folder.run("LC_ALL=C sdfc a.sdf").out;
  REQUIRE(has(plain, "1234.5"));
  for (const std::string locale : {"C", "C.UTF-8", "de_DE.UTF-8"})
    CHECK(folder.run("LC_ALL=" + locale + " sdfc 'сцена 1.sdf'").out == plain);
}

} // namespace sdfc
