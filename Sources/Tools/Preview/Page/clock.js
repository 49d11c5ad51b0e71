import { clamp } from "./dom.js";

export const systemTime = () => performance.now() / 1000;

/** The playhead. Ticks count frames onward through every loop, so that pictures can be asked for ahead of time. */
export class Clock {
  fps = 30;
  frames = 1;
  isPlaying = false;
  loops = true;
  /** Changes whenever the playhead jumps. */
  epoch = 0;
  #time = 0;
  #since = 0;
  #now = systemTime;

  constructor(onChange) {
    this.onChange = onChange;
  }

  /** Takes real time, in seconds, from `now` instead. A sound card's seconds are not quite the system's. */
  follow(now) {
    this.#since += now() - this.#now();
    this.#now = now;
  }

  /** When a tick is due, in real time. */
  timeOf(tick) {
    return this.#since + tick / this.fps - this.#time;
  }

  get tick() {
    const time = this.#time + (this.isPlaying ? Math.max(0, this.#now() - this.#since) : 0);
    return Math.floor(time * this.fps + 1e-6);
  }

  get frame() {
    return this.frameOf(this.tick);
  }

  get hasEnded() {
    return this.isPlaying && !this.loops && this.tick >= this.frames;
  }

  frameOf(tick) {
    return this.isPlaying && this.loops ? tick % this.frames : Math.min(tick, this.frames - 1);
  }

  /** Keeps the time. When paused, it keeps it even past the end, in case the scene grows again. */
  fit({ fps, frames }) {
    if (fps === this.fps && frames === this.frames) return;
    const time = this.isPlaying ? this.frame / this.fps : this.#time;
    Object.assign(this, { fps, frames });
    this.#jump(time);
  }

  seek(frame) {
    this.#jump(clamp(frame, 0, this.frames - 1) / this.fps);
  }

  setPlaying(isPlaying) {
    const frame = isPlaying && this.frame === this.frames - 1 ? 0 : this.frame;
    this.isPlaying = isPlaying;
    this.seek(frame);
  }

  setLoops(loops) {
    const frame = this.frame;
    this.loops = loops;
    this.seek(frame);
  }

  #jump(time) {
    [this.#time, this.#since] = [time, this.#now()];
    this.epoch += 1;
    this.onChange();
  }
}
