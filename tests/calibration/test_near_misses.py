from calibration.near_misses import BEAMS, SIDE, Verdict, report


def test_the_report_counts_calls_on_fouls_apart_from_calls_on_near_misses():
    verdicts = [Verdict(SIDE, "normal", is_a_foul, False) for is_a_foul in (True, True, False, False, False)]
    verdicts += [Verdict(BEAMS, "strict", is_a_foul, True) for is_a_foul in (True, True, False)]
    lines = list(report(verdicts))
    assert lines[0].startswith("| Caught of 2, and false of 3 |")
    assert f"| {BEAMS} | 0, 0 | 0, 0 | 2, 1 |" in lines
