// Labelled arcs between the verbs of a sentence, also across wrapped lines.
import { percent } from "./dom.js";

const RISE = 11, STEP = 20, LETTER = 6.9;

function svg(tag, attributes, text = "") {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = text;
  return node;
}

function caption(pair) {
  const related = [pair.temporal, pair.causal].filter(({ label }) => label !== "NO-REL");
  return related.map(({ label, confidence }) => `${label} ${percent(confidence)}`).join(" · ") || "no relation";
}

// An arc is one piece, or two that leave and enter at the margins.
function plan({ node, pairs }, buttons) {
  const box = node.getBoundingClientRect();
  const anchor = (id, side) => {
    const { left, width, top } = buttons.get(id).getBoundingClientRect();
    return { x: left - box.left + width * side, y: Math.round(top - box.top) };
  };
  const taken = [];
  return pairs.map((pair) => {
    const from = anchor(pair.first, 0.6), to = anchor(pair.second, 0.4), text = caption(pair);
    const pieces = Math.abs(from.y - to.y) < 8
      ? [{ y: from.y, left: from.x, right: to.x, starts: true, ends: true }]
      : [{ y: from.y, left: from.x, right: box.width, starts: true }, { y: to.y, left: 0, right: to.x, ends: true }];
    const widest = pieces.reduce((a, b) => (b.right - b.left > a.right - a.left ? b : a));
    const half = (text.length * LETTER) / 2;
    widest.middle = Math.max(half, Math.min(box.width - half, (widest.left + widest.right) / 2));
    for (const piece of pieces) {
      piece.from = Math.min(piece.left, (piece.middle ?? Infinity) - half);
      piece.to = Math.max(piece.right, (piece.middle ?? -Infinity) + half);
      const clashes = taken.filter((o) => Math.abs(o.y - piece.y) < 8 && o.from < piece.to && piece.from < o.to);
      piece.level = clashes.some((other) => other.level === 0) ? 1 : 0;
      taken.push(piece);
    }
    return { pair, text, pieces };
  });
}

function draw({ pair, text, pieces }, choose) {
  const kind = pair.causal.label === "CAUSAL" ? "causal" : pair.temporal.label === "NO-REL" ? "unrelated" : "";
  const group = svg("g", { class: `arc ${kind}` });
  for (const { y, left, right, starts, ends, level, middle } of pieces) {
    const top = y - RISE - level * STEP, bend = Math.min(8, (right - left) / 2);
    const start = starts ? `M${left} ${y} V${top + bend} Q${left} ${top} ${left + bend} ${top}` : `M${left} ${top}`;
    const end = ends ? `H${right - bend} Q${right} ${top} ${right} ${top + bend} V${y}` : `H${right}`;
    group.append(svg("path", { class: "line", d: `${start} ${end}` }));
    if (ends) group.append(svg("path", { d: `M${right - 4} ${y - 5} L${right} ${y} L${right + 4} ${y - 5}` }));
    if (middle !== undefined) group.append(svg("text", { x: middle, y: top - 4 }, text));
  }
  group.addEventListener("click", () => choose(pair));
  return group;
}

// All sentences are measured before any is changed, or a long article would be laid out each time.
export function drawArcs(sentences, buttons, choose) {
  for (const { node } of sentences) {
    node.querySelector("svg")?.remove();
    node.classList.remove("stacked");
  }
  const stacked = sentences.filter((each) => plan(each, buttons).some((arc) => arc.pieces.some((p) => p.level)));
  for (const { node } of stacked) node.classList.add("stacked");
  sentences.map((sentence) => plan(sentence, buttons)).forEach((arcs, index) => {
    // The details and the tables say the same to the keyboard and to screen readers.
    const picture = svg("svg", { "aria-hidden": "true" });
    picture.append(...arcs.map((arc) => draw(arc, choose)));
    sentences[index].node.append(picture);
  });
}
