#include "tests/support/browser.hpp"

#include "embedded/drawShaders.hpp"
#include "runtime/host/files.hpp"
#include "runtime/host/process.hpp"
#include "tests/support/folder.hpp"

#include <nlohmann/json.hpp>
#include <unistd.h>

#include <charconv>

namespace browser {
namespace {

// Answers travel as hexadecimal digits, which no step of the way escapes.
constexpr const char* pageTools = R"(<script>
const hex = bytes => Array.from(bytes, byte => byte.toString(16).padStart(2, "0")).join("");
const finish = text => { document.documentElement.dataset.answer = hex(new TextEncoder().encode(text)); };
addEventListener("error", event => finish("script error: " + event.message));
function pixelsOf(gl) {
  const {width, height} = gl.canvas, bytes = new Uint8Array(4 * width * height), rows = [];
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  for (let y = 0; y < height; y++) rows.unshift(hex(bytes.slice(4 * width * y, 4 * width * (y + 1)).filter((_, i) => i % 4 < 3)));
  return rows.join("");
}
</script>)";

std::string fromHex(std::string_view digits) {
  std::string bytes(digits.size() / 2, 0);
  for (std::size_t i = 0; i < bytes.size(); ++i)
    std::from_chars(&digits[2 * i], &digits[2 * i] + 2, reinterpret_cast<unsigned char&>(bytes[i]), 16);
  return bytes;
}

} // namespace

std::string runPage(const std::string& html, bool waitForTimers) {
  const TemporaryFolder folder;
  const char* chosen = std::getenv("SDFC_CHROMIUM");
  // Even headless, Chromium loses WebGL to a DISPLAY that it cannot open.
  std::vector<std::string> command{"env",
                                   "-u",
                                   "DISPLAY",
                                   chosen ? chosen : "chromium",
                                   "--headless",
                                   "--use-angle=swiftshader",
                                   "--enable-unsafe-swiftshader",
                                   "--disable-gpu-watchdog",
                                   "--disable-dev-shm-usage",
                                   "--disable-quic",
                                   "--no-first-run",
                                   "--disable-background-networking",
                                   "--disable-component-update",
                                   "--disable-sync",
                                   "--host-resolver-rules=MAP * ~NOTFOUND",
                                   "--user-data-dir=" + folder / "profile",
                                   "--dump-dom"};
  // Chromium's sandbox refuses to start as root.
  if (geteuid() == 0) command.emplace_back("--no-sandbox");
  if (waitForTimers) command.emplace_back("--virtual-time-budget=5000");
  std::string page = html;
  command.push_back("file://" + folder.write("page.html", page.insert(page.find("<script"), pageTools)));
  sdfview::Process(command, folder / "dom", folder / "log").wait();

  const std::string dom = sdfview::readFile(folder / "dom"), mark = "data-answer=\"";
  if (dom.find(mark) == std::string::npos)
    throw std::runtime_error("Chromium gave no answer:\n" + sdfview::readFile(folder / "log"));
  const std::size_t start = dom.find(mark) + mark.size();
  return fromHex(std::string_view(dom).substr(start, dom.find('"', start) - start));
}

sdfview::Image imageFromHex(const std::string& digits, int width, int height) {
  sdfview::Image image(width, height);
  const std::string bytes = fromHex(digits);
  if (bytes.size() != 3 * image.pixels.size())
    throw std::runtime_error("not a picture: " + digits.substr(0, 200));
  std::memcpy(image.pixels.data(), bytes.data(), bytes.size());
  return image;
}

Drawings draw(const std::vector<std::string>& shaders, const sdfview::Inputs& inputs, int rounds) {
  const nlohmann::json job{{"header", sdfview::shadertoyHeader()},
                           {"shaders", shaders},
                           {"width", inputs.width},
                           {"height", inputs.height},
                           {"time", inputs.time},
                           {"frame", inputs.frame},
                           {"mouse", inputs.mouse},
                           {"rounds", rounds}};
  std::string page = "<!doctype html><script>const job = ";
  for (const char c : job.dump(-1, ' ', true)) page += c == '<' ? "\\u003c" : std::string(1, c);
  const std::string text =
      runPage(page + ";\n" + std::string(sdfc::embedded::drawShaders()) + "</script>", false);
  if (!text.starts_with('{')) throw std::runtime_error(text);

  const auto answer = nlohmann::json::parse(text);
  Drawings drawings{answer["renderer"]};
  for (const auto& shader : answer["shaders"]) {
    Drawn& drawn = drawings.shaders.emplace_back(Drawn{.error = shader["error"]});
    if (!drawn.error.empty()) continue;
    drawn.image = imageFromHex(shader["pixels"], inputs.width, inputs.height);
    drawn.compileSeconds = shader["compile"];
    drawn.frameSeconds = shader["frame"];
  }
  return drawings;
}

} // namespace browser
