"""Fitting a message, and measuring it."""

import pytest

from handlers.messages import Screen
from handlers.screens import layout
from handlers.screens.layout import Section, Surface, fewer, fit, width

LINES = ["kept", Section("first", "one"), Section("second", "two two", ("2",)), Section("first", "three")]


@pytest.mark.parametrize(
    ("limit", "text"),
    [(22, "kept\none\ntwo two\nthree"), (21, "kept\ntwo two"), (11, "kept\n2"), (1, "kept\n2")],
)
def test_sections_shrink_by_name_in_order_and_no_further_than_they_must(limit, text):
    assert fit(Surface(limit, needed=("first", "second")), LINES) == text


def test_a_needed_section_shrinks_for_telegrams_limit_but_not_for_the_phone():
    surface = Surface(100, lines=1, optional=("first",), needed=("second",))
    assert fit(surface, LINES) == "kept\ntwo two"
    assert fit(surface._replace(limit=10), LINES) == "kept\n2"


def test_a_list_loses_only_as_many_lines_as_it_must():
    listed = Section("list", "a\nb\nc", fewer(["a", "b", "c"]))
    assert fit(Surface(3, needed=("list",)), [listed]) == "a\nb"


def test_markup_takes_no_room_and_an_empty_paragraph_leaves_no_gap():
    surface = Surface(4, needed=("first",))
    assert (
        fit(surface, [Section("first", "<b>&lt;</b>")], ["", Section("first", "")], ["b"])
        == "<b>&lt;</b>\n\nb"
    )


def test_the_time_after_a_full_last_line_takes_a_line_of_its_own():
    surface, lines = Surface(100, lines=2, optional=("first",)), [Section("first", "one"), "x" * 39]
    assert fit(surface, lines).startswith("one")
    assert fit(surface._replace(trailer=" 00:00"), lines) == "x" * 39


def test_a_section_that_its_surface_does_not_rank_is_a_mistake():
    with pytest.raises(ValueError, match="not in tuple"):
        fit(Surface(100, needed=("first",)), LINES)


@pytest.mark.parametrize(
    ("text", "columns"),
    [("Zoë", 3), ("Zoe\u0308", 3), ("Дима", 4), ("叢林，", 6), ("❤️", 2), ("🦊\u2060④", 4), ("🗑→", 4)],
)
def test_width_counts_letters_once_and_wide_characters_and_symbols_twice(text, columns):
    assert width(text) == columns


def test_only_a_long_text_is_folded_and_it_then_takes_the_room_of_four_lines():
    assert layout.expandable("a\nb\nc\nd") == "a\nb\nc\nd"
    assert layout.height(Screen(layout.expandable("line\n" * 9) + "\nquestion")) == 5
