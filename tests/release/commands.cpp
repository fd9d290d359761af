#include "tests/release/user.hpp"

#include <nlohmann/json.hpp>

#include <set>

using namespace sdfc;
using Json = nlohmann::json;

namespace {

using Keys = std::initializer_list<const char*>;

void checkKeys(const Json& object, Keys numbers, Keys strings) {
  CAPTURE(object.dump());
  for (const char* key : numbers) CHECK(object.at(key).is_number());
  for (const char* key : strings) CHECK(object.at(key).is_string());
}

std::size_t vertexCount(const ReleaseUser& user, const std::string& options) {
  return std::stoul(user.output("sdfc mesh ball.sdf -o out.obj " + options + "; grep -c '^v ' out.obj"));
}

double highestX(const ReleaseUser& user, const std::string& arguments) {
  return std::stod(user.output("sdfc mesh -o out.obj " + arguments +
                               "; grep '^v ' out.obj | cut -d' ' -f2 | LC_ALL=C sort -g | tail -n 1"));
}

} // namespace

TEST_CASE("sdfc keeps its ways to take a scene and to write a shader") {
  const ReleaseUser user;
  const std::string shader = user.output("sdfc ball.sdf");
  CHECK(mentions(shader, "void mainImage("));
  CHECK(mentions(shader, "float map(vec3 p)"));
  for (const char* script :
       {"sdfc - <ball.sdf", "sdfc -e \"$(cat ball.sdf)\"", "sdfc --expr \"$(cat ball.sdf)\"",
        "sdfc ball.sdf -o -", "sdfc ball.sdf -o a.glsl; cat a.glsl",
        "sdfc ball.sdf --output b.glsl; cat b.glsl",
        "sdfc ball.sdf --target shadertoy --view shaded --form auto -O1 --diagnostics text"}) {
    CAPTURE(script);
    CHECK((user.output(script) == shader));
  }
  user.write("main.sdf", "import \"ball.sdf\"\nbox(size)");
  const std::string rule = user.output("sdfc main.sdf -o main.glsl --depfile main.d; cat main.d");
  for (const char* part : {"main.glsl:", "main.sdf", "ball.sdf"}) CHECK(mentions(rule, part));
}

TEST_CASE("sdfc keeps its targets, and the stable names in their shaders") {
  const ReleaseUser user;
  const std::string map = user.output("sdfc ball.sdf --target map");
  for (const char* part : {"float map(vec3 p)", "Surface surface(vec3 p, vec3 n)", "float size = "})
    CHECK(mentions(map, part));
  CHECK(!mentions(map, "void mainImage"));
  CHECK(mentions(user.output("sdfc ball.sdf"), "float size = "));

  const std::string prefixed = user.output("sdfc ball.sdf --target map --prefix my_");
  for (const char* part :
       {"float my_map(vec3 p)", "my_Surface my_surface(vec3 p, vec3 n)", "float my_size = "})
    CHECK(mentions(prefixed, part));
  const std::size_t start = map.find("struct Surface");
  const std::string members = map.substr(start, map.find('}', start) - start);
  for (const char* member : {" d", " color", " roughness", " metallic", " mirror", " emission"})
    CHECK(mentions(members, member));

  const std::string glsl = user.output("sdfc ball.sdf --target glsl");
  for (const char* part : {"#version 330", "iView", "iProjection", "iViewportOrigin", "gl_FragDepth"})
    CHECK(mentions(glsl, part));
  CHECK(user.output("sdfc ball.sdf --target spirv -o a.spv; cat a.spv").starts_with("\x03\x02\x23\x07"));
  CHECK(mentions(user.output("sdfc ball.sdf --target html -o a.html; cat a.html"), "<canvas"));
}

TEST_CASE("sdfc keeps its views, forms, dumps and levels") {
  const ReleaseUser user;
  std::set<std::string> views, dumps;
  for (const std::string view : {"shaded", "silhouette", "normals", "depth", "steps", "slice", "evals"})
    views.insert(user.output("sdfc ball.sdf --view " + view));
  CHECK(views.size() == 7);
  for (const std::string dump : {"ast", "scene", "plan"}) {
    const std::string text = user.output("sdfc ball.sdf --dump " + dump);
    CHECK((!text.empty() && !mentions(text, "mainImage")));
    dumps.insert(text);
  }
  CHECK(dumps.size() == 3);
  for (const std::string form : {"auto", "flat", "guards", "masks", "tree", "grid"})
    CHECK(mentions(user.output("sdfc crowd.sdf --form " + form), "float map(vec3 p)"));
  CHECK((user.output("sdfc crowd.sdf --form flat") != user.output("sdfc crowd.sdf --form tree")));
  const std::string plain = user.output("sdfc crowd.sdf -O0");
  for (const std::string level : {"1", "2", "3"}) CHECK((user.output("sdfc crowd.sdf -O" + level) != plain));
  for (const std::string option :
       {"-D size=1.5", "--define size=1.5", "--camera 'position=[0, 1, 7], fov=30deg'"})
    CHECK((user.output("sdfc ball.sdf " + option) != user.output("sdfc ball.sdf")));
}

TEST_CASE("sdfc keeps check, eval, doc and its help") {
  const ReleaseUser user;
  CHECK(user.output("sdfc check ball.sdf moving.sdf 2>&1").empty());
  CHECK(user.output("sdfc check -e 'param r = 1; sphere(r)' -D r=2 -O0 --view depth --form flat "
                    "--camera fov=30deg --diagnostics json 2>&1") == "[]\n");
  CHECK(user.output("printf '0 0 0\\n0 3 0\\n' | sdfc eval -e 'sphere(1)'") == "-1\n2\n");
  CHECK(user.output("echo 0 3 0 | sdfc eval ball.sdf -D size=2 -O0 --diagnostics text") == "1\n");
  CHECK(user.output("echo 2 0 0.25 | sdfc eval moving.sdf --time 2 --mouse 0.25,1") == "-0.5\n");
  CHECK(user.output("echo 0 0 0.5 | sdfc eval moving.sdf") == "-0.5\n");
  CHECK(mentions(user.output("sdfc doc"), "torus"));
  CHECK(mentions(user.output("sdfc doc smin"), "smin("));
  CHECK(user.output("sdfc doc --markdown").starts_with("# "));
  CHECK(user.output("sdfc --version").starts_with("sdfc "));
  for (const std::string command : {"", "check", "eval", "stats", "mesh", "doc"})
    for (const char* flag : {" -h", " --help"})
      CHECK(mentions(user.output("sdfc " + command + flag), "--help"));
}

TEST_CASE("sdfc mesh keeps its formats and flags") {
  const ReleaseUser user;
  const auto exported = [&](const std::string& name) {
    return user.output("sdfc mesh ball.sdf --resolution 8 --output " + name + "; cat " + name);
  };
  CHECK(exported("a.stl").size() % 50 == 84 % 50);
  CHECK(mentions(exported("a.obj"), "\nf "));
  CHECK(exported("a.ply").starts_with("ply\n"));
  CHECK(exported("a.glb").starts_with("glTF"));
  CHECK(vertexCount(user, "--resolution 16") > 2 * vertexCount(user, "--resolution 8"));
  CHECK(vertexCount(user, "--cell 0.125") > 2 * vertexCount(user, "--cell 0.25"));
  const auto near = [](double x) { return Approx(x).margin(0.05); };
  CHECK(highestX(user, "ball.sdf --resolution 16 -D size=2 -O0 --diagnostics json") == near(2));
  CHECK(highestX(user, "ball.sdf --resolution 16 --bounds=-2,-2,-2,0.5,2,2") == near(0.5));
  CHECK(
      highestX(user, "-e 'sphere(1).translate(time + mouse.y, 0, 0)' --resolution 16 --time 3 --mouse 0,1") ==
      near(5));
}

TEST_CASE("sdfc keeps the keys of its JSON") {
  const ReleaseUser user;
  const Json crowd = Json::parse(user.output("sdfc stats crowd.sdf --json --form tree"));
  checkKeys(crowd, {"shapes", "cost", "flatCost", "shaderBytes", "shaderLines", "tableBytes"}, {});
  CHECK(crowd.at("shapes") == 80);
  checkKeys(crowd.at("groups").at(0), {"line", "operands", "rows", "kinds", "tableBytes"},
            {"file", "operation", "form"});
  const Json steep = Json::parse(user.output("sdfc stats --json -e 'plane(); box(1).twist(2)'"));
  checkKeys(steep.at("slow").at(0), {"line", "slope"}, {"file", "operation"});
  CHECK(steep.at("slow").at(0).at("proven") == true);
  checkKeys(steep.at("unbounded").at(0), {"line"}, {"file", "operation"});
  CHECK(mentions(
      user.output("sdfc stats ball.sdf -D size=2 -O0 --view depth --camera fov=30deg --diagnostics text"),
      "shapes"));

  const Json error = Json::parse(user.expect(1, "sdfc wrong.sdf --diagnostics json").err).at(0);
  checkKeys(error, {}, {"message", "help", "text"});
  const Json place{{"severity", "error"}, {"file", "wrong.sdf"}, {"line", 2},
                   {"column", 2},         {"endLine", 2},        {"endColumn", 7}};
  for (const auto& item : place.items()) CHECK(error.at(item.key()) == item.value());
  const Json warnings =
      Json::parse(user.expect(0, "sdfc -e 'sphere(1).displace(p => 0.01 / p.x)' --diagnostics json").err);
  CHECK(warnings.at(0).at("severity") == "warning");
  CHECK(warnings.at(0).at("file") == "<-e>");
  CHECK(user.expect(0, "sdfc ball.sdf --diagnostics json").err == "[]\n");
}

TEST_CASE("sdfc keeps its exit statuses") {
  const ReleaseUser user;
  for (const std::string fault :
       {"wrong.sdf", "missing.sdf", "ball.sdf -o no/folder.glsl", "ball.sdf -D unknown=1",
        "check ball.sdf wrong.sdf", "eval wrong.sdf", "eval ball.sdf <<<'1 2'", "stats wrong.sdf",
        "mesh wrong.sdf -o a.stl", "mesh -e 'plane()' -o a.stl", "doc no_such_builtin"})
    CHECK(mentions(user.expect(1, "sdfc " + fault).err, "error"));
  for (const std::string misuse :
       {"", "ball.sdf --no-such-flag", "ball.sdf moving.sdf", "ball.sdf -e 'box(1)'",
        "ball.sdf --target none", "ball.sdf --view none", "ball.sdf --form none", "ball.sdf --dump none",
        "ball.sdf -D size", "ball.sdf -o a.png", "ball.sdf --depfile a.d", "ball.sdf --prefix my_", "eval -",
        "mesh ball.sdf", "mesh ball.sdf -o a.txt", "mesh ball.sdf -o a.stl --cell 1 --resolution 8"})
    CHECK(mentions(user.expect(2, "sdfc " + misuse).err, "error"));
}
