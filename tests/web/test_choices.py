from stacko_pi.devices.sound.voice import Voice
from stacko_pi.settings import parse_settings
from stacko_pi.settings.sections import VoiceSettings
from tests.web.den import Den, watching


def test_one_phone_speaks_at_a_time_and_the_pi_only_when_none_does():
    speaker = Voice(VoiceSettings(speaker=False))
    with Den(voice=speaker) as den:
        phone = den.serve().phone()
        with watching(phone, page="one") as one, watching(phone, page="two") as two:
            assert one("state") and two("state") and not speaker.muted
            for page in ("one", "two"):
                phone.patch("/preferences", json={"voice": page})
                assert one("state")["preferences"]["voice"] == page
            assert speaker.muted
            phone.patch("/preferences", json={"voice": "asleep"})
            assert (one("state")["preferences"]["voice"], speaker.muted) == (None, False)
            with watching(phone, page="asleep"):
                assert (one("state")["preferences"]["voice"], speaker.muted) == ("asleep", True)


def test_choices_outlive_a_restart(tmp_path):
    with Den(tmp_path) as den:
        den.serve().phone().patch("/preferences", json={"volume": 15, "muted": True, "replays": False})
    speaker = Voice(VoiceSettings(speaker=False))
    with Den(tmp_path, voice=speaker) as den:
        den.play_a_game()
        assert (speaker.volume, speaker.muted, den.store.clips.calls(1)) == (15, True, set())


def test_the_page_cannot_switch_on_replays_that_the_settings_forbid():
    with Den(settings=parse_settings("[replays]\nenabled = false")) as den:
        answer = den.serve().phone().patch("/preferences", json={"replays": True})
        assert (answer.status_code, den.rig.clip_maker.enabled) == (409, False)
