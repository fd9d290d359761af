import { make } from "./dom.ts";

const width = 512;
/** In seconds: how far the sound may stray from the picture's time. */
const mostDrift = 0.25;

/** Shadertoy's sound texture, from a file that plays in step with the time, or from the microphone. */
export class Sound {
  /** The spectrum, and then the wave. */
  readonly texels = new Uint8Array(2 * width).fill(128, width);
  readonly element: HTMLElement;
  private audio?: { context: AudioContext; analyser: AnalyserNode };
  recording?: AudioBuffer;
  /** With this, a file that is picked goes to the owner, who may give it to `play`. */
  picked?: (file: File) => void;
  private given?: Uint8Array;
  private playing?: { source: AudioBufferSourceNode; start: number };
  private microphone?: MediaStreamAudioSourceNode;

  constructor(
    say: (text: string) => void,
    private readonly chosen: () => void,
  ) {
    const picker = make("input", { type: "file", accept: "audio/*,video/*", hidden: true });
    picker.onchange = () => {
      const file = picker.files?.[0];
      picker.value = "";
      if (file && this.picked) this.picked(file);
      else if (file) this.open(file).catch(() => say(`This browser cannot read the sound of ${file.name}.`));
    };
    const listen = (): void => void this.listen().catch(() => say("The browser did not give the microphone."));
    this.element = make(
      "span",
      { className: "sound", hidden: true },
      make("button", { onclick: () => picker.click() }, "Sound file"),
      make("button", { onclick: listen }, "Microphone"),
      picker,
    );
  }

  /** Takes a sound file's bytes, or none. The same ones again change nothing. */
  async play(bytes?: Uint8Array<ArrayBuffer>): Promise<void> {
    if (bytes === this.given) return;
    this.given = bytes;
    const recording = bytes && (await this.start().context.decodeAudioData(bytes.slice().buffer));
    if (bytes !== this.given) return;
    this.close();
    this.recording = recording;
  }

  /** Call it in each frame. While paused, the texels stay as they were. */
  follow(time: number, isPlaying: boolean): void {
    if (!this.audio) return;
    const { context, analyser } = this.audio;
    if (this.playing && (!isPlaying || Math.abs(context.currentTime - this.playing.start - time) > mostDrift))
      this.stop();
    if (!isPlaying || context.state !== "running") return;
    if (this.recording && !this.playing) {
      const source = new AudioBufferSourceNode(context, { buffer: this.recording, loop: true });
      for (const node of [analyser, context.destination]) source.connect(node);
      source.start(0, time % this.recording.duration);
      this.playing = { source, start: context.currentTime - time };
    }
    analyser.getByteFrequencyData(this.texels.subarray(0, width));
    analyser.getByteTimeDomainData(this.texels.subarray(width));
  }

  /** Lets go of the file and of the microphone. */
  close(): void {
    this.stop();
    for (const track of this.microphone?.mediaStream.getTracks() ?? []) track.stop();
    this.microphone?.disconnect();
    this.recording = this.microphone = undefined;
  }

  private stop(): void {
    this.playing?.source.stop();
    this.playing = undefined;
  }

  private start(): { context: AudioContext; analyser: AnalyserNode } {
    const context = this.audio?.context ?? new AudioContext();
    this.audio ??= { context, analyser: context.createAnalyser() };
    context.resume();
    // A browser keeps it silent until the page has been touched.
    addEventListener("pointerup", () => context.resume(), { once: true });
    return this.audio;
  }

  private async open(file: File): Promise<void> {
    const recording = await this.start().context.decodeAudioData(await file.arrayBuffer());
    this.close();
    this.recording = recording;
    this.chosen();
  }

  private async listen(): Promise<void> {
    const { context, analyser } = this.start();
    const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
    this.close();
    this.microphone = context.createMediaStreamSource(stream);
    this.microphone.connect(analyser);
    this.chosen();
  }
}
