// The user's functions, as the engine calls them: JSON in and out, with each result checked.

const NAMES = ["start", "isGoal", "successors", "heuristic", "show"];
const MOST_MOVES = 100_000;
const MOST_LETTERS = 10_000;

const quoted = (value) => (typeof value === "object" || typeof value === "string" ? JSON.stringify(value) : String(value)).slice(0, 80);

function refuse(message) {
  throw new TypeError(message);
}

export function faultOf(error, otherLine = null) {
  const line = Number(/your-code:(\d+)/.exec(error?.stack)?.[1]) || (error instanceof SyntaxError && otherLine) || null;
  return { message: `code: ${line ? `line ${line}: ` : ""}${error}`.toWellFormed(), file: "code", line };
}

// Equal states must have equal texts, and JSON would quietly lose a Set or a NaN.
function canonical(_, value) {
  if (Array.isArray(value) || value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value)) return value;
  if (typeof value === "object" && Object.getPrototypeOf(value) === Object.prototype) {
    return Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)));
  }
  const what = typeof value === "object" ? `a ${value.constructor?.name}` : String(value).slice(0, 80);
  return refuse(`a state holds ${what}: use only numbers, texts, booleans, null, arrays and plain objects`);
}

function stateText(state) {
  const text = JSON.stringify(state, canonical);
  return text.length <= MOST_LETTERS ? text : refuse(`a state has over ${MOST_LETTERS} letters as JSON`);
}

function amount(value, subject, advice) {
  return typeof value === "number" && value >= 0 ? value : refuse(`${subject()} is ${quoted(value)}: ${advice}`);
}

function movesOf(given) {
  const wanted = "successors must yield [action, next state, cost]";
  if (typeof given?.[Symbol.iterator] !== "function") refuse(`${wanted}, and it gave ${quoted(given)}`);
  const moves = [];
  for (const move of given) {
    if (!Array.isArray(move) || move.length !== 3) refuse(`${wanted}, and it gave ${quoted(move)}`);
    const cost = amount(move[2], () => `the cost of ${quoted(move[0])}`, "write a number, 0 or more");
    if (cost < Infinity) moves.push([String(move[0]).toWellFormed(), stateText(move[1]), cost]);
    if (moves.length > MOST_MOVES) refuse(`a state has over ${MOST_MOVES} moves`);
  }
  return moves;
}

function shown(value) {
  if (Array.isArray(value) && value.every(Array.isArray)) return value.map((cells) => cells.map((cell) => String(cell ?? "").toWellFormed()));
  return typeof value === "string" ? value.toWellFormed() : JSON.stringify(value) ?? refuse("show must return a text, or rows of cells");
}

// Runs the code, and returns a function from the engine's question to its reply.
export function callbacksOf(code) {
  const found = NAMES.map((name) => `${name}: typeof ${name} === "undefined" ? undefined : ${name}`);
  const own = (0, eval)(`(() => { "use strict"; ${code}\n;return { ${found.join(", ")} }; })()\n//# sourceURL=your-code`);
  // Whole rules may do without a heuristic.
  if (own.successors) own.heuristic ??= () => 0;
  const needed = (name) => (typeof own[name] === "function" ? own[name] : refuse(`there is no function ${name}`));
  const callbacks = {
    start: () => stateText((typeof own.start === "function" ? own.start() : own.start) ?? refuse("there is no start: write const start = …")),
    successors: (state) => movesOf(needed("successors")(state)),
    isGoal(state) {
      const is = needed("isGoal")(state);
      return typeof is === "boolean" ? is : refuse(`isGoal gave ${quoted(is)}: return true or false`);
    },
    // Infinity becomes null in JSON, which is a dead end.
    heuristic: (state, goal) => amount(needed("heuristic")(state, goal), () => `the estimate for ${quoted(state)}`, "return a number, 0 or more, or Infinity for a dead end"),
    show: (state) => shown(own.show ? own.show(state) : typeof state === "string" ? state : JSON.stringify(state)),
  };
  return (question) => {
    const gap = question.indexOf(" ");
    try {
      return JSON.stringify({ Ok: callbacks[question.slice(0, gap)](...JSON.parse(question.slice(gap))) });
    } catch (error) {
      return JSON.stringify({ Err: faultOf(error) });
    }
  };
}
