//! Every slip of one character in a valid file.

use serde_json::Value;
use statewalk::problems::permutation::{Definition, Metric, Permutation};
use statewalk::{InputError, Problem, Show};

use super::{Row, Turn, WHEELS, shown, turned, wheels};

/// The text with one character dropped, added or replaced, in every way.
fn slips(text: &str) -> impl Iterator<Item = String> {
    (0..text.len()).flat_map(move |at| {
        let removals = 0..=usize::from(!text[at..].starts_with('\n'));
        removals.flat_map(move |removed| {
            ["", "?", "x", "é", "-", " ", "1", "7", "(", "["]
                .map(|added| format!("{}{added}{}", &text[..at], &text[at + removed..]))
        })
    })
}

/// Each move's name and the position that it makes, if the text is still a definition like `WHEELS`.
fn interpreted(text: &str) -> Option<Vec<(String, String)>> {
    let lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    let lines: Vec<_> = lines.filter(|words| !words.is_empty()).collect();
    let lines: Vec<&[&str]> = lines.iter().map(Vec::as_slice).collect();
    #[rustfmt::skip]
    let [
        ["Name", ..], ["Set", "P", "5", twists],
        ["Solved"], ["P"], labels, ["End"],
        ["Move", left], ["P"], left_row, left_twists, ["End"],
        ["Move", right], ["P"], right_row, ["End"],
    ] = lines[..] else { return None };
    let twists: usize = twists.parse().ok().filter(|twists| (1..=51).contains(twists))?;
    let row = |words: &[&str], range: std::ops::Range<usize>| {
        let number = |word: &&str| word.parse().ok().filter(|number| range.contains(number));
        words.iter().map(number).collect::<Option<Vec<usize>>>().filter(|row| row.len() == 5)
    };
    let solved: Row = row(labels, 1..1000)?.into_iter().map(|label| (label, Some(0))).collect();
    let after = |name: &str, from: &[&str], more: &[&str]| {
        let turn: Turn = (row(from, 1..6)?, row(more, 0..twists)?);
        let is_whole = (1..=5).all(|piece| turn.0.contains(&piece));
        is_whole.then(|| (name.to_owned(), shown(&turned(&solved, &turn, twists))))
    };
    Some(vec![after(left, left_row, left_twists)?, after(right, right_row, &["0"; 5])?])
}

/// The same from the product, whose steps in quarter turns are each move and then its inverse.
fn read(text: &str) -> Result<Vec<(String, String)>, InputError> {
    let puzzle = Permutation::new(&Definition::read(text, &[], Metric::Quarter)?, "solved")?;
    let mut steps = Vec::new();
    puzzle.successors(&puzzle.start(), |step, next, _| {
        steps.push((puzzle.show_action(&step), puzzle.show_state(&next)));
    });
    Ok(steps.into_iter().step_by(2).collect())
}

#[test]
fn a_damaged_definition_means_what_it_now_says_or_is_refused_with_a_line() {
    let moves = [("L", "P 2 3 1+1 4 5"), ("R", "P 1 2 4 5 3")];
    assert_eq!(read(WHEELS), Ok(moves.map(|(name, to)| (name.into(), to.into())).to_vec()));
    // A `?` for a piece's number is valid, and beyond the interpreter.
    let has_unnamed_piece = |text: &str| {
        text.lines().nth(5).is_some_and(|labels| labels.split(' ').any(|label| label == "?"))
    };
    for text in slips(WHEELS).filter(|text| !has_unnamed_piece(text)) {
        let read =
            read(&text).inspect_err(|error| assert!(error.line.is_some(), "{error}: {text}"));
        assert_eq!(read.ok(), interpreted(&text), "{text}");
    }
}

#[test]
fn damage_to_one_scramble_leaves_the_others_as_they_were() {
    let scrambles = [
        "[L, R]\n",
        "ScrambleAlg A\nL R2\n(L R)'\nEnd\n",
        "2. R L'\n",
        "Scramble B\nP\n2 3 1 4 5\n0 0 1 0 0\nEnd\n",
        "ScrambleState C\nP\n0 1 3 4 2\nEnd\n",
        "P 1 2 5 3 4\n",
    ];
    // One run reads all the files, and names each row for its file.
    let (mut desk, mut damaged) = (wheels(), Vec::new());
    for (index, scramble) in scrambles.iter().enumerate() {
        for slip in slips(scramble) {
            let (mut file, name) = (scrambles, damaged.len().to_string());
            file[index] = &slip;
            desk = desk.with(&name, file.concat());
            damaged.push((name, index, slip));
        }
    }
    let desk = desk.with("clean", scrambles.concat());
    let solve = |files: &str| {
        desk.json(&format!("solve permutation --heuristic none --max-depth 6 {files}"))
    };
    let row =
        |record: &Value| format!("{} {}", record["instance"].as_str().unwrap(), record["actions"]);
    let clean: Vec<String> = solve("--file clean").exits(0).records().iter().map(row).collect();
    assert_eq!(clean.len(), scrambles.len());

    let ran =
        solve(&damaged.iter().map(|(name, ..)| format!(" --file {name}")).collect::<String>());
    let rows: Vec<String> = ran.records().iter().map(row).collect();
    for (name, index, slip) in damaged {
        let prefix = format!("{name}: ");
        let mut found: Vec<&str> =
            rows.iter().filter_map(|row| row.strip_prefix(&prefix)).collect();
        if found.len() == clean.len() {
            found.remove(index);
        } else {
            assert!(ran.err.contains(&format!(" {name}: line ")), "no error for {slip}");
        }
        assert_eq!(found, [&clean[..index], &clean[index + 1..]].concat(), "{slip}");
    }
}
