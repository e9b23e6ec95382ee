"""What the manual says."""

from tests.handlers.screens.scenes import open_page, text_of


def manual(name, edition="voyage"):
    return text_of(open_page(name, edition=edition))


def test_the_manual_gives_each_edition_its_order_of_reckoning():
    assert "one Hunted at a time" in manual("round")
    assert "one step at a time" in manual("round", "rulebook")


def test_the_manual_keeps_the_exceptions():
    assert "can still be played" in manual("phobia")
    assert "can still be played" not in manual("ascendancy")
    assert "any further Hunt card" in manual("sacrifice")
    assert all("2 after a collapse in an Expert" in manual("will", e) for e in ("voyage", "rulebook"))
