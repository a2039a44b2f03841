from stacko_pi.bench.trial import troubled_game
from stacko_pi.vision.hands.side import SideHands
from stacko_pi.vision.reading.reader import Reader, every_try
from stacko_pi.vision.tracking.collapse import Reference


def test_a_bump_while_an_arm_crosses_the_tower_is_no_sign_of_one():
    stage, reader, hands = troubled_game(50000, 20).stage, Reader(), SideHands()
    scan = reader.search(before := stage.frame(88.8), list(every_try()))
    hands.aim(scan.lattice, before)
    picture = hands.window.cut(before)
    reference = Reference(scan, hands.window, picture, picture)
    assert [reference.sign_of_collapse(stage.frame(t), reader) for t in (90.4, 91.4)] == [0, 0]
