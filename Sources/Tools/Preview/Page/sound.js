import { systemTime } from "./clock.js";
import { $, sleep } from "./dom.js";

/** In seconds: how much is asked for at once, and how far ahead of the playhead. */
const PIECE = 0.5;
const AHEAD = 2;

/** Plays the server's mix, piece by piece. While the sound card runs, the playhead keeps its time. */
export class Sound {
  faults = [];
  #isMuted = false;
  #context = null;
  #volume = null;
  /** One stretch of playback: what it plays, its own way to the speakers, and the next tick to ask for. */
  #run = null;
  #isAsking = false;
  #outlined = null;

  constructor(scene, clock, onChange) {
    Object.assign(this, { scene, clock, onChange });
  }

  toggle() {
    $("#mute").ariaPressed = this.#isMuted = !this.#isMuted;
    $("#mute use").setAttribute("href", this.#isMuted ? "#i-muted" : "#i-sound");
    this.#volume?.gain.setTargetAtTime(this.#isMuted ? 0 : 1, this.#context.currentTime, 0.005);
  }

  update() {
    const { clock, scene } = this;
    const sampleRate = scene.movie?.sampleRate;
    $("#mute").hidden = !sampleRate;
    if (scene.movie !== this.#outlined) this.#drawWaveform(scene.movie);
    const isWanted = sampleRate && clock.isPlaying && scene.isOnline;
    // A browser allows sound only after a click or a key, and one of those has started playback.
    if (isWanted && !this.#context) this.#open(sampleRate);
    const isOn = isWanted && this.#context.state === "running";
    const key = isOn ? [scene.loaded.revision, scene.loaded.query, clock.epoch].join() : null;
    if (this.#run && this.#run.key !== key) this.#stop();
    if (this.faults.revision !== scene.loaded.revision) this.faults = [];
    if (!isOn) return;
    this.#run ??= { key, outlet: new GainNode(this.#context), tick: clock.tick };
    if (!this.#isAsking && this.#run.tick < clock.tick + AHEAD * clock.fps) this.#ask(this.#run);
  }

  /** The mix's level along the scrubber. The old one stays until the new has come. */
  async #drawWaveform(movie) {
    this.#outlined = movie;
    const ask = () => fetch(`waveform?${this.scene.loaded.query}&frame=0&count=1000`).then((reply) => reply.ok && reply.json());
    const levels = (movie?.sampleRate && (await ask().catch(() => null))) || [];
    if (movie !== this.#outlined) return;
    const most = Math.max(0, ...levels);
    const edge = (sign) => levels.map((level, index) => `${index + 0.5},${(sign * (0.02 + 0.98 * (level / most) ** 0.7)).toFixed(2)}`);
    $("#waveform").classList.toggle("shown", most > 0);
    $("#waveform path").setAttribute("d", most > 0 ? `M${[...edge(1), ...edge(-1).reverse()].join(" ")}Z` : "");
  }

  #open(sampleRate) {
    const context = (this.#context = new AudioContext({ sampleRate }));
    this.#volume = new GainNode(context, { gain: this.#isMuted ? 0 : 1 });
    this.#volume.connect(context.destination);
    const heardTime = () => context.currentTime - context.baseLatency - (context.outputLatency ?? 0);
    context.onstatechange = () => this.clock.follow(context.state === "running" ? heardTime : systemTime);
  }

  #stop() {
    const { outlet } = this.#run;
    outlet.gain.setTargetAtTime(0, this.#context.currentTime, 0.005);
    sleep(100).then(() => outlet.disconnect());
    this.#run = null;
  }

  async #ask(run) {
    const { clock, scene } = this;
    const tick = Math.max(run.tick, clock.tick);
    if (!clock.loops && tick >= clock.frames) return;
    const frame = clock.frameOf(tick);
    const count = Math.min(Math.ceil(PIECE * clock.fps), clock.frames - frame);
    this.#isAsking = true;
    try {
      const response = await fetch(`sound?${scene.loaded.query}&frame=${frame}&count=${count}`);
      if (response.status === 200) this.#play(new Int16Array(await response.arrayBuffer()), run, tick);
      else if (response.status === 422) this.faults = Object.assign(await response.json(), scene.loaded);
      else if (response.status !== 204) throw new Error(response.statusText);
      run.tick = tick + count;
    } catch {
      // The server has a newer scene or has gone. If the piece is still wanted, we ask again.
      await sleep(80);
    }
    this.#isAsking = false;
    this.onChange();
  }

  #play(samples, run, tick) {
    if (run !== this.#run) return;
    const { sampleRate, currentTime } = this.#context;
    const buffer = new AudioBuffer({ numberOfChannels: 2, length: samples.length / 2, sampleRate });
    for (const channel of [0, 1]) {
      const target = buffer.getChannelData(channel);
      for (let index = 0; index < target.length; index++) target[index] = samples[2 * index + channel] / 32768;
    }
    // Pieces hold whole samples, so each starts exactly where the one before ends.
    const due = Math.round(this.clock.timeOf(tick) * sampleRate);
    const start = Math.abs(due - run.end) <= 2 ? run.end : due;
    run.end = start + buffer.length;
    const late = Math.max(0, Math.ceil((currentTime + 0.01) * sampleRate) - start);
    if (late >= buffer.length) return;
    const source = new AudioBufferSourceNode(this.#context, { buffer });
    source.connect(run.outlet).connect(this.#volume);
    source.start((start + late) / sampleRate, late / sampleRate);
  }
}
