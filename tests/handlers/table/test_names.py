import pytest

from handlers.i18n.languages import LANGUAGES
from handlers.table.people.names import computer_name
from handlers.table.viewing import scene_for


@pytest.mark.parametrize("language", LANGUAGES)
def test_computer_players_have_names_of_their_own_whatever_the_people_are_called(language):
    people = []
    for _ in range(3):
        given = [computer_name(seat, language, people) for seat in range(7)]
        people += [name.upper() for name in given]
    assert len(set(people)) == 21


def test_a_computer_gives_up_its_name_to_a_person_at_the_table(bot):
    table = bot.party(2, names=("Ann", "cog")).begin(computers=2).table
    assert [one.name for one in scene_for(table, None).seats] == ["Ann", "cog", "Piston", "Dynamo"]
    assert [one.name for one in scene_for(table, None, language="zh").seats][2:] == ["齒輪", "馬達"]
