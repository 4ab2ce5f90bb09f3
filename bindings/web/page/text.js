// A field of text with numbered lines, where a fault can be pointed at.

import { element } from "./dom.js";

const MOST_NUMBERED = 2000;

function number(field, faultyLine) {
  const [gutter, area] = field.children;
  const count = Math.min(area.value.split("\n").length, MOST_NUMBERED);
  gutter.replaceChildren(...Array.from({ length: count }, (_, index) => (
    index + 1 === faultyLine ? element("mark", {}, `${index + 1}\n`) : `${index + 1}\n`
  )));
  const faulty = gutter.querySelector("mark");
  if (faulty && document.activeElement !== area) area.scrollTop = faulty.offsetTop - gutter.offsetTop - area.clientHeight / 2;
  gutter.scrollTop = area.scrollTop;
}

export function textField(name, label, value, rows, change) {
  const area = element("textarea", { name, value, rows, wrap: "off", spellcheck: false, autocapitalize: "off" });
  const gutter = element("div", { className: "gutter", ariaHidden: "true" });
  const field = element("div", { className: "text" }, gutter, area);
  area.addEventListener("scroll", () => (gutter.scrollTop = area.scrollTop));
  area.addEventListener("input", () => {
    number(field);
    change({ [name]: area.value });
  });
  number(field);
  return element("label", {}, element("span", { className: "label" }, label), field);
}

// With no fault, it clears the marks.
export function pointAt(fault) {
  for (const area of document.querySelectorAll(".text textarea")) {
    area.ariaInvalid = area.name === fault?.file;
    number(area.parentNode, area.name === fault?.file ? fault.line : null);
  }
}
