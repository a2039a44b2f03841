import pytest

from stacko_pi.store import Store, StoreError
from stacko_pi.store.profiles import MOST_PROFILES


def test_a_profile_is_found_however_its_name_is_typed_and_can_be_reset():
    profiles = Store(None).profiles
    profiles.save(" Our  set ", b"one")
    profiles.save("our set", b"two")
    profiles.choose("OUR SET")
    assert (profiles.names(), profiles.active, profiles.load("Our set")) == (["Our set"], "Our set", b"two")
    profiles.reset("our set")
    assert (profiles.names(), profiles.active, profiles.load("Our set")) == ([], None, None)


def test_limits_and_unknown_names_are_explained():
    profiles = Store(None).profiles
    with pytest.raises(StoreError, match="1 to 40"):
        profiles.save("  ", b"")
    with pytest.raises(StoreError, match="No set is called 'clone'"):
        profiles.choose("clone")
    for number in range(MOST_PROFILES):
        profiles.save(str(number), b"")
    profiles.save("0", b"replacing is fine")
    with pytest.raises(StoreError, match="Reset one"):
        profiles.save("one more", b"")
