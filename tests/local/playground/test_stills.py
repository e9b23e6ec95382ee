"""The real boards on a small phone, in Chromium. `scripts/fit.py` measures every size of table."""

from statistics import mean
from typing import get_args

import pytest

from local.playground import inputs, stills
from tests.local.playground.browsers import required_chromium


@pytest.mark.slow
@pytest.mark.parametrize("language", get_args(inputs.Language))
def test_the_board_of_a_full_table_fits_one_screen(language):
    boards = stills.positions(7, language, seed=5)
    assert all(board.photo for board in boards)
    with required_chromium() as browser:
        measured = stills.measure(browser, boards, language)
    assert mean(each.height <= each.room for each in measured) >= 0.95
    assert measured[-1].height <= measured[-1].room, "the ending fits too"


@pytest.mark.slow
@pytest.mark.parametrize("language", get_args(inputs.Language))
def test_no_button_of_the_board_is_cut_off_on_a_narrow_phone(language):
    boards = stills.positions(2, language, seed=0)
    assert any(button.text.endswith("+") for board in boards for button in board.buttons), (
        "tokens share a place"
    )
    with required_chromium() as browser:
        measured = stills.measure(browser, boards, language, stills.NARROW_PHONE)
    assert [label for each in measured for label in each.cut_labels] == []
