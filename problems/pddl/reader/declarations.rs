//! The names that a task declares: types, objects, predicates and functions.

use hashbrown::{HashMap, HashSet};
use statewalk::InputError;

use super::super::task::{Object, Type};
use super::syntax::Expression;
use super::unsupported;

/// Each type lists all its supertypes, which takes quadratic space at worst.
const MOST_TYPES: usize = 1000;
/// The type of everything. It is `object`, unless the domain puts that below another type.
const ROOT: Type = 0;
const UNNAMED_ROOT: &str = "any type";

/// Names of one kind, numbered in the order of their declaration, each with its types.
#[derive(Clone)]
pub struct Names<T> {
    kind: &'static str,
    pub list: Vec<String>,
    pub types: Vec<T>,
    numbers: HashMap<String, u32>,
}

/// Predicates or functions, with the types that each of their arguments may have.
pub type Symbols = Names<Vec<Vec<Type>>>;

impl<T> Names<T> {
    pub fn new(kind: &'static str) -> Self {
        Self { kind, list: Vec::new(), types: Vec::new(), numbers: HashMap::new() }
    }

    /// The name's number, which is new if the name is. The first declaration counts.
    fn add(&mut self, name: &str, types: T) -> u32 {
        *self.numbers.entry_ref(name).or_insert_with(|| {
            self.list.push(name.to_owned());
            self.types.push(types);
            self.list.len() as u32 - 1
        })
    }

    /// Adds a name that may be declared only once.
    pub fn declare(&mut self, (name, line): Word<'_>, types: T) -> Result<u32, InputError> {
        if self.get(name).is_some() {
            let cause = format!("the {} `{name}` is declared twice", self.kind);
            return Err(InputError::new(cause).at(line));
        }
        Ok(self.add(name, types))
    }

    /// Takes in the names of an inner scope, which hide their namesakes.
    pub fn nest(&mut self, inner: Self) {
        self.numbers.extend(inner.list.iter().cloned().zip(self.list.len() as u32..));
        self.list.extend(inner.list);
        self.types.extend(inner.types);
    }

    pub fn get(&self, name: &str) -> Option<u32> {
        self.numbers.get(name).copied()
    }

    pub fn find(&self, name: &str, line: usize) -> Result<u32, InputError> {
        let known = self.list.iter().filter(|known| !["=", UNNAMED_ROOT].contains(&known.as_str()));
        self.get(name).ok_or_else(|| InputError::unknown(self.kind, name, known).at(line))
    }
}

/// A name and its line.
pub type Word<'a> = (&'a str, usize);

/// Reads `a b - t c - (either t u) d` as each item with the names of its types.
fn typed_list(items: &[Expression]) -> Result<Vec<(&Expression, Vec<Word<'_>>)>, InputError> {
    let (mut typed, mut first_untyped) = (Vec::new(), 0);
    let mut items = items.iter();
    while let Some(item) = items.next() {
        let types = match item.word().and_then(|word| word.strip_prefix('-')) {
            None => {
                typed.push((item, Vec::new()));
                continue;
            }
            Some("") => either(items.next().ok_or_else(|| item.fault("a type must follow `-`"))?)?,
            Some(name) => vec![(name, item.line)],
        };
        typed[first_untyped..].iter_mut().for_each(|(_, slot)| slot.clone_from(&types));
        first_untyped = typed.len();
    }
    Ok(typed)
}

fn either(types: &Expression) -> Result<Vec<Word<'_>>, InputError> {
    match types.split() {
        Some(("either", alternatives @ [_, ..])) => {
            alternatives.iter().map(|kind| name(kind, "a type")).collect()
        }
        _ => Ok(vec![name(types, "a type, or `(either TYPE …)`")?]),
    }
}

/// A word that can name something other than a parameter.
pub fn name<'a>(item: &'a Expression, what: &str) -> Result<Word<'a>, InputError> {
    match item.word().filter(|word| !word.starts_with(['?', ':'])) {
        Some(word) if word.contains(',') => {
            Err(item.fault(format!("`{word}` holds a comma; PDDL separates names with spaces")))
        }
        Some(word) => Ok((word, item.line)),
        None => Err(item.expected(what)),
    }
}

pub struct Declarations {
    /// Each type with its supertypes, itself among them.
    types: Names<Vec<Type>>,
    pub objects: Names<Type>,
    pub predicates: Symbols,
    pub functions: Symbols,
}

impl Declarations {
    /// Begins with the contents of `(:types …)`. A type may be given several parents.
    pub fn new(section: &[Expression]) -> Result<Self, InputError> {
        let (mut types, mut parents) = (Names::new("type"), HashMap::<Type, HashSet<Type>>::new());
        let declared = typed_list(section)?;
        let is_object_a_subtype = declared.iter().any(|(item, above)| {
            item.word() == Some("object") && above.iter().any(|&(name, _)| name != "object")
        });
        types.add(if is_object_a_subtype { UNNAMED_ROOT } else { "object" }, Vec::new());
        for (item, above) in declared {
            let kind = types.add(name(item, "a type")?.0, Vec::new());
            let above = above.iter().map(|(name, _)| types.add(name, Vec::new()));
            parents.entry(kind).or_default().extend(above);
            if types.list.len() > MOST_TYPES {
                return Err(item.fault(format!("there are more than {MOST_TYPES} types")));
            }
        }
        let supertypes = |kind: Type| {
            let (mut found, mut open) = (HashSet::<Type>::from([ROOT]), vec![kind]);
            while let Some(next) = open.pop() {
                if found.insert(next) {
                    open.extend(parents.get(&next).into_iter().flatten());
                }
            }
            found.into_iter().collect()
        };
        types.types = (0..types.list.len() as Type).map(supertypes).collect();
        let [mut predicates, functions] = ["predicate", "function"].map(Symbols::new);
        predicates.add("=", vec![vec![ROOT]; 2]);
        Ok(Self { types, objects: Names::new("object"), predicates, functions })
    }

    fn find_types(&self, names: &[Word<'_>]) -> Result<Vec<Type>, InputError> {
        if names.is_empty() {
            return Ok(vec![ROOT]);
        }
        names.iter().map(|&(name, line)| self.types.find(name, line)).collect()
    }

    /// Reads `(:constants …)` or `(:objects …)`. An object may be listed again with the same type.
    pub fn add_objects(&mut self, section: &[Expression]) -> Result<(), InputError> {
        for (item, types) in typed_list(section)? {
            let (name, line) = name(item, "the name of an object")?;
            let types = if types.is_empty() { vec![("object", line)] } else { types };
            for kind in self.find_types(&types)? {
                let object = self.objects.add(name, kind);
                let first = self.objects.types[object as usize];
                if first != kind {
                    let [first, second] = [first, kind].map(|kind| self.show_types(&[kind]));
                    let message = format!("`{name}` is given two types, {first} and {second}");
                    return Err(item.fault(message));
                }
            }
        }
        Ok(())
    }

    /// Reads `?a ?b - t`.
    pub fn parameters<'a>(
        &self,
        items: &'a [Expression],
    ) -> Result<Vec<(Word<'a>, Vec<Type>)>, InputError> {
        let parameter = |(item, types): (&'a Expression, Vec<Word<'_>>)| match item.word() {
            Some(word) if word.starts_with('?') && !word.contains(',') => {
                Ok(((word, item.line), self.find_types(&types)?))
            }
            _ => Err(item.expected("a parameter such as `?x` or `?x - TYPE`")),
        };
        typed_list(items)?.into_iter().map(parameter).collect()
    }

    /// Reads `(name ?a ?b - t)`.
    fn signature<'a>(&self, item: &'a Expression) -> Result<(&'a str, Vec<Vec<Type>>), InputError> {
        let Some([first, parameters @ ..]) = item.list() else {
            return Err(item.expected("a declaration such as `(on ?x ?y)`"));
        };
        let types = self.parameters(parameters)?.into_iter().map(|(_, types)| types);
        Ok((name(first, "a name")?.0, types.collect()))
    }

    pub fn add_predicates(&mut self, section: &[Expression]) -> Result<(), InputError> {
        for item in section {
            let (name, arguments) = self.signature(item)?;
            self.predicates.declare((name, item.line), arguments)?;
        }
        Ok(())
    }

    pub fn add_functions(&mut self, section: &[Expression]) -> Result<(), InputError> {
        for (item, result) in typed_list(section)? {
            if !matches!(result[..], [] | [("number", _)]) {
                return Err(unsupported(item, "a function whose value is an object"));
            }
            let (name, arguments) = match item.word() {
                Some(_) => (name(item, "a function")?.0, Vec::new()),
                None => self.signature(item)?,
            };
            self.functions.declare((name, item.line), arguments)?;
        }
        Ok(())
    }

    pub fn is_subtype(&self, kind: Type, either: &[Type]) -> bool {
        self.types.types[kind as usize].iter().any(|above| either.contains(above))
    }

    pub fn members(&self, either: &[Type]) -> Vec<Object> {
        let objects = (0..).zip(&self.objects.types);
        objects.filter(|it| self.is_subtype(*it.1, either)).map(|it| it.0).collect()
    }

    /// Whether an object could be of both kinds.
    pub fn overlap(&self, these: &[Type], those: &[Type]) -> bool {
        let is_both = |kind: Type| self.is_subtype(kind, these) && self.is_subtype(kind, those);
        these.iter().copied().chain(0..self.types.list.len() as Type).any(is_both)
    }

    /// Each object's type with all its supertypes.
    pub fn all_object_types(&self) -> Vec<Vec<Type>> {
        self.objects.types.iter().map(|&kind| self.types.types[kind as usize].clone()).collect()
    }

    pub fn show_types(&self, types: &[Type]) -> String {
        let names = types.iter().map(|&kind| format!("`{}`", self.types.list[kind as usize]));
        names.collect::<Vec<_>>().join(" or ")
    }
}
