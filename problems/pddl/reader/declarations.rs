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

/// Names of one kind, numbered in the order of their declaration.
pub struct Names {
    kind: &'static str,
    pub list: Vec<String>,
    numbers: HashMap<String, u32>,
}

impl Names {
    pub fn new(kind: &'static str) -> Self {
        Self { kind, list: Vec::new(), numbers: HashMap::new() }
    }

    /// The name's number, which is new if the name is.
    fn add(&mut self, name: &str) -> u32 {
        *self.numbers.entry_ref(name).or_insert_with(|| {
            self.list.push(name.to_owned());
            self.list.len() as u32 - 1
        })
    }

    /// Adds a name that may be declared only once.
    pub fn declare(&mut self, name: &str, line: usize) -> Result<u32, InputError> {
        match self.get(name) {
            Some(_) => {
                Err(InputError::new(format!("the {} `{name}` is declared twice", self.kind))
                    .at(line))
            }
            None => Ok(self.add(name)),
        }
    }

    pub fn get(&self, name: &str) -> Option<u32> {
        self.numbers.get(name).copied()
    }

    pub fn find(&self, name: &str, line: usize) -> Result<u32, InputError> {
        let known = self.list.iter().filter(|known| !["=", UNNAMED_ROOT].contains(&known.as_str()));
        self.get(name).ok_or_else(|| InputError::unknown(self.kind, name, known).at(line))
    }
}

/// Predicates or functions.
pub struct Symbols {
    pub names: Names,
    /// For each symbol and argument, the types that it may have.
    pub arguments: Vec<Vec<Vec<Type>>>,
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
    types: Names,
    /// Each type's supertypes, itself among them.
    supertypes: Vec<Vec<Type>>,
    pub objects: Names,
    /// Each object's declared type.
    pub object_types: Vec<Type>,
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
        types.add(if is_object_a_subtype { UNNAMED_ROOT } else { "object" });
        for (item, above) in declared {
            let kind = types.add(name(item, "a type")?.0);
            parents.entry(kind).or_default().extend(above.iter().map(|(name, _)| types.add(name)));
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
        let symbols = |kind| Symbols { names: Names::new(kind), arguments: Vec::new() };
        let mut predicates = symbols("predicate");
        predicates.names.add("=");
        predicates.arguments.push(vec![vec![ROOT]; 2]);
        Ok(Self {
            supertypes: (0..types.list.len() as Type).map(supertypes).collect(),
            types,
            objects: Names::new("object"),
            object_types: Vec::new(),
            predicates,
            functions: symbols("function"),
        })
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
            let object = self.objects.add(name) as usize;
            let types = if types.is_empty() { vec![("object", line)] } else { types };
            for kind in self.find_types(&types)? {
                match self.object_types.get(object) {
                    None => self.object_types.push(kind),
                    Some(&first) if first == kind => {}
                    Some(&first) => {
                        let [first, second] = [first, kind].map(|kind| self.show_types(&[kind]));
                        let message = format!("`{name}` is given two types, {first} and {second}");
                        return Err(item.fault(message));
                    }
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
            self.predicates.names.declare(name, item.line)?;
            self.predicates.arguments.push(arguments);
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
            self.functions.names.declare(name, item.line)?;
            self.functions.arguments.push(arguments);
        }
        Ok(())
    }

    fn is_subtype(&self, kind: Type, either: &[Type]) -> bool {
        self.supertypes[kind as usize].iter().any(|above| either.contains(above))
    }

    pub fn has_type(&self, object: Object, either: &[Type]) -> bool {
        self.is_subtype(self.object_types[object as usize], either)
    }

    /// Whether an object could be of both kinds.
    pub fn overlap(&self, these: &[Type], those: &[Type]) -> bool {
        let is_both = |kind: Type| self.is_subtype(kind, these) && self.is_subtype(kind, those);
        these.iter().copied().chain(0..self.types.list.len() as Type).any(is_both)
    }

    /// Each object's type with all its supertypes.
    pub fn all_object_types(&self) -> Vec<Vec<Type>> {
        self.object_types.iter().map(|&kind| self.supertypes[kind as usize].clone()).collect()
    }

    pub fn show_types(&self, types: &[Type]) -> String {
        let names = types.iter().map(|&kind| format!("`{}`", self.types.list[kind as usize]));
        names.collect::<Vec<_>>().join(" or ")
    }
}
