#include "runtime/host/context.hpp"

#include <dlfcn.h>
#include <epoxy/egl.h>
#include <epoxy/gl.h>

#include <stdexcept>

namespace sdfview {
namespace {

// A desktop context runs GLSL ES 3.00 too, and some builds of Mesa offer no other.
bool openContext(EGLenum platform, void* device) {
  EGLDisplay display = eglGetPlatformDisplayEXT(platform, device, nullptr);
  if (display == EGL_NO_DISPLAY || !eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API))
    return false;
  const EGLint wanted[]{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE};
  EGLConfig config = nullptr;
  EGLint found = 0;
  if (!eglChooseConfig(display, wanted, &config, 1, &found) || found == 0) return false;
  const EGLint version[]{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
  EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, version);
  return context != EGL_NO_CONTEXT && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

bool openAnyContext() {
  // EGL can be installed without these, and epoxy would then abort at the first call.
  if (!dlopen("libGL.so.1", RTLD_LAZY) && !dlopen("libOpenGL.so.0", RTLD_LAZY)) return false;
  const auto has = [](const char* extension) { return epoxy_has_egl_extension(EGL_NO_DISPLAY, extension); };
  if (!epoxy_has_egl() || !has("EGL_EXT_platform_base")) return false;
  if (has("EGL_EXT_platform_device")) {
    // Drivers list their GPUs before the software renderer.
    EGLDeviceEXT devices[16];
    EGLint count = 0;
    eglQueryDevicesEXT(std::size(devices), devices, &count);
    for (int i = 0; i < count; ++i)
      if (openContext(EGL_PLATFORM_DEVICE_EXT, devices[i])) return true;
  }
  return has("EGL_MESA_platform_surfaceless") && openContext(EGL_PLATFORM_SURFACELESS_MESA, nullptr);
}

} // namespace

const char* const missingOpenGl =
    "no OpenGL 3.3 driver was found\nhelp: install your GPU's driver, or Mesa's software renderer: "
    "`apt install libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri`";

void useHeadlessContext() {
  static const bool opened = openAnyContext();
  if (!opened) throw std::runtime_error(missingOpenGl);
}

std::string rendererName() {
  const auto text = [](GLenum name) { return std::string(reinterpret_cast<const char*>(glGetString(name))); };
  return text(GL_RENDERER) + ", OpenGL " + text(GL_VERSION);
}

} // namespace sdfview
