#![cfg(feature = "problems")]
//! The layer `job` as a front uses it: with no command, no threads and no files.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};

use statewalk::job::{About, Catalogue, Configuration, CountRequest, Failure, Host, Input};
use statewalk::job::{Instance, Instances, Job, Many, Plugin, Puzzle, Request, Session, Silent};
use statewalk::lab::{CostBound, Number, Status};
use statewalk::problems::eight_puzzle::{EightPuzzle, EightPuzzlePlugin};
use statewalk::problems::queens::{Queens, QueensPlugin};
use statewalk::{Budget, InputError, Problem, Random, SearchError, Shape, Show};

fn bundled() -> Catalogue {
    Catalogue::new().with(EightPuzzlePlugin).with(QueensPlugin)
}

fn only(session: &Session<'_>, text: &str) -> Instance {
    session.read(text).unwrap().remove(0).unwrap()
}

fn astar(session: &Session<'_>, instance: &Instance, heuristic: &str) -> Configuration {
    session.configuration(instance, Some("astar"), Some(heuristic)).unwrap()
}

#[test]
fn a_catalogue_names_what_each_problem_offers() {
    let catalogue = bundled();
    let [tiles, queens] = catalogue.problems()[..] else { panic!("there are two") };
    let offers = |about: &About, name: &str| about.strategy_names().iter().any(|it| it == name);
    assert!(offers(tiles, "bidirectional") && !offers(tiles, "annealing"));
    assert!(offers(queens, "annealing") && !offers(queens, "bidirectional"));
    assert_eq!(tiles.heuristic_names(), ["none", "manhattan", "misplaced"]);
    assert!(queens.methods.contains(&"bitmask") && tiles.methods.is_empty());
    let refusal = catalogue.open("quens", &Silent).err().unwrap();
    assert_eq!(refusal.to_string(), "unknown problem `quens`; did you mean `queens`?");
}

#[test]
fn a_board_is_generated_compared_checked_explored_and_traced() {
    let catalogue = bundled();
    let mut session = catalogue.open("eight-puzzle", &Silent).unwrap();
    let board = only(&session, "231584675");
    let row = |it: &Configuration| session.solve(&board, it).unwrap();
    let rows = Vec::from_iter(session.comparison(&board, &[], &[]).unwrap().iter().map(row));
    let optimal =
        Vec::from_iter(rows.iter().filter(|it| it.optimal).map(|it| (&it.strategy[..], it.cost)));
    assert_eq!(optimal, ["bfs", "astar"].map(|name| (name, Some(Number::Whole(22)))));
    assert_eq!(session.explore(&board, &mut |_, _| {}).unwrap().states, 181_440);

    let near = only(&session, &session.generate("", Some(2), &mut Random::new(0)).unwrap());
    let trace = session.trace(&near, &astar(&session, &near, "misplaced"), 100).unwrap();
    assert!(trace.text().contains("Solved with cost 2"));

    session.limits.budget = Budget::new().expansions(50);
    let (heuristic, check) = session.check(&board, None).unwrap();
    assert_eq!((&heuristic[..], check.findings.len(), check.admissible), ("manhattan", 0, None));
    let stopped = session.solve(&board, &astar(&session, &board, "manhattan")).unwrap();
    assert_eq!((stopped.status, stopped.stats.expanded), (Status::Stopped, 50));
}

#[test]
fn queens_are_counted_by_each_method_and_with_options() {
    let catalogue = bundled();
    let mut session = catalogue.open("queens", &Silent).unwrap();
    let count = |session: &Session<'_>, method| {
        let mut request = CountRequest::default();
        request.method = method;
        session.count(&only(session, "8"), &request).unwrap().solutions
    };
    assert_eq!([None, Some("generic"), Some("array")].map(|it| count(&session, it)), [92; 3]);
    session.set_option("place", "0,0").unwrap();
    assert_eq!(count(&session, None), 4);
    assert!(session.set_option("goal", "first").is_err());
    assert!(session.count_paths(&only(&session, "8"), None, None).is_err());
}

/// Has one file, and keeps what it is told.
struct Memory(Mutex<Vec<String>>);

impl Host for Memory {
    fn say(&self, message: &str) {
        self.0.lock().unwrap().push(message.to_owned());
    }

    fn read(&self, path: &str) -> Result<String, InputError> {
        if path == "words" { Ok("# First\none\n".to_owned()) } else { Silent.read(path) }
    }
}

struct Talkative;

impl Plugin for Talkative {
    fn about(&self) -> About {
        About::new("talk", "").comments('#')
    }

    fn read(&self, input: &Input<'_>) -> Result<Instances, InputError> {
        input.say(&format!("{} lines", input.text.lines().count()));
        Ok(vec![Ok(Instance::new("one", |request| Err(request.out_of_memory("no room"))).line(2))])
    }
}

#[test]
fn files_come_from_the_host_and_messages_go_to_it() {
    let (catalogue, host) = (Catalogue::new().with(Talkative), Memory(Mutex::default()));
    let session = catalogue.open("talk", &host).unwrap();
    let [Ok(instance), Err(missing)] = &session.read_files(&["words", "Cargo.toml"]).unwrap()[..]
    else {
        panic!("only the host's file is read")
    };
    assert_eq!((&instance.name[..], instance.title.as_deref()), ("words: one", Some("First")));
    assert_eq!(missing.file.as_deref(), Some("Cargo.toml"));
    let run = session.solve(instance, &astar(&session, instance, "none")).unwrap();
    assert_eq!(run.status, Status::Stopped);
    assert_eq!(*host.0.lock().unwrap(), ["2 lines", "no room; --memory-limit allows more"]);
}

/// Makes its jobs by hand, in the way that the text names.
struct ByHand;

impl Plugin for ByHand {
    fn about(&self) -> About {
        About::new("by-hand", "")
    }

    fn read(&self, input: &Input<'_>) -> Result<Instances, InputError> {
        let way = input.text.to_owned();
        Ok(vec![Ok(Instance::new(input.text, move |_| {
            let puzzle: EightPuzzle = "1 2 3/4 _ 6/7 5 8".parse()?;
            Ok(match way.as_str() {
                "path" => Job::path(puzzle).job(),
                "informed" => Job::informed(puzzle).job(),
                _ => Job::constraint(Queens::new(4)?),
            })
        }))])
    }
}

#[test]
fn a_job_needs_no_abilities_and_only_an_informed_one_is_not_explored() {
    let catalogue = Catalogue::new().with(ByHand);
    let session = catalogue.open("by-hand", &Silent).unwrap();
    for (way, cost) in [("path", 2), ("informed", 2), ("constraint", 4)] {
        let instance = only(&session, way);
        let run = session.solve(&instance, &astar(&session, &instance, "none")).unwrap();
        assert_eq!(run.cost, Some(Number::Whole(cost)));
        assert_eq!(session.explore(&instance, &mut |_, _| {}).is_err(), way == "informed");
    }
}

/// Three steps in a row. Its text is the method in which it fails, or `eager`, or a step's cost.
struct Line {
    text: String,
    has_failed: Cell<bool>,
}

impl Line {
    fn puzzle() -> Puzzle<Self> {
        let parse = |text: &str| {
            Ok::<_, String>(Self { text: text.to_owned(), has_failed: Cell::new(false) })
        };
        Puzzle::new("line", "", parse)
    }

    fn fails_in(&self, method: &str) -> bool {
        self.has_failed.set(self.has_failed.get() || self.text == method);
        self.has_failed.get()
    }
}

impl Problem for Line {
    type State = u8;
    type Code = u8;
    type Action = char;
    type Cost = u128;

    fn start(&self) -> u8 {
        0
    }
    fn encode(&self, &place: &u8) -> u8 {
        place
    }
    fn successors(&self, &place: &u8, mut emit: impl FnMut(char, u8, u128)) {
        if place < 3 && !self.fails_in("successors") {
            emit('>', place + 1, self.text.parse().unwrap_or(1));
        }
    }
    fn is_goal(&self, &place: &u8) -> bool {
        place == 3
    }
    fn why_unsolvable(&self, _: &u8) -> Option<String> {
        self.fails_in("why_unsolvable").then(String::new)
    }
    fn shape(&self) -> Shape {
        if self.text == "eager" { Shape::new().may_overestimate() } else { Shape::new() }
    }
    fn has_failed(&self) -> bool {
        self.has_failed.get()
    }
}

impl Show for Line {
    fn show_state(&self, place: &u8) -> String {
        self.fails_in("show_state");
        place.to_string()
    }
    fn show_action(&self, action: &char) -> String {
        action.to_string()
    }
}

#[test]
fn no_request_answers_for_a_problem_that_has_failed() {
    let catalogue = Catalogue::new().with(Line::puzzle());
    let session = catalogue.open("line", &Silent).unwrap();
    let refusals = |text: &str| {
        let (line, mut rows) = (only(&session, text), 0);
        let astar = astar(&session, &line, "default");
        let mut each = |_| {
            rows += 1;
            ControlFlow::Continue(())
        };
        let results = [
            session.solve(&line, &astar).err(),
            session.solve_many(&line, &astar, Many::All, &mut each).err(),
            session.solve_many(&line, &astar, Many::Paths, &mut each).err(),
            session.trace(&line, &astar, 100).err(),
            session.count_paths(&line, None, None).err(),
            session.check(&line, None).err(),
            session.explore(&line, &mut |_, list| drop(list(&mut |_, _| Ok(())))).err(),
        ];
        (results.map(|it| matches!(it, Some(Failure::Search(SearchError::ProblemFailed)))), rows)
    };
    assert_eq!(refusals("sound"), ([false; 7], 2));
    assert_eq!(refusals("successors"), ([true; 7], 0));
    // An exploration asks for no proof, and a count and a clean check show no state.
    assert_eq!(refusals("why_unsolvable"), ([true, true, true, true, true, true, false], 0));
    assert_eq!(refusals("show_state"), ([true, true, true, true, false, false, true], 0));
}

#[test]
fn a_whole_bound_on_cost_is_exact_at_any_size() {
    let catalogue = Catalogue::new().with(Line::puzzle());
    let mut session = catalogue.open("line", &Silent).unwrap();
    for step in [1, (1 << 53) + 1, (1_u128 << 100) + 1] {
        let line = only(&session, &step.to_string());
        let bounds = [format!("{}", 3 * step), format!("{}.75", 3 * step - 1)];
        let statuses = bounds.map(|bound| {
            session.limits.max_cost = Some(bound.parse::<CostBound>().unwrap());
            session.solve(&line, &astar(&session, &line, "none")).unwrap().status
        });
        assert_eq!(statuses, [Status::Solved, Status::Stopped], "{step}");
    }
}

#[test]
fn only_a_heuristic_that_is_declared_to_overestimate_proves_nothing() {
    let proves = |puzzle: Puzzle<Line>, text: &str, heuristics: &[&str]| {
        let catalogue = Catalogue::new().with(puzzle);
        let session = catalogue.open("line", &Silent).unwrap();
        let line = only(&session, text);
        let run = |name: &&str| session.solve(&line, &astar(&session, &line, name)).unwrap();
        Vec::from_iter(heuristics.iter().map(run).map(|run| run.optimal))
    };
    let named = Line::puzzle()
        .heuristic("before", |_, _| Some(0))
        .prepared_heuristic("high[:N]", |_, _| Ok(|_: &_, _: &_| Some(0)))
        .may_overestimate()
        .heuristic("after", |_, _| Some(0));
    assert_eq!(proves(named, "a", &["before", "high", "after", "none"]), [true, false, true, true]);
    assert_eq!(proves(Line::puzzle().may_overestimate(), "a", &["default", "none"]), [false, true]);
    assert_eq!(proves(Line::puzzle(), "eager", &["default", "none"]), [false, true]);
}

#[test]
fn a_heuristic_is_prepared_once_for_an_instance_or_for_all() {
    static PREPARED: AtomicU32 = AtomicU32::new(0);
    let prepare = |request: &Request<'_>| {
        PREPARED.fetch_add(1, Ordering::Relaxed);
        match request.parameter {
            Some("bad") => Err(InputError::new("refused")),
            _ => Ok(|_: &Line, _: &u8| Some(0)),
        }
    };
    let puzzle = Line::puzzle()
        .prepared_heuristic("each[:N]", move |_, request| prepare(request))
        .shared_heuristic("all[:N]", prepare);
    let catalogue = Catalogue::new().with(puzzle);
    let session = catalogue.open("line", &Silent).unwrap();
    let preparations = |name: &str| {
        let runs =
            [("a", ""), ("a", ":9"), ("a", ""), ("b", ":bad"), ("b", ""), ("b", ""), ("a", ":9")];
        runs.map(|(text, parameter)| {
            let line = only(&session, text);
            let run = session.solve(&line, &astar(&session, &line, &format!("{name}{parameter}")));
            assert_eq!(run.is_err(), parameter == ":bad");
            PREPARED.swap(0, Ordering::Relaxed)
        })
    };
    assert_eq!(preparations("each"), [1, 1, 0, 1, 1, 0, 1]);
    assert_eq!(preparations("all"), [1, 1, 0, 1, 0, 0, 0]);
}

#[test]
fn only_a_heuristic_that_says_so_takes_a_parameter() {
    let names = ["plain", "table[:MIB]", "table:huge"].into_iter();
    let puzzle = names.fold(Line::puzzle(), |puzzle, name| {
        puzzle.prepared_heuristic(name, |_, request| {
            let told = format!("{} {:?}", request.heuristic, request.parameter);
            Err::<fn(&Line, &u8) -> _, _>(InputError::new(told))
        })
    });
    let catalogue = Catalogue::new().with(puzzle);
    let session = catalogue.open("line", &Silent).unwrap();
    let line = only(&session, "a");
    let told =
        |typed| session.solve(&line, &astar(&session, &line, typed)).unwrap_err().to_string();
    let expected = ["table None", "table Some(\"64\")", "table:huge None"];
    assert_eq!(["TABLE", "Table: 64", "table:huge"].map(told), expected);
    for typed in ["plain:64", "table:", "none:1", "tabel:64"] {
        assert!(session.configuration(&line, None, Some(typed)).is_err(), "{typed}");
    }
}

#[test]
fn a_lent_search_pauses_steps_and_lists_its_states() {
    const START: &str = "4 1 3/7 2 6/5 8 0";
    let catalogue = bundled();
    let mut session = catalogue.open("eight-puzzle", &Silent).unwrap();
    session.lists_states = true;
    let board = only(&session, "413726580");
    let configuration = astar(&session, &board, "manhattan");
    let mut reports = Vec::new();
    let lent = session.with_search(&board, &configuration, &mut |search| {
        let events = search.step(&Budget::new()).unwrap();
        assert_eq!((&events[0].state[..], events[0].h), (START, Some(Number::Whole(6))));
        for budget in [Budget::new().expansions(2), Budget::new()] {
            search.run(&budget).unwrap();
            reports.push(search.report().unwrap());
        }
        assert!(search.step(&Budget::new()).unwrap().is_empty());
    });
    let (whole, ()) = (session.solve(&board, &configuration).unwrap(), lent.unwrap());
    assert_eq!(reports[0].stats.expanded, 3);
    assert_eq!(reports[0].closest.as_ref().unwrap().cost, Some(Number::Whole(3)));
    assert_eq!((&reports[1].states, reports[1].stats.expanded), (&whole.states, 8));
    let states = Vec::from_iter(whole.states.as_ref().unwrap().iter());
    assert_eq!((states.len(), states[0], Some(states[8])), (9, START, whole.end.as_deref()));
}
