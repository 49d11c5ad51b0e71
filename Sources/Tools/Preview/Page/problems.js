import { $, copyButton, element, fileName, icon } from "./dom.js";

/** `file:line`, with a button that copies the whole path. */
export function placeLink({ file, line, column }) {
  const text = element("span", { title: file }, `${fileName(file)}:${line}`);
  return element("div", { className: "place" }, text, copyButton("Copy the place", () => `${file}:${line}:${column}`));
}

/** Lines of source, less the indentation that they share. */
export function excerpt(lines) {
  const starts = lines.flatMap(({ text, mark }) => [mark?.[0], text.search(/\S/)]).filter((start) => start >= 0);
  const indent = Math.min(...starts);
  const rows = lines.map(({ number, text, mark }) => {
    const underline = mark && element("u", { style: { left: `${mark[0] - indent}ch`, width: `${mark[1]}ch` } });
    const code = element("span", {}, text.slice(indent), underline);
    return element("div", { className: mark ? "marked" : "" }, element("b", {}, `${number}`), code);
  });
  return element("pre", { className: "excerpt" }, ...rows);
}

/** Messages quote names in backticks. */
const prose = (text) => text.split(/`([^`]*)`/).map((part, index) => (index % 2 ? element("code", {}, part) : part));

function card({ severity, rule, message, hint, place }) {
  const lines = place?.lines.filter(({ mark }) => mark || severity === "error");
  return element(
    "article",
    { className: `problem ${severity}` },
    element("h3", {}, icon(severity), element("span", {}, ...prose(message))),
    element("div", { className: "origin" }, place && placeLink(place), element("span", {}, rule)),
    lines?.length && excerpt(lines),
    hint && element("p", { className: "hint" }, ...prose(hint)),
  );
}

/** Errors over the picture, warnings beside it, and the state of things in the header. */
export class Problems {
  #shown = "";

  constructor(scene, params) {
    Object.assign(this, { scene, params });
    $("#status").onclick = () => $("#warnings").scrollIntoView();
  }

  update(frameFaults) {
    const { problems, isOnline } = this.scene;
    const all = problems[0]?.severity === "error" ? problems : [...frameFaults, ...problems];
    const shown = JSON.stringify([all, isOnline]);
    if (shown === this.#shown) return;
    this.#shown = shown;

    const errors = all.filter(({ severity }) => severity === "error");
    const warnings = all.filter(({ severity }) => severity !== "error");
    const cards = errors.filter((error) => !this.params.owns(error)).map(card);
    $("#errors").replaceChildren(...cards);
    $("#errors").hidden = cards.length === 0;
    $("#warnings > div").replaceChildren(...warnings.map(card));
    $("#warnings").hidden = warnings.length === 0;
    for (const mark of document.querySelectorAll(".problem u")) {
      const box = mark.closest(".excerpt");
      const overhang = mark.getBoundingClientRect().left - box.getBoundingClientRect().left - box.clientWidth * 0.6;
      if (overhang > 0) box.scrollLeft += overhang;
    }

    const [kind, { length }] = errors.length ? ["error", errors] : ["warning", warnings];
    const count = `${length} ${kind}${length === 1 ? "" : "s"}`;
    const health = length ? [kind, count] : ["live", "Live"];
    const [className, textContent] = isOnline ? health : ["offline", "Disconnected"];
    Object.assign($("#status"), { className, textContent });
  }
}
