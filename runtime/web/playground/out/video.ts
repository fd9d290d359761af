import {
  AudioBufferSource,
  BufferTarget,
  CanvasSource,
  getFirstEncodableAudioCodec,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  QUALITY_HIGH,
  QUALITY_VERY_HIGH,
} from "mediabunny";
import { Listener } from "./listener.ts";

interface Film {
  seconds: number;
  fps: number;
  sound?: AudioBuffer;
}

/** Its start, round again if it is too short. */
function lasting(sound: AudioBuffer, seconds: number): AudioBuffer {
  const { sampleRate, numberOfChannels } = sound;
  const cut = new AudioBuffer({ length: Math.ceil(seconds * sampleRate), sampleRate, numberOfChannels });
  for (let channel = 0; channel < numberOfChannels; channel++)
    for (let at = 0; at < cut.length; at += sound.length) cut.copyToChannel(sound.getChannelData(channel), channel, at);
  return cut;
}

/** An MP4 from time 0. Its closing moment is left out, so that a whole period loops. */
export async function record(
  canvas: HTMLCanvasElement,
  { seconds, fps, sound }: Film,
  draw: (time: number, sound: Uint8Array, shareOfAll: (part: number) => number) => Promise<void>,
): Promise<Blob> {
  const codec = await getFirstEncodableVideoCodec(["avc", "vp9", "av1"], {
    width: canvas.width,
    height: canvas.height,
  });
  if (!codec)
    throw new Error("This browser cannot encode a video of that size. It also needs a page on HTTPS or on localhost.");
  const target = new BufferTarget();
  const output = new Output({ format: new Mp4OutputFormat({ fastStart: "in-memory" }), target });
  const frames = new CanvasSource(canvas, { codec, bitrate: QUALITY_VERY_HIGH });
  output.addVideoTrack(frames, { frameRate: fps });
  const soundCodec = sound && (await getFirstEncodableAudioCodec(["aac", "opus"], { sampleRate: sound.sampleRate }));
  if (sound && !soundCodec) throw new Error("This browser cannot encode the video's sound.");
  const track = soundCodec && new AudioBufferSource({ codec: soundCodec, bitrate: QUALITY_HIGH });
  if (track) output.addAudioTrack(track);
  await output.start();
  try {
    if (track && sound) await track.add(lasting(sound, seconds));
    const listener = new Listener(sound);
    for (let i = 0, count = Math.max(Math.round(seconds * fps), 1); i < count; i++) {
      await draw(i / fps, listener.texelsAt(i / fps), (part) => (i + part) / count);
      await frames.add(i / fps, 1 / fps);
    }
    await output.finalize();
  } catch (error) {
    await output.cancel();
    throw error;
  }
  return new Blob([target.buffer ?? ""], { type: "video/mp4" });
}
