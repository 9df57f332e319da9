from playwright.sync_api import expect

from tests.browser.driver import go_to, settle

COLOURS = """() => new Set([...document.querySelectorAll(
    '.st-key-replay_gcn .scatterlayer .trace:nth-child(2) .point')].map(dot => dot.style.fill)
).size"""


def click_node(page, row):
    """Plotly listens on a layer above the dots, so the mouse goes to where the dot is."""
    dots = page.locator(".js-plotly-plot").first.locator(".scatterlayer .trace").nth(1)
    box = dots.locator(".point").nth(row).bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
    expect(page.locator(".hovertext")).to_have_text(str(row))
    page.mouse.down()
    page.mouse.up()


def test_training_replays_and_clicked_nodes_are_explained_and_labelled(page):
    page.goto("/gcn?gcn_data=karate")
    settle(page)
    page.wait_for_function(f"({COLOURS})() == 2")

    def rewound():  # the player takes a moment to find its chart
        page.locator(".st-key-replay_gcn input[type=range]").fill("0")
        page.wait_for_timeout(200)
        return page.evaluate(COLOURS) == 1

    assert any(rewound() for _ in range(50))
    page.get_by_role("button", name="Play", exact=True).click()
    page.wait_for_function(f"({COLOURS})() == 2")

    go_to(page, "Graphs", "Explain a prediction")
    expect(page.get_by_text("Click any node to explain it.")).to_be_visible()
    settle(page)
    click_node(page, 16)
    expect(page.locator(".answer")).to_contain_text("Node 16 is predicted")

    go_to(page, "Graphs", "Choose what to label")
    expect(page.get_by_text("Click a node to reveal its label")).to_be_visible()
    settle(page)
    click_node(page, 16)
    expect(page.locator(".answer")).to_contain_text("With 3 chosen labels")
    page.wait_for_function("location.search.includes('gcn_chosen=16')")
