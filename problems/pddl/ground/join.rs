//! Finds the objects for which a schema's preconditions are all among the atoms reached.
//!
//! This is a database join. It always goes on with the precondition that has the fewest matching
//! atoms, so its work follows the atoms that exist, not the tuples of objects that might.

use statewalk::StopReason;

use super::super::task::{Atom, Kind, Literal, Object, Schema, Task, Term};
use super::Limits;
use super::atoms::Atoms;
use super::conditions::Conditions;
use super::index::{Index, Parameters, parameters_of};

/// A schema, prepared for joins.
pub struct Query<'a> {
    pub schema: &'a Schema,
    /// A negated fluent is left out: it may be made true later.
    pub conditions: Vec<Condition<'a>>,
    /// For each parameter that no positive precondition mentions, the objects of its type.
    unconstrained: Vec<(usize, Vec<Object>)>,
}

pub struct Condition<'a> {
    pub atom: &'a Atom,
    pub is_positive: bool,
    parameters: Parameters,
}

impl<'a> Query<'a> {
    pub fn new(task: &Task, schema: &'a Schema) -> Self {
        let condition = |Literal { atom, is_positive }: &'a Literal| {
            let parameters = atom.terms.iter().fold(0, |set, term| set | parameters_of(term));
            Condition { atom, is_positive: *is_positive, parameters }
        };
        let conditions: Vec<_> = (schema.precondition.literals.iter())
            .filter(|literal| literal.is_positive || task.kind(literal) == Kind::Static)
            .map(condition)
            .collect();
        let positive = conditions.iter().filter(|condition| condition.is_positive);
        let mentioned = positive.fold(0, |set, condition| set | condition.parameters);
        let objects = 0..task.objects.len() as Object;
        let members = |either| objects.clone().filter(|&it| task.has_type(it, either)).collect();
        let unconstrained = (schema.parameters.iter().enumerate())
            .filter(|(parameter, _)| mentioned & 1 << parameter == 0)
            .map(|(parameter, either)| (parameter, members(either)))
            .collect();
        Self { schema, conditions, unconstrained }
    }
}

/// One join in progress.
pub struct Join<'a, 'b> {
    pub task: &'a Task,
    pub atoms: &'a Atoms,
    pub index: &'a Index,
    pub query: &'a Query<'a>,
    /// A condition, and the newest atom, which must match it. Earlier conditions must match older
    /// atoms and later ones no newer, so that each action is found exactly once.
    pub trigger: Option<(usize, u32)>,
    pub limits: &'a mut Limits<'b>,
    /// Takes each action's arguments.
    pub found: &'a mut dyn FnMut(&[Object]),
}

impl Join<'_, '_> {
    pub fn run(&mut self) -> Result<(), StopReason> {
        let arguments = &mut vec![0; self.query.schema.parameters.len()];
        let bound = match self.trigger {
            Some((place, atom)) => self.bind(self.query.conditions[place].atom, atom, 0, arguments),
            None => Some(0),
        };
        bound.map_or(Ok(()), |bound| self.extend(None, bound, arguments))
    }

    /// Matches a precondition with an atom. Returns the parameters that are then bound.
    fn bind(
        &self,
        pattern: &Atom,
        atom: u32,
        mut bound: Parameters,
        arguments: &mut [Object],
    ) -> Option<Parameters> {
        for (term, &object) in pattern.terms.iter().zip(&self.atoms.list[atom][1..]) {
            match *term {
                Term::Parameter(parameter) if bound & 1 << parameter == 0 => {
                    let either = &self.query.schema.parameters[parameter];
                    self.task.has_type(object, either).then_some(())?;
                    (arguments[parameter], bound) = (object, bound | 1 << parameter);
                }
                _ if term.object(arguments) == object => {}
                _ => return None,
            }
        }
        Some(bound)
    }

    fn may_match(&self, place: usize, atom: u32) -> bool {
        self.trigger
            .is_none_or(|(trigger, newest)| atom < newest || (atom == newest && place >= trigger))
    }

    /// Whether the static facts allow the parts of the precondition that are no literals.
    fn may_hold(&mut self, arguments: &[Object]) -> Result<bool, StopReason> {
        let formulas = &self.query.schema.precondition.formulas;
        Ok(formulas.is_empty()
            || Conditions::new(self.task, self.atoms, self.index, None).add_all(
                formulas,
                arguments,
                &mut Default::default(),
                self.limits,
            )?)
    }

    /// Binds the remaining parameters in every way. Conditions on `checked` alone are known to hold.
    fn extend(
        &mut self,
        checked: Option<Parameters>,
        bound: Parameters,
        arguments: &mut [Object],
    ) -> Result<(), StopReason> {
        self.limits.tick()?;
        let (query, index) = (self.query, self.index);
        let mut narrowest: Option<(usize, &[u32])> = None;
        for (place, condition) in query.conditions.iter().enumerate() {
            if condition.parameters & !bound != 0 {
                if condition.is_positive {
                    let candidates = index.candidates(condition.atom, bound, arguments);
                    if narrowest.is_none_or(|(_, fewest)| candidates.len() < fewest.len()) {
                        narrowest = Some((place, candidates));
                    }
                }
            } else if checked.is_none_or(|checked| condition.parameters & !checked != 0) {
                let atom = self.atoms.find(&condition.atom.ground(arguments));
                if atom.is_some_and(|atom| self.may_match(place, atom)) != condition.is_positive {
                    return Ok(());
                }
            }
        }
        let unbound = query.unconstrained.iter().find(|(parameter, _)| bound & 1 << parameter == 0);
        if let Some((place, candidates)) = narrowest {
            for &atom in candidates {
                self.limits.tick()?;
                if let Some(wider) = self.bind(query.conditions[place].atom, atom, bound, arguments)
                {
                    self.extend(Some(bound), wider, arguments)?;
                }
            }
        } else if let Some((parameter, objects)) = unbound {
            for &object in objects {
                arguments[*parameter] = object;
                self.extend(Some(bound), bound | 1 << parameter, arguments)?;
            }
        } else if self.may_hold(arguments)? {
            self.limits.pay_for_action(query.schema)?;
            (self.found)(arguments);
        }
        Ok(())
    }
}
