//! A table whose rows are edges.

use hashbrown::HashSet;
use statewalk::{InputError, check_decoded};

use super::super::EdgeList;
use super::super::edges::{Edge, Value};
use super::columns::EDGES;
use super::numbers::Numbers;
use super::reading::{Notes, Read};
use super::table::Table;

/// How many rows of edges a table has, and those edges.
pub fn read(text: &str, chosen: Option<&str>, notes: &mut Notes) -> Read<(usize, EdgeList)> {
    let table = Table::new(text, &EDGES, chosen)?;
    if table.directions.is_undirected {
        notes.add("undirected, as the comment at the top says");
    }
    if table.places.number.is_none() {
        notes.add("each costs 1");
    }
    table.note_columns(notes);

    let (mut list, mut numbers) = (EdgeList::new(), Numbers::new(table.separator));
    let (mut count, mut first_line, places) = (0, None, &table.places);
    // The ways back that two-way rows imply, and that no later row has listed, as OSMnx does.
    let mut implied = HashSet::new();
    let other_lines = table.read(notes, |row, notes| {
        (count, first_line) = (count + 1, first_line.or(Some(row.line)));
        let (from, to) = (row.get(places.nodes[0]), row.get(places.nodes[1]));
        let label = row.get(places.label);
        [from, to, label].into_iter().try_for_each(check_decoded)?;
        let (from, to) = (list.names.add(from)?, list.names.add(to)?);
        let label = (!label.is_empty()).then(|| list.labels.texts.number(label));
        if places.number.is_some() && row.get(places.number).is_empty() {
            // Only a dictionary can lack its cost, and networkx takes that to be 1.
            notes.add_line("a cost of 1 for lack of one on", row.line);
        }
        let costs = table.directions.costs(row, places)?;
        let [forward, back] = costs.map(|cost| cost.map(|cost| numbers.parse(cost, row.line)));
        match (forward.transpose()?, back.transpose()?) {
            (None, None) => Ok(()),
            (Some(cost), None) => list.push(from, to, cost, label),
            (None, Some(cost)) => list.push(to, from, cost, label),
            (Some(cost), Some(back)) if (from, cost) == (to, back) => {
                list.push(to, to, cost, label)
            }
            (Some(forward), Some(back)) => {
                let bits = match back.0 {
                    Value::Whole(whole) => (whole, false),
                    Value::Real(real) => (real.to_bits(), true),
                };
                if forward == back && implied.remove(&(from, to, bits, label)) {
                    notes.add_line("the way back of an earlier row on", row.line);
                    return Ok(());
                }
                implied.extend((forward == back).then_some((to, from, bits, label)));
                list.push(from, to, forward, label)?;
                list.push(to, from, back, label).map(|()| list.pair_last_two())
            }
        }
    })?;
    let lone = table.check_other_lines(&other_lines, &list.names, notes)?;
    let no_edges = || InputError::new("there are no edges here: write a row from,to,cost for each");
    let first_line = first_line.ok_or_else(|| no_edges().at(1))?;
    numbers.check(notes)?;
    // These come last, so that listing the nodes does not change how a search breaks ties.
    lone.iter().try_for_each(|name| list.names.add(name).map(drop))?;
    let doubt = match places.number {
        _ if !table.is_plain() => None,
        Some(_) => adjacency_list(&list).filter(|_| !lone.is_empty()),
        None => counts_as_edge(&list),
    };
    if let Some(doubt) = doubt {
        return Err(InputError::new(doubt).at(first_line));
    }
    let lookalikes = list.names.lookalikes();
    let warning = |(one, other)| format!("`{one:.60}` and `{other:.60}` are different nodes");
    notes.warnings.extend(lookalikes.map(warning));
    Ok((count, list))
}

/// In an adjacency list, a node heads one line, and what looks like a cost is one more node.
fn adjacency_list(list: &EdgeList) -> Option<String> {
    let mut heads = HashSet::new();
    let fits = |it: &Edge| heads.insert(it.from) && list.names.find(&it.cost.to_string()).is_some();
    let doubt = "these may be edges with costs, or an adjacency list, which is not read";
    list.edges.iter().all(fits).then(|| format!("{doubt}: give --columns 1,2,3 if they are edges"))
}

/// Many lists of pairs begin with the number of nodes and the number of edges.
fn counts_as_edge(list: &EdgeList) -> Option<String> {
    let number = |node: u32| list.names.name(node).parse::<usize>().ok();
    let (first, rest) = list.edges.split_first()?;
    let (nodes, edges) = (number(first.from)?, number(first.to)?);
    let is_counted = |node: u32| number(node).is_some_and(|number| number <= nodes);
    let fits = edges > 0 && edges == rest.len();
    (fits && rest.iter().all(|edge| is_counted(edge.from) && is_counted(edge.to))).then(|| {
        let remedy = "give --columns 1,2 if it is an edge, or put `# ` before it";
        format!("this may be an edge, or count {nodes} nodes and {edges} edges: {remedy}")
    })
}
