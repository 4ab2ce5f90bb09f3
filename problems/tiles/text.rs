//! How positions look.

use statewalk::{Picture, Show};

use super::pdb::PatternTiles;
use super::{Cells, Packed, Slide, Tiles};

macro_rules! shown_as_boards {
    ($($puzzle:ident<$cells:ident>),*) => {$(
        impl<C: $cells> Show for $puzzle<C> {
            fn show_state(&self, position: &Self::State) -> String {
                self.board(position).to_string()
            }

            fn show_action(&self, slide: &Slide) -> String {
                slide.to_string()
            }

            fn picture(&self, position: &Self::State) -> Picture {
                self.board(position).picture()
            }
        }
    )*};
}

shown_as_boards!(Tiles<Cells>, PatternTiles<Packed>);
