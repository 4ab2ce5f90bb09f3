//! Which domain goes with each problem's file.
//!
//! A domain that was given comes before one that is found, and one whose file is named for the
//! problem before the rest. Two that are equally good must say the same.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use statewalk::InputError;
use statewalk::job::Input;

use super::reader::numbered_tokens;

/// What a file defines. It is read from the words alone, so that a faulty file is still paired, and
/// then refused for its own fault.
#[derive(Default)]
struct Outline {
    path: String,
    domain: Option<String>,
    has_problem: bool,
    /// The names that follow `:domain`.
    wanted: Vec<String>,
    /// A domain's text without its comments, layout and letter case.
    words: String,
}

impl Outline {
    fn new(path: &str, text: &str) -> Self {
        let words: Vec<_> = numbered_tokens(text).map(|(_, word)| word.to_lowercase()).collect();
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        let mut outline = Self { path: path.to_owned(), ..Self::default() };
        for window in words.windows(4) {
            match *window {
                ["define", "(", "domain", name] => outline.domain = Some(name.to_owned()),
                ["define", "(", "problem", _] => outline.has_problem = true,
                ["(", ":domain", name, ")"] => outline.wanted.push(name.to_owned()),
                _ => {}
            }
        }
        if outline.is_domain() {
            outline.words = words.join(" ");
        }
        outline
    }

    fn is_domain(&self) -> bool {
        self.domain.is_some() && !self.has_problem
    }

    fn has_name_for(&self, problem: &Self) -> bool {
        problem.wanted.iter().all(|name| Some(name) == self.domain.as_ref())
    }

    fn folder(&self) -> &Path {
        Path::new(&self.path).parent().unwrap_or(Path::new(""))
    }

    fn stem(&self) -> String {
        Path::new(&self.path).file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
    }

    /// Whether this is `p01-domain.pddl` or `domain_p01.pddl` to `p01.pddl` or `p01-small.pddl`.
    fn is_file_for(&self, problem: &Self) -> bool {
        const SEPARATORS: [char; 3] = ['-', '_', '.'];
        let (stem, problem) = (self.stem(), problem.stem());
        let tag = stem.strip_prefix("domain").or(stem.strip_suffix("domain"));
        let rest = tag.and_then(|tag| problem.strip_prefix(tag.trim_matches(SEPARATORS)));
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(SEPARATORS))
    }
}

/// Each file of problems, with its domain's file. That is `None` if the problem's file or
/// `--domain` holds the domain.
pub fn pair(input: &Input<'_>) -> HashMap<String, Result<Option<String>, InputError>> {
    let given: Vec<_> = input.files().map(|(path, text)| Outline::new(path, text)).collect();
    let (domains, problems): (Vec<_>, Vec<_>) = given.iter().partition(|file| file.is_domain());
    if problems.is_empty() {
        // The reader says what is wrong with each.
        return domains.iter().map(|file| (file.path.clone(), Ok(None))).collect();
    }
    // Names often differ harmlessly, so a domain that no problem names is meant for any of them.
    let mut unclaimed = domains.clone();
    unclaimed.retain(|domain| !problems.iter().any(|problem| domain.has_name_for(problem)));
    let mut folders = Folders { input, domains: HashMap::new() };
    let mut domain_of = |problem: &Outline| {
        if input.has("domain") || problem.domain.is_some() || !problem.has_problem {
            return Ok(None);
        }
        let named: Vec<_> = domains.iter().copied().filter(|it| it.has_name_for(problem)).collect();
        let is_beside = |domain: &Outline| domain.folder() == problem.folder();
        let is_its_own = |domain: &Outline| is_beside(domain) && domain.is_file_for(problem);
        let candidates = if named.is_empty() { &unclaimed } else { &named };
        the_one(candidates, is_its_own)
            .or_else(|| the_one(candidates, is_beside))
            .or_else(|| the_one(candidates, |_| true))
            .unwrap_or_else(|| folders.find(problem))
            .map(Some)
            .map_err(|error| error.in_file(&problem.path))
    };
    problems.iter().map(|problem| (problem.path.clone(), domain_of(problem))).collect()
}

/// The path of the domain that passes the test, if any does.
fn the_one(
    domains: &[&Outline],
    test: impl Fn(&Outline) -> bool,
) -> Option<Result<String, InputError>> {
    let mut passing = domains.iter().filter(|domain| test(domain));
    let first = passing.next()?;
    Some(match passing.find(|other| other.words != first.words) {
        None => Ok(first.path.clone()),
        Some(other) => Err(InputError::new(format!(
            "its domain could be {} or {}, which differ; name one with --domain FILE",
            first.path, other.path
        ))),
    })
}

/// The domains in the folders that have been searched, so that many problems share one search.
struct Folders<'a> {
    input: &'a Input<'a>,
    domains: HashMap<PathBuf, Rc<[Outline]>>,
}

impl Folders<'_> {
    /// Looks beside the problem and one folder up.
    fn find(&mut self, problem: &Outline) -> Result<String, InputError> {
        if !Path::new(&problem.path).is_file() {
            return Err(InputError::new("name its domain with --domain FILE"));
        }
        let folder = problem.folder();
        let above =
            folder.file_name().and(folder.parent()).map_or(folder.join(".."), PathBuf::from);
        let (beside, above) = (self.domains_in(folder), self.domains_in(&above));
        let (named, others): (Vec<_>, Vec<_>) =
            beside.iter().chain(&*above).partition(|domain| domain.has_name_for(problem));
        let is_usual = |domain: &Outline| {
            domain.is_file_for(problem) || (domain.folder() == folder && domain.stem() == "domain")
        };
        the_one(&named, is_usual).or_else(|| the_one(&named, |_| true)).unwrap_or_else(|| {
            let wanted = problem.wanted.first().map_or(String::new(), |name| format!(" `{name}`"));
            let other = others.first().and_then(|it| Some((&it.path, it.domain.as_ref()?)));
            let other = other.map_or(String::new(), |(path, name)| format!(" ({path} is `{name}`)"));
            Err(InputError::new(format!(
                "there is no domain{wanted} beside it or one folder up{other}; name one with --domain FILE"
            )))
        })
    }

    /// A folder or a file that cannot be read has none.
    fn domains_in(&mut self, folder: &Path) -> Rc<[Outline]> {
        let search = || {
            let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
            let mut paths: Vec<_> = entries.map(|entry| folder.join(entry.file_name())).collect();
            paths.retain(|path| {
                path.extension().is_some_and(|it| it.eq_ignore_ascii_case("pddl")) && path.is_file()
            });
            paths.sort();
            let domain = |path: &PathBuf| {
                let path = path.to_str()?;
                let text = self.input.peek(path).ok()?;
                // Problems can be large, and say what they are in their first words.
                let mut opening = numbered_tokens(&text).take(10);
                let may_be_domain = opening.any(|(_, word)| word.eq_ignore_ascii_case("domain"));
                may_be_domain.then(|| Outline::new(path, &text)).filter(Outline::is_domain)
            };
            paths.iter().filter_map(domain).collect()
        };
        self.domains.entry(folder.to_owned()).or_insert_with(search).clone()
    }
}
