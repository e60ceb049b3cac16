import pytest

from accounts.models import User
from scenarios import drafts
from scenarios.models import Draft, Upload
from tests.scenarios.importing.test_importing import press, send
from tests.wargame.formats.imports.clash_of_steel.game_files import FILES, patched, zipped
from tests.wargame.formats.imports.triplea import games
from tests.wargame.formats.imports.triplea.games import THIRD
from wargame.formats.library import shipped_file
from wargame.formats.scenario.scenario_file import read_playable


@pytest.fixture
def author(db, client):
    user = User.objects.create(username="author", is_superuser=True)
    client.force_login(user)
    return user


def test_a_zip_of_cos_files_is_previewed_with_what_is_left_out_and_then_imported(client, author):
    page = send(client, zipped(patched("obn.cos", 10 * 32 + 1, *b"<b>CK")), name="war.zip")
    assert "unbought or eliminated: &lt;b&gt;CK, Kutrzeba." in page.text
    assert "50 × 46" in page.text
    assert not Draft.objects.exists()
    press(client, page, "import", {"title": "Two Fronts"})
    scenario = read_playable(Draft.objects.get().document)
    assert (scenario.id, scenario.title) == ("two-fronts", "Two Fronts")


def test_a_zip_imported_into_a_scenario_replaces_all_but_its_title(client, author):
    draft = drafts.create(author, shipped_file("river-line"))
    page = send(client, zipped(FILES), draft, "war.zip")
    assert f"Replaces everything in {draft.title}." in page.text
    press(client, page, "import")
    document = Draft.objects.get().document
    assert (document["title"], document["map"]["columns"]) == (draft.title, 50)


def test_a_zip_that_does_not_fit_is_refused_at_its_record_and_not_kept(client, author):
    page = send(client, zipped(patched("cntl.cos", 45, 4)), name="war.zip")
    assert "war.zip: cntl.cos, record 46, offset 45" in page.text
    assert not Upload.objects.exists()


def test_a_triplea_zip_asks_which_game_and_which_sides_and_lists_what_is_left(client, author):
    variant = games.game("Three Crowns", **THIRD, propertyList=[games.setting("&lt;b>Luck")])
    content = games.zipped({"games/a.xml": games.game(), "games/b.xml": variant})
    page = send(client, content, name="crowns.zip")
    assert "Took the game Two Crowns. The zip also has Three Crowns." in page.text
    answers = {"game:": "Three Crowns", "title": "Two Crowns", "offered": "Two Crowns"}
    page = press(client, page, "preview", answers)
    assert "Which side is Guild (Vale) on?" in page.text
    assert "&lt;b&gt;Luck = true" in page.text
    answers |= {"alliance:guild": "red"}
    press(client, press(client, page, "preview", answers), "import", answers)
    scenario = read_playable(Draft.objects.get().document)
    assert (scenario.title, scenario.side_names["red"]) == ("Three Crowns", "League and Guild")


def test_choosing_a_bad_game_of_a_zip_keeps_the_others_on_offer(client, author):
    content = games.zipped({"games/a.xml": games.game("Broken")[:-9], "games/b.xml": games.game()})
    page = press(client, send(client, content, name="crowns.zip"), "preview", {"game:": "Broken"})
    page = client.get(page.url)
    assert "crowns.zip: games/a.xml: is not valid XML" in page.text
    press(client, page, "import", {"game:": "Two Crowns"})
    assert Draft.objects.get().document["title"] == "Two Crowns"


def test_a_nation_with_no_units_yet_is_no_mistake(client, author):
    third = THIRD | {"unitInitialize": []}
    page = send(client, games.game(**third).encode(), name="crowns.xml")
    answers = {"alliance:guild": "red"}
    page = press(client, page, "preview", answers)
    assert "Red (League and Guild): Marl, Vale." in page.text
    assert "has no units" not in page.text
