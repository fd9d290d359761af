// link_timer VERTEX FRAGMENT prints the processor seconds that a browser on Windows takes to build a WebGL 2
// program. ANGLE's libraries and Microsoft's d3dcompiler_47.dll must stand beside it.
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

static int fail(const char* reason) {
  fprintf(stderr, "%s\n", reason);
  return 1;
}

/// Of all threads, since ANGLE links on one of its own.
static double processorSeconds(void) {
  FILETIME started, ended, kernel, user;
  GetProcessTimes(GetCurrentProcess(), &started, &ended, &kernel, &user);
  return 1e-7 * (double)(((ULONGLONG)user.dwHighDateTime << 32) + user.dwLowDateTime);
}

static GLuint shaderFrom(const char* path, GLenum stage) {
  FILE* file = fopen(path, "rb");
  if (!file) exit(fail("a shader cannot be read"));
  fseek(file, 0, SEEK_END);
  const GLint length = (GLint)ftell(file);
  rewind(file);
  char* text = malloc((size_t)length);
  fread(text, 1, (size_t)length, file);
  fclose(file);
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, (const GLchar* const*)&text, &length);
  glCompileShader(shader);
  free(text);
  return shader;
}

int main(int count, char** arguments) {
  if (count != 3) return fail("usage: link_timer VERTEX FRAGMENT");
  EGLDisplay direct3d = eglGetPlatformDisplay(
      EGL_PLATFORM_ANGLE_ANGLE, EGL_DEFAULT_DISPLAY,
      (EGLAttrib[]){EGL_PLATFORM_ANGLE_TYPE_ANGLE, EGL_PLATFORM_ANGLE_TYPE_D3D11_ANGLE, EGL_NONE});
  if (!eglInitialize(direct3d, NULL, NULL)) return fail("Direct3D 11 does not start");
  EGLContext webgl = eglCreateContext(
      direct3d, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT,
      (EGLint[]){EGL_CONTEXT_WEBGL_COMPATIBILITY_ANGLE, EGL_TRUE, EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE});
  if (!eglMakeCurrent(direct3d, EGL_NO_SURFACE, EGL_NO_SURFACE, webgl)) return fail("WebGL 2 does not start");

  const double before = processorSeconds();
  const GLuint program = glCreateProgram();
  glAttachShader(program, shaderFrom(arguments[1], GL_VERTEX_SHADER));
  glAttachShader(program, shaderFrom(arguments[2], GL_FRAGMENT_SHADER));
  glLinkProgram(program);
  GLint isLinked = GL_FALSE;
  glGetProgramiv(program, GL_LINK_STATUS, &isLinked);
  if (isLinked) return printf("%.2f\n", processorSeconds() - before) < 0;
  char log[2000] = "";
  glGetProgramInfoLog(program, sizeof log, NULL, log);
  return fail(log);
}
