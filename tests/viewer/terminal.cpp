#include "tests/viewer/harness.hpp"

#include <set>

namespace {

/// A shell in a tmux server of its own.
struct Terminal : Workplace {
  Terminal() { tmux({"-f", "/dev/null", "new-session", "-d", "-x", "70", "-y", "20", "sh"}); }
  // NOLINTNEXTLINE(bugprone-exception-escape): a server that cannot be stopped should end the run.
  ~Terminal() { run({"tmux", "-S", "socket", "kill-server"}); }

  std::string tmux(const Words& words) const { return must(Words{"tmux", "-S", "socket"} + words); }
  void type(const std::string& line) const { tmux({"send-keys", line, "Enter"}); }
  std::string screen() const { return tmux({"capture-pane", "-p"}); }
  bool shows(const std::string& text) const {
    return eventually([&] { return contains(screen(), text); });
  }
};

} // namespace

TEST_CASE("piped, the terminal view is one frame in which a sphere is round") {
  const Workplace place;
  place.write("ball.sdf", "sphere(1)");
  const std::string text = place.must({viewer, "ball.sdf", "--ascii", "--size", "100x40"});
  REQUIRE(text.size() == 101 * 40);
  std::set<std::size_t> columns, rows;
  for (std::size_t i = 0; i < text.size(); ++i)
    if (text[i] > ' ') {
      columns.insert(i % 101);
      rows.insert(i / 101);
    }
  CHECK(columns.size() == Approx(2.0 * rows.size()).margin(2));
  CHECK((rows.size() > 15 && rows.size() < 40));
  CHECK(std::set<char>(text.begin(), text.end()).size() > 10);
}

TEST_CASE("half blocks carry two pixels each") {
  const Workplace place;
  place.write("s.glsl", shaderOf("p.y > iResolution.y / 2.0, 0.2, 0"));
  CHECK(place.must({viewer, "s.glsl", "--ascii", "--blocks", "--size", "2x1"}) ==
        "\x1b[38;2;255;51;0m\x1b[48;2;0;51;0m▀▀\x1b[0m\n");
}

TEST_CASE("the animation fills the terminal, follows saves, and restores it on Ctrl-C") {
  const Terminal terminal;
  terminal.write("s.glsl", shaderOf("vec3(fract(iTime) < 0.5 ? 1.0 : 0.5)"));
  terminal.type("stty -g > before; '" + viewer + "' s.glsl --ascii");
  const auto filledWith = [&](char c, long count) {
    return eventually([&] {
      const std::string screen = terminal.screen();
      return std::count(screen.begin(), screen.end(), c) == count;
    });
  };
  CHECK(filledWith('@', 70 * 20));
  CHECK(filledWith(';', 70 * 20));
  terminal.tmux({"resize-window", "-x", "60", "-y", "12"});
  CHECK(filledWith('@', 60 * 12));
  terminal.saveByRename("s.glsl", shaderOf("nope"));
  CHECK(terminal.shows("s.glsl:1: error"));
  terminal.saveByRename("s.glsl", shaderOf("vec3(0.8)"));
  CHECK(filledWith('#', 60 * 12));

  terminal.tmux({"send-keys", "C-c"});
  CHECK(eventually([&] {
    return terminal.tmux({"display", "-p", "#{alternate_on}#{cursor_flag}#{wrap_flag}"}) == "011\n";
  }));
  terminal.type("stty -g | cmp - before && echo same$?");
  CHECK(terminal.shows("same0"));
}

TEST_CASE("long work shows progress on a terminal, and Ctrl-C leaves an older film as it was") {
  const Terminal terminal;
  terminal.write("s.glsl", shaderOf("p, iTime"));
  terminal.write("film.mp4", "old");
  terminal.type("'" + viewer + "' s.glsl -o film.mp4 --size 16x16 --duration 80000");
  CHECK(terminal.shows("s left"));
  terminal.tmux({"send-keys", "C-c"});
  CHECK(eventually([&] { return !contains(terminal.screen(), "s left"); }));
  terminal.type("echo status$?");
  CHECK(terminal.shows("status130"));
  CHECK(readFile(terminal / "film.mp4") == "old");
}
