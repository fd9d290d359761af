import type { ChannelInput, ImageTexture } from "./types.ts";

/** As the compiler's JSON has them: each run of bytes is deflated, and in base64. */
export type PackedImage = Omit<ImageTexture, "levels"> & { levels: string[] };
export type PackedChannel = Omit<ChannelInput, "preview"> & { preview?: PackedImage };

export async function unpack(text: string): Promise<ArrayBuffer> {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length).map((_, i) => letters.charCodeAt(i));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

export async function unpackImage(image: PackedImage): Promise<ImageTexture> {
  return { ...image, levels: await Promise.all(image.levels.map(unpack)) };
}

export async function unpackChannel({ kind, preview }: PackedChannel): Promise<ChannelInput> {
  return preview ? { kind, preview: await unpackImage(preview) } : { kind };
}
