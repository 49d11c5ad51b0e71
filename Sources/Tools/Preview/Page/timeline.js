import { $, clamp, element, onDrag, rounded } from "./dom.js";

/** As `--time` reads it. */
function timeCode(seconds) {
  const milliseconds = Math.round(seconds * 1000);
  return `${Math.floor(milliseconds / 60000)}:${((milliseconds % 60000) / 1000).toFixed(3).padStart(6, "0")}`;
}

/** The transport's readouts, and the scrubber with its slides and events. */
export class Timeline {
  #drawn = {};
  #movie = null;

  constructor(clock) {
    this.clock = clock;
    let wasPlaying = false;
    onDrag($("#scrubber"), (event, press) => {
      if (event === press) wasPlaying = clock.isPlaying;
      if (clock.isPlaying) clock.setPlaying(false);
      const { left, width } = $("#ruler").getBoundingClientRect();
      const mark = Math.abs(event.clientX - press.clientX) < 3 ? press.target.markedFrame : undefined;
      clock.seek(mark ?? Math.round(((event.clientX - left) / width) * clock.frames));
    });
    $("#scrubber").onpointerup = () => {
      if (wasPlaying) clock.setPlaying(true);
      wasPlaying = false;
    };
  }

  /** Goes to the next event or slide, or to the one before for -1. */
  skip(direction) {
    const { clock } = this;
    const marks = [...(this.#movie?.events ?? []), ...(this.#movie?.slides ?? [])];
    const frames = marks.map(({ start }) => this.#firstFrame(start)).sort((a, b) => (a - b) * direction);
    clock.setPlaying(false);
    clock.seek(frames.find((frame) => (frame - clock.frame) * direction > 0) ?? direction * Infinity);
  }

  update(movie, rate) {
    if (!movie) return;
    const { frame, frames, fps, isPlaying, loops } = this.clock;
    this.#movie = movie;
    this.#drawMarks(movie);
    $("#time").value = timeCode(frame / fps);
    $("#frame").value = $("#scrubber").ariaValueNow = frame;
    $("#playhead").style.left = `${(frame / frames) * 100}%`;
    // No screen needs more than 60.
    $("#rate").textContent = rate !== null && rate < Math.min(fps, 60) * 0.9 ? `Showing ${rate} fps` : "";
    $("#loop").ariaPressed = loops;
    const action = isPlaying ? "Pause" : "Play";
    if ($("#play").ariaLabel === action) return;
    $("#play").ariaLabel = action;
    $("#play use").setAttribute("href", `#i-${action.toLowerCase()}`);
  }

  #firstFrame(time) {
    return Math.ceil(time * this.clock.fps - 1e-6);
  }

  #drawMarks(movie) {
    const width = $("#ruler").clientWidth;
    if (width === this.#drawn.width && movie === this.#drawn.movie) return;
    this.#drawn = { width, movie };
    const duration = movie.frames / movie.fps;
    const share = (time) => `${clamp(time / duration, 0, 1) * 100}%`;
    const span = ({ start, end }) => ({ left: share(start), right: share(duration - end) });
    const isShown = ({ start, end }) => start < duration && end >= 0;
    const seconds = (time) => `${rounded(time, 3)}s`;

    $("#duration").textContent = `/ ${timeCode(duration)}`;
    $("#frame").style.minWidth = `${String(movie.frames - 1).length}ch`;
    $("#scrubber").ariaValueMax = movie.frames - 1;
    $("#ruler").replaceChildren(
      ...ticks(duration, width).map(({ time, label }) =>
        element("span", { className: label ? "major" : "", style: { left: share(time) } }, label),
      ),
    );
    $("#slides").replaceChildren(
      ...movie.slides.filter(isShown).map((slide, index) =>
        element("div", { style: span(slide) }, element("b", {}, `${index + 1}`), seconds(slide.end - slide.start)),
      ),
    );
    const events = movie.events.filter(isShown);
    $("#events").replaceChildren(
      ...events.map((event) => element("div", { style: span(event) })),
      ...events.map(({ start, end, place }) =>
        element("i", {
          title: `${seconds(start)}${end > start ? ` to ${seconds(end)}` : ""} · ${place}`,
          markedFrame: this.#firstFrame(start),
          style: { left: share(start) },
        }),
      ),
    );
  }
}

function ticks(duration, width) {
  const least = (duration * 80) / Math.max(width, 1);
  const steps = [0.01, 0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600];
  const step = steps.find((step) => step >= least) ?? Math.ceil(least / 1800) * 1800;
  const parts = [2, 60, 120].includes(step) ? 4 : 5;
  return Array.from({ length: Math.ceil((duration / step) * parts - 1e-6) }, (_, index) => {
    const time = (index * step) / parts;
    const hasRoom = index % parts === 0 && ((duration - time) / duration) * width > 36;
    return { time, label: hasRoom && (duration > 60 ? timeCode(time).slice(0, -4) : `${rounded(time)}s`) };
  });
}
