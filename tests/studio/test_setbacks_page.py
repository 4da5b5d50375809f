"""What the Design view says when things do not go as hoped."""

from playwright.sync_api import expect

from pnp.diagnostics import SILENT
from pnp.studio.design import live_verdict
from pnp.studio.tasks.launcher import Launcher, Task
from tests.play.games import small_race
from tests.studio.client import DECK
from tests.studio.hands import press


def test_a_tune_whose_answers_all_miss_does_not_claim_the_targets(page, serve, tmp_path, monkeypatch):
    def tune_here(launcher, work, on_change, after_s=0):
        """In this process, which has loaded the rules already."""
        is_tune = work.func is live_verdict.search_mixes
        return Task(0, on_change, running=not is_tune, result=next(work(SILENT)) if is_tune else None)

    limits = "tune: {lock: [curve, dead-end], vary: {rules.hand: 2..3}}"
    studio = serve(small_race(tmp_path, f"targets: {{turns_mean: {{max: 1}}}}\n{limits}\n"))
    monkeypatch.setattr(Launcher, "start", tune_here)
    page.goto(studio.url)
    press(page, "Tune the mix")
    expect(page.locator(".outcome")).to_contain_text("No mix that was found meets every target")
    assert set(page.locator(".offer h3").all_text_contents()) == {"Missed a target"}
    assert "--" not in page.locator("#tuning").inner_text()


def test_a_page_says_that_its_studio_has_stopped_and_comes_back_with_it(page, serve, tmp_path):
    (deck := tmp_path / "deck.csv").write_text(DECK, encoding="utf-8")
    studio = serve(deck)
    page.goto(studio.url)
    expect(page.locator(".item [data-digest]")).to_have_count(2)
    page.route("**/*", lambda route: route.abort())
    studio.open_game.feed.post()  # Ends the request that is waiting already.
    expect(page.locator("#waiting")).to_contain_text("The studio has stopped. Start it again")
    press(page, "More: Moth")
    expect(page.locator("#message")).to_contain_text("The studio did not answer")
    expect(page.get_by_label("Moth count")).to_have_value("2")

    with page.expect_event("load"):
        page.unroute("**/*")
    expect(page.locator("#piece-total")).to_have_text("3")
    expect(page.locator("#waiting")).to_be_empty()
    page.faults.clear()
