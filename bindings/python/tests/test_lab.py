"""The checker, comparisons, traces and the notebook."""

import html.parser
import json
import pickle
import shutil
import subprocess
import sys

import nbclient
import nbformat
import pandas
import pytest

import statewalk
from puzzles import CHECKOUT, STRATEGIES, Edges, Grid, Line, Tiles, changed
from statewalk import check, compare, solve, trace

HOSTILE = '"></iframe></script><script>throw 1</script>&amp;'


def tags(text):
    found, parser = [], html.parser.HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(text)
    return found


def test_check_draws_the_state_where_a_heuristic_fails():
    puzzle = Tiles("413025")
    assert check(puzzle) and check(puzzle).complete and check(puzzle).admissible

    def with_the_blank(board):
        return sum(tile != (cell + 1) % 6 for cell, tile in enumerate(board))

    result = check(puzzle, with_the_blank)
    finding = result.findings[0]
    assert not result and result.admissible is False and finding.kind == "overestimate"
    assert with_the_blank(finding.state) == 2 and solve(Tiles(finding.state)).cost == 1
    cells = [str(tile or ".") for tile in finding.state]
    assert f"  at  {' '.join(cells[:3])}\n      {' '.join(cells[3:])}" in str(result)


def test_a_partial_check_establishes_nothing():
    result = check(Line(), max_expanded=50)
    assert (result.complete, result.admissible) == (False, None) and "not established" in str(result)


def test_check_holds_the_flags_and_the_key_against_the_rules():
    assert check(changed(Edges("S-A 1, A-G 2"), equal_steps=True)).findings[0].kind == "false-shape"
    assert "code-collision" in [it.kind for it in check(changed(Grid(3), key=min), "none").findings]


def test_a_comparison_is_rows_for_pandas():
    boards = {"near": Tiles("123456708"), "far": Tiles("413726580")}
    rows = compare(boards, ["bfs", "astar"], {"own": "misplaced", "zero": lambda _: 0}, repeat=2)
    frame = pandas.DataFrame(rows)
    assert frame[["instance", "strategy", "heuristic", "cost"]].values.tolist() == [
        [name, *run, cost]
        for name, cost in (("near", 1), ("far", 8))
        for run in (("bfs", "none"), ("astar", "own"), ("astar", "zero"))
    ]
    assert frame.expanded[4] == solve(boards["far"], heuristic="misplaced").expanded
    assert set(frame.repeats) == {2} and json.dumps(rows) and "astar" in str(rows)


def test_every_strategy_of_the_command_runs_on_a_puzzle_in_python():
    own, bundled = (compare(it, "all") for it in (Grid(3), statewalk.problem("grid", "S../.../..G")))
    assert [row["strategy"] for row in own] == [row["strategy"] for row in bundled]
    assert {row["strategy"].split(":")[0] for row in own} | {"auto"} == set(STRATEGIES)


def test_heuristics_with_one_name_stay_apart():
    rows = compare((Grid(side) for side in (2, 3)), "astar", iter([lambda _: 0, lambda _: 0, "default"]))
    assert [row["heuristic"] for row in rows] == ["lambda", "lambda-2", "default"] * 2
    assert [row["instance"] for row in rows] == ["Grid 1"] * 3 + ["Grid 2"] * 3


def test_a_comparison_warns_of_runs_that_disagree():
    with pytest.warns(UserWarning, match="astar.*5.*2"):
        compare(Edges("S-A 1, A-G 1, S-G 5", A=10), "astar, ucs")


def test_pages_and_texts_are_saved_by_their_endings(tmp_path):
    replay, rows = trace(Grid(2)), compare(Grid(2))
    for page, name, beginning in (
        (replay, "a.html", "<!doctype"),
        (replay, "a.dot", "digraph"),
        (replay, "a.trace.json", "{"),
        (replay, "a.txt", "astar"),
        (rows, "b.HTML", "<!doctype"),
        (rows, "b.svg", "<svg"),
    ):
        page.save(tmp_path / name)
        assert (tmp_path / name).read_text(encoding="utf-8").startswith(beginning)
    with pytest.raises(ValueError, match="must end in"):
        replay.save(tmp_path / "a.png")
    with pytest.raises(FileNotFoundError, match="nowhere"):
        replay.save(tmp_path / "nowhere" / "a.html")


def test_a_trace_holds_one_search_or_two_and_may_be_cut():
    assert repr(trace(Grid(3), ["bfs", "astar"])).count("Solved with cost 4") == 2
    assert trace(Line(), max_events=20).is_cut and not trace(Grid(3)).is_cut
    with pytest.raises(statewalk.InputError, match="at most two"):
        trace(Grid(3), "bfs, dfs, astar")


def hostile_pages():
    puzzle = changed(Grid(3), show=lambda cell: f"{HOSTILE}{cell}")
    return [
        trace(puzzle),
        trace(Tiles("123456708"), ["bfs", "astar"]),
        compare({HOSTILE: puzzle, "other": Grid(2)}),
    ]


def test_a_cell_is_one_sandboxed_frame_whatever_the_texts():
    for page in hostile_pages():
        ((tag, attributes),) = tags(page._repr_html_())
        assert (tag, attributes["srcdoc"]) == ("iframe", page.html())
        assert "allow-same-origin" not in attributes["sandbox"] and "<script>throw" not in page.html()


@pytest.mark.skipif(not shutil.which("chromium"), reason="it needs Chromium")
def test_pages_in_one_document_play_apart_with_no_network(tmp_path):
    playwright = pytest.importorskip("playwright.sync_api")
    notebook = tmp_path / "notebook.html"
    notebook.write_text(
        "<meta charset=utf-8>" + "".join(it._repr_html_() for it in hostile_pages()), encoding="utf-8"
    )
    with playwright.sync_playwright() as driver:
        page, heard = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page(), []
        page.on("pageerror", heard.append)
        page.on("console", heard.append)
        page.on("request", lambda request: heard.append(request.url))
        page.goto(notebook.as_uri())
        first, second, report = (page.frame_locator("iframe").nth(index) for index in range(3))
        first.locator("#slider").press("End")
        report.locator("select:visible").first.select_option(index=0)
        playwright.expect(first.locator("#position")).to_have_text("step 5 of 5")
        playwright.expect(second.locator("#position")).to_contain_text("step 0 of")
        assert (heard, page.url) == ([notebook.as_uri()], notebook.as_uri())


def test_the_notebook_solves_checks_compares_and_replays(tmp_path):
    notebook = nbformat.read(CHECKOUT / "bindings/python/pancakes.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=tmp_path)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    shown = [output.data for output in outputs if "data" in output]
    text = "\n".join(data["text/plain"] for data in shown)
    assert not [output for output in outputs if output.get("name") == "stderr"]
    assert all(part in text for part in ("optimal=True", "overestimate", "no faults", "Solved with cost"))
    assert sum(data.get("text/html", "").startswith("<iframe") for data in shown) == 2
    assert (tmp_path / "pancakes.html").exists()


def test_the_manual_s_code_runs(tmp_path):
    blocks = (CHECKOUT / "docs/python.md").read_text(encoding="utf-8").split("```python\n")[1:]
    program = "\n".join(block.split("```")[0] for block in blocks)
    assert "assert" in program
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)


def test_a_heuristic_that_no_strategy_uses_is_refused():
    for request in statewalk.compare, statewalk.trace:
        with pytest.raises(statewalk.InputError, match="uses no heuristic"):
            request(Line(3), ["bfs", "dfs"], abs)


def test_results_can_be_pickled():
    check, rows = statewalk.check(Line(0), lambda n: 1, max_expanded=3), statewalk.compare(Line(3))
    assert (repr(pickle.loads(pickle.dumps(check))), pickle.loads(pickle.dumps(rows))) == (repr(check), rows)
