from playwright.sync_api import expect

from tests.chromium import button


def test_one_click_from_the_home_page_seats_the_gm_and_the_players_side_by_side(new_page):
    page = new_page()
    page.goto("/")
    button(page, "Try the example").click()
    gm, donna = (page.get_by_title(f"{name}'s screen").content_frame for name in ("GM", "Donna"))

    donna.get_by_label("Stakes").fill("Force past")
    button(donna, "Contested Roll").first.click()

    expect(button(gm, "All oppose")).to_be_visible()
    expect(page.locator("#hint")).to_contain_text("Follower 1 must answer")
