// What the playground's tests share.

import { pathToFileURL } from "node:url";

export const PLAYGROUND = pathToFileURL(process.env.PLAYGROUND).href;

// A link as format version 1 wrote it: greedy search beside A*, at the last step, with one more wall than the lesson.
export const STORED_LINK = "#1.eJx1j8FOwzAMhl_FMteQB-gL7DqJI3AwjdtEhHSyPaJS9d0JZRubxGz54O__ndgLvqcSsMMP-mJ0OCTOQbFbfkGH_jZeivcP57gA_1cncM4NPF3rfvfvG_6iXwF_F7RVQ6JxKpSxGygrrw41BW67Py-oJmQ8zu2AN1Z7HJKotZnIR0lqqd8uLpHMqODqbiZIjeS--dXhZ-LaYCXrYzOq8aG1mbY_DlMq1tqdMIcZlEn6CHIsCmRgkWGcKAOVAMMkI5tCjSel0gyRFPpJzcNeWBX2mWb3oxYIQhWouXL2uH4DLo6B-w";

export const rulesWith = (code) => `const start = 0;\nconst isGoal = (n) => n === 3;\n${code}`;
export const COUNTING = "const successors = (n) => (n < 5 ? [['up', n + 1, 1]] : []);";

// Rules whose only move is named by what became of each try at the page's storage, and at a server of the test's own.
export const reaching = (server) => `
  const tried = (reach) => { try { reach(); return "open"; } catch { return "shut"; } };
  const get = () => { const request = new XMLHttpRequest(); request.open("GET", "${server}/get", false); request.send(); };
  const tries = [get, () => importScripts("${server}/script"), () => localStorage.length, () => indexedDB.open("x"), () => document.cookie].map(tried);
  fetch("${server}/fetch", { mode: "no-cors" }).catch(() => {});
  import("${server}/module").catch(() => {});
  const [start, isGoal, successors] = [0, (n) => n === 1, () => [[tries.join("-"), 1, 1]]];`;
