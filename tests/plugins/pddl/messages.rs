//! What a faulty file is told.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use statewalk::problems::pddl::{Strips, Task};
use statewalk::{AStar, Budget, CancelToken, Search};

use super::{COURIER, EXAMPLES, GARDEN, HOUSE, MORNING, SOLO, STAGE, edited};

#[track_caller]
fn refusal(domain: &str, problem: &str) -> String {
    Task::new(domain, problem).unwrap_err().to_string()
}

/// Makes each edit in whichever file has the old text. The error must be on the edited line.
#[track_caller]
fn assert_faults(domain: &str, problem: &str, cases: &[[&str; 3]]) {
    for [old, new, message] in cases {
        let (file, text, found) = match domain.contains(old) {
            true => ("domain", domain, refusal(&edited(domain, old, new), problem)),
            false => ("problem", problem, refusal(domain, &edited(problem, old, new))),
        };
        let line = 1 + text[..text.find(old).unwrap()].matches('\n').count();
        let expected = format!("{file}: line {line}: {message}");
        assert!(found.starts_with(&expected), "after `{new}`:\n   {found}\nis not\n   {expected}");
    }
}

#[test]
#[rustfmt::skip]
fn an_unknown_name_gets_its_line_and_a_suggestion() {
    assert_faults(HOUSE, GARDEN, &[
        ["(holding ?key))", "(holdin ?key))", "unknown predicate `holdin`; did you mean `holding`?"],
        ["(robot-in garden)", "(robot-in gardn)", "unknown object `gardn`; did you mean `garden`?"],
        ["brass - key", "brass - keys", "unknown type `keys`; did you mean `key`?"],
        ["(robot-in ?to)", "(robot-in ?too)", "unknown parameter `?too`; did you mean `?to`?"],
        ["(robot-in ?here)", "(robot-in here)", "unknown object `here`; did you mean `?here`?"],
        [":precondition", ":preconditions", "unknown keyword `:preconditions`; did you mean `:precondition`?"],
        ["(:predicates", "(predicates", "unknown section `predicates`; did you mean `:predicates`?"],
    ]);
    assert_faults(COURIER, MORNING, &[["(cycling-time depot farm)", "(cycle-time depot farm)", "unknown function `cycle-time`; did you mean `cycling-time`?"]]);
}

#[test]
#[rustfmt::skip]
fn a_wrong_number_of_arguments_or_a_wrong_type_is_named() {
    assert_faults(HOUSE, GARDEN, &[
        ["(robot-in hall)", "(robot-in)", "`robot-in` takes 1 argument, but `(robot-in)` gives it 0"],
        ["(fits ?key ?door)", "(fits ?key ?door ?here)", "`fits` takes 2 arguments, but `(fits ?key ?door ?here)` gives it 3"],
        ["(fits brass front-door)", "(fits front-door brass)", "argument 1 of `fits` must be of type `key`, but `front-door` is of type `door`"],
        ["(fits ?key ?door)", "(fits ?key ?here)", "argument 2 of `fits` must be of type `door`, but `?here` is of type `room`"],
    ]);
    assert_faults(COURIER, MORNING, &[["(at letter market)", "(at farm market)", "argument 1 of `at` must be of type `parcel` or `vehicle`, but `farm` is of type `place`"]]);
}

#[test]
#[rustfmt::skip]
fn wider_pddl_is_refused_by_name() {
    assert_faults(HOUSE, GARDEN, &[
        ["(robot-in ?to)", "(oneof (hand-full) (robot-in ?to))", "`oneof` is not supported (uncertainty)"],
        ["(robot-in ?to)", "(probabilistic 0.5 (robot-in ?to))", "`probabilistic` is not supported (uncertainty)"],
        ["(robot-in garden)", "(or (hand-full) (preference p (robot-in garden)))", "`preference` is not supported"],
        ["(:action drop", "(:durative-action drop", "`:durative-action` is not supported (an action with a duration"],
        ["(robot-in hall)", "(at 10 (robot-in hall))", "`at` is not supported (a fact that comes true at a time)"],
    ]);
    assert_faults(COURIER, MORNING, &[
        ["(increase (total-cost) 5)", "(decrease (total-cost) 5)", "`decrease` is not supported (a number that changes)"],
        ["(increase (total-cost) 5)", "(increase (driving-time depot depot) 5)", "`increase` is not supported (a number that changes)"],
        ["(increase (total-cost) 5)", "(increase (total-cost) (* 2 3))", "`*` is not supported (arithmetic)"],
        ["(at ?van depot)", "(< (total-cost) 9)", "`<` is not supported (a comparison of numbers)"],
        ["(at ?van depot)", "(= (total-cost) 9)", "`=` is not supported (a comparison of numbers)"],
        ["(increase (total-cost) 5)", "(when (and) (increase (total-cost) 5))", "`increase` is not supported (a cost under `when` or `forall`)"],
        ["minimize", "maximize", "`:metric` is not supported (a metric other than `minimize (total-cost)`)"],
    ]);
}

#[test]
#[rustfmt::skip]
fn a_slip_is_never_read_as_something_else() {
    assert_faults(HOUSE, GARDEN, &[
        [":effect (not (locked ?door))", ":effect (not (locked ?door)) (hand-full)", "`(hand-full)` follows no keyword"],
        ["(:goal (robot-in garden))", "(:goal (robot-in garden) (hand-full))", "`:goal` takes one fact, or several joined by `(and …)`"],
        ["(:goal", "(:init) (:goal", "this is a second `(:init`"],
        ["(:goal", "(:action a) (:goal", "`(:action` belongs in the domain"],
        ["brass - key", "brass - key hall - door", "`hall` is given two types, `room` and `door`"],
        ["brass - key", "brass - (either key door)", "`brass` is given two types, `key` and `door`"],
        ["(robot-in hall)", "(robot-in h\u{fffd}ll)", "`h\u{fffd}ll` is not UTF-8"],
        ["(?from ?to - room ?door", "(?from ?from - room ?door", "the parameter `?from` is declared twice"],
        ["(?from ?to - room ?door", "(?from to - room ?door", "expected a parameter such as `?x`"],
        ["kitchen hall garden", "kitchen, hall, garden", "`kitchen,` holds a comma"],
        ["(locked front-door)", "(locked front-door) (not (locked front-door))", "`:init` says that this fact is both true and false"],
        ["; kitchen --", "# kitchen --", "`#` is outside all brackets; a comment begins with `;`"],
    ]);
    assert_faults(COURIER, MORNING, &[
        ["(total-cost) 5)", "(total-cost) -5)", "the cost -5 is negative"],
        ["(total-cost) 5)", "(total-cost) 5000000000)", "the cost 5000000000 is above 4294967295"],
        ["(total-cost) 5)", "(total-cost) 0.1234567)", "the cost 0.1234567 has more than 6 decimal places"],
        ["(total-cost) 5)", "(total-cost) 1,5)", "expected a number such as 3 or 2.5, found `1,5`"],
        ["(total-cost) 5)", "(total-cost) nan)", "expected a number"],
        ["(total-cost) 5)", "(total-cost) driving-time)", "`driving-time` takes 2 arguments"],
        ["market farm - place", "market farm - place depot - parcel", "`depot` is given two types"],
        ["(cycling-time farm depot) 20", "(cycling-time depot farm) 20", "`(cycling-time depot farm)` is given two values"],
    ]);
}

#[test]
#[rustfmt::skip]
fn a_misplaced_or_misshapen_formula_is_told_how_it_is_written() {
    assert_faults(HOUSE, GARDEN, &[
        ["(robot-in ?here)", "(when (hand-full) (robot-in ?here))", "`when` belongs in an effect; a condition has `imply`"],
        ["(robot-in ?here)", "(imply (robot-in ?here))", "`imply` takes two conditions"],
        ["(robot-in ?here)", "(exists ?r (robot-in ?r))", "expected parameters in brackets"],
        ["(robot-in ?here)", "(forall (?k - key) (holding ?k) (hand-full))", "`forall` takes variables and one formula"],
        ["(robot-in ?here)", "(exists (?k - key) (holding ?k)) (holding ?k)", "unknown parameter `?k`"],
        ["(robot-in ?to)", "(or (hand-full) (robot-in ?to))", "an effect must say which facts hold"],
        ["(robot-in ?to)", "(when (hand-full) (robot-in ?to) (hand-full))", "`when` takes a condition and one effect"],
        ["(robot-in hall)", "(or (robot-in hall) (robot-in garden))", "`:init` must say which facts hold"],
    ]);
    assert_faults(STAGE, SOLO, &[
        ["(closed ?switch))) (closed ?switch))", "(closed ?switch))) (live mains))", "an effect cannot change `live`, which is derived"],
        ["(:init", "(:init (live mains)", "`:init` cannot"],
    ]);
}

#[test]
fn a_cycle_through_negation_names_its_predicates() {
    let domain = |last: &str| {
        format!(
            "(define (domain d) (:predicates (a) (b) (c) (d) (p))
               (:derived (d) (not (a)))
               (:derived (a) (or (p) (b)))
               (:derived (b) (c))
               (:derived (c) {last}))"
        )
    };
    let problem = "(define (problem p) (:goal (d)))";
    for last in ["(not (a))", "(imply (a) (p))", "(not (exists (?x) (and (p) (a))))"] {
        let cycle = "a derived predicate cannot depend on its own negation, as in the cycle `a` → `b` → `c` → `a`";
        assert_eq!(refusal(&domain(last), problem), format!("domain: line 3: {cycle}"));
    }
    assert!(Task::new(&domain("(not (not (a)))"), problem).is_ok());
}

#[test]
fn an_unclosed_bracket_is_found_where_it_opened() {
    for text in [HOUSE, GARDEN, COURIER, MORNING] {
        let mut open = Vec::new();
        for (place, letter) in text.char_indices().filter(|(_, letter)| "()".contains(*letter)) {
            if letter == '(' {
                open.push(place);
                continue;
            }
            // Of brackets that close side by side, any one could be the one that is missing.
            let closers = text[place..].chars().take_while(|&next| next == ')').count();
            let outermost = open[open.len() - closers];
            let line = 1 + text[..outermost].matches('\n').count();
            let error =
                Task::new(&format!("{} {}", &text[..place], &text[place + 1..]), "").unwrap_err();
            assert!(error.message.ends_with("is never closed"), "{error}");
            assert_eq!(
                error.line,
                Some(line),
                "{error}, without the last bracket of\n{}",
                &text[..=place]
            );
            open.pop();
        }
    }
}

#[test]
fn a_bracket_too_many_is_found_where_it_ends_the_definition() {
    let early = "the `(define` ends here, before the `:action` on line 19";
    assert_faults(HOUSE, GARDEN, &[["(not (robot-in ?from))", "(not (robot-in ?from)))", early]]);
    assert_faults(
        HOUSE,
        GARDEN,
        &[["(robot-in garden)", "(robot-in garden))", "this `)` closes nothing"]],
    );
}

#[test]
fn swapped_or_mismatched_files_are_recognised() {
    assert!(refusal(GARDEN, HOUSE).contains("the domain and the problem are swapped"));
    assert!(refusal(HOUSE, HOUSE).ends_with("this is a domain, where a problem is wanted"));
    assert!(refusal(GARDEN, GARDEN).ends_with("this is a problem, where a domain is wanted"));
    assert!(
        refusal(HOUSE, MORNING).ends_with("(the problem is for the domain `courier`, not `house`)")
    );
    assert_eq!(refusal(HOUSE, "; empty"), "problem: there is no `(define …)` in it");
}

#[test]
fn input_past_a_stated_limit_is_refused() {
    let nested = |depth: usize| {
        let goal =
            format!("{}(robot-in garden){}", "(and ".repeat(depth - 3), ")".repeat(depth - 3));
        edited(GARDEN, "(robot-in garden)", &goal)
    };
    assert!(Task::new(HOUSE, &nested(100)).is_ok());
    for depth in [101, 1_000_000] {
        assert!(refusal(HOUSE, &nested(depth)).ends_with("brackets nest more than 100 deep"));
    }
    let names =
        |prefix: &str, count| (0..count).map(|n| format!(" {prefix}{n}")).collect::<String>();
    let wide = edited(
        HOUSE,
        "?door - door)\n    :pre",
        &format!("?door - door{})\n :pre", names("?p", 62)),
    );
    assert!(refusal(&wide, GARDEN).ends_with("`walk` has more than 64 parameters"));
    let typed = edited(HOUSE, "(:types", &format!("(:types{}", names("t", 1000)));
    assert!(refusal(&typed, GARDEN).ends_with("there are more than 1000 types"));
}

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "", "", "", "(", ")", "()", "(and)", "(not)", "-", "?", "?from", ";", "=", "and", "not", "either", "(either)", "object",
    "(total-cost)", "0", "-1", "4294967295", ".", "1e9", ":effect", ":action", "(:action)", "(define)", "or", "imply", "forall", "exists", "when", ":derived", "é", "\u{0}", "\r",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(17),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// Each damage puts a piece, or else another word of the files, in place of a word or before it.
    #[test]
    fn a_damaged_file_is_refused_with_its_place_or_is_searched(
        (domain, problem) in select(&EXAMPLES[..]),
        damages in vec((any::<Index>(), any::<Index>(), select(PIECES), 0..=1_usize), 1..3),
    ) {
        let spaced = format!("{domain} \u{1} {problem}").replace('(', " ( ").replace(')', " ) ").replace('\n', " \n");
        let mut words: Vec<_> = spaced.split(' ').filter(|word| !word.is_empty()).collect();
        for (place, source, piece, removed) in damages {
            let (place, other) = (place.index(words.len()), *source.get(&words));
            words.splice(place..place + removed, [if piece.is_empty() { other } else { piece }]);
        }
        let text = words.join(" ");
        let (domain, problem) = text.split_once('\u{1}').unwrap_or((&text, ""));
        match Task::new(domain, problem) {
            Err(error) => prop_assert!(error.line.is_some() || error.message.contains("no `(define"), "{error}"),
            Ok(task) => {
                let task = Strips::within(&task, &CancelToken::new(), 1 << 26).unwrap();
                let outcome = Search::new(AStar::new(), &task).run(&Budget::new().expansions(5));
                prop_assert!(outcome.err().is_none_or(|error| error.to_string().contains("overflow")));
            }
        }
    }
}
