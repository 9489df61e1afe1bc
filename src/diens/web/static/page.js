// A document's text only ever reaches the page as a text node.
import { WORDS } from "./words.js";

const WORTH_A_LOOK = 0.05;
const $ = (id) => document.getElementById(id);

// What a reload keeps. A decision is [a document's checksum, a finding's start, the verdict].
const state = {
  language: navigator.language.startsWith("nl") ? "nl" : "en",
  documents: [],
  asked: null,
  decisions: [],
  ...JSON.parse(sessionStorage.getItem("diens") ?? "{}"),
};
let found = null; // the people, and the pronoun sets
let marks = []; // one for each finding, in the order of the page
let current = null;
let work = Promise.resolve();

const save = () => sessionStorage.setItem("diens", JSON.stringify(state));
const say = (key, ...values) => (WORDS[state.language][key] ?? key).replace(/\{(\d)\}/g, (_, n) => values[n]);

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  for (const child of children) element.append(child);
  return element;
}

async function ask(path, body, method = body ? "POST" : "GET") {
  const json = body && !(body instanceof Blob);
  const headers = json ? { "Content-Type": "application/json" } : {};
  const answer = await fetch(`page/${path}`, { method, headers, body: json ? JSON.stringify(body) : body }).catch(() => {
    throw new Error(say("offline"));
  });
  if (answer.ok) return answer;
  const { detail } = await answer.json().catch(() => ({ detail: answer.statusText }));
  throw Object.assign(new Error(detail), { status: answer.status });
}

const askJson = async (...given) => (await ask(...given)).json();

function complain(message) {
  $("error").textContent = [$("error").textContent, message].filter(Boolean).join(" ");
  $("error").hidden = false;
}

// One at a time, so that a quick key press never acts on a text that is about to be replaced.
function run(task) {
  work = work.then(async () => {
    $("error").textContent = "";
    $("error").hidden = true;
    document.body.ariaBusy = "true";
    await task().catch(async (error) => {
      if (error.status !== 404) return complain(error.message);
      state.documents = [];
      await refresh();
      complain(say("gone"));
    });
    document.body.ariaBusy = "false";
    save();
  });
}

async function add(files) {
  for (const file of files) {
    try {
      const digest = await crypto.subtle.digest("SHA-256", await file.arrayBuffer());
      const id = `${btoa(String.fromCharCode(...new Uint8Array(digest)))} ${file.name}`;
      if (state.documents.some((each) => each.id === id)) continue;
      state.documents.push({ id, ...(await askJson(`documents?name=${encodeURIComponent(file.name)}`, file)) });
      save();
    } catch (error) {
      complain(error.message);
    }
  }
  await refresh();
}

async function close(gone) {
  state.documents = state.documents.filter((each) => each !== gone);
  await ask(`documents/${gone.key}`, null, "DELETE");
  await refresh();
  $("files").focus();
}

async function refresh() {
  found = null;
  $("choice").hidden = $("review").hidden = $("bar").hidden = true;
  showDocuments();
  if (!state.documents.length) return;
  await waitForReading();
  found = await askJson("people", { documents: keys() });
  if (!found.people.length) return complain(say("nobody"));
  showChoice();
  if (found.people.some((each) => each.name === state.asked?.person)) await propose();
}

async function waitForReading() {
  try {
    for (;;) {
      const now = await Promise.all(keys().map((key) => askJson(`documents/${key}`)));
      if (now.every((each) => each.progress === 1)) return;
      const sum = (of) => now.reduce((total, each) => total + of(each), 0);
      $("progress").value = sum((each) => each.words * each.progress) / sum((each) => each.words || 1);
      $("reading").hidden = false;
      await new Promise((resolve) => setTimeout(resolve, 300));
    }
  } finally {
    $("reading").hidden = true;
  }
}

const keys = () => state.documents.map((each) => each.key);

function showDocuments() {
  $("documents").replaceChildren(
    ...state.documents.map((each) => {
      const about = { type: "button", ariaLabel: `${say("close")}: ${each.name}`, onclick: () => run(() => close(each)) };
      return make("li", {}, each.name, make("button", about, "×"));
    }),
  );
}

function showChoice() {
  const option = (value, text) => make("option", { value }, text);
  $("person").replaceChildren(...found.people.map((each) => option(each.name, say("count", each.name, each.pronouns))));
  const sets = found.sets.map((each) => option(each.name, each.forms));
  $("pronouns").replaceChildren(...sets, option("name", say("byName")), option("", say("own")));
  if (found.people.some((each) => each.name === state.asked?.person)) {
    $("person").value = state.asked.person;
    $("rename").value = state.asked.rename;
    const isListed = [...$("pronouns").options].some((each) => each.value === state.asked.pronouns);
    $("pronouns").value = isListed ? state.asked.pronouns : "";
    $("forms").value = isListed ? "" : state.asked.pronouns;
  }
  $("own").hidden = Boolean($("pronouns").value);
  $("choice").hidden = false;
}

function verdicts() {
  return new Map(state.decisions.map(([id, start, verdict]) => [`${start} ${id}`, verdict]));
}

function request(asked = state.asked) {
  const others = Object.fromEntries(keys().map((key) => [key, []]));
  for (const [place, verdict] of asked.person === state.asked?.person ? verdicts() : []) {
    const own = state.documents.find((each) => place.slice(place.indexOf(" ") + 1) === each.id);
    if (own && verdict === "other") others[own.key].push(parseInt(place));
  }
  return { documents: keys(), others, ...asked };
}

async function propose(asked = state.asked) {
  const texts = await askJson("findings", request(asked));
  if (asked.person !== state.asked?.person) state.decisions = [];
  state.asked = asked;
  const place = current?.place;
  marks = [];
  $("texts").replaceChildren(...texts.map((text, number) => article(state.documents[number], text)));
  current = marks.find((each) => each.place === place) ?? null;
  $("tracking").hidden = !state.documents.some((each) => /\.docx$/i.test(each.name));
  $("review").hidden = $("bar").hidden = false;
  paint();
}

function article(own, { findings, paragraphs, language }) {
  const byStart = new Map(findings.map((f) => [f.start, { ...f, own, place: `${f.start} ${own.id}`, pieces: [] }]));
  for (const mark of byStart.values()) marks.push(mark);
  const shown = (piece) => {
    if (!piece.findings) return piece.text;
    const asking = piece.findings.map((start) => byStart.get(start));
    const element = make(piece.leads ? "button" : "span", { onclick: () => select(asking[0]) });
    if (piece.leads) asking[0].button = Object.assign(element, { onfocus: element.onclick });
    for (const mark of asking) mark.pieces.push({ ...piece, element, asking });
    return element;
  };
  const lines = paragraphs.map((pieces) => make("p", { lang: language }, ...pieces.map(shown)));
  return make("article", {}, make("h3", {}, own.name), make("div", {}, ...lines));
}

function describe(mark) {
  const old = mark.pieces.find((each) => each.element === mark.button).text.trim();
  const change = mark.suggestion ? say("change", old, mark.suggestion) : say("drops", old);
  const what = mark.edits.length ? change : `${old}: ${say("byHand")}`;
  const why = mark.doubt ? say(mark.doubt) : say("chance", Math.round(100 * mark.confidence));
  return `${what} (${why}): ${say(mark.verdict)}.`;
}

function paint() {
  const decided = verdicts();
  for (const mark of marks) {
    const unasked = mark.is_sure ? "accepted" : mark.confidence >= WORTH_A_LOOK ? "open" : "other";
    mark.verdict = decided.get(mark.place) ?? unasked;
  }
  for (const mark of marks) {
    for (const { element, asking, text, leads, new: next } of mark.pieces) {
      // A verb follows its pronoun, and shows only once that is accepted.
      const verdict = leads ? asking[0].verdict : asking.some((each) => each.verdict === "accepted") && "accepted";
      element.className = verdict ? `mark ${verdict}` : "";
      const changes = next !== null && ["accepted", "open"].includes(verdict);
      element.replaceChildren(...(changes ? [make("del", {}, text), make("ins", {}, next)] : [text]));
    }
    mark.button.ariaLabel = describe(mark);
  }
  select(current);
}

function select(mark) {
  current = mark;
  const stop = mark ?? marks[0];
  for (const each of marks) {
    each.button.classList.toggle("current", each === mark);
    each.button.tabIndex = each === stop ? 0 : -1; // Tab leaves the text at once
  }
  const count = (verdict) => marks.filter((each) => each.verdict === verdict).length;
  $("status").textContent = `${mark ? describe(mark) : ""} ${say("totals", count("accepted"), count("open"))}`;
  $("accept").disabled = !mark?.edits.length;
  $("reject").disabled = !mark;
  $("else").disabled = mark?.kind !== "pronoun";
  $("next").disabled = !count("open");
  $("undo").disabled = !state.decisions.length;
}

function go(step, fits = () => true) {
  const from = current ? marks.indexOf(current) : step > 0 ? -1 : 0;
  const order = marks.map((_, n) => marks.at((from + step * (n + 1)) % marks.length));
  order.find(fits)?.button.focus();
}

async function decide(verdict) {
  const button = { accepted: "accept", rejected: "reject", other: "else" }[verdict];
  if ($(button).disabled) return;
  const wasOthers = verdicts().get(current.place) === "other";
  state.decisions.push([current.own.id, current.start, verdict]);
  save();
  // Saying whose a pronoun is not also changes the chances of those that follow it.
  await (verdict === "other" || wasOthers ? propose() : paint());
  current?.button.focus();
}

async function undo() {
  if (!state.decisions.length) return;
  const [id, start] = state.decisions.pop();
  await propose();
  marks.find((each) => each.place === `${start} ${id}`)?.button.focus();
}

async function download() {
  const open = marks.filter((each) => each.verdict === "open").length;
  if (open && !confirm(say("unjudged", open))) return;
  const accepted = Object.fromEntries(keys().map((key) => [key, []]));
  for (const mark of marks) if (mark.verdict === "accepted") accepted[mark.own.key].push(mark.start);
  const answer = await ask("download", { ...request(), accepted, tracked: $("tracked").checked });
  const [first, more] = state.documents;
  const name = more ? "diens.zip" : first.name.replace(/(\.[^.]*)?$/, " (diens)$1");
  const href = URL.createObjectURL(await answer.blob());
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

function translate() {
  document.documentElement.lang = state.language;
  $("language").lang = state.language === "nl" ? "en" : "nl";
  for (const each of document.querySelectorAll("[data-say]")) each.textContent = say(each.dataset.say);
}

const ACTIONS = {
  a: () => decide("accepted"),
  r: () => decide("rejected"),
  s: () => decide("other"),
  u: undo,
  j: async () => go(1),
  k: async () => go(-1),
  n: async () => go(1, (each) => each.verdict === "open"),
};
Object.assign(ACTIONS, { arrowright: ACTIONS.j, arrowleft: ACTIONS.k });

for (const [id, key] of Object.entries({ accept: "a", reject: "r", else: "s", undo: "u", next: "n" })) {
  $(id).onclick = () => run(ACTIONS[key]);
}
$("download").onclick = () => run(download);
$("pronouns").onchange = () => ($("own").hidden = Boolean($("pronouns").value));
$("language").onclick = () =>
  run(async () => {
    state.language = state.language === "nl" ? "en" : "nl";
    translate();
    await refresh();
  });
$("files").onchange = ({ target }) => {
  const files = [...target.files];
  target.value = "";
  run(() => add(files));
};
$("choice").onsubmit = (event) => {
  event.preventDefault();
  const asked = { person: $("person").value, pronouns: $("pronouns").value || $("forms").value, rename: $("rename").value.trim() };
  const loses = state.decisions.length && asked.person !== state.asked?.person;
  if (loses && !confirm(say("losing"))) return;
  run(async () => {
    await propose(asked);
    (marks.find((each) => each.verdict === "open") ?? marks[0])?.button.focus();
  });
};
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  const files = [...event.dataTransfer.files];
  run(() => add(files));
};
document.onkeydown = (event) => {
  const action = ACTIONS[event.key.toLowerCase()];
  const isTyping = event.target.matches("select, input:not([type])") || event.ctrlKey || event.metaKey || event.altKey;
  if (!action || isTyping || $("review").hidden) return;
  event.preventDefault();
  run(action);
};

translate();
run(refresh);
