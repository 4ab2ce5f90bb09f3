//! The 8-puzzle by name.

use statewalk::job::{About, GenerateRequest, Input, Instance, Instances};
use statewalk::job::{Job, PathAbilities, Plugin};
use statewalk::{InputError, Random};

use super::super::tiles::{Board, command};
use super::{EightPuzzle, Heuristic};

/// The `eight-puzzle` problem.
#[derive(Clone, Copy, Debug)]
pub struct EightPuzzlePlugin;

#[inline]
fn abilities() -> PathAbilities<EightPuzzle> {
    PathAbilities::NONE.reversible().parallel()
}

impl Plugin for EightPuzzlePlugin {
    #[inline]
    fn about(&self) -> About {
        command::about("eight-puzzle", "Slide eight tiles into order on a 3×3 board")
            .instance("A board such as \"2 3 1/5 _ 8/4 6 7\" or 231508467; nine digits with no blank are the packed code")
            .heuristics(&["manhattan", "misplaced"])
            .path(&abilities())
            .generator(generate)
    }

    #[inline]
    fn read(&self, input: &Input<'_>) -> Result<Instances, InputError> {
        command::read(input, |name, board, goal| {
            EightPuzzle::new(&board, &goal, Heuristic::None)?;
            Ok(Instance::new(name, move |request| {
                let heuristic = match request.heuristic {
                    "manhattan" => Heuristic::Manhattan,
                    "misplaced" => Heuristic::Misplaced,
                    _ => Heuristic::None,
                };
                Ok(Job::path(EightPuzzle::new(&board, &goal, heuristic)?).with(&abilities()).job())
            }))
        })
    }
}

fn generate(request: &GenerateRequest<'_>, random: &mut Random) -> Result<String, InputError> {
    if !["", "3", "3x3"].contains(&request.input.text) {
        return Err(InputError::new("the 8-puzzle is always 3×3; `generate tiles` takes a size"));
    }
    command::generate(&Board::solved(3, 3)?, request, random)
}
