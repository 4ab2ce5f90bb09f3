//! A planning task as its two files state it, with every name replaced by a number.

pub(super) type Object = u32;
pub(super) type Type = u32;

/// A predicate or a function, followed by the objects that it is applied to.
pub(super) type GroundAtom = Vec<u32>;

/// Equality is a predicate like any other that no action changes.
pub(super) const EQUALITY: u32 = 0;

/// An action's parameters and the quantified variables around any formula are at most this many, so that
/// a set of them is one word.
pub(super) const MOST_PARAMETERS: usize = 64;

/// A domain and one of its problems, read and checked but not yet grounded.
#[derive(Clone, Debug)]
pub struct Task {
    pub(super) predicates: Vec<String>,
    /// One for each predicate.
    pub(super) kinds: Vec<Kind>,
    pub(super) functions: Vec<String>,
    pub(super) objects: Vec<String>,
    /// Each object's types, with all their supertypes.
    pub(super) object_types: Vec<Vec<Type>>,
    pub(super) schemas: Vec<Schema>,
    pub(super) init: Vec<GroundAtom>,
    /// The values of functions.
    pub(super) values: hashbrown::HashMap<GroundAtom, Decimal>,
    pub(super) goal: Condition,
    /// Costs are kept as whole multiples of one over this. `None` if each action costs 1.
    pub(super) cost_unit: Option<u32>,
    /// What the files say that is allowed, but may not be what their author meant.
    pub(super) notes: Vec<String>,
}

/// How a predicate's atoms get their truth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// From `:init` alone.
    Static,
    Fluent,
    /// By rules, which negate only the derived predicates of lower strata.
    Derived {
        stratum: u32,
    },
    /// It stands for an action with its arguments, and ties that action's conditional effects to it.
    Marker,
}

/// Something with parameters that makes literals true if a condition holds.
#[derive(Clone, Debug, Default)]
pub(super) struct Schema {
    pub name: String,
    pub role: Role,
    /// For each parameter, the types that it may have.
    pub parameters: Vec<Vec<Type>>,
    pub precondition: Condition,
    pub effect: Vec<Literal>,
    /// What it adds to `total-cost`.
    pub costs: Vec<Amount>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Role {
    /// If it has conditional effects, its last effect is its [marker](Kind::Marker).
    #[default]
    Action,
    /// An effect under `when` or `forall`. Its first precondition is its action's marker.
    Effect,
    /// Its one effect is a derived atom.
    Rule,
}

/// A conjunction. Grounding joins its literals, and then tests the rest.
#[derive(Clone, Debug, Default)]
pub(super) struct Condition {
    pub literals: Vec<Literal>,
    pub formulas: Vec<Formula>,
}

/// Only atoms are negated.
#[derive(Clone, Debug)]
pub(super) enum Formula {
    Literal(Literal),
    /// `and` or `or`.
    Junction {
        needs_all: bool,
        parts: Vec<Formula>,
    },
    /// `forall` or `exists`, over objects in ascending order. Variables further in have higher numbers.
    Quantified {
        needs_all: bool,
        variable: usize,
        objects: Vec<Object>,
        body: Box<Formula>,
    },
}

impl Condition {
    pub fn add(&mut self, formula: Formula) {
        match formula {
            Formula::Literal(literal) => self.literals.push(literal),
            Formula::Junction { needs_all, parts } if needs_all || parts.len() == 1 => {
                parts.into_iter().for_each(|part| self.add(part));
            }
            other => self.formulas.push(other),
        }
    }

    /// Its literals at any depth.
    pub fn all_literals(&self) -> impl Iterator<Item = &Literal> {
        let mut open = Vec::from_iter(&self.formulas);
        self.literals.iter().chain(std::iter::from_fn(move || {
            loop {
                match open.pop()? {
                    Formula::Literal(literal) => return Some(literal),
                    Formula::Junction { parts, .. } => open.extend(parts),
                    Formula::Quantified { body, .. } => open.push(body),
                }
            }
        }))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Literal {
    pub atom: Atom,
    pub is_positive: bool,
}

/// A predicate or a function, and its arguments.
#[derive(Clone, Debug)]
pub(super) struct Atom {
    pub symbol: u32,
    pub terms: Vec<Term>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Term {
    Parameter(usize),
    Object(Object),
}

#[derive(Clone, Debug)]
pub(super) enum Amount {
    Number(Decimal),
    Function(Atom),
}

/// An exact number that is not negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Decimal {
    pub millionths: u64,
}

impl Decimal {
    pub const MILLION: u64 = 1_000_000;

    /// The least power of ten that makes it whole.
    pub fn unit(self) -> u32 {
        let is_whole =
            |unit: &u32| self.millionths.is_multiple_of(Self::MILLION / u64::from(*unit));
        (0..6).map(|places| 10_u32.pow(places)).find(is_whole).unwrap_or(Self::MILLION as u32)
    }

    pub fn times(self, unit: u32) -> u64 {
        self.millionths / (Self::MILLION / u64::from(unit))
    }
}

impl Term {
    pub fn object(self, arguments: &[Object]) -> Object {
        match self {
            Self::Parameter(parameter) => arguments[parameter],
            Self::Object(object) => object,
        }
    }
}

impl Atom {
    /// The atom with these objects for the parameters. Most need no allocation.
    pub fn ground(&self, arguments: &[Object]) -> smallvec::SmallVec<[u32; 8]> {
        let objects = self.terms.iter().map(|term| term.object(arguments));
        std::iter::once(self.symbol).chain(objects).collect()
    }
}

impl Task {
    pub(super) fn has_type(&self, object: Object, either: &[Type]) -> bool {
        self.object_types[object as usize].iter().any(|kind| either.contains(kind))
    }

    pub(super) fn kind(&self, literal: &Literal) -> Kind {
        self.kinds[literal.atom.symbol as usize]
    }

    /// Writes `(name object …)`.
    pub(super) fn show(&self, name: &str, objects: &[Object]) -> String {
        let objects = objects.iter().flat_map(|&object| [" ", &self.objects[object as usize]]);
        ["(", name].into_iter().chain(objects).chain([")"]).collect()
    }
}
