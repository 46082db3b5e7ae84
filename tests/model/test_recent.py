from leadr.model.recent import Recent


def test_a_result_lasts_while_each_version_asks_for_it():
    recent = Recent()
    assert recent.get("key", lambda: 0) == 0
    for _ in range(3):
        recent.next_version()
        assert recent.get("key", lambda: 1) == 0


def test_a_result_is_dropped_after_a_version_that_did_not_ask():
    recent = Recent()
    recent.get("key", lambda: 0)
    recent.next_version()
    recent.next_version()
    assert recent.get("key", lambda: 1) == 1
