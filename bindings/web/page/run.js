// From a setup to what the stage shows.

import { button, byId, download, element, heading, paragraph } from "./dom.js";
import * as engine from "./engine.js";
import { checksOf, runsOf } from "./results.js";
import { requestOf, usesCode } from "./setup.js";
import { sketch } from "./sketch.js";
import * as stage from "./stage.js";
import { pointAt } from "./text.js";

// A search that is over sooner than this shows no Stop.
const MILLISECONDS_UNANNOUNCED = 300;

export class Runner {
  #answer = {};
  #busyTimer = null;

  // `work` has the setup, and `changed` is called after this has adjusted it.
  constructor(work, changed) {
    Object.assign(this, { work, changed });
    byId("stop").addEventListener("click", () => engine.stop());
    byId("skip").addEventListener("click", () => this.skip());
    byId("save").addEventListener("click", () => download(work.setup.view === "watch" ? "replay.html" : "report.html", this.#answer.page));
  }

  // What is running, or on show, is no longer the answer.
  cancel() {
    engine.stop(null);
    this.#note({});
  }

  async run() {
    const { setup } = this.work;
    this.cancel();
    if (usesCode(setup) && !setup.isTrusted) return this.#askForTrust();
    stage.say();
    const answer = await this.#ask(setup.view);
    if (!answer) return;
    this.#note(answer);
    byId("sketch")?.replaceChildren(...(answer.sketch ? [sketch(answer.sketch, setup.fields)] : []));
    if (answer.checks) return stage.showElement(checksOf(answer.checks));
    if (setup.view === "compare") return stage.showReport(answer.page);
    stage.showReplay(answer.page, this.work.setup.step, (step) => this.#answer === answer && this.#adjust({ step }));
  }

  // A replay that was cut does not hold the answer, so the search is made again without one.
  async skip() {
    stage.command({ step: "last" });
    const answer = this.#answer.isCut && await this.#ask("solve");
    if (!answer) return;
    stage.say(heading("Too long to replay in full"), ...runsOf(answer.runs), button("Close", () => stage.say()));
  }

  // Gives null if there is no answer, and then says why.
  async #ask(task) {
    const { setup } = this.work;
    const asked = engine.ask(requestOf(setup, task), usesCode(setup) ? setup.code : null);
    clearTimeout(this.#busyTimer);
    const timer = (this.#busyTimer = setTimeout(() => this.#announce(true), MILLISECONDS_UNANNOUNCED));
    const answer = await asked;
    clearTimeout(timer);
    this.#announce(false);
    if (!answer?.fault && !answer?.isStopped) return answer;
    this.#note(answer);
    if (answer.fault) stage.sayInstead(heading("This cannot be searched"), paragraph(answer.fault.message));
    else this.sayStopped();
    return null;
  }

  sayStopped() {
    stage.sayInstead(heading("Stopped"), button("Run again", () => this.run(), "main"));
  }

  #announce(isBusy) {
    byId("busy").hidden = !isBusy;
    this.#adjust({ isBusy });
  }

  #note(answer) {
    this.#answer = answer;
    byId("fault").textContent = answer.fault?.message ?? "";
    byId("warnings").replaceChildren(...(answer.warnings ?? []).map((warning) => element("li", {}, warning)));
    byId("save").disabled = !answer.page;
    byId("skip").disabled = !answer.page || this.work.setup.view !== "watch";
    pointAt(answer.fault);
  }

  #adjust(changes) {
    this.work.adjust(changes);
    this.changed();
  }

  #askForTrust() {
    const trust = () => {
      this.#adjust({ isTrusted: true });
      this.run();
    };
    stage.sayInstead(
      heading("This link holds code"),
      paragraph("It runs only if you ask. It cannot reach the network or your saved work."),
      element("pre", { tabIndex: 0 }, this.work.setup.code),
      button("Run this code", trust, "main"),
    );
  }
}
