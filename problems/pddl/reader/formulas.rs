//! Conditions and numbers.

use statewalk::InputError;

use super::super::task::{Atom, Condition, Decimal, Formula, Literal, MOST_PARAMETERS, Term, Type};
use super::declarations::{Declarations, Names, Symbols};
use super::syntax::Expression;
use super::unsupported;

/// The names that a formula may use.
pub struct Scope<'a> {
    pub declared: &'a Declarations,
    /// Each with the types that it may have.
    pub parameters: Names<Vec<Type>>,
}

/// What a word of wider PDDL stands for.
fn feature(word: &str) -> Option<&'static str> {
    Some(match word {
        "<" | ">" | "<=" | ">=" => "a comparison of numbers",
        "+" | "-" | "*" | "/" => "arithmetic",
        "increase" | "decrease" | "assign" | "scale-up" | "scale-down" => "a number that changes",
        "preference" => "a preference",
        "oneof" | "probabilistic" | "unknown" => "uncertainty",
        _ => return None,
    })
}

/// How a connective is written.
fn usage(word: &str) -> Option<&'static str> {
    Some(match word {
        "not" => "`not` takes one fact, as in `(not (on a b))`",
        "imply" => "`imply` takes two conditions, as in `(imply (held ?x) (clean ?x))`",
        "exists" => {
            "`exists` takes variables and one condition, as in `(exists (?x - block) (held ?x))`"
        }
        "forall" => {
            "`forall` takes variables and one formula, as in `(forall (?x - block) (clean ?x))`"
        }
        "when" => "`when` takes a condition and one effect, as in `(when (held ?x) (clean ?x))`",
        _ => return None,
    })
}

/// Whether this is `(total-cost)`, which needs no declaration.
pub fn is_total_cost(item: &Expression) -> bool {
    matches!(item.split(), Some(("total-cost", []))) || item.word() == Some("total-cost")
}

/// The parts of a conjunction, however it is nested. `()` has none.
pub fn conjuncts(formula: &Expression) -> Vec<&Expression> {
    match formula.split() {
        Some(("and", parts)) => parts.iter().flat_map(conjuncts).collect(),
        _ if formula.list().is_some_and(<[_]>::is_empty) => Vec::new(),
        _ => vec![formula],
    }
}

pub fn number(item: &Expression) -> Result<Decimal, InputError> {
    const PLACES: usize = 6;
    let word = item.word().ok_or_else(|| item.expected("a number"))?;
    let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
    let digits = format!("{whole}{:0<PLACES$}", fraction.trim_end_matches('0'));
    let fault = |why: &str| Err(item.fault(format!("the cost {word} {why}")));
    match (word.parse::<f64>(), digits.parse()) {
        (Ok(value), _) if value < 0.0 => fault("is negative"),
        (Ok(value), _) if value > f64::from(u32::MAX) => fault(&format!("is above {}", u32::MAX)),
        (Ok(_), Ok(_)) if digits.len() > whole.len() + PLACES => {
            fault(&format!("has more than {PLACES} decimal places"))
        }
        (Ok(_), Ok(millionths)) => Ok(Decimal { millionths }),
        _ => Err(item.expected("a number such as 3 or 2.5")),
    }
}

impl<'a> Scope<'a> {
    pub fn without_parameters(declared: &'a Declarations) -> Self {
        Self { declared, parameters: Names::new("parameter") }
    }

    /// The scope inside a list of parameters or quantified variables.
    pub fn with(&self, list: &Expression, owner: &str) -> Result<Self, InputError> {
        self.with_items(
            list.list().ok_or_else(|| list.expected("parameters in brackets"))?,
            list,
            owner,
        )
    }

    pub fn with_items(
        &self,
        items: &[Expression],
        list: &Expression,
        owner: &str,
    ) -> Result<Self, InputError> {
        let (mut parameters, mut inner) = (self.parameters.clone(), Names::new("parameter"));
        for (parameter, types) in self.declared.parameters(items)? {
            inner.declare(parameter, types)?;
        }
        parameters.nest(inner);
        if parameters.types.len() > MOST_PARAMETERS {
            return Err(list.fault(format!("`{owner}` has more than {MOST_PARAMETERS} parameters")));
        }
        Ok(Self { declared: self.declared, parameters })
    }

    /// A list's first word and the rest, unless it is an atom of a predicate that has a connective's name.
    pub fn connective<'e>(&self, formula: &'e Expression) -> Option<(&'e str, &'e [Expression])> {
        let has_list = |parts: &[Expression]| parts.iter().any(|part| part.list().is_some());
        formula
            .split()
            .filter(|(word, parts)| self.declared.predicates.get(word).is_none() || has_list(parts))
    }

    pub fn condition(&self, formula: &Expression) -> Result<Condition, InputError> {
        let mut condition = Condition::default();
        condition.add(self.formula(formula, true)?);
        Ok(condition)
    }

    /// The formula or its negation, with each `not` moved in to an atom.
    pub fn formula(&self, formula: &Expression, is_positive: bool) -> Result<Formula, InputError> {
        let junction =
            |is_and: bool, parts| Ok(Formula::Junction { needs_all: is_and == is_positive, parts });
        match self.connective(formula) {
            Some((word @ ("and" | "or"), parts)) => {
                let parts = parts.iter().map(|part| self.formula(part, is_positive));
                junction(word == "and", parts.collect::<Result<_, _>>()?)
            }
            Some(("imply", [premise, conclusion])) => junction(
                false,
                vec![self.formula(premise, !is_positive)?, self.formula(conclusion, is_positive)?],
            ),
            Some(("not", [inner])) => self.formula(inner, !is_positive),
            Some((word @ ("forall" | "exists"), [variables, body])) => {
                let (inner, needs_all) =
                    (self.with(variables, word)?, (word == "forall") == is_positive);
                let own =
                    inner.parameters.types.iter().enumerate().skip(self.parameters.types.len());
                Ok(own.rfold(inner.formula(body, is_positive)?, |body, (variable, types)| {
                    let (objects, body) = (self.declared.members(types), Box::new(body));
                    Formula::Quantified { needs_all, variable, objects, body }
                }))
            }
            Some(("when", [_, _])) => {
                Err(formula.fault("`when` belongs in an effect; a condition has `imply`"))
            }
            _ if formula.list().is_some_and(<[_]>::is_empty) => junction(true, Vec::new()),
            _ => Ok(Formula::Literal(Literal { atom: self.fact(formula)?, is_positive })),
        }
    }

    /// A fact or its negation, in a `place` that takes no other formula.
    pub fn literal(&self, formula: &Expression, place: &str) -> Result<Literal, InputError> {
        let mut condition = self.condition(formula)?;
        match (condition.literals.pop(), condition.literals.len() + condition.formulas.len()) {
            (Some(literal), 0) => Ok(literal),
            _ => Err(formula
                .fault(format!("{place} must say which facts hold, and `{formula}` does not"))),
        }
    }

    fn fact(&self, formula: &Expression) -> Result<Atom, InputError> {
        match formula.split() {
            Some(("=", terms)) if terms.iter().any(|term| self.is_function(term)) => {
                Err(unsupported(formula, "a comparison of numbers"))
            }
            _ => match self.connective(formula).and_then(|(word, _)| usage(word)) {
                Some(usage) => Err(formula.fault(usage)),
                None => self.atom(formula, &self.declared.predicates),
            },
        }
    }

    /// One that takes no arguments may be written without its brackets.
    pub fn is_function(&self, item: &Expression) -> bool {
        let Declarations { functions, objects, .. } = self.declared;
        item.word().is_none_or(|word| functions.get(word).is_some() && objects.get(word).is_none())
    }

    pub fn function(&self, formula: &Expression) -> Result<Atom, InputError> {
        if is_total_cost(formula) {
            return Err(unsupported(formula, "a cost that depends on a number that changes"));
        }
        self.atom(&formula.in_brackets(), &self.declared.functions)
    }

    fn atom(&self, formula: &Expression, symbols: &Symbols) -> Result<Atom, InputError> {
        let Some((name, arguments)) = formula.split() else {
            return Err(formula.expected("a fact such as `(on a b)`, or several in `(and …)`"));
        };
        if let Some(feature) = feature(name).filter(|_| symbols.get(name).is_none()) {
            return Err(unsupported(formula, feature));
        }
        self.applied(formula, arguments, symbols)
    }

    /// The symbol with which a list begins, applied to these arguments.
    pub fn applied(
        &self,
        formula: &Expression,
        arguments: &[Expression],
        symbols: &Symbols,
    ) -> Result<Atom, InputError> {
        let name = formula.head().unwrap_or_default();
        let symbol = symbols.find(name, formula.line)?;
        let wanted = &symbols.types[symbol as usize];
        if arguments.len() != wanted.len() {
            let (wanted, given) = (wanted.len(), arguments.len());
            let plural = if wanted == 1 { "" } else { "s" };
            return Err(formula.fault(format!(
                "`{name}` takes {wanted} argument{plural}, but `{formula}` gives it {given}"
            )));
        }
        let term = |(place, (argument, wanted)): (usize, (&Expression, &Vec<Type>))| {
            let term = self.term(argument)?;
            let (fits, types) = match term {
                Term::Object(object) => {
                    let kind = &self.declared.objects.types[object as usize];
                    (self.declared.is_subtype(*kind, wanted), std::slice::from_ref(kind))
                }
                Term::Parameter(parameter) => {
                    let types = &self.parameters.types[parameter][..];
                    (self.declared.overlap(types, wanted), types)
                }
            };
            fits.then_some(term).ok_or_else(|| {
                let [wanted, found] = [&wanted[..], types].map(|types| self.declared.show_types(types));
                argument.fault(format!(
                    "argument {place} of `{name}` must be of type {wanted}, but `{argument}` is of type {found}"
                ))
            })
        };
        let terms = (1..).zip(arguments.iter().zip(wanted)).map(term);
        Ok(Atom { symbol, terms: terms.collect::<Result<_, _>>()? })
    }

    fn term(&self, argument: &Expression) -> Result<Term, InputError> {
        let name = argument.word().ok_or_else(|| argument.expected("an object or a parameter"))?;
        if name.starts_with('?') {
            return Ok(Term::Parameter(self.parameters.find(name, argument.line)? as usize));
        }
        let unknown = || {
            let known = self.parameters.list.iter().chain(&self.declared.objects.list);
            InputError::unknown("object", name, known).at(argument.line)
        };
        self.declared.objects.get(name).map(Term::Object).ok_or_else(unknown)
    }
}
