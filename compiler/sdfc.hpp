#pragma once
// The public interface of the compiler. Nothing here prints or exits.

#include <array>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sdfc {

enum class Target { Shadertoy, Map, Glsl, Spirv, Html, Tabs, Webgl, Object };
enum class View { Shaded, Silhouette, Normals, Depth, Steps, Slice, Evals };
enum class Dump { None, Ast, Scene, Plan };

/// `Auto` leaves the choice to the scene's `quality`.
enum class Render { Auto, Live, Path };

/// How a group of shapes is written. `Auto` leaves the choice to the cost model.
enum class Form { Auto, Flat, Guards, Masks, Tree, Grid, Pruned };

struct Input {
  /// The name in diagnostics, and the place that imports are relative to.
  std::filesystem::path path;
  /// The scene. Without it, `path` is read.
  std::optional<std::string> text;
};

struct Options {
  bool optimize = true;
  Target target = Target::Shadertoy;
  View view = View::Shaded;
  Dump dump = Dump::None;
  Form form = Form::Auto;
  /// Values for params, each as source text: {"blend", "0.4"}.
  std::map<std::string, std::string> defines;
  /// The arguments of a `camera(...)` that replaces the scene's own.
  std::string camera;
  /// Put before every global name by `Target::Map` and `Target::Object`.
  std::string prefix;
  /// For hosts with controls of their own. Live params become uniforms, and the camera follows
  /// `uniform vec3 viewOrbit` (see `Orbit`) in place of the mouse. Shadertoy cannot run the result.
  /// If it has `uniform float framesAtRest`, then each value from 1 up draws other rays, for the host to
  /// blend in with a weight of 1 / (framesAtRest + 2).
  bool hostControls = false;
  /// For hosts that bind `Result::textures`. Meshes keep their full resolution, where otherwise they are
  /// packed into the shader's own tables. Shadertoy cannot run the result.
  bool meshTextures = false;
  /// Told of long work, such as baking a mesh, with the share of it that is done. It is called on another
  /// thread.
  std::function<void(std::string_view task, double share)> progress;
  /// For hosts that draw `Result::buffers` and bind `Result::textures`. A scene that gains from it then keeps
  /// its tables in textures, and does some work once a frame or once in all. It goes with
  /// `Target::Shadertoy`, though Shadertoy cannot run the result.
  bool hostBuffers = false;
  /// Path tracing needs buffers: `Target::Tabs`, `Target::Html` or `hostBuffers`.
  Render render = Render::Auto;
  /// Whether the shader gives linear radiance, with nothing of `post`, for a host that draws floats.
  bool linear = false;
  /// Live params become uniforms. Shadertoy cannot run the result.
  bool uniformParams = false;
  /// The background gets alpha 0, and the shader's colours come multiplied by their alpha.
  bool transparent = false;
  /// From 1 to 8, it replaces the scene's `quality(antialias=)`.
  int antialias = 0;
  /// The camera starts with this yaw, pitch and zoom, as `Orbit` has them.
  std::array<double, 3> turn{};
};

struct Diagnostic {
  /// A note comes from `print`, or tells the size that an image was packed at.
  enum class Severity { Error, Warning, Note };
  Severity severity = Severity::Error;
  std::string file;
  /// From 1, in characters; 0 where the fault has no place in a file. The end is exclusive.
  int line = 0, column = 0, endLine = 0, endColumn = 0;
  std::string message;
  std::string help;
  /// The whole report with its excerpt and call trail: plain, and with terminal colours.
  std::string text, coloredText;
};

struct Param {
  enum class Type { Number, Boolean, Vector, Color };
  std::string name;
  /// The name of its constant or uniform, which differs from `name` only where GLSL forbids that.
  std::string shaderName;
  Type type = Type::Number;
  /// One number for each component. Colours are linear; booleans are 0 or 1.
  std::vector<double> value;
  /// The range of each component, or empty.
  std::vector<double> low, high;
  /// 0 for any value.
  double step = 0;
  /// Whether the shader holds it by name. The others are folded in, and take a new compile to change.
  bool live = false;
  /// Whether it was written in degrees. Its numbers are radians all the same.
  bool inDegrees = false;
};

/// A turn of the camera about its target. All zero is the scene's own view.
struct Orbit {
  /// Radians about `up`, counter-clockwise from above.
  double yaw = 0;
  /// Radians towards `up`. The camera stops just short of the poles, and above a floor.
  double pitch = 0;
  /// Each unit halves the distance to the target.
  double zoom = 0;
};

/// What a shader reads at run time.
struct Moment {
  double time = 0;
  std::array<double, 2> mouse{0.5, 0.5};
  /// Live params by name. Those left out keep their compiled value.
  std::map<std::string, std::vector<double>> params;
};

struct CameraPose {
  std::array<double, 3> position{}, target{}, up{};
  double fov = 0;
  bool ortho = false;
};

/// A 3D texture of 32-bit floats, with x fastest. The shader does its own filtering.
struct Texture {
  std::string uniform;
  std::array<int, 3> size{};
  /// 1, 2 or 4.
  int channels = 1;
  std::vector<float> texels;
};

/// A 2D texture with all of its mipmaps. Row 0 is the bottom one, and colours are not multiplied by alpha.
struct ImageTexture {
  /// In OpenGL's names: `SRGB8_ALPHA8`, `RGBA8`, `RGB9_E5`, `R32F` and `RGBA32F`.
  enum class Format { Srgb8, Linear8, SharedExponent, Grey32, Float32 };
  /// A `sampler2D`. The shader does its own filtering, so give it `NEAREST_MIPMAP_NEAREST`.
  std::string uniform;
  /// As the scene names it. It is empty for an image that the compiler made.
  std::string file;
  Format format = Format::Srgb8;
  std::array<int, 2> size{};
  /// From the largest down to one texel.
  std::vector<std::vector<unsigned char>> levels;
};

/// What the scene wants on one of Shadertoy's channels.
struct ChannelInput {
  /// Sound is 512x2, with the spectrum in row 0 and the wave in row 1. The keyboard is 256x3, by key code,
  /// with what is held in row 0.
  enum class Kind { None, Texture, Sound, Keyboard };
  Kind kind = Kind::None;
  /// For a texture, what to show where the user has chosen nothing. It is filtered, and repeats.
  ImageTexture preview;
};

/// A shader with a `mainImage`, which draws RGBA 32-bit floats before each frame. It has the frame's own
/// inputs and uniforms, `iResolution` too, whatever its size. For every shader the buffers are `iChannel0`
/// and on, unfiltered, passing over any that `Result::channels` has taken. One that reads itself gets what it
/// drew last, or zeros.
struct Buffer {
  std::string code;
  std::array<int, 2> size{};
  /// If above 0, `size` is unset, and is the canvas's size divided by this and rounded up.
  int tile = 0;
};

/// One of Shadertoy's tabs: "Common", "Buffer A" to "Buffer D", or "Image".
struct Tab {
  std::string name;
  /// It starts with a comment that says which channels to set.
  std::string code;
  /// Whether `iChannel`i must be set to buffer i.
  std::array<bool, 4> reads{};
};

struct Result {
  /// False if any diagnostic is an error. `output` is then empty.
  bool ok = false;
  /// The shader, the page, the SPIR-V bytes, the tabs as Shadertoy's JSON, or the dump.
  std::string output;
  std::vector<Param> params;
  /// Every file that was read or looked for, also after an error.
  std::vector<std::filesystem::path> files;
  std::vector<Diagnostic> diagnostics;
  std::vector<Texture> textures;
  /// The camera as the shader places it.
  std::function<CameraPose(const Moment&, const Orbit&)> camera;
  /// With `Options::hostBuffers`, in the order to draw them.
  std::vector<Buffer> buffers;
  /// For `Target::Tabs`, in the site's order.
  std::vector<Tab> tabs;
  /// A sentence, if another target would serve the scene much better.
  std::string note;
  /// Whether each drawing of the buffers adds a path to each pixel, for as long as nothing changes.
  bool tracesPaths = false;
  /// False if the scene asks that dragging leave the camera alone.
  bool orbits = true;
  /// The images that the host must bind: with `Options::hostBuffers`, and for `Glsl`, `Spirv`, `Webgl` and
  /// `Object`. Elsewhere they are packed into the shader.
  std::vector<ImageTexture> images;
  std::array<ChannelInput, 4> channels;
  /// The codes of the keys that the scene reads.
  std::vector<int> keys;
};

Result compile(const Input& input, const Options& options = {});

/// Where a query met the surface.
struct SurfacePoint {
  /// The normal has length 1, and points out of the solid.
  std::array<double, 3> point{}, normal{};
  double distance = 0;
};

/// Answers questions about where a scene's surface is. One thread at a time may ask.
class Solid {
public:
  using Point = std::array<double, 3>;

  Solid();
  Solid(Solid&& other) noexcept;
  Solid& operator=(Solid&& other) noexcept;
  ~Solid();

  /// Below zero inside. After an uneven scale or a blend it is not the distance.
  double field(const Point& p, const Moment& moment = {});
  /// The nearest point of the surface, if there is a surface. The distance is the true one, and below zero
  /// inside.
  std::optional<SurfacePoint> closest(const Point& p, const Moment& moment = {});
  /// Where a ray first crosses the surface, and how far away that is. The direction may have any length.
  std::optional<SurfacePoint> raycast(const Point& origin, const Point& direction, const Moment& moment = {});
  /// The low and the high corner of a box around the solid. They may be infinite.
  std::array<Point, 2> bounds(const Moment& moment = {});

  /// As in `Result`. Unless it is `ok`, queries find nothing.
  bool ok = false;
  std::vector<Param> params;
  std::vector<std::filesystem::path> files;
  std::vector<Diagnostic> diagnostics;

private:
  friend Solid load(const Input& input, const Options& options);
  struct State;
  std::unique_ptr<State> state;
};

/// Of the options, it reads `defines` and `progress`.
Solid load(const Input& input, const Options& options = {});

/// The names that command lines use.
const std::map<std::string, Target>& targetNames();
const std::map<std::string, View>& viewNames();
const std::map<std::string, Form>& formNames();
const std::map<std::string, Render>& renderNames();

std::string_view version();

} // namespace sdfc
