import * as THREE from "three";
import type { ImageTexture } from "../compiler/types.ts";

const layouts = {
  SRGB8_ALPHA8: [THREE.RGBAFormat, THREE.UnsignedByteType, Uint8Array],
  RGBA8: [THREE.RGBAFormat, THREE.UnsignedByteType, Uint8Array],
  RGB9_E5: [THREE.RGBFormat, THREE.UnsignedInt5999Type, Uint32Array],
  R32F: [THREE.RedFormat, THREE.FloatType, Float32Array],
  RGBA32F: [THREE.RGBAFormat, THREE.FloatType, Float32Array],
} as const;

/** The shader filters its images itself. */
export function textureOf({ format, size: [width, height], levels }: ImageTexture): THREE.DataTexture {
  const [channels, type, Numbers] = layouts[format];
  const texture = new THREE.DataTexture(new Numbers(levels[0]), width, height, channels, type);
  texture.mipmaps = levels.map((level, i) => ({
    data: new Numbers(level),
    width: Math.max(width >> i, 1),
    height: Math.max(height >> i, 1),
  }));
  texture.minFilter = THREE.NearestMipmapNearestFilter;
  if (format === "SRGB8_ALPHA8") texture.colorSpace = THREE.SRGBColorSpace;
  texture.needsUpdate = true;
  return texture;
}

/** As Shadertoy binds a texture to a channel. */
export function channelOf(image: ImageTexture): THREE.DataTexture {
  return Object.assign(textureOf(image), {
    minFilter: THREE.LinearMipmapLinearFilter,
    magFilter: THREE.LinearFilter,
    wrapS: THREE.RepeatWrapping,
    wrapT: THREE.RepeatWrapping,
  });
}
