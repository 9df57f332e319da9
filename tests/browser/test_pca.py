from playwright.sync_api import expect

from tests.browser.driver import settle


def test_the_axis_turns_to_pc1_without_asking_the_server(page):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page.goto("/pca-axis")
    settle(page)
    horizontal, best, _ = page.get_by_test_id("stMetricValue").all_inner_texts()
    chart = page.locator(".js-plotly-plot")
    expect(chart).to_contain_text(f"Kept: {horizontal}")
    frames = page.wait_for_function(
        "document.querySelector('.js-plotly-plot')._transitionData._frames.map(f => f.name)"
    ).json_value()
    before = len(sent)

    def turned():  # the player takes a moment to find its chart
        slider = page.locator(".st-key-replay_axis input[type=range]")
        slider.fill(str(next(n for n, name in enumerate(frames) if "PC1" in name)))
        page.wait_for_timeout(200)
        return f"Kept: {best}" in chart.text_content()

    assert any(turned() for _ in range(50))
    assert len(sent) == before
