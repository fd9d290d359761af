// `svg`, `stroke` and `slice`, against shapes of the language and against polylines.
#include "tests/language/helpers.hpp"
#include "tests/support/probing.hpp"
#include "tests/support/shell.hpp"

namespace sdfc {
namespace {

class SvgFile : ShellFolder {
public:
  explicit SvgFile(
      const std::string& body,
      const std::string& head = R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="-10 -10 20 20">)")
      : name(write("a.svg", head + body + "</svg>")), shape(fmt::format("svg(\"{}\")", name)) {}

  /// In sRGB, at a point of the file.
  Vec4 colorAt(double x, double y) const {
    const Scene scene = sceneOf(shape);
    const MaterialValue paint = FieldEvaluator(scene, {}).material({x, -y, 0}, {0, 0, 1});
    return {srgbFromLinear(paint[0]), paint[indexOf(Channel::Opacity)].x};
  }
  Result compiled() const { return dumped({"test.sdf", shape}); }

  const std::string name, shape;
};

/// The most that two fields differ outside the second shape, or by their signs.
double gapBetween(const std::string& first, const std::string& second, double reach) {
  const Scene a = sceneOf(first), b = sceneOf(second);
  FieldEvaluator ofFirst(a, {}), ofSecond(b, {});
  oracle::Dice dice;
  double gap = 0;
  for (int i = 0; i < 3000; ++i) {
    const Vec3 p = dice.point(reach, 2);
    const double own = ofFirst.field(p), other = ofSecond.field(p);
    if (own > 0 || other > 0) gap = std::max(gap, std::abs(own - other));
  }
  return gap;
}

} // namespace

TEST_CASE("an SVG file has the outline of its shapes, strokes, transforms, uses and clips") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"(<rect x="1" y="2" width="4" height="6" rx="1"/>)", "rect(2, 3, round=1).translate(3, -5)"},
      {R"(<circle cx="25%" r="0.25pc"/>)", "circle(4).translate(5, 0)"},
      {R"x(<ellipse rx="1" ry="2" transform="rotate(90) translate(3) scale(2, 1)"/>)x",
       "circle(2).translate(0, -3)"},
      {R"(<polygon points="0,0 5,0 5 5"/>)", "polygon([[0, 0], [5, 0], [5, -5]])"},
      {R"(<circle r="40"/>)", "rect(10)"},
      {R"(<circle r="5" fill="none" stroke="red" stroke-width="2"/>)", "circle(5).shell(2)"},
      {R"(<line x2="4" stroke="red" stroke-width="2"/>)", "rect(2, 1).translate(2, 0)"},
      {R"(<line x2="4" stroke="red" stroke-width="2" stroke-linecap="square"/>)",
       "rect(3, 1).translate(2, 0)"},
      {R"(<path d="M1 1h0" stroke="red" stroke-width="2" stroke-linecap="round"/>)",
       "circle(1).translate(1, -1)"},
      {R"(<path d="M-4 -4H4V4H-4Z" stroke="red" stroke-width="2"/>)", "rect(5)"},
      {R"(<path d="M-4 -4H4V4H-4Z" stroke="red" stroke-width="2" stroke-linejoin="round"/>)",
       "rect(4).offset(1)"},
      {R"(<path d="M-4 -4H4V4H-4Z" stroke="red" stroke-width="2" stroke-miterlimit="1.3"/>)",
       "polygon([[-4, -5], [4, -5], [5, -4], [5, 4], [4, 5], [-4, 5], [-5, 4], [-5, -4]])"},
      {R"(<circle r="1" fill="none" stroke="red" stroke-width="6"/>)", "circle(4)"},
      {R"(<line x1="-6" x2="4" stroke="red" stroke-dasharray="2" stroke-dashoffset="-1"/>)",
       "rect(1, 0.5).translate(-4, 0) | rect(1, 0.5) | rect(0.5).translate(3.5, 0)"},
      {R"(<defs><circle id="a" r="1"/></defs><use href="#a" x="3"/><use xlink:href="#a" y="3"/>)",
       "circle(1).translate(3, 0) | circle(1).translate(0, -3)"},
      {R"(<symbol id="s" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></symbol><use href="#s" width="8" height="4"/>)",
       "circle(2).translate(4, -2)"},
      {R"x(<clipPath id="c"><rect width="9" height="2"/></clipPath><g clip-path="url(#c)"><rect x="-3" width="7" height="7"/></g>)x",
       "rect(2, 1).translate(2, -1)"},
      {R"x(<mask id="m"><circle r="6" fill="white"/><circle r="4"/></mask><circle r="9" mask="url(#m)"/>)x",
       "circle(5).shell(2)"},
      {R"(<circle r="1"/><circle r="5" display="none"/><g style="visibility:hidden"><circle r="6"/></g><g id="g"><use href="#g"/></g>)",
       "circle(1)"}};
  for (const auto& [body, same] : cases) {
    CAPTURE(body, same);
    const SvgFile file(body);
    CHECK(file.compiled().diagnostics.empty());
    CHECK(gapBetween(file.shape, same, 12) < 0.015);
  }
}

TEST_CASE("an SVG file has the colours of its styles, gradients and opacities") {
  const std::string gradient =
      R"(<linearGradient id="g"><stop stop-color="#000"/><stop offset="100%" style="stop-color:#f00"/></linearGradient>)";
  const std::vector<std::pair<std::string, Vec4>> cases{
      {R"(<circle r="5"/>)", {0, 0, 0, 1}},
      {R"(<circle r="9" fill="red"/><circle r="3" fill="Lime"/>)", {0, 1, 0, 1}},
      {R"x(<g fill="rgb(100%, 0%, 100%)"><circle r="5"/></g>)x", {1, 0, 1, 1}},
      {R"x(<g color="hsl(240, 100%, 50%)"><circle r="5" fill="currentColor" fill-opacity=".25"/></g>)x",
       {0, 0, 1, 0.25}},
      {R"(<style><![CDATA[/* a */ #b { fill: #00f } .a, .c { fill: #f00 } circle { fill: #0f0 }]]></style><circle class="z a" r="5" fill="#fff"/>)",
       {1, 0, 0, 1}},
      {R"(<style>g > .a { fill: #f00 !important }</style><g><circle class="a" r="5" style="fill:#fff"/></g>)",
       {1, 0, 0, 1}},
      {R"(<circle r="9" fill="#fff"/><circle r="5" opacity="0.5"/>)", {0.5, 0.5, 0.5, 1}},
      {R"(<g opacity="0.5"><circle r="9" fill="#f00"/><circle r="5" fill="#00f"/></g>)", {0, 0, 1, 0.5}},
      {R"(<circle r="3" fill="#f00" stroke="#00f" stroke-width="4" paint-order="stroke"/>)", {1, 0, 0, 1}},
      {gradient + R"x(<rect x="-1" y="-1" width="4" height="2" fill="url(#g)"/>)x", {0.75, 0, 0, 1}},
      {gradient +
           R"x(<radialGradient id="r" href="#g" cx="0" cy="0" r="4" gradientUnits="userSpaceOnUse" gradientTransform="scale(2)"/><circle r="5" fill="url('#r')"/>)x",
       {0.25, 0, 0, 1}},
      {gradient +
           R"x(<radialGradient id="r" href="#g" cx="0" cy="0" r="4" fx="-2" gradientUnits="userSpaceOnUse"/><circle r="5" fill="url(#r)"/>)x",
       {4 / 6.0, 0, 0, 1}},
      {gradient +
           R"x(<linearGradient id="l" href="#g" x2="1.6" spreadMethod="reflect" gradientUnits="userSpaceOnUse"/><circle r="5" fill="url(#l)"/>)x",
       {0.75, 0, 0, 1}}};
  for (const auto& [body, expected] : cases) {
    CAPTURE(body);
    CHECK(glm::distance(SvgFile(body).colorAt(2, 0), expected) < 0.005);
  }
}

TEST_CASE("an SVG file is read as editors save it") {
  const std::string illustrator = "\xef\xbb\xbf<?xml version=\"1.0\"?>\r\n<!DOCTYPE svg PUBLIC \"-//W3C//DTD "
                                  "SVG 1.1//EN\" \"http://www.w3.org/Graphics/SVG/1.1/DTD/svg11.dtd\" "
                                  "[<!ENTITY ns_ai \"http://ns.adobe.com/AdobeIllustrator/10.0/\">]>\r\n<svg "
                                  "xmlns:i=\"&ns_ai;\" width=\"20px\" height=\"20px\">";
  const SvgFile old(
      R"(<switch><foreignObject requiredExtensions="&ns_ai;"/><g><circle cx="5" cy="5" r="4"/></g></switch><i:pgf>x</i:pgf>)",
      illustrator);
  const SvgFile inkscape(
      R"(<sodipodi:namedview pagecolor="#fff"/><metadata><rdf:RDF/></metadata><g inkscape:label="a"><circle cx="5" cy="5" r="4" )"
      R"(style="vector-effect:none;fill:#000000;stroke:none;marker:none;mix-blend-mode:normal"/></g>)",
      R"(<svg width="210mm" height="297mm" viewBox="0 0 210 297">)");
  for (const SvgFile* file : {&old, &inkscape}) {
    CHECK(file->compiled().diagnostics.empty());
    CHECK(gapBetween(file->shape, "circle(4).translate(5, -5)", 12) < 0.01);
  }
}

TEST_CASE("what an SVG file cannot draw is named, and it reads no other file") {
  const TemporaryFolder folder;
  const std::string other = folder.write("other.svg", R"(<svg><circle id="c" r="9"/></svg>)");
  const SvgFile file(
      fmt::format(
          R"x(<circle r="1" filter="url(#f)"/><text>a</text><image href="{0}"/><use href="{0}#c"/>&outer;)x",
          other),
      fmt::format(R"(<!DOCTYPE svg [<!ENTITY outer SYSTEM "{}">]><svg>)", other));
  const Result result = file.compiled();
  for (const char* part : {"a.svg", "`filter`", "`text`", "`image`", "another file"})
    CHECK(has(result.diagnostics.at(0).message, part));
  CHECK(result.files == std::vector<std::filesystem::path>{file.name});
  CHECK(gapBetween(file.shape, "circle(1)", 12) < 0.01);
}

TEST_CASE("a damaged or enormous SVG file is an error that names it") {
  std::string bomb = R"(<g id="0"/>)";
  for (int i = 1; i < 30; ++i)
    bomb += fmt::format(R"(<g id="{0}"><use href="#{1}"/><use href="#{1}"/></g>)", i, i - 1);
  const std::vector<std::pair<std::string, std::string>> cases{
      {"\n\n<g", "line 3"},
      {R"(<path d="M0 0 L1 x"/>)", "character"},
      {bomb, "100,000"},
      {repeated("<g>", 5000) + repeated("</g>", 5000), "within one another"},
      {R"(<line x2="1e9" stroke="red" stroke-dasharray="1e4" stroke-width="1"/>)" +
           repeated(R"(<circle r="1"/>)", 2000),
       "20,000"}};
  for (const auto& [body, part] : cases) {
    const std::string message = errorOf(SvgFile(body).compiled()).message;
    CAPTURE(message);
    CHECK((has(message, "a.svg") && has(message, part)));
  }
}

TEST_CASE("contours that share a curve merge, in a path and between the layers of an SVG file") {
  const std::string ring = "M2 0 A2 2 0 0 1 -2 0 A2 2 0 0 1 2 0 Z M1 0 A1 1 0 0 0 -1 0 A1 1 0 0 0 1 0 Z",
                    plug = "M.6 .8 A1 1 0 0 1 -.6 -.8 A1 1 0 0 1 .6 .8 Z";
  const SvgFile file(fmt::format(R"(<path d="{}"/><path fill="red" d="{}"/>)", ring, plug));
  for (const std::string& shape : {fmt::format("path(\"{} {}\")", ring, plug), file.shape})
    for (double angle = 0; angle < 6; angle += 0.25)
      CHECK(fieldAt(shape, {std::cos(angle), std::sin(angle), 0}) == Approx(-1).margin(2e-3));
}

TEST_CASE("a line is stroked, capped, trimmed and dashed") {
  const std::string corner = R"(path("M0 0 H4 V-4")";
  const std::vector<std::pair<std::string, std::string>> cases{
      {corner + ", stroke=1)", "segment([0, 0], [4, 0], 0.5) | segment([4, 0], [4, 4], 0.5)"},
      {corner + ").scale(2).translate(x=-4).stroke(1)",
       "segment([-4, 0], [4, 0], 0.5) | segment([4, 0], [4, 8], 0.5)"},
      {corner + ", trim=[0.25, 0.75 + time]).stroke(1)",
       "segment([2, 0], [4, 0], 0.5) | segment([4, 0], [4, 2], 0.5)"},
      {corner + ", stroke=1, trim=[0, 0.25], cap=\"square\")", "rect(1.5, 0.5).translate(1, 0)"},
      {corner + ", stroke=1, dash=[1, 5])", "segment([0, 0], [1, 0], 0.5) | segment([4, 2], [4, 3], 0.5)"},
      {corner + ", stroke=1, trim=[0.5, 0.5]) | circle(0.1)", "circle(0.1)"},
      {R"(path("M3 0 A3 3 0 0 0 -3 0 A3 3 0 0 0 3 0 Z", stroke=1, cap="butt"))", "circle(3).shell(1)"},
      {R"(path("M3 0 A3 3 0 0 0 -3 0 A3 3 0 0 0 3 0 Z", stroke=1, trim=[0, 0.5]))", "arc(3, 180deg, 1)"},
      {"rect(2).stroke(1)", "rect(2).shell(1)"},
      {"cylinder(2, 1).slice()", "rect(2, 1)"}};
  for (const auto& [line, same] : cases) {
    CAPTURE(line, same);
    CHECK(dumped({"test.sdf", line}).diagnostics.empty());
    CHECK(gapBetween(line, same, 7) < 0.01);
  }
  const std::string butt = corner + ", stroke=1, trim=[0.125, 0.52], cap=\"butt\")";
  CHECK(fieldAt(butt, {0.9, 0.2, 0}) == Approx(0.1).margin(1e-3));
  CHECK(fieldAt(butt, {1.1, 0.4, 0}) < 0);
}

} // namespace sdfc
