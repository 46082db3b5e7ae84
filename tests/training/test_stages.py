import pytest

from leadr.errors import LeadrError
from leadr_training.stages import cached, claim, stage


def test_an_interrupted_stage_leaves_nothing_and_a_finished_one_is_not_run_again(tmp_path):
    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    target = tmp_path / "stage"
    with pytest.raises(KeyboardInterrupt):
        stage(target, "First", interrupted)
    assert not target.exists()
    stage(target, "Second", lambda folder: (folder / "whole").touch())
    stage(target, "Third", interrupted)
    assert [path.name for path in tmp_path.rglob("*")] == ["stage", "whole"]


def test_a_result_is_computed_once(tmp_path):
    assert cached(tmp_path / "a" / "b.json", "First", lambda: (1, 2)) == [1, 2]
    assert cached(tmp_path / "a" / "b.json", "Second", lambda: 3) == [1, 2]


def test_a_work_folder_refuses_other_settings(tmp_path):
    claim(tmp_path, {"seed": 0, "sizes": (1, 2)})
    claim(tmp_path, {"seed": 0, "sizes": (1, 2)})
    with pytest.raises(LeadrError, match="seed = 0, not 1"):
        claim(tmp_path, {"seed": 1, "sizes": (1, 2)})
