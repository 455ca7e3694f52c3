// An analysis on the page. Its offsets are UTF-16, as JavaScript's strings are.
import { drawArcs } from "./arcs.js";
import { eventDetails, pairDetails, showDetails } from "./details.js";
import { $, make, percent } from "./dom.js";
import { fillTable } from "./table.js";

let redraw = () => {};
let width = 0;
new ResizeObserver(([{ contentRect }]) => {
  if (contentRect.width !== width) requestAnimationFrame(() => redraw());
  width = contentRect.width;
}).observe($("reading"));

export function showResult(text, analysis) {
  const events = new Map(analysis.events.map((event) => [event.id, event]));
  const buttons = new Map();

  function choose(ids, parts) {
    for (const button of document.querySelectorAll(".chosen")) button.classList.remove("chosen");
    for (const id of ids) buttons.get(id).classList.add("chosen");
    showDetails(parts);
    buttons.get(ids[0]).scrollIntoView({ block: "nearest" });
  }
  const choosePair = (pair) => choose([pair.first, pair.second], pairDetails(pair, events));
  const chooseEvent = (event) => {
    const pairs = analysis.pairs.filter(({ first, second }) => first === event.id || second === event.id);
    choose([event.id], [...eventDetails(event, events), ...pairs.flatMap((pair) => pairDetails(pair, events))]);
  };

  const sentences = analysis.sentences.map((span) => ({ ...span, done: span.start, node: make("p", { className: "sentence" }), pairs: [] }));
  for (const event of analysis.events) {
    const sentence = sentences[event.sentence], { label, confidence } = event.habituality;
    const told = `${event.text}, ${label.toLowerCase()}, ${percent(confidence)}`;
    const button = make("button", { className: `event ${label}`, title: told, ariaLabel: told, onclick: () => chooseEvent(event) }, event.text);
    button.dataset.letter = label[0];
    buttons.set(event.id, button);
    sentence.node.append(text.slice(sentence.done, event.start), button);
    sentence.done = event.end;
  }
  for (const { node, done, end } of sentences) node.append(text.slice(done, end));
  for (const pair of analysis.pairs) {
    sentences[events.get(pair.first).sentence].pairs.push(pair);
    for (const id of [pair.first, pair.second]) buttons.get(id).classList.add("paired");
  }
  const skipped = analysis.skipped.map(({ start, end, reason }) =>
    make("p", { className: "skipped" }, `Not analysed (${reason}): ${text.slice(start, Math.min(end, start + 40))}…`));
  $("reading").replaceChildren(make("div", {}, ...sentences.map(({ node }) => node)), ...skipped);

  fillTable($("pairs"), ["Verbs", "Order", "Confidence", "Cause", "Confidence"], analysis.pairs.map((pair) => ({
    cells: [`${events.get(pair.first).text} → ${events.get(pair.second).text}`,
      pair.temporal.label, pair.temporal.confidence, pair.causal.label, pair.causal.confidence],
    choose: () => choosePair(pair),
  })));
  fillTable($("events"), ["Verb", "Habituality", "Confidence", "Tense", "Negated", "Subject"], analysis.events.map((event) => ({
    cells: [event.text, event.habituality.label, event.habituality.confidence, event.tense.toLowerCase(),
      event.negated ? "yes" : "no", event.subject?.text ?? ""],
    choose: () => chooseEvent(event),
  })));
  showDetails();
  $("result").hidden = false;
  redraw = () => drawArcs(sentences.filter(({ pairs }) => pairs.length), buttons, choosePair);
  redraw();
}
