#pragma once

#include "runtime/app/document.hpp"
#include "runtime/app/watcher.hpp"

#include <future>

namespace sdfview {

/// A file that stays open: its last good shader, and the values that the user has given its params.
class Session {
public:
  explicit Session(Request wanted);

  /// Follows saves, and takes in a finished compile. True if the picture may have changed.
  bool update();
  bool compiling() const { return pending.valid(); }

  /// Null until the file has compiled once.
  const Shader* shader() const { return current.get(); }
  const Request& request() const { return asked; }
  /// The diagnostics of the last try, and whether it failed.
  const std::string& report() const { return lastReport; }
  bool failed() const { return lastFailed; }

  const std::vector<sdfc::Param>& params() const { return result.params; }
  /// A live param changes at once. Another takes a compile, which waits until the user has `settled` on a
  /// value.
  void setParam(std::size_t index, const std::vector<double>& value, bool settled);
  void resetParams();
  void setView(sdfc::View view);
  bool hasMeshTextures() const;
  /// Whether a drag turns the camera.
  bool orbits() const { return result.orbits; }
  void setMeshTextures(bool on);

  /// The single tab for Shadertoy, with the params as they are now.
  Document forShadertoy() const;
  /// The scene's view at that moment, as a line of the language.
  std::string cameraLine(const Inputs& inputs, const sdfc::Orbit& orbit) const;

  /// A user's value, which lasts until the file's own value changes.
  struct Edit {
    std::vector<double> value, original;
  };
  using Edits = std::map<std::string, Edit>;
  struct Loaded {
    Document result;
    /// The params as the file gives them.
    std::vector<sdfc::Param> originals;
  };

private:
  void adopt(Loaded loaded);

  Request asked;
  Watcher watcher;
  bool stale = true, lastFailed = false;
  std::future<Loaded> pending;
  Document result;
  std::vector<sdfc::Param> originals;
  std::unique_ptr<Shader> current;
  Edits edits;
  std::string lastReport;
};

} // namespace sdfview
