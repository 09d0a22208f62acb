import re
import shutil

import pytest

from tests.report.fake_run import NAMES

playwright = pytest.importorskip("playwright.sync_api")
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no chromium on PATH")


@pytest.fixture(scope="module")
def visit(awkward_run, tmp_path_factory):
    """The page, sent alone and unfolded, and everything that it requested or raised."""
    alone = shutil.copy(awkward_run / "report.html", tmp_path_factory.mktemp("alone") / "sent.html")
    with playwright.sync_playwright() as driver:
        page, events = driver.chromium.launch(executable_path=CHROMIUM).new_page(), []
        page.on("request", lambda request: events.append(request.url))
        page.on("pageerror", lambda error: events.append(str(error)))
        page.goto(alone.as_uri())
        unfold(page)
        yield page, events


@pytest.fixture
def page(visit):
    visit[0].set_viewport_size({"width": 1300, "height": 800})
    visit[0].emulate_media(media="screen")
    return visit[0]


@pytest.fixture
def phone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    return page


def unfold(page, is_open=True):
    page.locator("main details").evaluate_all("(all, x) => all.forEach(d => d.open = x)", is_open)


def column(page, table, place):
    return page.locator(f"[data-name={table}] td:nth-child({place})").all_text_contents()


def test_the_page_needs_no_other_file(visit):
    page, events = visit
    assert [event for event in events if not event.startswith("data:")] == [page.url]
    assert page.evaluate("[...document.images].filter(each => each.naturalWidth).length") > 5
    assert page.locator("main img").evaluate_all("all => all.every(each => each.naturalWidth)")


def test_names_stay_text(page):
    assert set(NAMES) < set(column(page, "headline", 1))
    assert page.locator("b").count() == 0


def test_a_partial_report_opens_with_its_name_data_failures_and_one_conclusion(page):
    name, first, second = page.locator("h1, h2").all_text_contents()[:3]
    assert (name, first) == ("run", "This report is partial")
    assert "1 expression data set simulated for this run" in page.inner_text("header")
    assert page.locator("#tab-failures td").all_text_contents()[:3] == ["=1+1", "NA", "<b>x</b>"]
    assert second.startswith("noise with 007 has the highest mean F")


def test_a_term_is_explained_once_where_it_first_appears(page):
    explained = page.locator("section > .terms dt, article dt").all_text_contents()
    assert len(set(explained)) == len(explained)
    assert {"F", "Block", "Control"} <= set(
        page.locator("article").first.locator("dt").all_text_contents()
    )


def test_the_contents_link_every_table_and_figure_in_order(page, awkward_run):
    links = page.locator("nav ul ul a").evaluate_all("all => all.map(a => [a.hash, a.textContent])")
    script = "all => all.map(each => ['#' + each.id, each.querySelector('h3').textContent])"
    assert links == page.locator("figure").evaluate_all(script)
    files = [f"#tab-{path.stem}" for path in awkward_run.glob("summary/*.tsv")]
    files += [f"#fig-{path.stem}" for path in awkward_run.glob("figures/*.pdf")]
    assert sorted(anchor for anchor, _ in links) == sorted(files)
    targets = "all => all.map(a => document.querySelectorAll(`[id='${a.hash.slice(1)}']`).length)"
    assert set(page.locator("a[href^='#']").evaluate_all(targets)) == {1}


def test_on_a_phone_the_contents_lead_to_a_folded_table_and_close(phone):
    unfold(phone, False)
    phone.click("nav summary")
    phone.click("nav [href='#tab-edges-kept']")
    playwright.expect(phone.locator("#tab-edges-kept table")).to_be_in_viewport()
    assert phone.locator("nav").bounding_box()["height"] < 60
    unfold(phone)


def test_the_page_alone_offers_each_file_of_the_run(page, awkward_run):
    playwright.expect(page.locator("a[download$='.gz']")).to_have_count(0)
    offered = page.locator("a[download]").evaluate_all("all => all.map(a => a.download)")
    files = {p.name: p for x in ("tsv", "tex", "pdf") for p in awkward_run.glob(f"[sf]*/*.{x}")}
    assert sorted(offered) == sorted(files)
    for name in "headline.tsv", "claims-inlocanda.tex", "overview.pdf":
        with page.expect_download() as started:
            page.click(f"a[download='{name}']")
        assert started.value.suggested_filename == name
        assert started.value.path().read_bytes() == files[name].read_bytes()


def test_a_long_table_keeps_the_rows_that_have_every_word(page):
    figure = page.locator("#tab-scores-by-data-set")
    total = figure.locator("tbody tr").count()
    figure.locator("input").fill("A|b 007")
    assert figure.locator("tr:visible td:nth-child(5)").all_text_contents() == ["a|b"] * 2
    assert figure.locator("output").inner_text() == f"2 of {total} rows"
    figure.locator("input").fill("")
    assert figure.locator("tbody tr:visible").count() == total


def test_a_wide_table_keeps_its_row_names_and_says_that_more_follows(phone):
    figure = phone.locator("#tab-mean-scores")
    more, scroll = figure.locator(".more"), figure.locator(".scroll")
    playwright.expect(more).to_be_visible()
    scroll.evaluate("each => each.scrollTo(each.scrollWidth, 0)")
    playwright.expect(more).to_be_hidden()
    cells = figure.locator("tbody tr").first.locator("td")
    name, last = cells.nth(1).bounding_box(), cells.last.bounding_box()
    assert 0 <= name["x"] < name["x"] + name["width"] <= last["x"] < 360


def test_a_figure_enlarges(phone):
    phone.click("#fig-overview img")
    assert phone.locator("dialog img").bounding_box()["width"] > 900
    phone.keyboard.press("Escape")
    assert not phone.is_visible("dialog")


def test_dark_mode_has_light_text_on_a_dark_ground(page):
    def brightness(key):
        colour = page.locator("td").first.evaluate(f"each => getComputedStyle(each).{key}")
        return sum(map(int, re.findall(r"\d+", colour))) / 3

    page.emulate_media(color_scheme="dark")
    assert brightness("backgroundColor") < 50 < 200 < brightness("color")
    page.emulate_media(color_scheme="light")
    assert brightness("color") < 50 < 200 < brightness("backgroundColor")


def test_print_unfolds_short_tables_and_cuts_off_no_column(page):
    unfold(page, False)
    page.set_viewport_size({"width": 688, "height": 1000})  # A4 within its margins
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    long = page.locator("details:has(tr:nth-child(100)) figure").count()
    assert page.locator("figure:visible").count() == page.locator("figure").count() - long > 25
    assert page.evaluate("document.documentElement.scrollWidth") <= 688
    printed = page.locator("#tab-scores-by-data-set th:visible").all_text_contents()
    assert printed.count("method") > 1
    assert set(printed) == set(page.locator("#tab-scores-by-data-set th").all_text_contents())
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert page.locator(".part, main details[open]").count() == 0
    unfold(page)


def test_a_heading_sorts_its_table_both_ways(page):
    before = dict(zip(column(page, "headline", 1), column(page, "headline", 2), strict=True))
    for descending in True, False:
        page.click("[data-name=headline] th:nth-child(2)")
        assert column(page, "headline", 2) == sorted(before.values(), key=float, reverse=descending)
    page.click("[data-name=headline] th:nth-child(1)")
    names = column(page, "headline", 1)
    assert names.index("degree (control)") < names.index("NA") < names.index("noise")
    assert dict(zip(names, column(page, "headline", 2), strict=True)) == before


def test_missing_values_sort_last(page):
    for _ in range(2):
        page.click("[data-name=edges-removed-by-threshold] th:nth-child(2)")
        assert column(page, "edges-removed-by-threshold", 2)[-1] == "n/a"


@pytest.mark.parametrize("width", [320, 700, 1300])
def test_nothing_overflows_sideways(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= width
