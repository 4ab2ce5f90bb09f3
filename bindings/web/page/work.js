// The user's work: the setup on show, the last one of each kind, and those to which Undo goes back. It is kept in the
// browser's storage. Each tab also keeps its own setup in its history, so that two tabs reload as they were.

const KEY = "statewalk-playground-1";
const MOST_UNDONE = 50;
// Edits that follow each other this closely are undone together.
const MILLISECONDS_IN_A_GESTURE = 700;

function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY)) ?? {};
  } catch {
    return {};
  }
}

export class Work {
  #editedAt = -Infinity;

  constructor() {
    const { setup, past = [] } = stored();
    Object.assign(this, { setup: history.state?.setup ?? setup, past, drafts: {} });
  }

  lastOf(kind) {
    return this.drafts[kind] ?? stored().drafts?.[kind];
  }

  open(setup) {
    this.#remember();
    this.#editedAt = -Infinity;
    this.#set(setup);
  }

  edit(changes) {
    if (performance.now() - this.#editedAt > MILLISECONDS_IN_A_GESTURE) this.#remember();
    this.#editedAt = performance.now();
    this.#set({ ...this.setup, ...changes });
  }

  // A change that is not worth undoing, such as that of the step.
  adjust(changes) {
    this.#set({ ...this.setup, ...changes });
  }

  undo() {
    this.#editedAt = -Infinity;
    this.#set(this.past.pop());
  }

  #remember() {
    if (this.setup) this.past = [...this.past, this.setup].slice(-MOST_UNDONE);
  }

  #set(setup) {
    this.setup = this.drafts[setup.kind] = setup;
  }

  // Where the storage is full, the past goes first. Where there is none, the tab's history still has the setup.
  save() {
    const { setup, past } = this;
    history.replaceState({ setup }, "", location.href.split("#")[0]);
    for (const kept of [past, []]) {
      try {
        return localStorage.setItem(KEY, JSON.stringify({ setup, past: kept, drafts: { ...stored().drafts, [setup.kind]: setup } }));
      } catch {
        continue;
      }
    }
  }
}
