#pragma once

#include "runtime/app/preview.hpp"
#include "runtime/app/session.hpp"

namespace sdfview {

/// What the user steers, through the panel or the keys.
struct Controls {
  double time = 0;
  bool paused = false, panelShown = true;
  sdfc::Orbit orbit;
  /// The outcome of the last action.
  std::string notice;
};

/// What the user asked for during one frame.
struct Actions {
  bool redraw = false, rewind = false, screenshot = false, copyShader = false, copyCamera = false,
       quit = false;
};

/// Reads the keys, and lays out the panel and any diagnostics.
Actions runPanel(Session& session, Controls& controls, const Preview& preview);

} // namespace sdfview
