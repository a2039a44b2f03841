"""What a person does with the page."""

from playwright.sync_api import expect


def tap(page, name):
    scope = page.locator("dialog[open]").last if page.locator("dialog[open]").count() else page
    scope.get_by_role("button", name=name, exact=True).first.tap()


def go_to(page, screen):
    page.get_by_role("navigation").get_by_role("link", name=screen).tap()


def expect_turn(page, player, words):
    expect(page.locator(".turn .name")).to_have_text(player)
    expect(page.locator(".turn .words")).to_contain_text(words)
