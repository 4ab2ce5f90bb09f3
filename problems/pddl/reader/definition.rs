//! The outline of a file: `(define (domain NAME) SECTION …)`, or the same for a problem.

use statewalk::InputError;

use super::syntax::{self, ACTION_PARTS, Expression};
use super::unsupported;

const DOMAIN_SECTIONS: [&str; 7] =
    [":requirements", ":types", ":constants", ":predicates", ":functions", ":action", ":derived"];
const PROBLEM_SECTIONS: [&str; 7] =
    [":domain", ":requirements", ":objects", ":init", ":goal", ":metric", ":length"];

/// A domain or a problem, with its sections not yet read.
#[derive(Clone, Debug)]
pub struct Definition {
    pub is_domain: bool,
    pub name: String,
    /// The file's name, for errors.
    pub file: Option<String>,
    pub whole: Expression,
}

fn locate(error: InputError, file: Option<&str>) -> InputError {
    match file {
        Some(file) => error.in_file(file),
        None => error,
    }
}

impl Definition {
    /// Every definition in a text. There is at least one.
    pub fn each(text: &str, file: Option<&str>) -> Result<Vec<Self>, InputError> {
        let read = || {
            let mut forms = syntax::parse(text)?;
            // The oldest files were also Lisp.
            forms.retain(|form| form.head() != Some("in-package"));
            if forms.is_empty() {
                return Err(InputError::new("there is no `(define …)` in it"));
            }
            forms.into_iter().map(|form| Self::new(form, file)).collect()
        };
        read().map_err(|error| locate(error, file))
    }

    pub fn only(text: &str, file: Option<&str>) -> Result<Self, InputError> {
        let mut found = Self::each(text, file)?;
        match found.get(1) {
            Some(second) => second.locate(Err(second.whole.fault("this is a second `(define`"))),
            None => Ok(found.remove(0)),
        }
    }

    fn new(whole: Expression, file: Option<&str>) -> Result<Self, InputError> {
        let Some(("define", [title, ..])) = whole.split() else {
            return Err(whole.expected("`(define (domain NAME) …)` or `(define (problem NAME) …)`"));
        };
        let Some((kind @ ("domain" | "problem"), [name])) = title.split() else {
            return Err(title.expected("`(domain NAME)` or `(problem NAME)`"));
        };
        let (is_domain, name) = (kind == "domain", name.to_string());
        Ok(Self { is_domain, name, file: file.map(str::to_owned), whole })
    }

    fn sections(&self) -> &[Expression] {
        self.whole.list().map_or(&[], |items| &items[2..])
    }

    /// Refuses a section that is unknown, unsupported or repeated.
    pub fn check_sections(&self) -> Result<(), InputError> {
        let (own, other, kind) = match self.is_domain {
            true => (&DOMAIN_SECTIONS[..], &PROBLEM_SECTIONS[..], "problem"),
            false => (&PROBLEM_SECTIONS[..], &DOMAIN_SECTIONS[..], "domain"),
        };
        let mut seen = Vec::new();
        for section in self.sections() {
            match section.head() {
                Some(":action" | ":derived") if self.is_domain => {}
                Some(key) if seen.contains(&key) => {
                    return Err(section.fault(format!("this is a second `({key}`; join the two")));
                }
                Some(key) if own.contains(&key) => seen.push(key),
                Some(key) if other.contains(&key) => {
                    return Err(section.fault(format!("`({key}` belongs in the {kind}")));
                }
                _ => return Err(unknown_section(section, own)),
            }
        }
        Ok(())
    }

    /// Each section with this key, and what follows the key.
    pub fn all<'a>(
        &'a self,
        key: &str,
    ) -> impl Iterator<Item = (&'a Expression, &'a [Expression])> {
        self.sections().iter().filter_map(move |section| {
            section.split().filter(|(head, _)| *head == key).map(|(_, items)| (section, items))
        })
    }

    /// What follows the key in its section. A section that is absent is empty.
    pub fn items(&self, key: &str) -> &[Expression] {
        self.all(key).next().map_or(&[], |(_, items)| items)
    }

    /// Names this definition's file in an error.
    pub fn locate<T>(&self, result: Result<T, InputError>) -> Result<T, InputError> {
        result.map_err(|error| locate(error, self.file.as_deref()))
    }
}

fn unknown_section(section: &Expression, known: &[&str]) -> InputError {
    let feature = match section.head() {
        Some(":axiom") => "the oldest form of `:derived`",
        Some(":durative-action" | ":process" | ":event") => "an action with a duration or a time",
        Some(":constraints") => "a constraint on the whole plan",
        Some(":task" | ":method" | ":htn") => "a task hierarchy",
        Some(key) => return InputError::unknown("section", key, known).at(section.line),
        None if section.word().is_some_and(|word| ACTION_PARTS.contains(&word)) => {
            let cause = "a `)` too many comes before it";
            return section.fault(format!("`{section}` is outside its action: {cause}"));
        }
        None => return section.expected("a section in brackets"),
    };
    unsupported(section, feature)
}
