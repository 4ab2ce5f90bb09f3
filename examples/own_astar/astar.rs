//! A*, written from the library's public parts. With a weight above 1 it is weighted A*.

use std::ops::{Add, Mul};

use statewalk::search::{Algorithm, Begun, Child, Driver, Halt, Key, NodeId, OpenList};
use statewalk::{Guarantees, Problem, Promise, SearchError, Strategy};

pub struct MyAStar {
    pub weight: u8,
}

impl<P: Problem<Cost: Weighable>> Strategy<P> for MyAStar {
    fn name(&self) -> String {
        "my-astar".to_owned()
    }

    fn guarantees(&self) -> Guarantees {
        let mut guarantees = Guarantees::NONE;
        guarantees.informed = true;
        guarantees.complete = Promise::Yes;
        guarantees.optimal =
            if self.weight == 1 { Promise::IfAdmissible } else { Promise::WithinWeight };
        guarantees.choice = "it has the least g + W × h on the frontier";
        guarantees
    }

    fn begin<'a>(&self, _: &P) -> Result<Begun<'a, P>, SearchError>
    where
        P: 'a,
    {
        match self.weight {
            0 => Err(SearchError::Unsupported("the weight must be 1 or more")),
            weight => Ok(Begun::new(Frontier { open: OpenList::new(), weight })),
        }
    }
}

/// A cost that can be multiplied by a small whole number.
pub trait Weighable: Copy + From<u8> + Add<Output = Self> + Mul<Output = Self> {}

impl<C: Copy + From<u8> + Add<Output = C> + Mul<Output = C>> Weighable for C {}

struct Frontier<C> {
    open: OpenList<C>,
    weight: u8,
}

impl<P: Problem<Cost: Weighable>> Algorithm<P> for Frontier<P::Cost> {
    fn resume(&mut self, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        while let Some(Key { f, h, id: node }) = self.open.pop() {
            if !driver.confirm(node) {
                continue;
            }
            if self.weight == 1 {
                driver.reach_layer(f);
            }
            if driver.is_goal(node) {
                return Err(driver.solved(node, self.weight == 1));
            }
            // A spent budget pauses the search here, so the node goes back.
            driver.open(node, self.open.len() + 1).inspect_err(|_| self.open.push(f, h, node))?;
            while let Some(child) = driver.next_child()? {
                self.start(child, driver)?;
            }
        }
        Ok(())
    }

    /// A child joins the frontier just as a start does.
    #[inline(always)]
    fn start(&mut self, child: Child<P>, driver: &mut Driver<'_, P>) -> Result<(), Halt> {
        if let Some(node) = driver.add_lazily(child)? {
            let (g, h) = (driver.g(node), driver.h(node));
            self.open.push(g + h * self.weight.into(), h, node);
        }
        Ok(())
    }

    fn frontier(&self, most: usize) -> Vec<NodeId> {
        self.open.first(most)
    }
}
