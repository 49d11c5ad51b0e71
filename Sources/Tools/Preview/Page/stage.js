import { $, sleep } from "./dom.js";

const MARGIN = 32;

/** Asks for frames at the size shown, and shows each when it is due. Frames that would be late are never asked for. */
export class Stage {
  showsActualPixels = false;
  wantsBoxes = false;
  /** The picture on show: its frame, its layout boxes, and the faults that kept it from being drawn. */
  shown = { faults: [] };
  #size = [1, 1];
  #underWay = 0;
  #ready = [];
  #lastAsked = {};
  /** Seconds from asking for a frame to having it. */
  #latency = 0.03;
  #showTimes = [];
  #playingSince = 0;

  constructor(scene, clock, onChange) {
    Object.assign(this, { scene, clock, onChange });
    new ResizeObserver(onChange).observe($("main"));
  }

  /** Frames shown in the last second; `null` until playback has lasted that long. */
  get rate() {
    const isSteady = this.clock.isPlaying && this.shown.epoch === this.clock.epoch;
    return isSteady && performance.now() - this.#playingSince > 1000 ? this.#showTimes.length : null;
  }

  update() {
    if (!this.scene.movie) return;
    this.#fit();
    this.#showWhatIsDue();
    if (this.scene.isOnline) this.clock.isPlaying ? this.#askAhead() : this.#askForStill();
  }

  get #key() {
    return [this.scene.loaded.revision, this.scene.loaded.query, this.#size, this.wantsBoxes].join();
  }

  #fit() {
    const { width, height } = this.scene.movie;
    const room = [$("main").clientWidth, $("main").clientHeight].map((side) => (side - 2 * MARGIN) * devicePixelRatio);
    const most = Math.max(1, this.scene.launch.largestSide / Math.max(width, height));
    const zoom = this.showsActualPixels ? 1 : Math.max(0, Math.min(room[0] / width, room[1] / height, most));
    this.#size = [width, height].map((side) => Math.max(1, Math.round(side * zoom)));
    const [across, down] = this.#size.map((side) => `${side / devicePixelRatio}px`);
    Object.assign($("#picture").style, { width: across, height: down });
    $("#zoom span").textContent = `${Math.round(zoom * 100)}%`;
  }

  #askForStill() {
    const isCurrent = this.shown.key === this.#key && this.shown.frame === this.clock.frame;
    if (!isCurrent && this.#underWay === 0) this.#ask(this.clock.frame);
  }

  #askAhead() {
    const { clock } = this;
    const { lanes } = this.scene.launch;
    const lead = Math.min(this.#latency, 1) * clock.fps;
    const soonest = clock.tick + Math.ceil(lead);
    while (this.#underWay < lanes) {
      const isOnward = this.#lastAsked.epoch === clock.epoch;
      const tick = isOnward ? Math.max(soonest, this.#lastAsked.tick + Math.ceil(lead / lanes)) : clock.tick;
      if (tick > soonest + 1) return;
      this.#ask(tick);
    }
  }

  async #ask(tick) {
    const { clock } = this;
    const picture = { tick, frame: clock.frameOf(tick), key: this.#key, epoch: clock.epoch, isStill: !clock.isPlaying };
    const started = performance.now();
    this.#lastAsked = picture;
    this.#underWay += 1;
    try {
      Object.assign(picture, await this.#fetch(picture.frame));
      this.#ready.push(picture);
      this.#latency += ((performance.now() - started) / 1000 - this.#latency) * 0.3;
    } catch {
      // The server dropped the request, has a newer scene or has gone. If the frame is still wanted, we ask again.
      await sleep(80);
    }
    this.#underWay -= 1;
    this.onChange();
  }

  async #fetch(frame) {
    const moment = `${this.scene.loaded.query}&frame=${frame}`;
    const [image, layout] = await Promise.all([
      fetch(`frame?${moment}&width=${this.#size[0]}&height=${this.#size[1]}`),
      this.wantsBoxes && fetch(`boxes?${moment}`).then((response) => (response.ok ? response.json() : null)),
    ]);
    if (image.status === 422) return { faults: await image.json() };
    if (image.status !== 200) throw new Error(image.statusText);
    return { bitmap: await createImageBitmap(await image.blob()), layout, faults: [] };
  }

  #showWhatIsDue() {
    const { epoch, tick, isPlaying } = this.clock;
    const shownTick = isPlaying && this.shown.epoch === epoch ? this.shown.tick : -1;
    // While scrubbing, a picture of a moment ago is better than none.
    const isWanted = (picture) => (isPlaying ? picture.epoch === epoch && picture.tick > shownTick : picture.isStill);
    const isDue = (picture) => !isPlaying || picture.tick <= tick;
    const wanted = this.#ready.filter(isWanted).sort((a, b) => a.tick - b.tick);
    const due = wanted.findLast(isDue);
    if (due) this.#show(due);
    const early = wanted.filter((picture) => !isDue(picture));
    for (const picture of this.#ready) if (!early.includes(picture)) picture.bitmap?.close();
    this.#ready = early;
  }

  #show(picture) {
    const now = performance.now();
    if (picture.epoch !== this.shown.epoch) this.#playingSince = now;
    this.#showTimes = [...this.#showTimes.filter((time) => time > now - 1000), now];
    this.shown = picture;
    if (!picture.bitmap) return;
    const canvas = $("canvas");
    canvas.dataset.frame = picture.frame;
    const { width, height } = picture.bitmap;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    Object.assign(canvas.getContext("2d"), { globalCompositeOperation: "copy" }).drawImage(picture.bitmap, 0, 0);
    $("#picture").hidden = false;
  }
}
