// `text` and `path`, against closed forms and against stb_truetype's reading of the same fonts.
#include "tests/language/helpers.hpp"
#include "tests/support/probing.hpp"
#include "tests/support/shell.hpp"

#include <stb_truetype.h>

namespace sdfc {
namespace {

const std::string dejaVu = SDFC_FONT, nimbus = "/usr/share/fonts/opentype/urw-base35/NimbusSans-Bold.otf",
                  nanum = "/usr/share/fonts/truetype/nanum/NanumSquareRoundR.ttf";

/// The field of a 2D shape.
class FlatField {
public:
  explicit FlatField(const std::string& shape) : scene(sceneOf("extrude(" + shape + ", 1e6)")) {}
  double operator()(Vec2 p) { return field.field(Vec3(p, 0)); }

private:
  Scene scene;
  FieldEvaluator field{scene, {}};
};

double greatestGap(const std::string& first, const std::string& second, double reach) {
  FlatField a(first), b(second);
  oracle::Dice dice;
  double gap = 0;
  for (int i = 0; i < 1000; ++i) {
    const Vec2 p = dice.point(reach, 2);
    gap = std::max(gap, std::abs(a(p) - b(p)));
  }
  return gap;
}

std::string pathOf(const std::string& data) { return "path(\"" + data + "\")"; }

/// `text` must cover what these glyphs do, set from left to right with no shaping but the font's kerning.
void checkAgainstBitmaps(const std::string& file, const std::string& text, const std::u32string& glyphs) {
  constexpr int em = 200;
  const std::string bytes = contentsOf(file);
  stbtt_fontinfo font;
  CAPTURE(file, text);
  REQUIRE_FALSE(bytes.empty());
  REQUIRE(stbtt_InitFont(&font, reinterpret_cast<const unsigned char*>(bytes.data()), 0));
  const float scale = stbtt_ScaleForMappingEmToPixels(&font, em);
  const auto lettered = [&](const std::string& letters) {
    return fmt::format(R"(text("{}", size={}, font="{}", align="left"))", letters, em, file);
  };
  // An `H` stands on the baseline.
  FlatField field(fmt::format("{}.translate(y=-bounds({})[0].y)", lettered(text), lettered("H")));
  double pen = 0;
  int inked = 0, wrong = 0;
  for (std::size_t i = 0; i < glyphs.size(); ++i) {
    const int letter = static_cast<int>(glyphs[i]);
    int width = 0, height = 0, left = 0, top = 0, advance = 0;
    unsigned char* pixels =
        stbtt_GetCodepointBitmap(&font, scale, scale, letter, &width, &height, &left, &top);
    for (int y = 0; y < height; y += 3)
      for (int x = 0; x < width; x += 3) {
        const int cover = pixels[y * width + x];
        const double d = field({pen + left + x + 0.5, -top - y - 0.5});
        inked += cover == 255;
        // A neighbour may reach into this glyph's box.
        const bool isAlone = glyphs.size() == 1;
        wrong += cover == 255 ? d > 0 : cover == 0 ? isAlone && d < 0 : isAlone && std::abs(d) > 1.2;
      }
    stbtt_FreeBitmap(pixels, nullptr);
    stbtt_GetCodepointHMetrics(&font, letter, &advance, nullptr);
    advance += stbtt_GetCodepointKernAdvance(&font, letter, static_cast<int>(glyphs.c_str()[i + 1]));
    pen += advance * static_cast<double>(scale);
  }
  CHECK(inked > 200);
  CHECK(wrong == 0);
}

} // namespace

TEST_CASE("letters fill what another reader of the font fills") {
  for (const std::string& file : {dejaVu, nimbus})
    for (const char letter : std::string("B8&g@%"))
      checkAgainstBitmaps(file, {letter}, {static_cast<char32_t>(letter)});
  checkAgainstBitmaps(dejaVu, "Ç", U"Ç");
  checkAgainstBitmaps(nanum, "뷁", U"뷁");
  checkAgainstBitmaps(nanum, "한글", U"한글");
}

TEST_CASE("text is kerned, composed, joined and ordered") {
  checkAgainstBitmaps(dejaVu, "AVATo", U"AVATo");
  checkAgainstBitmaps(dejaVu, "e\u0301", U"é");
  checkAgainstBitmaps(nanum, "\u1112\u1161\u11ab", U"한");
  // Beh, yeh and teh take their first, middle and last forms, from the right.
  checkAgainstBitmaps(dejaVu, "\u0628\u064a\u062a", U"\ufe96\ufef4\ufe91");
  checkAgainstBitmaps(dejaVu, "a\u05d0\u05d1z", U"a\u05d1\u05d0z");
}

TEST_CASE("lines of text are aligned about the origin") {
  const auto corner = [](const std::string& arguments, const std::string& part) {
    return fieldAt(fmt::format("plane(offset=-bounds(text({})){})", arguments, part), {});
  };
  CHECK(corner(R"("H")", "[0].x") == Approx(-corner(R"("H")", "[1].x")).margin(1e-3));
  CHECK(corner(R"("H")", "[0].y") == Approx(-corner(R"("H")", "[1].y")).margin(1e-3));
  CHECK(corner(R"("H\nH")", "[0].y") == Approx(-corner(R"("H\nH")", "[1].y")).margin(1e-3));
  CHECK(corner(R"("H\nH")", "[1].y") > 2 * corner(R"("H")", "[1].y"));
  CHECK(corner(R"("HH\nH", align="left")", "[0].x") == Approx(0.1).margin(0.01));
  CHECK(corner(R"("HH\nH", align="right")", "[1].x") == Approx(-0.1).margin(0.01));
}

TEST_CASE("a path's field is the distance to what it fills") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {pathOf("M0 0 H2 V1 H0 Z"), "rect(1, 0.5).translate(1, -0.5)"},
      {R"(path(["M0 0 H2", "V1 H0"]))", "rect(1, 0.5).translate(1, -0.5)"},
      {pathOf("m0,0 2,0-0,1e0-2-.0"), "rect(1, 0.5).translate(1, -0.5)"},
      {pathOf("M1 0 A1 1 0 1 1 -1 0 a1 1 0 112 0"), "circle(1)"},
      {pathOf("M1 0 A.1 .1 0 0 0 -1 0 A.1 .1 0 0 0 1 0"), "circle(1)"},
      {pathOf("M1 0 C1 .5523 .5523 1 0 1 S-1 .5523 -1 0 s.4477 -1 1 -1 c.5523 0 1 .4477 1 1"), "circle(1)"},
      {pathOf("M0 0 Q1 1 2 0 T4 0 V2 H0"), pathOf("M0 0 q1 1 2 0 q1 -1 2 0 v2 h-4")},
      // Overlapping and touching contours leave no edge inside.
      {pathOf("M-1 -1 H.5 V1 H-1 Z M-.5 -1 H1 V1 H-.5 Z"), "rect(1)"},
      {pathOf("M-1 -1 H0 V1 H-1 Z M0 -1 H1 V1 H0 Z"), "rect(1)"},
      {pathOf("M-1 -1 H1 V1 H-1 Z M-.5 -.5 H.5 V.5 H-.5 Z"), "rect(1)"},
      {pathOf("M2 0 A2 2 0 0 0 -2 0 A2 2 0 0 0 2 0 M1 0 A1 1 0 0 1 -1 0 A1 1 0 0 1 1 0"),
       "circle(1.5).shell(1)"},
      {R"(path("M2 0 A2 2 0 0 0 -2 0 A2 2 0 0 0 2 0 M1 0 A1 1 0 0 0 -1 0 A1 1 0 0 0 1 0", fill_rule="evenodd"))",
       "circle(1.5).shell(1)"}};
  for (const auto& [path, same] : cases) {
    CAPTURE(path, same);
    CHECK(greatestGap(path, same, 3) < 1e-3);
  }
}

TEST_CASE("a path that crosses itself has the sign of its winding, and slope 1") {
  oracle::Dice dice;
  for (int round = 0; round < 40; ++round) {
    std::vector<Vec2> polyline{dice.point(1, 2)};
    std::string data = fmt::format("M{} {}", polyline[0].x, -polyline[0].y);
    for (int curve = 0; curve < 5; ++curve) {
      const Vec2 a = polyline.back(), b = dice.point(1, 2), c = dice.point(1, 2);
      data += fmt::format("Q{} {} {} {}", b.x, -b.y, c.x, -c.y);
      for (int i = 1; i <= 100; ++i)
        polyline.push_back(glm::mix(glm::mix(a, b, i / 100.0), glm::mix(b, c, i / 100.0), i / 100.0));
    }
    polyline.push_back(polyline[0]);
    const bool isEvenOdd = round % 2 == 1;
    FlatField field(fmt::format(R"(path("{}", fill_rule="{}"))", data, isEvenOdd ? "evenodd" : "nonzero"));
    int faults = 0;
    for (int i = 0; i < 200; ++i) {
      const Vec2 p = dice.point(1.1, 2), q = p + Vec2(dice.point(0.1, 2));
      int winding = 0;
      for (std::size_t at = 1; at < polyline.size(); ++at) {
        const Vec2 from = polyline[at - 1] - p, to = polyline[at] - p;
        if ((from.y > 0) != (to.y > 0) && (from.x * to.y > from.y * to.x) == (to.y > 0))
          winding += to.y > 0 ? 1 : -1;
      }
      const double d = field(p);
      faults += std::abs(d) > 1e-3 && (d < 0) != (isEvenOdd ? winding % 2 != 0 : winding != 0);
      faults += std::abs(d - field(q)) > glm::distance(p, q) + 1e-5;
    }
    CAPTURE(data, isEvenOdd);
    CHECK(faults == 0);
  }
}

TEST_CASE("a damaged font is an error that says so, or still gives its letters") {
  const ShellFolder folder;
  const auto compiled = [&](std::string_view bytes) {
    return dumped(
        {"test.sdf", fmt::format(R"(text("Bag", font="{}").extrude(1))", folder.write("a.ttf", bytes))});
  };
  for (const std::string& file : {dejaVu, nimbus}) {
    const std::string bytes = contentsOf(file);
    REQUIRE(compiled(bytes).ok);
    for (const std::size_t size : {0, 3, 200, 20'000}) {
      CAPTURE(file, size);
      CHECK(has(errorOf(compiled(bytes.substr(0, size))).text, "damaged"));
    }
    oracle::Dice dice;
    for (int round = 0; round < 20; ++round) {
      std::string scratched = bytes;
      for (int i = 0; i < 300; ++i)
        scratched[static_cast<std::size_t>(dice.between(0, 40'000))] =
            static_cast<char>(dice.between(0, 127));
      const Result result = compiled(scratched);
      CHECK((result.ok || has(errorOf(result).message, "a.ttf")));
    }
  }
  CHECK(has(errorOf(compiled("wOF2 and more")).help, "web font"));
}

TEST_CASE("a font is a dependency, and no word of a text reaches the shader") {
  const Result result =
      compile({"test.sdf", fmt::format(R"(text("*/ secret \\\n#", font="{}").extrude(0.1))", nimbus)});
  REQUIRE(result.ok);
  CHECK_FALSE(has(result.output, "secret"));
  CHECK(std::ranges::count(result.files, std::filesystem::path(nimbus)) == 1);
}

} // namespace sdfc
