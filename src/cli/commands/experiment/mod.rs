//! The runs of a comparison, planned and made, and the files that show them.

pub(super) mod fingerprint;
pub(super) mod manifest;
pub(super) mod recipe;
pub(super) mod rows;

use std::collections::HashMap;

use self::recipe::{Recipe, command_line, local_name};
use crate::InputError;
use crate::cli::invocation::{Arguments, MOST_BYTES_KEPT, ShortNames, typed_words};
use crate::cli::output::{Destination, FilesInUse, console, write_json};
use crate::job::{Configuration, Failure, Instance};
use crate::lab::wording::{memory, one_line, written};
use crate::lab::{Appendix, Label, Notice, Run, Summary};

/// The most JSON rows that a page holds.
const MOST_BYTES_OF_ROWS: usize = 4 << 20;

/// The names of a strategy and a heuristic.
pub(super) type Pair = (String, String);
/// Labelled lines, such as the command and the CPU.
pub(super) type Facts = Vec<(String, String)>;
/// An instance, and the runs that it is to get.
pub(super) type Planned<'a> = (&'a Instance, Vec<Configuration>);

/// The index of an item, which is added if it is new.
pub(super) fn index_or_add<T: PartialEq>(known: &mut Vec<T>, item: T) -> usize {
    known.iter().position(|it| *it == item).unwrap_or_else(|| {
        known.push(item);
        known.len() - 1
    })
}

impl Instance {
    pub(super) fn label(&self) -> Label {
        Label {
            name: self.name.clone(),
            line: self.line,
            title: self.title.clone(),
            folder: self.folder.clone(),
        }
    }
}

pub(crate) struct InstanceRuns {
    pub label: Label,
    /// Rows that an older release or `solve` wrote have none.
    pub fingerprint: Option<String>,
    /// Each planned run, and its result without its path.
    slots: Vec<(Pair, Option<Run>)>,
}

impl InstanceRuns {
    pub fn plans(&self, names: &Pair) -> bool {
        self.slots.iter().any(|slot| slot.0 == *names)
    }

    pub fn run(&self, names: &Pair) -> Option<&Run> {
        self.slots.iter().find(|slot| slot.0 == *names)?.1.as_ref()
    }
}

pub(crate) struct Experiment {
    problem: String,
    pub instances: Vec<InstanceRuns>,
    pub notices: Vec<Notice>,
    pub facts: Facts,
    pub recipes: Vec<Recipe>,
}

impl Experiment {
    pub fn new(problem: &str, names: &ShortNames) -> Self {
        let facts = vec![("command".to_owned(), command_line(&names.shorten_all(&typed_words())))];
        let (instances, notices, recipes) = Default::default();
        Self { problem: problem.to_owned(), instances, notices, facts, recipes }
    }

    /// Adds an instance, and returns its index.
    pub fn add_instance(&mut self, label: Label, fingerprint: Option<String>) -> usize {
        self.instances.push(InstanceRuns { label, fingerprint, slots: Vec::new() });
        self.instances.len() - 1
    }

    /// Plans a run, unless it is planned already. Returns its result, if it has one.
    pub fn plan(&mut self, instance: usize, names: Pair) -> &mut Option<Run> {
        let slots = &mut self.instances[instance].slots;
        let index = slots.iter().position(|slot| slot.0 == names).unwrap_or(slots.len());
        slots.extend((index == slots.len()).then_some((names, None)));
        &mut slots[index].1
    }

    pub fn warn(&mut self, heading: &str, items: Vec<String>) {
        self.notices
            .extend((!items.is_empty()).then(|| Notice { heading: heading.to_owned(), items }));
    }

    pub fn warn_of_rejections(&mut self, rejections: Vec<String>) {
        self.warn("These instances were rejected, and are not counted", rejections);
    }

    /// A strategy that runs once on each instance is one line of the summary, even if the default
    /// heuristic differs between instances. This gives each such strategy's heuristics.
    fn varying_heuristics(&self) -> HashMap<&str, String> {
        let mut heuristics: HashMap<&str, Option<Vec<&str>>> = HashMap::new();
        for InstanceRuns { slots, .. } in &self.instances {
            for ((strategy, heuristic), _) in slots {
                let known = heuristics.entry(strategy).or_insert(Some(Vec::new()));
                if slots.iter().filter(|slot| slot.0.0 == *strategy).count() > 1 {
                    *known = None;
                }
                if let Some(known) = known {
                    index_or_add(known, heuristic);
                }
            }
        }
        let joined = |(name, known): (_, Option<Vec<&str>>)| Some((name, known?.join(" or ")));
        heuristics.into_iter().filter_map(joined).collect()
    }

    /// Each instance's label. Those that share a name and a line get their fingerprint, or a number.
    fn labels(&self) -> Vec<Label> {
        let mut labels = Vec::from_iter(self.instances.iter().map(|it| it.label.clone()));
        let mut namesakes: HashMap<_, Vec<usize>> = HashMap::new();
        for (index, InstanceRuns { label, .. }) in self.instances.iter().enumerate() {
            namesakes.entry((&label.name, label.line)).or_default().push(index);
        }
        for indices in namesakes.values().filter(|indices| indices.len() > 1) {
            for (number, &index) in (1..).zip(indices) {
                let mark = self.instances[index].fingerprint.clone();
                labels[index].name += &format!(" [{}]", mark.unwrap_or(format!("{number}")));
            }
        }
        labels
    }

    pub fn summary(&self) -> Summary {
        let (mut summary, varying) = (Summary::new(), self.varying_heuristics());
        for (label, InstanceRuns { slots, .. }) in self.labels().into_iter().zip(&self.instances) {
            let planned = slots.iter().map(|((strategy, heuristic), run)| {
                (&strategy[..], &varying.get(&strategy[..]).unwrap_or(heuristic)[..], run.as_ref())
            });
            summary.add_instance(label, planned.collect());
        }
        summary
    }

    /// Every row as JSON, with the number of its steps in place of its path.
    fn rows(&self) -> Option<String> {
        let mut text = String::new();
        let results = self.instances.iter().flat_map(|instance| {
            instance.slots.iter().filter_map(move |slot| Some((instance, slot.1.as_ref()?)))
        });
        for (instance, run) in results {
            let mut record = rows::brief_record(&self.problem, run);
            record.push(("steps", run.cost.map(|_| run.steps).into()));
            record.push(("fingerprint", instance.fingerprint.as_deref().into()));
            record.extend(instance.label.folder.as_deref().map(|folder| ("folder", folder.into())));
            text += &written(&|out| write_json(out, &record));
            if text.len() > MOST_BYTES_OF_ROWS {
                return None;
            }
        }
        Some(text)
    }

    fn script(&self) -> Option<String> {
        let in_a_folder = |(index, recipe): (usize, &Recipe)| {
            format!("mkdir -p part{0} && cd part{0}\n{1}cd ..\n", index + 1, recipe.script())
        };
        match &self.recipes[..] {
            [] => None,
            [only] => Some(only.script()),
            several => Some(several.iter().enumerate().map(in_a_folder).collect()),
        }
    }

    fn appendix(&self) -> Appendix {
        let (mut advice, mut files) = (Vec::new(), Vec::new());
        let (mut facts, mut lacked) = (self.facts.clone(), Vec::new());
        for (index, recipe) in self.recipes.iter().enumerate() {
            for source in &recipe.inputs {
                let name = match self.recipes.len() {
                    1 => local_name(source).to_owned(),
                    _ => format!("part{}/{}", index + 1, local_name(source)),
                };
                let described = format!("{name} ({})", source.describe());
                match source.held() {
                    Some(text) => {
                        facts.push(("input".to_owned(), described));
                        files.push((name, text.clone()));
                    }
                    None => lacked.push(described),
                }
            }
        }
        advice.extend((!lacked.is_empty()).then(|| {
            format!(
                "It also needs {}, which the page does not hold. --with-inputs adds up to {} of printable input.",
                lacked.join(", "),
                memory(MOST_BYTES_KEPT as u64)
            )
        }));
        match self.rows() {
            Some(rows) => files.push(("rows.json".to_owned(), rows)),
            None => advice.push(format!(
                "The rows are not here: a page holds up to {} of them. --format json saves them.",
                memory(MOST_BYTES_OF_ROWS as u64)
            )),
        }
        Appendix { notices: self.notices.clone(), facts, advice, script: self.script(), files }
    }
}

/// What `--report` and `--plot` ask for.
pub(crate) struct Files<'a> {
    report: Option<Destination<'a>>,
    plot: Option<Destination<'a>>,
}

impl<'a> Files<'a> {
    pub fn new(arguments: Arguments<'a>, mut in_use: FilesInUse) -> Result<Self, InputError> {
        let mut destination = |option: &str, format: &str, endings: &[&str]| {
            let destination =
                arguments.text(option).map(|path| Destination::new(option, path, &mut in_use));
            let destination = destination.transpose()?;
            Ok::<_, InputError>(destination.inspect(|file| file.expect_ending(format, endings)))
        };
        let report = destination("report", "HTML", &["html", "htm"])?;
        Ok(Self { report, plot: destination("plot", "SVG", &["svg"])? })
    }

    pub fn are_wanted(&self) -> bool {
        self.report.is_some() || self.plot.is_some()
    }

    /// Writes each, although the other fails.
    pub fn write(&self, experiment: &Experiment, summary: &Summary) -> Result<(), Failure> {
        let write = |file: &Destination<'_>, text: String| {
            file.write(&|out| out.write_all(text.trim_end().as_bytes()))
        };
        let report = self.report.as_ref().map_or(Ok(()), |report| {
            let title = format!("Strategies compared on {}", experiment.problem);
            write(report, summary.html_with(&title, &experiment.appendix()))
        });
        self.plot.as_ref().map_or(Ok(()), |plot| write(plot, summary.svg())).and(report)
    }
}

pub(crate) fn warn_of_disagreements(summary: &Summary) {
    for disagreement in summary.disagreements() {
        let advice = "Does a heuristic overestimate? `check` tests it.";
        console::say(&one_line(&format!("warning: {disagreement}. {advice}")));
    }
}
