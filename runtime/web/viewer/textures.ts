// What a scene's programs read beside its buffers.
import type { ImageTexture } from "../compiler/types.ts";
import { unpack, unpackImage } from "../compiler/unpack.ts";
import type { Drawable } from "./drawable.ts";

type Gl = WebGL2RenderingContext;

export interface Bound {
  uniform: string;
  kind: GLenum;
  texture: WebGLTexture;
}

/** It is left bound. */
export function newTexture(gl: Gl, kind: GLenum, filter: GLenum = gl.NEAREST): WebGLTexture {
  const texture = gl.createTexture();
  gl.bindTexture(kind, texture);
  for (const name of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(kind, name, filter);
  for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(kind, axis, gl.CLAMP_TO_EDGE);
  return texture;
}

async function uploadTable(gl: Gl, { uniform, texels, channels, size }: Drawable["textures"][number]): Promise<Bound> {
  const floats = new Float32Array(await unpack(texels));
  const [storage, layout] = { 1: [gl.R32F, gl.RED], 2: [gl.RG32F, gl.RG], 4: [gl.RGBA32F, gl.RGBA] }[channels];
  const texture = newTexture(gl, gl.TEXTURE_3D);
  gl.texImage3D(gl.TEXTURE_3D, 0, storage, ...size, 0, layout, gl.FLOAT, floats);
  return { uniform, kind: gl.TEXTURE_3D, texture };
}

/** From the largest level that the device can hold. A channel is filtered and repeats, as on Shadertoy. */
function uploadImage(gl: Gl, { uniform, format, size, levels }: ImageTexture, isChannel: boolean): Bound {
  const texture = newTexture(gl, gl.TEXTURE_2D, isChannel ? gl.LINEAR : gl.NEAREST);
  gl.texParameteri(
    gl.TEXTURE_2D,
    gl.TEXTURE_MIN_FILTER,
    isChannel ? gl.LINEAR_MIPMAP_LINEAR : gl.NEAREST_MIPMAP_NEAREST,
  );
  for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, axis, gl.REPEAT);
  const [layout, type, View] = (
    {
      SRGB8_ALPHA8: [gl.RGBA, gl.UNSIGNED_BYTE, Uint8Array],
      RGBA8: [gl.RGBA, gl.UNSIGNED_BYTE, Uint8Array],
      RGB9_E5: [gl.RGB, gl.UNSIGNED_INT_5_9_9_9_REV, Uint32Array],
      R32F: [gl.RED, gl.FLOAT, Float32Array],
      RGBA32F: [gl.RGBA, gl.FLOAT, Float32Array],
    } as const
  )[format];
  const longest: number = gl.getParameter(gl.MAX_TEXTURE_SIZE);
  let next = 0;
  for (const [level, bytes] of levels.entries()) {
    const [width, height] = size.map((side) => Math.max(side >> level, 1));
    if (Math.max(width, height) <= longest)
      gl.texImage2D(gl.TEXTURE_2D, next++, gl[format], width, height, 0, layout, type, new View(bytes));
  }
  return { uniform, kind: gl.TEXTURE_2D, texture };
}

/** Its tables, its images, and the previews of its channels. */
export function uploadAll(gl: Gl, { textures, images, channels }: Drawable): Promise<Bound[]> {
  const previews = channels.flatMap(({ preview }) => preview ?? []);
  return Promise.all([
    ...textures.map((table) => uploadTable(gl, table)),
    ...images.map(async (image) => uploadImage(gl, await unpackImage(image), false)),
    ...previews.map(async (image) => uploadImage(gl, await unpackImage(image), true)),
  ]);
}
