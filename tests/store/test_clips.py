import pytest

from stacko_pi.store import Clip, StoreError, clips

CLIP = Clip([0.0, 0.1], [b"a" * 1000, b"b" * 1000])


@pytest.mark.parametrize("place", ["disk", "memory", "unwritable"])
def test_the_oldest_clips_give_way(tmp_path, place):
    (tmp_path / "unwritable").touch()
    kept = clips.Clips(None if place == "memory" else tmp_path / place, cap_bytes=5000)
    for game, call in [(9, 1), (10, 2), (10, 11)]:
        kept.save(game, call, CLIP)
    assert (kept.calls(9), kept.calls(10)) == (set(), {2, 11})
    assert kept.load(10, 11) == CLIP


def test_a_clip_cut_short_by_a_power_cut_is_reported(tmp_path):
    (tmp_path / "1-1.zip").write_bytes(b"PK")
    with pytest.raises(StoreError, match="no longer kept"):
        clips.Clips(tmp_path, 5000).load(1, 1)


def test_a_newer_clip_is_refused(tmp_path, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(clips, "VERSION", 2)
        clips.Clips(tmp_path, 5000).save(1, 1, CLIP)
    with pytest.raises(StoreError, match="newer"):
        clips.Clips(tmp_path, 5000).load(1, 1)
