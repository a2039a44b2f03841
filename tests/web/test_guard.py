import socket

import pytest

from stacko_pi.errors import StackoError
from stacko_pi.settings import parse_settings
from stacko_pi.web.addresses import address_to_visit, own_name
from stacko_pi.web.guard import LARGEST_BODY, MOST_ADDRESSES, WRITES, RateLimit
from stacko_pi.web.server import listen
from tests.web.den import Den

PLAYERS = {"players": ["Ann", "Bo"]}


def test_it_answers_only_to_its_own_names():
    with Den(settings=parse_settings('[page]\nnames = ["Tower.Example"]')) as den:
        phone = den.serve().stranger()
        ours = ["localhost:8080", f"{own_name().upper()}.local.", "tower.example", "[::1]:8080", "192.0.2.7"]
        others = ["other.example", f"{own_name()}.local.other.example", "127.0.0.1.other.example", "[", ""]
        statuses = [phone.get("/pairing", headers={"host": host}).status_code for host in ours + others]
    assert statuses == [200] * len(ours) + [421] * len(others)


def test_other_sites_can_neither_drive_the_game_nor_embed_the_picture(den, phone):
    for origin in ("http://other.example", "null", "http://127.0.0.1:1"):
        assert phone.post("/game", json=PLAYERS, headers={"origin": origin}).status_code == 403
    assert phone.get("/picture", headers={"sec-fetch-site": "cross-site"}).status_code == 403
    assert den.game is None
    assert phone.post("/game", json=PLAYERS, headers={"origin": den.url}).status_code == 204


def test_the_page_may_load_nothing_from_elsewhere_and_pictures_are_not_cached(den, phone):
    assert "default-src 'self'" in phone.get(den.url).headers["content-security-policy"]
    assert phone.get("/picture").headers["cache-control"] == "no-store"


def test_a_large_request_is_refused_with_or_without_a_stated_length(phone):
    for content in (b" " * (LARGEST_BODY + 1), iter([b" " * LARGEST_BODY, b" "])):
        answer = phone.post("/game", content=content)
        assert (answer.status_code, str(LARGEST_BODY) in answer.json()["detail"]) == (413, True)


def test_drumming_is_refused_until_time_has_passed_and_watching_goes_on(den, phone):
    statuses = [phone.patch("/preferences", json={}).status_code for _ in range(WRITES[1])]
    assert statuses == [204] * (WRITES[1] - 1) + [429]  # Pairing took one.
    assert phone.get("/state").status_code == 200
    den.wait(1)
    assert phone.patch("/preferences", json={}).status_code == 204


def test_each_address_has_its_own_allowance_and_old_ones_are_forgotten():
    limit = RateLimit(1, 1, lambda: 0.0)
    assert [limit.allows(address) for address in "aab"] == [True, False, True]
    assert all(limit.allows(str(number)) for number in range(MOST_ADDRESSES))
    assert limit.allows("a")


def test_malformed_requests_get_one_sentence_and_change_nothing(den, phone):
    bodies = [b"", b"{", b"[]", b"\xff\xfe\x00", b"[" * 5000, b'{"players": "Ann"}', b'{"players": ["\\ud800", "Bo"]}']
    bodies += [b'{"players": ["A", "B"], "rules": {"rounds": 0}}', b'{"players": ["A", "B"], "\\ud800": 1}']
    for body in bodies:
        answer = phone.post("/game", content=body, headers={"content-type": "application/json"})
        assert answer.status_code in (400, 409, 422), body
        assert isinstance(answer.json()["detail"], str)
    assert den.game is None


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        with pytest.raises(StackoError, match=f"port {port}.*choose another"):
            listen("127.0.0.1", port)


def test_the_address_to_visit_is_one_that_a_browser_takes():
    assert address_to_visit("0.0.0.0", 80) == f"http://{own_name()}.local:80/"
    assert address_to_visit("::1", 8080) == "http://[::1]:8080/"
