#include "runtime/host/shadertoy_json.hpp"

#include "compiler/source/wording.hpp"
#include "runtime/host/shader_error.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>

namespace sdfview {
namespace {

using nlohmann::json;
using sdfc::ticked;

struct Fault {
  std::string message, help;
};

/// Null if `object` has no such member, or is no object.
const json& member(const json& object, const char* key) {
  static const json none;
  return object.contains(key) ? object[key] : none;
}

/// The member under the export's name for it, or under the API's. Empty unless it is a string.
std::string textOf(const json& object, const char* key, const char* otherKey = nullptr) {
  if (const json& value = member(object, key); value.is_string()) return value.get<std::string>();
  return otherKey ? textOf(object, otherKey) : "";
}

/// A list that may be left out.
const json& listOf(const json& pass, const char* key, std::string_view tab) {
  const json& list = member(pass, key);
  if (!list.is_null() && !list.is_array())
    throw Fault{fmt::format("the `{}` of {} are not a list", key, tab)};
  return list;
}

/// The export's ids are strings, and the API's are numbers.
std::string idOf(const json& port) {
  const json& id = member(port, "id");
  return id.is_number_integer() ? std::to_string(id.get<long long>()) : textOf(port, "id");
}

std::optional<int> bufferWithSiteId(const std::string& id) {
  constexpr std::array ids{"4dXGR8", "XsXGR8", "4sXGR8", "XdfGR8"};
  for (int i = 0; i < bufferCount; ++i)
    if (id == ids[i] || id == std::to_string(257 + i)) return i;
  return std::nullopt;
}

std::string outputIdOf(const json& pass) {
  const json& outputs = listOf(pass, "outputs", "a buffer");
  return outputs.empty() ? "" : idOf(outputs[0]);
}

/// Older shaders say "Buf A".
std::optional<int> bufferNamed(const std::string& name) {
  for (int i = 0; i < bufferCount; ++i)
    if (name == bufferName(i) || name == fmt::format("Buf {:c}", char('A' + i))) return i;
  return std::nullopt;
}

std::string describeInput(const std::string& type) {
  static const std::map<std::string, std::string> kinds{
      {"texture", "a texture"}, {"cubemap", "a cubemap"}, {"volume", "a volume texture"},
      {"video", "a video"},     {"music", "music"},       {"musicstream", "a music stream"},
      {"webcam", "the webcam"}, {"mic", "the microphone"}};
  const auto kind = kinds.find(type);
  return kind == kinds.end() ? "an input of type " + ticked(type) : kind->second;
}

const json& passListOf(const json& document) {
  const json* shader = &document;
  // The export of all of an author's shaders wraps them in `shaders`.
  if (shader->contains("shaders")) shader = &member(*shader, "shaders");
  if (shader->is_array()) {
    if (shader->size() != 1)
      throw Fault{fmt::format("the file holds a list of {} shaders", shader->size()),
                  "save the one to show in a file of its own"};
    shader = &shader->front();
  }
  if (const std::string refusal = textOf(*shader, "Error"); !refusal.empty())
    throw Fault{"the file holds no shader, only Shadertoy's answer " + ticked(refusal, 200)};
  if (shader->contains("Shader")) shader = &member(*shader, "Shader");
  const json& passes = member(*shader, "renderpass");
  if (!passes.is_array())
    throw Fault{"this is not a Shadertoy shader: it has no list `renderpass`",
                "sdfview reads the site's export, and the answer of its API"};
  return passes;
}

class Reader {
public:
  Reader(std::string_view fileName, bool withSound) : name(fileName), hasSound(withSound) {}

  ShadertoyFile read(const json& passes) {
    for (const json& pass : passes) place(pass);
    if (!image) throw Fault{"the shader has no Image tab", "one pass must have the type `image`"};
    if (common) file.passes.common = codeOf(*common, "Common");
    for (int i = 0; i < bufferCount; ++i)
      if (buffers[i]) file.passes.buffers[i] = readPass(*buffers[i], bufferName(i));
    file.passes.image = readPass(*image, "Image");
    if (!lacking.empty())
      throw ShaderError(
          lacking +
          "  help: only Buffer A to Buffer D, the keyboard, and the sound of `--audio` can be inputs\n");
    return file;
  }

private:
  static void fill(const json*& place, const json& pass, const std::string& tab) {
    if (place) throw Fault{fmt::format("the shader has two {} tabs", tab)};
    place = &pass;
  }

  /// The site draws buffers from A to D, whatever their order in the file.
  void place(const json& pass) {
    const std::string type = textOf(pass, "type");
    if (type == "image") return fill(image, pass, "Image");
    if (type == "common") return fill(common, pass, "Common");
    if (type == "buffer") {
      const int index = bufferIndexOf(pass);
      return fill(buffers[index], pass, bufferName(index));
    }
    if (type == "sound")
      file.warnings +=
          fmt::format("{}: warning: the Sound tab is left out, because sdfview plays no sound\n", name);
    else if (type == "cubemap")
      lacking += fmt::format("{}: error: Cube A draws a cubemap, which sdfview cannot do\n", name);
    else
      throw Fault{type.empty() ? "a pass has no `type`" : "a pass has the unknown type " + ticked(type),
                  "the types are `common`, `buffer` and `image`"};
  }

  int bufferIndexOf(const json& pass) const {
    if (const auto index = bufferWithSiteId(outputIdOf(pass))) return *index;
    if (const auto index = bufferNamed(textOf(pass, "name"))) return *index;
    const auto free = std::find(buffers.begin(), buffers.end(), nullptr);
    if (free == buffers.end()) throw Fault{"the shader has more than four buffers"};
    return int(free - buffers.begin());
  }

  static std::string codeOf(const json& pass, const std::string& tab) {
    if (!member(pass, "code").is_string()) throw Fault{fmt::format("{} has no `code` that is a string", tab)};
    std::string code = textOf(pass, "code");
    if (code.find('\0') != std::string::npos)
      throw Fault{fmt::format("the code of {} holds a zero byte", tab)};
    return code;
  }

  Pass readPass(const json& source, const std::string& tab) {
    Pass pass{tab, codeOf(source, tab)};
    pass.onlyCaches = pass.code.find("// Made by sdfc. Paste") != std::string::npos;
    file.passes.tracesPaths |= pass.onlyCaches && pass.code.find("void startPath(") != std::string::npos;
    for (const json& input : listOf(source, "inputs", tab)) {
      const json& number = member(input, "channel");
      const double index = number.is_number_integer() ? number.get<double>() : -1;
      if (index < 0 || index >= channelCount)
        throw Fault{fmt::format("an input of {} has no `channel` from 0 to 3", tab)};
      pass.channels[int(index)] =
          readChannel(input, fmt::format("iChannel{} of {}", int(index), tab), hasSound || pass.onlyCaches);
    }
    return pass;
  }

  Channel readChannel(const json& input, const std::string& where, bool hears) {
    const std::string type = textOf(input, "ctype", "type");
    if (type.empty()) throw Fault{where + " has no `type`"};
    if (hears && (type == "mic" || type.starts_with("music")))
      return {Channel::Source::Sound, 0, Channel::Filter::Linear};
    if (type != "buffer" && type != "keyboard") {
      const std::string path = textOf(input, "filepath", "src");
      lacking += fmt::format("{}: error: {} is {}{}, which sdfview cannot supply\n", name, where,
                             describeInput(type), path.empty() ? "" : " (" + ticked(path, 100) + ")");
      return {};
    }
    const json& sampler = member(input, "sampler");
    const std::string filter = textOf(sampler, "filter"), wrap = textOf(sampler, "wrap");
    Channel channel{Channel::Source::Keyboard, 0, Channel::Filter::Linear, wrap == "repeat"};
    if (filter == "nearest" || (filter.empty() && type == "keyboard"))
      channel.filter = Channel::Filter::Nearest;
    else if (filter == "mipmap")
      channel.filter = Channel::Filter::Mipmap;
    else if (!filter.empty() && filter != "linear")
      throw Fault{fmt::format("{} has the unknown filter {}", where, ticked(filter)),
                  "the filters are `nearest`, `linear` and `mipmap`"};
    if (!wrap.empty() && wrap != "repeat" && wrap != "clamp")
      throw Fault{fmt::format("{} has the unknown wrap {}", where, ticked(wrap)),
                  "it is `clamp` or `repeat`"};
    if (type == "keyboard") return channel;

    channel.source = Channel::Source::Buffer;
    channel.buffer = bufferReadBy(input, where);
    if (buffers[channel.buffer]) return channel;
    // The site lets a channel outlive its tab.
    file.warnings += fmt::format("{}: warning: {} is black, because the shader has no {}\n", name, where,
                                 bufferName(channel.buffer));
    return {};
  }

  int bufferReadBy(const json& input, const std::string& where) const {
    const std::string id = idOf(input), path = textOf(input, "filepath", "src");
    for (int i = 0; i < bufferCount; ++i)
      if (buffers[i] && !id.empty() && id == outputIdOf(*buffers[i])) return i;
    if (const auto index = bufferWithSiteId(id)) return *index;
    for (int i = 0; i < bufferCount; ++i)
      if (path.ends_with(fmt::format("buffer0{}.png", i))) return i;
    throw Fault{where + " reads a buffer, but its `id` is that of none"};
  }

  std::string_view name;
  bool hasSound;
  const json *common = nullptr, *image = nullptr;
  std::array<const json*, bufferCount> buffers{};
  /// A line for each thing that cannot be supplied, so that one run tells of them all.
  std::string lacking;
  ShadertoyFile file;
};

json parse(std::string_view text) {
  try {
    return json::parse(text);
  } catch (const json::exception& error) {
    // The library starts with its own code for the fault, and may go on to quote a whole tab.
    std::string_view reason = error.what();
    reason.remove_prefix(reason.find(' ') + 1);
    reason = reason.substr(0, std::min<std::size_t>(reason.find("; last read"), 300));
    throw Fault{"this is not valid JSON: " + sdfc::printable(reason)};
  }
}

} // namespace

ShadertoyFile parseShadertoyJson(std::string_view text, std::string_view name, bool hasSound) {
  try {
    return Reader(name, hasSound).read(passListOf(parse(text)));
  } catch (const Fault& fault) {
    throw ShaderError(fmt::format("{}: error: {}\n{}", name, fault.message,
                                  fault.help.empty() ? "" : "  help: " + fault.help + "\n"));
  }
}

} // namespace sdfview
