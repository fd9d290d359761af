// The two libraries that are headers alone. The native build links the system's.
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_HDR
#define STBI_NO_STDIO
#include <stb_image.h>

#define TINYEXR_IMPLEMENTATION
#include <tinyexr.h>
