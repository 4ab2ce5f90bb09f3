//! Reading a file in Knuth's format as one instance.

use statewalk::InputError;
use statewalk::cover::ExactCover;
use statewalk::job::{About, ConstraintAbilities, Input, Instances, Plugin};

/// The `cover` problem.
#[derive(Clone, Copy, Debug)]
pub struct CoverPlugin;

#[inline]
fn abilities() -> ConstraintAbilities<ExactCover> {
    ConstraintAbilities::new(|cover: &ExactCover| Ok(cover.clone()))
}

impl Plugin for CoverPlugin {
    #[inline]
    fn about(&self) -> About {
        About::new("cover", "Choose options so that each item is in exactly one of them")
            .instance("A line of items, with | before the secondary ones, then an option a line; typed, / ends a line")
            .constraint(&abilities())
    }

    #[inline]
    fn read(&self, input: &Input<'_>) -> Result<Instances, InputError> {
        let is_one_typed_line = input.file.is_none() && !input.text.contains('\n');
        let text = if is_one_typed_line { &input.text.replace('/', "\n") } else { input.text };
        let (cover, skipped) = ExactCover::read(text)?;
        if let [line, more @ ..] = &skipped[..] {
            let more =
                if more.is_empty() { String::new() } else { format!(", and {} more", more.len()) };
            input.say(&format!(
                "warning: skipped the option on line {line}{more}, for lack of a primary item"
            ));
        } else if cover.options() == 0 {
            return Err(
                input.locate(InputError::new("there are items, but no option follows them"))
            );
        }
        // A file's name says nothing of what is in it.
        let identity = format!(
            "{} options, CRC {:08x}",
            cover.options(),
            crc32fast::hash(cover.to_string().as_bytes())
        );
        let name = input.file.unwrap_or(input.text).trim().replace('\n', "/");
        Ok(vec![Ok(abilities().instance(name, cover).identity(identity))])
    }
}
