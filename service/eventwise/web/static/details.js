// The panel beside the text.
import { $, make, percent } from "./dom.js";

const list = (entries) => make("dl", {}, ...entries.flatMap(([term, ...told]) => [make("dt", {}, term), make("dd", {}, ...told)]));

function prediction(title, { label, probabilities, explanation }) {
  const shares = Object.entries(probabilities).map(([name, value]) => [name, make("meter", { value, ariaLabel: name }), percent(value)]);
  const reasons = (explanation ?? []).map(({ feature, value, weight }) => [`${weight > 0 ? "+" : ""}${weight.toFixed(2)}`, `${feature}: ${value}`]);
  return [make("h3", {}, `${title}: ${label}`), list(shares), ...(reasons.length ? [make("h3", {}, `Why ${label}`), list(reasons)] : [])];
}

export function pairDetails(pair, events) {
  return [
    make("h2", {}, `${events.get(pair.first).text} → ${events.get(pair.second).text}`),
    ...prediction("Order", pair.temporal),
    ...prediction("Cause", pair.causal),
  ];
}

export function eventDetails(event, events) {
  const form = ["perfect", "progressive", "passive", "negated"].filter((name) => event[name]);
  const facts = [
    ["Lemma", event.lemma],
    ["Subject", event.subject?.text],
    ["Object", event.object?.text],
    ["Particle", event.particle?.text],
    ["Tense", event.finite ? event.tense.toLowerCase() : "not finite"],
    ["Form", form.join(", ")],
    ["Modal", event.modal],
    ["Under", event.governor && `${events.get(event.governor.event).text} (${event.governor.relation})`],
  ];
  return [make("h2", {}, event.text), list(facts.filter(([, told]) => told)), ...prediction("Habituality", event.habituality)];
}

export function showDetails(parts = null) {
  const close = make("button", { className: "close", ariaLabel: "Close the details", onclick: () => showDetails() }, "×");
  $("details").classList.toggle("open", Boolean(parts));
  $("details").replaceChildren(...(parts ? [close, ...parts] : [make("p", {}, "Choose a verb or an arc to see its details.")]));
}
