//! What `tiles` and `eight-puzzle` share by name.

use statewalk::job::{About, GenerateRequest, Input, Instance, Instances};
use statewalk::{InputError, Random};

use super::super::reading::Notes;
use super::Board;
use super::reader::read_boards_by_line;

/// More moves than this mix a board no further.
const MOST_MOVES: u64 = 10_000_000;

pub(in super::super) fn about(name: &str, summary: &str) -> About {
    let goals = "`last` (the default: the blank last), `first`, `snail`, or a board";
    About::new(name, summary).option("goal", "GOAL", goals).comments('#')
}

fn goal(board: &Board, input: &Input<'_>) -> Result<Board, InputError> {
    board.goal(input.value("goal").unwrap_or("last"))
}

/// Collections of boards differ in their goal, and their files do not say which they have.
fn describe(goal: &Board, input: &Input<'_>) -> String {
    match input.value("goal") {
        None => format!("goal: last, {goal} (the default; --goal chooses another)"),
        Some(board) if board.parse::<Board>().is_ok() => format!("goal: {goal}"),
        Some(name) => format!("goal: {}, {goal}", name.trim().to_ascii_lowercase()),
    }
}

/// Makes an instance of each board, from its name, itself and its goal.
pub(in super::super) fn read(
    input: &Input<'_>,
    instance: impl Fn(String, Board, Board) -> Result<Instance, InputError>,
) -> Result<Instances, InputError> {
    let boards = match input.file {
        Some(_) => {
            let mut notes = Notes::default();
            let boards = read_boards_by_line(input.text, &mut notes)?;
            let count = boards.iter().filter(|(_, board)| board.is_ok()).count();
            input.say_each(&notes.remarks_on(count, "board"));
            boards
        }
        None => {
            let name = Vec::from_iter(input.text.split_whitespace()).join(" ");
            vec![(1, input.text.parse().map(|board| (Some(name), board)))]
        }
    };
    // A goal that suits no board is the command's fault, and is reported once.
    let mut goals = boards.iter().flat_map(|(_, board)| board).map(|(_, board)| goal(board, input));
    if let Some(Err(error)) = goals.next().filter(|_| goals.all(|goal| goal.is_err())) {
        return Err(error);
    }
    let with_goal = |line: usize, (name, board): (Option<String>, Board)| {
        let name = name.unwrap_or_else(|| board.to_string());
        let blame = |error: InputError| match input.file {
            Some(_) => InputError::new(format!("{name}: {error}")).at(line),
            None => error,
        };
        let goal = goal(&board, input).map_err(blame)?;
        let detail = describe(&goal, input);
        Ok(instance(name.clone(), board, goal).map_err(blame)?.detail(detail).line(line))
    };
    Ok(boards.into_iter().map(|(line, board)| with_goal(line, board?)).collect())
}

/// One solvable board of the same size as `sample`.
pub(in super::super) fn generate(
    sample: &Board,
    request: &GenerateRequest<'_>,
    random: &mut Random,
) -> Result<String, InputError> {
    let goal = goal(sample, &request.input)?;
    match request.moves {
        Some(moves) if moves > MOST_MOVES => Err(InputError::new(format!(
            "--moves is at most {MOST_MOVES}; leave it out for a uniformly random board"
        ))),
        Some(moves) => Ok(goal.scrambled(moves, random).to_string()),
        None => Ok(goal.shuffled(random).to_string()),
    }
}
