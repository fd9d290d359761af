// A C++17 program that uses all of release 0.1.0's header. Members may be added only after the last one.
#include <sdfc/sdfc.hpp>

#include <cmath>
#include <iostream>
#include <set>
#include <type_traits>

namespace {

using namespace sdfc;
using Numbers = std::vector<double>;
using Triple = std::array<double, 3>;

int failures = 0;

void expect(bool holds, const char* claim, int line) {
  if (holds) return;
  std::cerr << __FILE__ << ':' << line << ": failed: " << claim << '\n';
  ++failures;
}
#define EXPECT(...) expect((__VA_ARGS__), #__VA_ARGS__, __LINE__)

/// Whether a member has both the value and the very type.
template <class Member, class Expected>
bool is(const Member& member, const Expected& expected) {
  static_assert(std::is_same_v<Member, Expected>);
  return member == expected;
}

bool has(const std::string& text, const char* part) { return text.find(part) != std::string::npos; }
bool near(const Triple& a, const Triple& b) {
  return std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]) < 1e-9;
}

Input ball() { return {"ball.sdf", "param size = 1 in [0.5, 2] step 0.25\nsphere(size)"}; }

void checkMembersInOrder() {
  const Input input{"a.sdf", "text"};
  EXPECT(is(input.path, std::filesystem::path("a.sdf")) &&
         is(input.text, std::optional<std::string>("text")));

  double told = 0;
  const Options options{false,
                        Target::Map,
                        View::Depth,
                        Dump::Plan,
                        Form::Tree,
                        {{"a", "1"}},
                        "fov=1",
                        "my_",
                        true,
                        false,
                        [&](std::string_view, double share) { told = share; }};
  EXPECT(is(options.optimize, false) && is(options.target, Target::Map) && is(options.view, View::Depth));
  EXPECT(is(options.dump, Dump::Plan) && is(options.form, Form::Tree));
  EXPECT(is(options.defines, std::map<std::string, std::string>{{"a", "1"}}));
  EXPECT(is(options.camera, std::string("fov=1")) && is(options.prefix, std::string("my_")));
  EXPECT(is(options.hostControls, true) && is(options.meshTextures, false));
  options.progress("task", 0.5);
  EXPECT(told == 0.5);

  const Diagnostic note{
      Diagnostic::Severity::Warning, "file", 1, 2, 3, 4, "message", "help", "text", "colored"};
  EXPECT(is(note.severity, Diagnostic::Severity::Warning) && is(note.file, std::string("file")));
  EXPECT(is(note.line, 1) && is(note.column, 2) && is(note.endLine, 3) && is(note.endColumn, 4));
  EXPECT(is(note.message, std::string("message")) && is(note.help, std::string("help")));
  EXPECT(is(note.text, std::string("text")) && is(note.coloredText, std::string("colored")));

  const Param param{"name", "shaderName", Param::Type::Vector, {1, 2}, {3, 4}, {5, 6}, 0.5, true};
  EXPECT(is(param.name, std::string("name")) && is(param.shaderName, std::string("shaderName")));
  EXPECT(is(param.type, Param::Type::Vector) && is(param.step, 0.5) && is(param.live, true));
  EXPECT(is(param.value, Numbers{1, 2}) && is(param.low, Numbers{3, 4}) && is(param.high, Numbers{5, 6}));

  const Orbit orbit{1, 2, 3};
  EXPECT(is(orbit.yaw, 1.0) && is(orbit.pitch, 2.0) && is(orbit.zoom, 3.0));

  const Moment moment{1, {0.25, 0.75}, {{"a", {2, 3}}}};
  EXPECT(is(moment.time, 1.0) && is(moment.mouse, std::array{0.25, 0.75}));
  EXPECT(is(moment.params, std::map<std::string, Numbers>{{"a", {2, 3}}}));

  const CameraPose pose{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}, 0.5, true};
  EXPECT(is(pose.position, Triple{1, 2, 3}) && is(pose.target, Triple{4, 5, 6}) &&
         is(pose.up, Triple{7, 8, 9}));
  EXPECT(is(pose.fov, 0.5) && is(pose.ortho, true));

  const Texture texture{"uniform", {1, 2, 3}, 2, {0.5F}};
  EXPECT(is(texture.uniform, std::string("uniform")) && is(texture.size, std::array{1, 2, 3}));
  EXPECT(is(texture.channels, 2) && is(texture.texels, std::vector{0.5F}));

  const Result result{true,
                      "output",
                      {param},
                      {"a.sdf"},
                      {note},
                      {texture},
                      [&](const Moment&, const Orbit&) { return pose; }};
  EXPECT(is(result.ok, true) && is(result.output, std::string("output")));
  EXPECT(is(result.files, std::vector<std::filesystem::path>{"a.sdf"}));
  EXPECT(result.params.at(0).live && result.diagnostics.at(0).line == 1 &&
         result.textures.at(0).channels == 2);
  EXPECT(result.camera(moment, orbit).ortho);
}

void checkDefaults() {
  const Options options;
  EXPECT(options.optimize && options.target == Target::Shadertoy && options.view == View::Shaded);
  EXPECT(options.dump == Dump::None && options.form == Form::Auto);
  EXPECT(!options.hostControls && !options.meshTextures && !options.progress);
  EXPECT(Moment().time == 0 && Moment().mouse == std::array{0.5, 0.5});
  EXPECT(Orbit().yaw == 0 && Orbit().pitch == 0 && Orbit().zoom == 0);
  EXPECT(!Result().ok && Texture().channels == 1 && !Input().text);
  static_assert(std::is_same_v<decltype(version()), std::string_view>);
  EXPECT(!version().empty());
}

/// Each choice keeps its name and its number, and compiles.
template <class Choice>
void checkChoices(Choice Options::*member, const std::map<std::string, Choice>& names,
                  const std::vector<std::pair<std::string, Choice>>& released) {
  int number = 0;
  for (const auto& [name, choice] : released) {
    EXPECT(names.at(name) == choice && static_cast<int>(choice) == number++);
    Options options;
    options.*member = choice;
    const Result result = compile(ball(), options);
    EXPECT(result.ok && !result.output.empty());
  }
}

void checkEnumerators() {
  checkChoices(&Options::target, targetNames(),
               {{"shadertoy", Target::Shadertoy},
                {"map", Target::Map},
                {"glsl", Target::Glsl},
                {"spirv", Target::Spirv},
                {"html", Target::Html}});
  checkChoices(&Options::view, viewNames(),
               {{"shaded", View::Shaded},
                {"silhouette", View::Silhouette},
                {"normals", View::Normals},
                {"depth", View::Depth},
                {"steps", View::Steps},
                {"slice", View::Slice},
                {"evals", View::Evals}});
  checkChoices(&Options::form, formNames(),
               {{"auto", Form::Auto},
                {"flat", Form::Flat},
                {"guards", Form::Guards},
                {"masks", Form::Masks},
                {"tree", Form::Tree},
                {"grid", Form::Grid}});
  std::set<std::string> outputs;
  for (const Dump dump : {Dump::None, Dump::Ast, Dump::Scene, Dump::Plan})
    outputs.insert(compile(ball(), {true, Target::Shadertoy, View::Shaded, dump}).output);
  EXPECT(outputs.size() == 4 && outputs.count("") == 0);
}

void checkParams() {
  Options options;
  options.defines["size"] = "1.5";
  options.hostControls = true;
  const Result result = compile(ball(), options);
  const Param& size = result.params.at(0);
  EXPECT(size.name == "size" && size.shaderName == "size" && size.type == Param::Type::Number && size.live);
  EXPECT(size.value == Numbers{1.5} && size.low == Numbers{0.5} && size.high == Numbers{2} &&
         size.step == 0.25);
  EXPECT(has(result.output, "uniform float size") && has(result.output, "uniform vec3 viewOrbit"));

  const std::vector<Param> params =
      compile({"a.sdf", "param on = true; param at = [1, 2, 3]; param tint = #f00\n"
                        "sphere(if on then 1 else 2).translate(at).paint(tint)"})
          .params;
  EXPECT(params.at(0).type == Param::Type::Boolean && params.at(0).value == Numbers{1});
  EXPECT(params.at(1).type == Param::Type::Vector && params.at(1).low.empty() && !params.at(1).live);
  EXPECT(params.at(2).type == Param::Type::Color && params.at(2).value == Numbers{1, 0, 0});

  options.target = Target::Map;
  options.prefix = "my_";
  EXPECT(has(compile(ball(), options).output, "float my_map(vec3 p)"));
}

void checkCamera() {
  Options options;
  options.camera = "position=[0, 0, 4], target=[0, 0, 0], fov=0.5";
  const Result fixed = compile(ball(), options);
  const CameraPose pose = fixed.camera({}, {});
  EXPECT(near(pose.position, {0, 0, 4}) && near(pose.target, {0, 0, 0}) && near(pose.up, {0, 1, 0}));
  EXPECT(pose.fov == 0.5 && !pose.ortho);
  EXPECT(near(fixed.camera({}, {std::acos(0.0), 0, 1}).position, {2, 0, 0}));
  EXPECT(near(fixed.camera({}, {0, 0.5, 0}).position, {0, 4 * std::sin(0.5), 4 * std::cos(0.5)}));

  const Result moving = compile({"a.sdf", "param far = 4 in [3, 9]\nsphere(1)\n"
                                          "camera(position=[time, mouse.y, far], target=[0, 0, 0])"});
  EXPECT(near(moving.camera({2, {0.5, 0.25}, {{"far", {7}}}}, {}).position, {2, 0.25, 7}));
}

void checkDiagnosticsAndFiles() {
  const Result wrong = compile({"wrong.sdf", "\n spere(1)"});
  const Diagnostic& error = wrong.diagnostics.at(0);
  EXPECT(!wrong.ok && wrong.output.empty() && error.severity == Diagnostic::Severity::Error);
  EXPECT(error.file == "wrong.sdf" && error.line == 2 && error.column == 2);
  EXPECT(error.endLine == 2 && error.endColumn == 7 && has(error.message, "spere") &&
         has(error.help, "sphere"));
  EXPECT(has(error.text, "wrong.sdf:2:2") && !has(error.text, "\x1b[") && has(error.coloredText, "\x1b["));

  const Result warned = compile({"a.sdf", "sphere(1).displace(p => 0.01 / p.x)"});
  EXPECT(warned.ok && warned.diagnostics.at(0).severity == Diagnostic::Severity::Warning);

  const Result read = compile({SDFC_SOURCE_DIR "/tests/release/scenes/blob.sdf"});
  EXPECT(read.ok && read.files.size() == 1 && read.files[0].filename() == "blob.sdf");
}

#if SDFC_MESH_IMPORT
void checkTextures() {
  Options options;
  options.meshTextures = true;
  int reports = 0;
  options.progress = [&](std::string_view task, double share) { reports += !task.empty() && share <= 1; };
  const Result result =
      compile({SDFC_SOURCE_DIR "/examples/models/a.sdf", "mesh(\"duck.ply\", resolution=16)"}, options);
  EXPECT(result.ok && reports > 0 && !result.textures.empty());
  for (const Texture& texture : result.textures) {
    EXPECT(has(result.output, texture.uniform.c_str()));
    EXPECT(int(texture.texels.size()) ==
           texture.size[0] * texture.size[1] * texture.size[2] * texture.channels);
  }
}
#endif

} // namespace

int main() try {
  checkMembersInOrder();
  checkDefaults();
  checkEnumerators();
  checkParams();
  checkCamera();
  checkDiagnosticsAndFiles();
#if SDFC_MESH_IMPORT
  checkTextures();
#endif
  return failures == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
