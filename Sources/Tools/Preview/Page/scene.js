import { sleep } from "./dom.js";

async function fetchJSON(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error((await response.text()).trim() || response.statusText);
  return response.json();
}

/** The scene as the server has it, kept up with its files and with the choices made here. */
export class Scene {
  overrides = new Map();
  /** The name of the chosen canvas; `null` for the first. */
  canvas = null;
  reduceMotion = false;
  /** How the server was started. */
  launch = null;
  isOnline = true;
  /** The last movie that loaded. */
  movie = null;
  problems = [];
  /** What `movie` and `problems` are the answer to. */
  loaded = {};
  #status = {};
  #isLoading = false;

  constructor(onChange) {
    this.onChange = onChange;
  }

  choose(change) {
    change(this);
    this.onChange();
    this.#load();
  }

  async follow() {
    for (;;) {
      const wasOnline = this.isOnline;
      this.isOnline = await this.#poll().then(() => true, () => false);
      if (this.isOnline !== wasOnline) this.onChange();
      if (this.isOnline) this.#load();
      await sleep(this.isOnline ? 80 : 500);
    }
  }

  async #poll() {
    const { launch, ...status } = await fetchJSON("status");
    if (JSON.stringify(launch) !== JSON.stringify(this.launch)) {
      [this.overrides, this.reduceMotion] = [new Map(Object.entries(launch.set)), launch.reduceMotion];
      this.canvas = launch.canvas;
    }
    [this.launch, this.#status] = [launch, status];
  }

  get #wanted() {
    const query = new URLSearchParams([...this.overrides].map(([name, value]) => [`set.${name}`, value]));
    if (this.canvas) query.set("canvas", this.canvas);
    query.set("reduceMotion", Number(this.reduceMotion));
    return { ...this.#status, query: String(query) };
  }

  /** One load at a time, so the values that a slider passes meanwhile are skipped. */
  async #load() {
    const wanted = this.#wanted;
    if (!this.launch || this.#isLoading || JSON.stringify(wanted) === JSON.stringify(this.loaded)) return;
    this.#isLoading = true;
    try {
      const { movie, problems } = await fetchJSON(`scene?${wanted.query}`).catch((error) => {
        if (error instanceof TypeError) throw error;
        return { problems: [{ severity: "error", rule: "bad-option", message: error.message }] };
      });
      if (await this.#wasHalfSaved(wanted, problems)) return;
      Object.assign(this, { movie: movie ?? this.movie, problems, loaded: wanted });
      this.onChange();
    } catch (error) {
      // The server has gone, which the next poll shows.
      if (!(error instanceof TypeError)) throw error;
      return;
    } finally {
      this.#isLoading = false;
    }
    this.#load();
  }

  /** Some editors empty or remove a file before they write it, and that error should not flash by. */
  async #wasHalfSaved({ revision }, problems) {
    if (revision === this.loaded.revision || problems[0]?.severity !== "error") return false;
    await sleep(100);
    await this.#poll();
    return this.#status.revision !== revision;
  }
}
