const $ = (id) => document.getElementById(id);
let seat = null;
let state = null;
let busy = false;

function element(tag, text) {
  const node = document.createElement(tag);
  node.textContent = text;
  return node;
}

// The page moves on only when the server says that the answer is on disk.
async function send(route, fields = {}) {
  if (busy) return;
  busy = true;
  $("work").ariaBusy = "true";
  try {
    const response = await fetch(route, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ ...seat, ...fields }),
    });
    const reply = await response.json();
    if (!response.ok) throw new Error(reply.detail);
    state = reply;
    $("error").textContent = "";
    show();
  } catch (error) {
    $("error").textContent = `Not saved: ${error.message} Check that the server runs, and try again.`;
  } finally {
    busy = false;
    $("work").ariaBusy = "false";
  }
}

function answer(value) {
  if (state?.item) send("answer", { item: state.item.id, question: state.item.question, value });
}

function show() {
  const { item, done, left, last, skipped } = state;
  $("work").hidden = false;
  Object.assign($("bar"), { max: done + left || 1, value: done });
  $("progress").textContent = `${seat.person}: ${done} done, ${left} left`;
  $("undo").disabled = !last;
  $("skip").disabled = !item;
  $("unskip").hidden = !skipped;
  $("others").textContent = item?.answers ? `The labellers said: ${item.answers.join(" and ")}` : "";
  $("prompt").textContent = item ? item.prompt + (item.step[1] > 1 ? ` (${item.step.join(" of ")})` : "") : "";
  $("sentence").replaceChildren(...(item ? item.parts.map(part) : ["Nothing is left for you to do here."]));
  $("choices").replaceChildren(...(item?.choices ?? []).map(choiceButton));
  $("work").focus({ preventScroll: true });
}

function part(text, index, parts) {
  if (index % 2 === 0) return text;
  const mark = element("mark", text);
  if (parts.length > 3) mark.dataset.number = (index + 1) / 2;
  return mark;
}

function choiceButton({ value, wording }, index) {
  const button = element("button", ` ${wording}`);
  button.dataset.key = value === "NONE" ? "x" : index + 1;
  button.prepend(element("kbd", button.dataset.key.toUpperCase()));
  // The second half of a double click would land on the next question.
  button.addEventListener("click", (event) => event.detail > 1 || answer(value));
  return button;
}

$("seat").addEventListener("submit", (event) => {
  event.preventDefault();
  seat = { person: $("person").value, role: $("role").value, kind: $("kind").value };
  sessionStorage.setItem("seat", JSON.stringify(seat));
  send("next");
});
$("undo").addEventListener("click", () => send("undo", state.last));
$("skip").addEventListener("click", () => answer("SKIP"));
$("unskip").addEventListener("click", () => send("unskip"));

document.addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || event.target.closest("form")) return;
  const key = event.key.toLowerCase();
  if (key === "g") $("guide").open = !$("guide").open;
  else if (state) {
    const choice = [...$("choices").children].find((button) => button.dataset.key === key);
    (choice ?? { u: $("undo"), s: $("skip") }[key])?.click();
  }
});

seat = JSON.parse(sessionStorage.getItem("seat"));
if (seat) {
  for (const [name, value] of Object.entries(seat)) $(name).value = value;
  send("next");
}
