// A graph, as rows of edges and of estimates.

import { checkbox, element, row } from "../dom.js";
import { textField } from "../text.js";

function editor(fields, change) {
  const end = (name, label) => element("label", {}, label, element("input", { name, value: fields[name], oninput: ({ target }) => change({ [name]: target.value }) }));
  return [
    element("div", { id: "sketch" }),
    element("div", { className: "boards" },
      textField("edges", "From, to, cost", fields.edges, 7, change),
      textField("estimates", "Node, estimate", fields.estimates, 7, change)),
    row(end("from", "From"), end("to", "to"), checkbox("Both ways", fields.undirected, (undirected) => change({ undirected }))),
  ];
}

export const graph = {
  title: "Graph",
  heuristics: ["estimates"],
  fields: {
    edges: "S, A, 1\nS, B, 2\nA, C, 2\nA, D, 5\nB, D, 2\nC, G, 6\nD, G, 3",
    estimates: "S, 6\nA, 5\nB, 5\nC, 4\nD, 2",
    from: "S",
    to: "G",
    undirected: false,
  },
  statement: ({ edges, estimates, from, to, undirected }) => ({
    problem: "graph",
    files: { edges, estimates },
    options: [["from", from], ["to", to], ...(estimates.trim() ? [["estimates", "estimates"]] : []), ...(undirected ? [["undirected", ""]] : [])],
  }),
  editor,
};
