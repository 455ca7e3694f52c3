// The form, the requests and the downloads.
import { $, make } from "./dom.js";
import { showResult } from "./result.js";

const EXAMPLES = {
  "Incident": "The pipe burst and flooded the cellar. A neighbour heard the noise and called the landlord, who usually checks the boiler on Mondays. He shut the valve, pumped out the water and went home.",
  "Business news": "Norvik Foods lost its largest customer in March and closed two plants. Ms. Adair chairs the board and previously ran its bank. The company makes sauces and sells them in twelve countries.",
  "Clinical note": "Patient smokes and drinks daily. Yesterday he slipped on the stairs and fractured his wrist. He did not take his tablets and his blood pressure rose.",
  "Story": "Every evening the keeper climbed the tower and lit the lamp. One night the wind broke a pane and the flame went out.",
};
const DOWNLOADS = { JSON: ["json", "json"], CSV: ["csv", "csv"], brat: ["brat", "ann"], TimeML: ["timeml", "tml"], HTML: ["html", "html"] };
let explaining = new Set();
let latest = 0;

async function call(route, body) {
  const key = $("key").value.trim();
  const headers = { ...(body && { "Content-Type": "application/json" }), ...(key && { Authorization: `Bearer ${key}` }) };
  const response = await fetch(route, { method: body ? "POST" : "GET", headers, body: body && JSON.stringify(body) });
  if (response.status === 401) {
    $("key-row").hidden = false;
    throw new Error(key ? "That API key is not accepted." : "This service needs an API key. Enter it above.");
  }
  if (!response.ok) throw new Error((await response.json()).detail);
  return response;
}

async function attempt(work) {
  $("error").textContent = "";
  try {
    await work();
  } catch (error) {
    $("status").textContent = "";
    $("error").textContent = error instanceof TypeError ? `The service could not be reached (${error.message}).` : error.message;
  }
}

async function loadModels() {
  const { models } = await (await call("models")).json();
  const chosen = $("model").value;
  $("model").replaceChildren(...models.map(({ name }) => make("option", { selected: name === chosen }, name)));
  explaining = new Set(models.filter(({ explains }) => explains).map(({ name }) => name));
}

function curl(body) {
  const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;
  const key = $("key-row").hidden ? "" : ' -H "Authorization: Bearer $EVENTWISE_KEY"';
  return `curl ${quoted(new URL("analyze", location.href).href)} -H 'Content-Type: application/json'${key} \\\n  -d ${quoted(JSON.stringify(body))}`;
}

function save(blob, name) {
  const href = URL.createObjectURL(blob);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function analyze() {
  const ticket = ++latest;
  $("status").textContent = "Analysing…";
  $("result").hidden = true;
  if (!explaining.size) await loadModels();
  const model = $("model").value;
  const body = { text: $("text").value, model, ...(explaining.has(model) && { explain: true }) };
  const analysis = await (await call("analyze", { ...body, offsets: "utf16" })).json();
  if (ticket !== latest) return;
  const { sentences, events, pairs } = analysis;
  $("status").textContent = `Sentences: ${sentences.length}. Events: ${events.length}. Pairs: ${pairs.length}.`;
  showResult(body.text, analysis);
  $("curl").textContent = curl(body);
  const download = (format, suffix) => attempt(async () => {
    save(await (await call("analyze", { ...body, format })).blob(), `eventwise.${suffix}`);
  });
  $("downloads").replaceChildren(
    ...Object.entries(DOWNLOADS).map(([name, how]) => make("button", { onclick: () => download(...how) }, name)),
    make("button", { onclick: () => save(new Blob([body.text]), "eventwise.txt") }, "Text for brat"),
    make("a", { href: "annotation.conf", download: "annotation.conf" }, "annotation.conf"));
}

$("example").append(...Object.keys(EXAMPLES).map((name) => make("option", {}, name)));
$("example").addEventListener("change", () => {
  if (!$("example").value) return;
  $("text").value = EXAMPLES[$("example").value];
  attempt(analyze);
});
$("form").addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(analyze);
});
$("text").addEventListener("input", () => ($("example").value = ""));
$("text").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) attempt(analyze);
});
$("model").addEventListener("change", () => $("text").value && attempt(analyze));
$("key").addEventListener("change", () => attempt(loadModels));
attempt(loadModels);
