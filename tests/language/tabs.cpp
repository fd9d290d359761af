// `--target tabs` from the command line.

#include "tests/language/helpers.hpp"
#include "tests/support/crowds.hpp"
#include "tests/support/shell.hpp"

#include <nlohmann/json.hpp>

using namespace sdfc;

TEST_CASE("tabs go to a folder as they stand in the JSON, and each names its channels") {
  const ShellFolder folder;
  folder.write("s.sdf", crowds::moving);
  const ShellFolder::Outcome outcome =
      folder.run("sdfc s.sdf --target tabs -o tabs/ && sdfc s.sdf --target tabs");
  REQUIRE(outcome.status == 0);
  CHECK(outcome.err.empty());
  const auto passes = nlohmann::json::parse(outcome.out)["renderpass"];
  const std::array files{"common", "buffer_a", "buffer_b", "buffer_c", "buffer_d", "image"};
  REQUIRE(passes.size() == files.size());
  for (std::size_t i = 0; i < files.size(); ++i) {
    const std::string code = folder.read(std::string("tabs/") + files.at(i) + ".glsl");
    CHECK(passes[i]["code"].get<std::string>() == code);
    const std::string heading = code.substr(0, code.find("\n\n"));
    for (int channel = 0; channel < 4; ++channel) {
      const std::string name = "iChannel" + std::to_string(channel);
      const bool isSet = std::ranges::any_of(passes[i]["inputs"],
                                             [&](const auto& input) { return input["channel"] == channel; });
      CHECK(has(heading, name + " to Buffer " + char('A' + channel)) == isSet);
      CHECK(has(code.substr(heading.size()), name) == isSet);
    }
  }
}

TEST_CASE("a folder of tabs keeps only this run's and the author's own, and a failed run changes none") {
  const ShellFolder folder;
  folder.write("s.sdf", crowds::moving);
  REQUIRE(folder.run("sdfc s.sdf --target tabs -o tabs/").status == 0);
  folder.write("tabs/buffer_d.glsl", "// Mine.\n");
  const std::string image = folder.read("tabs/image.glsl");
  CHECK(folder.run("sdfc -e 'spere(1)' --target tabs -o tabs/").status == 1);
  CHECK(folder.read("tabs/image.glsl") == image);
  CHECK(folder.run("sdfc -e 'sphere(1 + sin(time))' --target tabs -o tabs && ls tabs").out ==
        "buffer_d.glsl\nimage.glsl\n");
  CHECK(has(folder.run("sdfc s.sdf --target tabs -o s.glsl").err, "a .json file, or a folder"));
  CHECK(has(folder.run("sdfc s.sdf -o s.json").err, "--target tabs"));
}

TEST_CASE("one tab gets a one-line note only where tabs would gain much") {
  const ShellFolder folder;
  for (const auto& [source, says] :
       {std::pair{crowds::moving, "300 moving shapes"}, {crowds::scattered(1500), "array slots"}}) {
    folder.write("s.sdf", source);
    const ShellFolder::Outcome outcome = folder.run("sdfc s.sdf -o s.glsl");
    CHECK(outcome.status == 0);
    CHECK(outcome.err.starts_with("note: `--target tabs`"));
    CHECK(has(outcome.err, says));
    CHECK(std::ranges::count(outcome.err, '\n') == 1);
    CHECK(folder.run("sdfc s.sdf --diagnostics json").err == "[]\n");
  }
  folder.write("s.sdf", crowds::scattered(200));
  CHECK(folder.run("sdfc s.sdf").err.empty());
}

TEST_CASE("tables too large for Windows get a warning, and too large for the buffers an error") {
  const ShellFolder folder;
  const auto outcomeFor = [&](int count) {
    folder.write("s.sdf", crowds::scattered(count));
    return folder.run("sdfc s.sdf --target tabs -o s.json");
  };
  const ShellFolder::Outcome warned = outcomeFor(17'000), refused = outcomeFor(30'000);
  CHECK((warned.status == 0 && has(warned.err, "on Windows")));
  CHECK((refused.status == 1 && has(refused.err, "Shadertoy's buffers cannot hold")));
}
