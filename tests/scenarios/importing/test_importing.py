import json
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from accounts.models import User
from scenarios import drafts
from scenarios.models import Draft, Upload
from scenarios.unfinished import blank
from tests.war import MONDAY
from tests.wargame.formats.areas.polygons import QUARTERS, collection
from tests.wargame.formats.imports.drawings import as_tmx, drawing, layer
from tests.wargame.formats.imports.spreadsheets import CLEAN, MODERN, as_text, as_workbook, changed
from wargame.formats.library import shipped_file

SIZE = (9, 7)
ISLAND = drawing(layer({(0, 0): 1, (1, 0): 2, (2, 0): 2}, size=SIZE), size=SIZE)


@pytest.fixture
def author(db, client):
    user = User.objects.create(username="author", is_superuser=True)
    client.force_login(user)
    return user


@pytest.fixture
def gap(author):
    return drafts.create(author, shipped_file("fulda-gap"))


def now(draft):
    return Draft.objects.get(pk=draft.pk).document


def send(client, content, into=None, name="Our_forces.csv", **more):
    url = reverse("scenarios:import-into", args=[into.pk]) if into else reverse("scenarios:import")
    content = as_text(content).encode() if isinstance(content, list) else content
    given = {"file": SimpleUploadedFile(name, content)} if content else {}
    return client.post(url, given | more, follow=True)


def press(client, page, button, answers=()):
    sent = {"do": button, "shown": page.context["shown"], **dict(answers)}
    return client.post(page.request["PATH_INFO"], sent)


def test_a_spreadsheet_is_previewed_and_then_makes_one_scenario_however_often_confirmed(
    client, author
):
    page = send(client, as_workbook(changed(E5="X20", A5="Warsaw Pact", A6="")))
    assert "Gives Warsaw Pact 2 units." in page.text
    assert "<td>Jägerbrigade Süd</td>" in page.text
    assert not Draft.objects.exists()
    first, second = (press(client, page, "import", {"title": "Spring"}) for _ in range(2))
    draft = Draft.objects.get()
    assert first.url == second.url == draft.get_absolute_url()
    assert (draft.title, len(draft.document["units"])) == ("Spring", 5)
    assert draft.document["map"] == {"columns": 25, "rows": 21}


def test_pasted_cells_have_each_fault_at_its_cell_and_cannot_be_imported(client, gap):
    cells = as_text([["", *row] for row in changed(F3="<b>many", E4="0404")], "\t")
    page = send(client, None, gap, cells=cells)
    assert page.text.count('<td class="at-fault">') == 2
    assert "Cell G3: &#x27;&lt;b&gt;many&#x27; is not a count" in page.text
    assert "Nothing has been imported" in press(client, page, "import").text
    assert now(gap) == shipped_file("fulda-gap")


def test_pasted_cells_with_a_fault_are_offered_back_and_can_be_pasted_again(client, author):
    bad, good = as_text(changed(F3="many"), "\t"), as_text(CLEAN, "\t")
    page = send(client, None, cells=bad)
    assert page.context["pasted"]["cells"].value().splitlines() == bad.splitlines()
    assert 'name="cells"' in page.text
    page = press(client, page, "preview", {"cells": "no\theader"})
    assert "has no header row" in page.text
    assert "no\theader</textarea>" in page.text
    press(client, press(client, page, "preview", {"cells": good}), "import")
    assert Draft.objects.get().document["units"][1]["equipment"]["M1A1"] == 116


@pytest.mark.parametrize("hex", ["", "ZZ99"])
def test_importing_a_sheet_again_keeps_what_was_set_in_the_editor(client, gap, hex):
    anyway = {"placing:": "(anyway)"}

    def bring(cells):
        page = press(client, send(client, cells, gap), "preview", anyway)
        press(client, page, "import", anyway)
        return page, now(gap)

    _, document = bring(changed(E3=hex))
    edits = {"hex": "C3", "repulsed": True, "authorized": {"M1A1": 130, "Troops": 40}}
    document["units"][1] |= edits
    document["units"][2]["hex"] = "C4"
    drafts.save(gap, document, "Edit")
    page, after = bring(changed(E3=hex, B3="5. Panzer", F3=100, H3=50))
    unit = after["units"][1]
    assert (unit["id"], unit["hex"], unit["repulsed"]) == (document["units"][1]["id"], "C3", True)
    assert unit["equipment"] == {"M1A1": 100, "Troops": 50}
    assert unit["authorized"] == {"M1A1": 130, "Troops": 50}
    assert "Moves 1 unit to where the sheet says." in page.text


def test_answers_name_a_side_and_add_a_priced_type_and_are_shown_before_they_are_saved(
    client, author
):
    page = send(client, changed(G1="T-80U", H1="Sappers", A5="East", A6="", E6=""))
    assert '<option value="T80" selected>' not in page.text
    answers = {"column:t80u": "T80", "column:sappers": "(new type)", "price:sappers": "7"}
    answers |= {"side:east": "red", "placing:": "(anyway)"}
    assert all(f'name="{name}"' in page.text for name in answers)
    page = press(client, page, "import", answers)
    assert "Adds Sappers at a price of 7." in page.text
    assert not Draft.objects.exists()
    assert press(client, page, "import", answers).url.endswith("?tool=unit")
    document = Draft.objects.get().document
    assert document["rules"] == {"equipment": {"Sappers": {"price": 7}}}
    assert document["sides"] == {"red": {"name": "East"}}
    assert document["units"][3]["equipment"] == {"T80": 300, "Sappers": 1000}


def test_a_mended_file_takes_the_place_of_the_first_and_the_answers_stand(client, author):
    def mended(content):
        return {"mended": SimpleUploadedFile("mended.csv", content), "column:tanks": "T80"}

    page = send(client, changed(G1="Tanks", F3="many"))
    assert "mended.csv: is a PDF" in press(client, page, "preview", mended(b"%PDF")).text
    page = press(client, page, "preview", mended(as_text(changed(G1="Tanks")).encode()))
    press(client, page, "import", {"column:tanks": "T80"})
    assert Draft.objects.get().document["units"][4]["equipment"] == {"T80": 6}


def test_an_import_says_what_it_replaces_and_can_be_undone(client, gap):
    page = send(client, CLEAN[:4], gap)
    assert "Gives NATO 3 units, in place of the " in page.text
    assert "Leaves Warsaw Pact its " in page.text
    press(client, page, "import")
    assert now(gap)["units"][-1]["name"] == "Jägerbrigade Süd"
    assert drafts.travel(gap, -1).document == shipped_file("fulda-gap")


def test_a_scenario_edited_since_the_preview_is_previewed_again(client, gap):
    page = send(client, CLEAN, gap)
    edited = drafts.save(gap, gap.document | {"title": "Renamed"}, "Rename").document
    assert "The preview has changed" in press(client, page, "import").text
    assert now(gap) == edited


def test_tiles_get_the_terrain_suggested_or_chosen(client, author):
    tileset = SimpleUploadedFile("ground.tsx", b'<tileset><tile id="1" type="Woods"/></tileset>')
    page = send(client, as_tmx(ISLAND), name="isle.tmx", tilesets=[tileset])
    assert "Tile 2: Woods" in page.text
    assert ">Ignore</option>" in page.text
    assert "the hex takes the tile below it" in page.text
    chosen = {"tile:0": "open", "tile:1": "water"}
    press(client, press(client, page, "preview", chosen), "import", chosen)
    document = Draft.objects.get().document
    assert (document["title"], document["map"]["water"]) == ("isle", ["A1"])
    assert document["geography"]["terrain"] == {"forest": ["B1:C1"]}


def test_a_smaller_map_of_turned_hexes_says_what_it_takes_away(client, gap):
    page = send(client, as_tmx(ISLAND | {"staggeraxis": "x"}), gap)
    assert "Erases the roads, rivers and borders" in page.text
    assert "off the map, to be placed again" in page.text
    press(client, page, "import")
    after = now(gap)
    assert (after["map"]["hexes"], after["map"]["columns"], after["map"]["roads"]) == (
        "flat",
        9,
        {},
    )
    assert len(after["units"]) == len(gap.document["units"])


def test_a_whole_scenario_file_comes_in_as_it_is_unless_the_editor_could_not_show_it(
    client, author
):
    document = shipped_file("fulda-gap")
    broken = send(client, json.dumps(document | {"units": 3}).encode())
    assert "Units: should be a list" in broken.text
    press(client, send(client, json.dumps(document).encode()), "import")
    assert Draft.objects.get().document == document


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (None, "Either choose a file or paste cells"),
        (b"\xd0\xcf\x11\xe0", "Our_forces.csv: is an old Excel file"),
        (as_tmx(drawing(size=(501, 9))), "past the limit of 500"),
    ],
    ids=["nothing", "xls", "too wide"],
)
def test_a_file_that_cannot_be_read_is_not_kept(client, author, content, words):
    assert words in send(client, content).text
    assert not Upload.objects.exists()


def test_a_waiting_file_is_dropped_when_given_up_or_after_a_day(client, author, travel):
    press(client, send(client, CLEAN), "cancel")
    assert not Upload.objects.exists()
    old = send(client, CLEAN)
    travel(MONDAY + timedelta(hours=25))
    send(client, CLEAN, name="new.csv")
    assert Upload.objects.get().name == "new.csv"
    assert press(client, old, "import").url == reverse("scenarios:import")


def test_no_one_else_sees_a_preview_or_imports_into_a_scenario(client, gap):
    page = send(client, CLEAN)
    client.force_login(User.objects.create(username="other", is_superuser=True))
    assert press(client, page, "import").url == reverse("scenarios:import")
    assert send(client, CLEAN, gap).status_code == 404
    client.force_login(User.objects.create(username="player"))
    assert send(client, CLEAN).status_code == 403
    assert Draft.objects.count() == 1


def test_a_scenarios_template_has_its_own_equipment(client, gap):
    rules = {"standard_equipment": False, "equipment": {"Sherman": {"price": 30}}}
    drafts.save(gap, gap.document | {"rules": rules}, "Rearm")
    own = client.get(reverse("scenarios:import-template", args=[gap.pk, "csv"]))
    assert own.content.decode("utf-8-sig").startswith("Side,Formation,Unit,Kind,Hex,Sherman,Notes")
    standard = client.get(reverse("scenarios:import-template", args=["xlsx"]))
    assert "Gives Blue 2 units." in send(client, standard.content).text


def test_the_preview_says_when_a_side_is_renamed(client, author):
    draft = drafts.create(author, blank("Spring"))
    page = send(client, CLEAN, draft)
    assert "Renames" not in page.text
    page, answers = send(client, changed(A6="East"), draft), {"side:east": "red"}
    preview = press(client, page, "preview", answers)
    assert "Renames the side Red to East" in preview.text
    press(client, preview, "import", answers)
    assert now(draft)["sides"]["red"]["name"] == "East"


def test_a_column_answered_as_a_type_that_has_one_is_added_to_it(client, author):
    page, answers = send(client, changed(H1="Panzers")), {"column:panzers": "M1A1"}
    preview = press(client, page, "preview", answers)
    assert "was added to the M1A1 under cell F1" in preview.text
    assert '<td class="number">1212</td>' not in preview.text
    press(client, preview, "import", answers)
    assert Draft.objects.get().document["units"][2]["equipment"] == {"M1A1": 1212}


def test_the_editors_bar_leads_to_the_import(client, gap):
    link = f'<a href="{reverse("scenarios:import-into", args=[gap.pk])}">Import</a>'
    assert link in client.get(reverse("scenarios:rules", args=[gap.pk])).text


def test_one_button_takes_the_suggestions_and_imports(client, gap):
    page = send(client, MODERN, gap)
    assert "Take the suggestions and import" in page.text
    assert "to settle first" not in page.text
    assert "Adds Stryker at a price of 30, a model’s estimate." in page.text
    assert press(client, page, "import").url.endswith("?tool=unit")
    after = now(gap)
    assert (len(after["units"]), after["units"][0]["hex"]) == (7, "N11")
    assert list(after["rules"]["kinds"]) == ["battalion", "artillery"]


def test_a_turned_table_is_previewed_with_a_row_for_each_unit(client, author):
    page = send(client, None, cells="9th Regiment\tTank bn\tRifle bn\nT-72\t31\tfew")
    assert '<th scope="row">B</th><td>Red</td><td>9th Regiment</td><td>Tank bn</td>' in page.text
    assert page.text.count('<td class="at-fault">') == 1


def test_geojson_makes_a_new_scenario_of_areas(client, author):
    page = send(client, collection(*QUARTERS), name="Quarters.json")
    assert "Makes a map of 4 areas, 1 of them water." in page.text
    press(client, page, "import")
    draft = Draft.objects.get()
    assert draft.document["globe"]["latitude"] == pytest.approx(51, abs=0.6)
    assert client.get(draft.get_absolute_url()).status_code == 200


def test_a_map_of_the_other_kind_replaces_the_old_one_and_sends_its_units_to_the_tray(client, gap):
    units = len(gap.document["units"])
    page = send(client, collection(*QUARTERS), gap)
    assert "Replaces the map of 26 by 21 hexes with 4 areas" in page.text
    assert f"Takes {units} units to the tray" in page.text
    press(client, page, "import")
    document = now(gap)
    assert [unit["hex"] for unit in document["units"]] == [None] * units
    assert "N11" not in json.dumps(document)
    document["units"][0]["hex"] = "Northwest"
    drafts.save(gap, document, "Place")
    assert "Keeps 1 unit in the areas" in send(client, collection(*QUARTERS[:2]), gap).text
    page = send(client, as_tmx(ISLAND), gap)
    assert "Replaces the map of 4 areas with these 9 by " in page.text
    assert "Takes 1 unit to the tray" in page.text
    press(client, page, "import")
    assert now(gap)["map"]["columns"] == 9
    assert "North" not in json.dumps(
        [now(gap).get(k) for k in ("map", "geography", "control", "globe")]
    )


def test_a_formation_can_be_added_to_those_that_a_side_has(client, gap):
    page, adding = send(client, [CLEAN[0], *CLEAN[4:]], gap), {"adding": "on"}
    press(client, press(client, page, "preview", adding), "import", adding)
    units = now(gap)["units"]
    assert units[:-2] == shipped_file("fulda-gap")["units"]
    assert [unit["name"] for unit in units[-2:]] == ["79th Tank Division", "Scouts"]
