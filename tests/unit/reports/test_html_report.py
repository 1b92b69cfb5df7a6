"""Opens report.html in headless Chromium."""

import shutil

import pytest
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._model import results
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._model.results import Status
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._reports import html_report
from playwright.sync_api import sync_playwright

HOSTILE = "</pre><script>document.title='x'</script><img src=x.png>]]>\033[2J\u202e"
HOSTS = [f"worker{n}" for n in range(1000)]


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    comparison = results.Comparison("exact", False, "tea\nmilk", "cat " + HOSTILE, False, "tea\n" + HOSTILE)
    command = results.CommandRecord("steps", HOSTILE, 0, HOSTILE, HOSTILE, comparisons=[comparison])
    finding = results.Finding(Status.FAILED, HOSTILE, "worker7", HOSTILE)
    tests = [results.TestResult("health", f"rule {n}", "master", proved=HOSTS) for n in range(50)]
    tests.append(results.TestResult("nodes", HOSTILE, "master", [finding], started=11, duration=5, commands=[command]))
    tests[-1].applications, tests[-1].proved = ["application_1_0001"], [host for host in HOSTS if host != "worker7"]
    change = results.Change("version", "NameNode version", "3.4.2", HOSTILE)
    report = results.Report("run", results.Verdict.NO_GO, HOSTILE, 10, 10, tests=tests, ticket={"Note": HOSTILE})
    report.changes = [results.Change("setting", HOSTILE, "3", "1", Status.FAILED, HOSTILE, HOSTS, ["client"]), change]
    path = tmp_path_factory.mktemp("html") / "report.html"
    path.write_text(html_report.render(report), encoding="utf-8")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.requested = []
        page.on("request", lambda request: page.requested.append(request.url))
        page.goto(path.as_uri())
        yield page


def test_it_loads_nothing_and_output_stays_text(page):
    assert len(page.requested) == 1
    assert page.locator("script, img").count() == 0
    assert page.locator("header").inner_text().split("\n")[0] == "NO-GO"
    assert page.locator(".diff ins").inner_text() == "+" + HOSTILE.encode("unicode_escape").decode()
    assert page.locator(".diff del").inner_text() == "-milk"
    assert page.get_by_text("application_1_0001").is_visible()
    assert "3.4.2" in page.locator("#changes").inner_text()


def test_the_header_has_the_note_and_a_judged_change_is_marked_in_words(page):
    assert "document.title" in page.locator("header #ticket").inner_text()
    assert page.locator("#changes tbody td:first-child").all_inner_texts() == ["✗ failed", "listed"]


def test_a_thousand_hosts_fit_with_the_broken_one_first(page):
    rows = page.locator(".grid tbody tr")
    assert [row.inner_text().split()[0] for row in rows.all()] == ["worker7", "999"]
    assert rows.first.locator(".failed").inner_text() == "✗"
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_filter(page):
    page.get_by_label("50 passed").uncheck()
    assert page.locator(".test:visible").count() == 1
    page.get_by_label("50 passed").check()
    assert page.locator(".test:visible").count() == 51


def test_it_prints(page):
    page.emulate_media(media="print")
    assert page.locator(".diff").is_visible()
    assert not page.get_by_label("50 passed").is_visible()
    assert page.pdf().startswith(b"%PDF")
    page.emulate_media(media="screen")
