"use strict";
// Turns the page's scenes into beats. Every picture and number was made by lrviz.

const byId = (id) => document.getElementById(id);
const { pictures, beats } = JSON.parse(byId("data").textContent);
const sections = [...document.querySelectorAll("section")];
const [under, scrub, play, scenes] = ["under", "scrub", "play", "scenes"].map(byId);
const likesMotion = !matchMedia("(prefers-reduced-motion: reduce)").matches;
let position = 0;
let timer = null;

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

function showFrame(index) {
  const beat = beats[position];
  const frame = beat.frames[index];
  const section = sections[beat.scene];
  section.querySelectorAll(".views img").forEach((image, view) => {
    image.src = pictures[beat.views[view].frames[index]];
  });
  for (const place of section.querySelectorAll("[data-figure]")) {
    place.textContent = frame.figures[place.dataset.figure] ?? place.textContent;
  }
  byId("status").textContent = frame.status;
  byId("status").style.color = `var(--${frame.tone})`;
  byId("readouts").replaceChildren(
    ...frame.readouts.flatMap(([name, value]) => [name, element("b", { textContent: value })]),
  );
  scrub.value = index;
}

function pause() {
  clearTimeout(timer);
  timer = null;
  play.textContent = "▶\ufe0e";
}

function playFrom(index) {
  const { frames } = beats[position];
  pause();
  showFrame(index);
  if (index + 1 < frames.length) {
    timer = setTimeout(playFrom, 1000 * frames[index].seconds, index + 1);
    play.textContent = "❚❚";
  }
}

function goTo(wanted, plays) {
  position = Math.max(0, Math.min(Math.trunc(wanted) || 0, beats.length - 1));
  const beat = beats[position];
  const section = sections[beat.scene];
  const isOtherScene = under.closest("section") !== section;
  sections.forEach((each) => (each.hidden = each !== section));
  const parts = [...section.querySelectorAll(".part")];
  parts.forEach((part, index) => (part.hidden = index >= beat.shown));
  const views = section.querySelector(".views");
  if (views.children.length !== beat.views.length) {
    views.replaceChildren(...beat.views.map(() => element("img", { decoding: "sync" })));
  }
  beat.views.forEach((view, index) => (views.children[index].alt = view.name));
  views.after(under);
  byId("player").hidden = beat.frames.length < 2;
  scrub.max = beat.frames.length - 1;
  scenes.selectedIndex = beat.scene;
  byId("back").disabled = position === 0;
  byId("onward").disabled = position === beats.length - 1;
  playFrom(plays && likesMotion ? 0 : beat.frames.length - 1);
  if (isOtherScene) scrollTo(0, 0);
  else parts[beat.shown - 1].scrollIntoView({ block: "nearest" });
  history.replaceState(null, "", `#${position + 1}`);
}

function turn(by) {
  if (beats[position + by]) goTo(position + by, by > 0);
}

for (const image of document.querySelectorAll("[data-picture]")) {
  pictures[image.dataset.picture] = image.src;
}
sections.forEach((section, index) => {
  scenes.append(element("option", { textContent: `${index + 1}. ${section.dataset.title}` }));
});
byId("back").onclick = () => turn(-1);
byId("onward").onclick = () => turn(1);
scenes.onchange = () => goTo(beats.findIndex((beat) => beat.scene === scenes.selectedIndex), true);
play.onclick = () => (timer ? pause() : playFrom(scrub.value === scrub.max ? 0 : +scrub.value));
scrub.oninput = () => {
  pause();
  showFrame(+scrub.value);
};
onhashchange = () => goTo(location.hash.slice(1) - 1, false);
onkeydown = (event) => {
  const by = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 }[event.key];
  const isForScrubbing = event.target === scrub && event.key.startsWith("Arrow");
  if (by && !isForScrubbing && !event.altKey && !event.metaKey) {
    event.preventDefault();
    turn(by);
  }
};
under.hidden = document.querySelector("nav").hidden = false;
goTo(location.hash.slice(1) - 1, true);
