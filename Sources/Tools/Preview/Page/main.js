import { Boxes } from "./boxes.js";
import { Canvases } from "./canvases.js";
import { Clock } from "./clock.js";
import { $, fileName, rounded } from "./dom.js";
import { bindKeys } from "./keys.js";
import { Params } from "./params.js";
import { Problems } from "./problems.js";
import { Scene } from "./scene.js";
import { Sound } from "./sound.js";
import { Stage } from "./stage.js";
import { Timeline } from "./timeline.js";

const clock = new Clock(redraw);
const scene = new Scene(showScene);
const stage = new Stage(scene, clock, redraw);
const sound = new Sound(scene, clock, redraw);
const timeline = new Timeline(clock);
const params = new Params(scene);
const canvases = new Canvases(scene);
const problems = new Problems(scene, params);
const boxes = new Boxes();
let isRedrawDue = false;

function showScene() {
  const { movie, launch } = scene;
  if (launch) {
    Object.assign($("#name"), { textContent: fileName(launch.path), title: launch.path });
    document.title = `${fileName(launch.path)} · flipbook`;
  }
  if (movie) {
    $("#facts").textContent = `${movie.width} × ${movie.height} · ${rounded(movie.fps, 3)} fps`;
    clock.fit(movie);
  }
  canvases.update();
  params.update();
  redraw();
}

function redraw() {
  if (isRedrawDue) return;
  isRedrawDue = true;
  requestAnimationFrame(() => {
    isRedrawDue = false;
    if (clock.hasEnded) clock.setPlaying(false);
    sound.update();
    stage.update();
    timeline.update(scene.movie, stage.rate);
    boxes.update((stage.wantsBoxes && stage.shown.layout) || null, scene.movie);
    problems.update(stage.shown.faults.length ? stage.shown.faults : sound.faults);
    if (clock.isPlaying) redraw();
  });
}

const step = (frames) => () => {
  clock.setPlaying(false);
  clock.seek(clock.frame + frames);
};
const toggle = (button, property) => () => {
  $(button).ariaPressed = stage[property] = !stage[property];
  redraw();
};
const actions = {
  play: () => clock.setPlaying(!clock.isPlaying),
  start: () => clock.seek(0),
  back: step(-1),
  forward: step(1),
  loop: () => clock.setLoops(!clock.loops),
  mute: () => sound.toggle(),
  "show-boxes": toggle("#show-boxes", "wantsBoxes"),
  zoom: toggle("#zoom", "showsActualPixels"),
};
for (const [id, action] of Object.entries(actions)) $(`#${id}`).onclick = action;
$("canvas").onclick = actions.play;

bindKeys([
  ["Play or pause", { " ": actions.play }],
  ["One frame", { ArrowLeft: actions.back, ArrowRight: actions.forward }],
  ["Ten frames", { "Shift+ArrowLeft": step(-10), "Shift+ArrowRight": step(10) }],
  ["Previous or next event", { "[": () => timeline.skip(-1), "]": () => timeline.skip(1) }],
  ["First or last frame", { Home: actions.start, End: step(Infinity) }],
  ["Loop", { l: actions.loop }],
  ["Sound on or off", { s: actions.mute }],
  ["Layout boxes", { b: actions["show-boxes"] }],
  ["Clear the selection", { Escape: () => boxes.select(null) }],
  ["Fit or actual pixels", { z: actions.zoom }],
  ["Next canvas", { c: () => canvases.next() }],
  ["Reduce Motion", { m: () => scene.choose(() => (scene.reduceMotion = !scene.reduceMotion)) }],
]);
scene.follow();
