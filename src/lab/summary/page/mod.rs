//! The summary as one HTML page.

mod anytime;
mod chart;
mod look;
mod plot;
mod sortable;

use serde_json::{Value, json};

use self::chart::{Chart, svg};
use self::look::Look;
use self::plot::{FULL_SIZE, MOST_LINES_TOGETHER, SMALL_SIZE};
use self::sortable::{Row, sortable};
use super::cell::Cell;
use super::folders::BY_FOLDER;
use super::table::KEY;
use super::{Ending, Entry, InstanceRuns, Summary};
use crate::lab::Number;
use crate::lab::json::Escaping;
use crate::lab::page::{self, element, escaped, escaped_lines};
use crate::lab::wording::{abridged, configuration_name, duration, grouped, written};

/// More would make the page slow to open.
const MOST_RUNS_LISTED: usize = 5_000;
/// A warning names this many runs, and counts the rest.
const MOST_NOTICED: usize = 200;
/// A longer script is left off the paper.
const MOST_LINES_PRINTED: usize = 200;
const REPEATS: &str = "makes every run again in an empty folder, with the program on the PATH. \
    The counts come out the same, except where the time limit stops a run.";

const SCRIPT: &str = concat!(
    include_str!("tables.js"),
    include_str!("legend.js"),
    include_str!("contest.js"),
    include_str!("scatter.js"),
    include_str!("files.js"),
);

const RUN_HEADER: [&str; 15] = [
    "instance",
    "strategy",
    "heuristic",
    "status",
    "cost",
    "optimal",
    "cost/best",
    "expanded",
    "generated",
    "before last f",
    "b*",
    "memory",
    "time",
    "line",
    "note",
];

/// What the page says beyond the runs.
#[derive(Default)]
pub(crate) struct Appendix {
    /// Warnings for its head.
    pub notices: Vec<Notice>,
    /// Labelled lines, such as the command and the CPU.
    pub facts: Vec<(String, String)>,
    /// Sentences on how to make the runs again.
    pub advice: Vec<String>,
    /// Shell commands that make them again.
    pub script: Option<String>,
    /// Files to copy or save: the name and the text of each.
    pub files: Vec<(String, String)>,
}

#[derive(Clone)]
pub(crate) struct Notice {
    pub heading: String,
    pub items: Vec<String>,
}

impl Summary {
    /// A self-contained page: sortable tables, the plots, and one strategy against another.
    /// `facts` are labelled lines on how to make the runs again, such as the command and the CPU.
    pub fn html(&self, title: &str, facts: &[(&str, String)]) -> String {
        let facts = facts.iter().map(|(label, fact)| ((*label).to_owned(), fact.clone())).collect();
        self.html_with(title, &Appendix { facts, ..Appendix::default() })
    }

    pub(crate) fn html_with(&self, title: &str, appendix: &Appendix) -> String {
        let (names, charts) = (self.names(), self.charts());
        let unlisted = match (self.instances() * names.len()).saturating_sub(MOST_RUNS_LISTED) {
            0 => String::new(),
            rest => format!(
                "<p class=\"faint\">{} later runs are not listed here. The summary and the plots count them.</p>",
                grouped(rest as u64)
            ),
        };
        let plot = |chart: &Chart, label| svg(FULL_SIZE, label, &chart.at_size(FULL_SIZE).all());
        let measures = self.instances.iter().map(|instance| self.measures(instance)).collect();
        let body = format!(
            include_str!("report.html"),
            title = escaped(title),
            warnings = self.warnings(&appendix.notices),
            caption = escaped(&self.caption()),
            standings = self.standings_table(),
            key = KEY,
            folders = self.folders_section().unwrap_or_default(),
            solved_by_time = plot(&charts[0], "Instances solved against time"),
            nodes_by_depth = plot(&charts[1], "Nodes against solution depth"),
            anytime = self.anytime_figures(),
            legend = legend(&names),
            lines_alone = lines_alone(&names, &charts),
            options = names.iter().map(|name| element("option", name)).collect::<String>(),
            reproduction = appendix.reproduction(),
            runs = sortable("runs", &RUN_HEADER, &mut self.run_rows().take(MOST_RUNS_LISTED)),
            unlisted = unlisted,
            measures = written(&|out| Escaping::FOR_A_PAGE.write(out, &measures)),
        );
        let style = include_str!("report.css");
        written(&|out| page::write(out, title, style, SCRIPT, &|out| write!(out, "{body}")))
    }

    /// A line for each instance that lacks runs, which names them.
    pub(crate) fn missing_runs(&self) -> impl Iterator<Item = String> {
        let names = self.names();
        self.instances.iter().filter_map(move |instance| {
            let lacked = (0..names.len()).filter(|&index| instance.of(index).is_none());
            let lacked: Vec<&str> = lacked.map(|index| names[index].as_str()).collect();
            let runs = if instance.entries.is_empty() { "every run" } else { &lacked.join(", ") };
            (!lacked.is_empty()).then(|| format!("{runs} on {}", instance.label))
        })
    }

    fn names(&self) -> Vec<String> {
        self.configurations.iter().map(|names| configuration_name(&names.0, &names.1)).collect()
    }

    fn warnings(&self, notices: &[Notice]) -> String {
        let section = |class: &str, heading: &str, items: &[String], advice: &str| {
            let items: String = items.iter().map(|item| element("li", item)).collect();
            let heading = element("h2", heading);
            format!(r#"<section class="sheet {class}">{heading}<ul>{items}</ul>{advice}</section>"#)
        };
        let missing = abridged(self.missing_runs(), MOST_NOTICED);
        let mut warnings = String::new();
        warnings
            .extend(self.shortfall().map(|sentence| section("notice", &sentence, &missing, "")));
        let disagreements = Vec::from_iter(self.disagreements().iter().map(ToString::to_string));
        if !disagreements.is_empty() {
            let advice = "<p>The usual cause is a heuristic that overestimates. <code>check</code> tests it.</p>";
            warnings += &section("alarm", "These runs cannot all be right", &disagreements, advice);
        }
        let notice = |Notice { heading, items }: &Notice| {
            section("notice", heading, &abridged(items.iter().cloned(), MOST_NOTICED), "")
        };
        warnings + &notices.iter().map(notice).collect::<String>()
    }

    fn standings_table(&self) -> String {
        let (header, rows) = self.table();
        let row = |cells: Vec<Cell>| {
            let also = configuration_name("", &cells[1].text).trim().to_owned();
            Row { also, cells }
        };
        sortable("summary", &header, &mut rows.into_iter().map(row))
    }

    fn folders_section(&self) -> Option<String> {
        let (header, rows) = self.by_folder()?;
        let header = Vec::from_iter(header.iter().map(String::as_str));
        let table = sortable(
            "folders",
            &header,
            &mut rows.into_iter().map(|cells| Row { also: String::new(), cells }),
        );
        Some(format!(r#"<section class="sheet"><h2>{BY_FOLDER}</h2>{table}</section>"#))
    }

    fn run_rows(&self) -> impl Iterator<Item = Row> {
        self.instances.iter().flat_map(move |instance| {
            self.configurations.iter().enumerate().map(move |(configuration, names)| {
                let entry = instance.of(configuration);
                let heuristic = entry.map_or(&names.1, |entry| &entry.run.heuristic);
                let status = instance.ending(configuration).word();
                let label = instance.label.titled();
                let mut cells = Vec::from([&label, &names.0, heuristic, status].map(Cell::words));
                cells.extend(entry.iter().flat_map(|entry| entry.figures(instance)));
                cells.resize(RUN_HEADER.len() - 2, Cell::count(None));
                let line = instance.label.line.map(|line| line as f64);
                cells.push(Cell::number(line, |line| line.to_string()));
                cells.push(Cell::words(entry.map_or(String::new(), |entry| entry.run.remarks())));
                Row { also: configuration_name(&names.0, heuristic), cells }
            })
        })
    }

    /// An instance's name, and for each configuration its measures, or else how its run ended.
    fn measures(&self, instance: &InstanceRuns) -> Value {
        let measures = |configuration: usize| match instance.of(configuration) {
            Some(entry) if entry.ending() == Ending::Solved => {
                let stats = entry.run.stats;
                let microseconds = stats.elapsed.as_nanos().div_ceil(1000) as f64;
                let cost =
                    entry.run.cost.map_or(json!("not compared"), |cost| json!(cost.to_f64()));
                json!([stats.expanded, stats.generated, microseconds, cost])
            }
            // A stopped run's solution still has a cost. A model's is only its number of variables.
            Some(entry) if entry.run.cost.is_some() && entry.run.objective.is_none() => {
                let stopped = entry.ending().word();
                json!([stopped, stopped, stopped, entry.cost()])
            }
            _ => json!(instance.ending(configuration).word()),
        };
        json!({
            "name": instance.label.to_string(),
            "results": (0..self.configurations.len()).map(measures).collect::<Vec<_>>(),
        })
    }
}

fn swatch(index: usize) -> String {
    svg((Look::SWATCH_WIDTH, 18.0), "its line", &Look(index).swatch(0.0, 9.0))
}

fn legend(names: &[String]) -> String {
    let entry = |(index, name): (usize, &String)| {
        let (name, swatch) = (escaped(name), swatch(index));
        format!(
            r#"<li><input type="checkbox" checked autocomplete="off" aria-label="Show {name}"><button aria-pressed="false">{swatch}<span>{name}</span></button></li>"#
        )
    };
    names.iter().enumerate().map(entry).collect()
}

/// Small plots of one line each, if there are too many lines to follow on paper.
fn lines_alone(names: &[String], charts: &[Chart]) -> String {
    let charts = charts.iter().filter(|chart| !chart.is_empty());
    let frames: Vec<_> = charts.map(|chart| chart.at_size(SMALL_SIZE)).collect();
    if names.len() <= MOST_LINES_TOGETHER || frames.is_empty() {
        return String::new();
    }
    let figure = |(index, name): (usize, &String)| {
        let plots: String =
            frames.iter().map(|frame| svg(SMALL_SIZE, name, &frame.alone(index))).collect();
        let caption = swatch(index) + &element("span", name);
        format!("<figure><figcaption>{caption}</figcaption>{plots}</figure>\n")
    };
    format!(
        include_str!("lines_alone.html"),
        backdrops = frames.iter().map(|frame| frame.backdrop()).collect::<String>(),
        figures = names.iter().enumerate().map(figure).collect::<String>(),
    )
}

impl Appendix {
    fn reproduction(&self) -> String {
        if self.facts.is_empty() && self.files.is_empty() {
            return String::new();
        }
        let buttons = |name: &str| {
            let name = escaped(name);
            format!(
                r#"<p class="buttons"><button class="copy">Copy</button> <button class="save" data-name="{name}">Save {name}</button></p>"#
            )
        };
        // HTML drops a line break that comes first in a `pre`, so the text's own is kept by one more.
        let script = self.script.as_ref().map(|script| {
            let (class, promise) = match script.lines().count() {
                ..=MOST_LINES_PRINTED => ("short", format!("<p>The script below {REPEATS}</p>")),
                _ => ("long", format!(
                    r#"<p class="on-screen">The script below {REPEATS}</p><p class="on-paper">The page itself has a script, too long to print, that {REPEATS}</p>"#
                )),
            };
            let (text, buttons) = (escaped_lines(script), buttons("repeat.sh"));
            format!(
                "{promise}<div class=\"file\"><pre id=\"script\" class=\"{class}\" tabindex=\"0\">\n{text}</pre>{buttons}</div>"
            )
        });
        let file = |(name, text): &(String, String)| {
            let (summary, text) = (element("summary", name), escaped_lines(text));
            let buttons = buttons(name);
            format!(
                "<details class=\"file\">{summary}<pre tabindex=\"0\">\n{text}</pre>{buttons}</details>"
            )
        };
        let fact = |(label, fact): &(String, String)| element("dt", label) + &element("dd", fact);
        format!(
            include_str!("reproduction.html"),
            facts = self.facts.iter().map(fact).collect::<String>(),
            advice = self.advice.iter().map(|words| element("p", words)).collect::<String>(),
            script = script.unwrap_or_default(),
            files = self.files.iter().map(file).collect::<String>(),
        )
    }
}

impl Entry {
    /// The columns from `cost` to `time`.
    fn figures(&self, instance: &InstanceRuns) -> [Cell; 9] {
        let (run, stats) = (&self.run, self.run.stats);
        let cost = run.figure().map(Number::brief).unwrap_or_default();
        let optimal = if run.optimal { "yes" } else { "-" };
        [
            Cell::number(run.figure().map(Number::to_f64), |_| cost.clone()),
            Cell::number(Some(f64::from(u8::from(run.optimal))), |_| optimal.to_owned()),
            Cell::decimal(run.cost.and(instance.best()).map(|best| self.cost_over(best))),
            Cell::count(Some(stats.expanded as f64)),
            Cell::count(Some(stats.generated as f64)),
            Cell::count(stats.expanded_before_last_layer.map(|count| count as f64)),
            Cell::decimal(self.branching_factor(instance)),
            Cell::bytes(stats.bytes),
            Cell::number(Some(stats.elapsed.as_secs_f64()), duration),
        ]
    }
}
