
// One strategy against another: who wins each instance. Nothing here draws.

const instances = JSON.parse(byId("measures").textContent);

// Float costs that differ by less than this fraction are sums of the same steps.
const ROUNDING = 1e-9;

// Each side is a number if it solved the instance, or for cost if it has any solution, and otherwise
// the word for how its run ended.
// Only a run that a limit stopped can lose unsolved: the others say nothing of the strategy's speed.
function verdictOn(x, y) {
  const apart = ["not run", "rejected", "unsolvable"].find((word) => x === word || y === word);
  if (apart) return apart;
  if (x === "stopped") return y === "stopped" ? "stopped" : "up";
  if (y === "stopped") return "across";
  const isTie = x === y || (!(Number.isInteger(x) && Number.isInteger(y)) && Math.abs(x - y) <= ROUNDING * x);
  if (isTie) return "tie";
  return x < y ? "across" : "up";
}

function contest(across, up, measure) {
  return instances.map(({ name, results }) => {
    const [x, y] = [across, up].map((side) => (Array.isArray(results[side]) ? results[side][measure] : results[side]));
    const verdict = verdictOn(x, y);
    return { name, x, y, verdict, isPlotted: ["across", "up", "tie"].includes(verdict) };
  });
}
