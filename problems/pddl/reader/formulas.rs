//! Conditions, effects and numbers.

use statewalk::InputError;

use super::super::task::{Amount, Atom, Decimal, EQUALITY, Literal, Schema, Term, Type};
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
        "when" => "a conditional effect",
        "forall" | "exists" => "a quantifier",
        "or" | "imply" => "a disjunction",
        "<" | ">" | "<=" | ">=" => "a comparison of numbers",
        "+" | "-" | "*" | "/" => "arithmetic",
        "increase" | "decrease" | "assign" | "scale-up" | "scale-down" => "a number that changes",
        "preference" => "a preference",
        "oneof" | "probabilistic" | "unknown" => "uncertainty",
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

    pub fn condition(&self, formula: &Expression) -> Result<Vec<Literal>, InputError> {
        conjuncts(formula).into_iter().map(|part| self.literal(part)).collect()
    }

    pub fn add_effect(&self, formula: &Expression, schema: &mut Schema) -> Result<(), InputError> {
        for part in conjuncts(formula) {
            match part.split() {
                Some(("increase", [what, amount])) if is_total_cost(what) => {
                    schema.costs.push(match self.is_function(amount) {
                        true => Amount::Function(self.function(amount)?),
                        false => Amount::Number(number(amount)?),
                    });
                }
                _ => match self.literal(part)? {
                    literal if literal.atom.symbol == EQUALITY => {
                        return Err(part.fault("an effect cannot change `=`"));
                    }
                    literal => schema.effect.push(literal),
                },
            }
        }
        Ok(())
    }

    pub fn literal(&self, formula: &Expression) -> Result<Literal, InputError> {
        match formula.split() {
            Some(("not", [inner])) => match conjuncts(inner)[..] {
                [only] => {
                    let literal = self.literal(only)?;
                    Ok(Literal { is_positive: !literal.is_positive, ..literal })
                }
                _ => Err(unsupported(formula, "a disjunction, here as the negation of an `and`")),
            },
            Some(("not", _)) => Err(formula.fault("`not` takes one fact, as in `(not (on a b))`")),
            Some(("=", terms)) if terms.iter().any(|term| self.is_function(term)) => {
                Err(unsupported(formula, "a comparison of numbers"))
            }
            _ => Ok(Literal {
                atom: self.atom(formula, &self.declared.predicates)?,
                is_positive: true,
            }),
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
