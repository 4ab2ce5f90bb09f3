// Added to a replay in its frame. It works the replay's own controls for the page, and tells the page the step.

const [slider, speed] = ["slider", "speed"].map((id) => document.getElementById(id));
const SECONDS_TO_PLAY = 30;

const tell = () => parent.postMessage({ step: slider.value === slider.max && slider.max > 0 ? "last" : Number(slider.value) }, "*");

addEventListener("message", ({ source, data: { step, key } }) => {
  if (source !== parent) return;
  if (key) return document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  slider.value = step === "last" ? slider.max : step;
  slider.dispatchEvent(new Event("input"));
});
new MutationObserver(tell).observe(document.getElementById("position"), { childList: true });
speed.value = [1, 3, 10, 100].find((steps) => steps * SECONDS_TO_PLAY >= slider.max) ?? 1000;
