const windowLength = 2048;
const width = 512;
/** How often a page asks its analyser, and how much of its last answer stays each time. */
const framesASecond = 60;
const smoothing = 0.8;

/** Shadertoy's sound texture at any time, as the Web Audio specification's analyser gives it. That one works only as fast as the sound plays. */
export class Listener {
  private readonly channels: Float32Array[];
  private readonly cosines = Float32Array.from({ length: windowLength }, (_, i) =>
    Math.cos((2 * Math.PI * i) / windowLength),
  );
  private readonly levels = new Float32Array(width);
  private last = -Infinity;

  constructor(private readonly sound?: AudioBuffer) {
    this.channels = Array.from(
      { length: sound?.numberOfChannels ?? 0 },
      (_, i) => sound?.getChannelData(i) ?? new Float32Array(),
    );
  }

  /** The times must rise. */
  texelsAt(time: number): Uint8Array {
    const { sound, channels, cosines, levels } = this;
    const texels = new Uint8ClampedArray(2 * width).fill(128, width);
    if (!sound) return new Uint8Array(texels);
    const first = Math.round(time * sound.sampleRate) - windowLength;
    const wave = cosines.map(
      (_, i) => channels.reduce((sum, own) => sum + (own[(first + i) % sound.length] ?? 0), 0) / channels.length,
    );
    const faded = wave.map((x, i) => x * (0.42 - 0.5 * cosines[i] + 0.08 * cosines[(2 * i) % windowLength]));
    const kept = smoothing ** (framesASecond * (time - this.last));
    for (let bin = 0; bin < width; bin++) {
      let [real, imaginary] = [0, 0];
      for (let i = 0; i < windowLength; i++) {
        real += faded[i] * cosines[(bin * i) % windowLength];
        imaginary += faded[i] * cosines[(bin * i + windowLength / 4) % windowLength];
      }
      levels[bin] = kept * levels[bin] + ((1 - kept) * Math.hypot(real, imaginary)) / windowLength;
      texels[bin] = (255 * (20 * Math.log10(levels[bin]) + 100)) / 70;
      texels[width + bin] = 128 * (1 + wave[bin]);
    }
    this.last = time;
    return new Uint8Array(texels);
  }
}
