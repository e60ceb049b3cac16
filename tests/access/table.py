"""Who may do what, on every route. docs/extending.md says how to add a row.

A campaign's rows are for a public campaign. In a private one, the `OUTSIDERS` get nothing.
`world.py` has the campaigns, each named for the moment at which it stands, and every `{name}`.
"""

from tests.access.cast import (
    ANYONE,
    AUTHORS,
    BLUE,
    COMMANDERS,
    DRAFTERS,
    LEADERS,
    MEMBERS,
    NO_ONE,
    OWNER,
    PLAYERS,
    RED,
    SIGNED_IN,
    SUBMITTERS,
    WEBMASTERS,
)
from tests.access.rows import File, ask, get, page, patch, post, put, upload
from tests.combat.mission_files import ENTRY

PASSWORD, NEW = "an old passphrase", "a new passphrase"
NEWCOMER = {"username": "kim", "password1": NEW, "password2": NEW}
NEW_PASSWORD = {"new_password1": NEW, "new_password2": NEW}
WHY = "For a good reason"
MISSION = File("valley.sce", b"a new mission")
LOG = File("losses.csv", b"Side,Type,Lost\nRed,T80,1")
WEBHOOK = f"https://discord.com/api/webhooks/{'1' * 18}/{'a' * 30}"
SATURDAY, SUNDAY = "2027-01-09T19:00+00:00", "2027-01-10T12:00+00:00"

SITE = [
    page("/", ANYONE),
    get("/healthz?only=database", ANYONE),
    get("/colors/aa0000-standard.css", ANYONE),
    page("/campaigns/new/?scenario=own_{draft}", AUTHORS),
    post("/campaigns/new/?step=name", AUTHORS, title="Another War", public="no", go="found"),
    page("/campaigns/import/", AUTHORS),
    ask("/campaigns/import/", AUTHORS, file=File("war.zip", b"not an archive")),
    page("/inbox/", SIGNED_IN),
    get("/inbox/{notice}/", SIGNED_IN),
    page("/inbox/preferences/", SIGNED_IN),
    post("/inbox/preferences/", SIGNED_IN, topics="battles"),
    page("/inbox/mentions/", SIGNED_IN),
    post("/inbox/mentions/", SIGNED_IN, discord_id="8" * 18, wanted="on"),
    page("/diary/", SIGNED_IN),
    post("/diary/", SIGNED_IN, zone="Europe/Berlin", hours=19),
    post("/diary/renew/", SIGNED_IN, key="{own_feed}"),
    post("/applications/{own_application}/withdraw/", {"stranger"}),
    page("/solo/", SIGNED_IN),
    post("/solo/", SIGNED_IN, scenario="river-line", side="red"),
    page("/solo/{solo_game}/delete/", {"stranger", "owner"}),
    post("/solo/{solo_game}/delete/", {"stranger", "owner"}),
    page("/site/solo/", OWNER),
    post("/site/solo/", OWNER, players="members", most_each=2, most_in_all=20),
    page("/people/{anyone}/", ANYONE),
    page("/site/backup/", OWNER),
    ask("/site/backup/", OWNER, password="not the password"),
    page("/site/mail/", OWNER),
    post("/site/mail/", OWNER, port=25, security="none", site_address="http://localhost"),
    page("/site/people/", OWNER),
    page("/site/people/{anyone}/", OWNER),
    post("/site/people/{anyone}/", OWNER, do="starting", starts_campaigns="True"),
    post("/site/people/{anyone}/", OWNER, do="deactivate", reason=WHY),
    ask("/site/people/{anyone}/", OWNER, do="reactivate"),
    page("/site/people/{member}/reset-link/", WEBMASTERS),
    post("/site/people/{member}/reset-link/", WEBMASTERS),
]

ACCOUNTS = [
    page("/accounts/sign-in/", ANYONE),
    post("/accounts/sign-in/", ANYONE, username="stranger", password=PASSWORD),
    get("/accounts/sign-in/and-resend/", ANYONE),
    ask("/accounts/sign-in/and-resend/", ANYONE, username="stranger", password=PASSWORD),
    post("/accounts/sign-out/", ANYONE),
    page("/accounts/sign-up/", ANYONE),
    post("/accounts/sign-up/", ANYONE, NEWCOMER),
    page("/accounts/reset/", ANYONE),
    post("/accounts/reset/", ANYONE, who="player"),
    page("/accounts/profile/", SIGNED_IN),
    post("/accounts/profile/", SIGNED_IN, name="Hawk", time_zone="Asia/Seoul"),
    page("/accounts/password/", SIGNED_IN),
    post("/accounts/password/", SIGNED_IN, NEW_PASSWORD, old_password=PASSWORD),
    page("/accounts/address/", SIGNED_IN),
    post("/accounts/address/", SIGNED_IN, address="kim@example.org", password=PASSWORD),
    page("/accounts/tokens/", SIGNED_IN),
    post("/accounts/tokens/", SIGNED_IN, name="Another bot"),
    post("/accounts/tokens/{token}/revoke/", SIGNED_IN),
    post("/accounts/discord/", ANYONE),
    get("/accounts/discord/callback/", ANYONE),
    get("/accounts/discord/sign-up/", ANYONE),
    ask("/accounts/discord/sign-up/", ANYONE, username="kim"),
    post("/accounts/discord/unlink/", SIGNED_IN),
    page("/accounts/discord/setup/", OWNER),
    post("/accounts/discord/setup/", OWNER, client_id="5678", secret="hush"),
]

LINKS = [
    # To have one of these is to be allowed.
    page("/join/{invitation_link}/", ANYONE),
    post("/join/{invitation_link}/", ANYONE, NEWCOMER),
    page("/accounts/reset/{reset_link}/", ANYONE),
    post("/accounts/reset/{reset_link}/", ANYONE, NEW_PASSWORD),
    page("/accounts/address/{address_link}/", ANYONE),
    post("/accounts/address/{address_link}/", ANYONE),
    page("/unsubscribe/{unsubscribe_link}/", ANYONE),
    post("/unsubscribe/{unsubscribe_link}/", ANYONE),
    get("/diary/{feed_link}.ics", ANYONE),
    # The site has its owner.
    page("/accounts/first-run/{first_run_link}/", NO_ONE),
    post("/accounts/first-run/{first_run_link}/", NO_ONE, NEWCOMER),
]

DRAFT, ITS_AUTHOR = "/scenarios/{draft}", {"webmaster"}
SECTIONS = (
    "forces",
    "equipment",
    "calculator",
    "schedule",
    "missions",
    "medals",
    "options",
    "rules",
    "basics",
)
SETTINGS = (*SECTIONS, "formations/guards", "units/g1", "options/set_up", "tables")
CELLS = "name\tside\tformation\nUnit G9\tred\tThe Guards"
TITLE_SHOWN = '{"title": "1ce734cfaa00"}'
"""The digest of “A Small War”, as the page carries it."""
SCENARIOS = [
    get("/scenarios/ground.css", ANYONE),
    page("/scenarios/", AUTHORS),
    post("/scenarios/", AUTHORS, title="Blank", columns=5, rows=5, hexes="pointy"),
    post("/scenarios/shipped/fulda-gap/copy/", AUTHORS),
    get("/scenarios/shipped/fulda-gap/download/", AUTHORS),
    get("/scenarios/shipped/river-line/thumbnail.svg", ANYONE),
    get("/scenarios/shipped/river-line/ground.svg", ANYONE),
    page("/scenarios/place/", AUTHORS),
    post("/scenarios/place/?place=Fulda&columns=8&rows=8", AUTHORS),
    page("/scenarios/import/", AUTHORS),
    post("/scenarios/import/", AUTHORS, cells=CELLS),
    page("/scenarios/import/{upload}/", AUTHORS),
    post("/scenarios/import/{upload}/", AUTHORS, do="cancel"),
    get("/scenarios/import/template.csv", AUTHORS),
    page(f"{DRAFT}/", ITS_AUTHOR),
    get(f"{DRAFT}/drawing/", ITS_AUTHOR),
    get(f"{DRAFT}/thumbnail.svg", ITS_AUTHOR),
    get(f"{DRAFT}/picture/{{picture}}/", ITS_AUTHOR),
    page(f"{DRAFT}/do/remove-unit/?unit=g2", ITS_AUTHOR),
    post(f"{DRAFT}/do/remove-unit/", ITS_AUTHOR, unit="g2", version="{version}"),
    get(f"{DRAFT}/units/g1/place/", ITS_AUTHOR),
    post(f"{DRAFT}/undo/", ITS_AUTHOR, version="{version}"),
    post(f"{DRAFT}/redo/", ITS_AUTHOR, version="{version}"),
    *(page(f"{DRAFT}/{part}/", ITS_AUTHOR) for part in SETTINGS),
    *(ask(f"{DRAFT}/{part}/", ITS_AUTHOR, shown='{"none": ""}') for part in SETTINGS),
    post(f"{DRAFT}/basics/", ITS_AUTHOR, shown=TITLE_SHOWN, title="A Big War"),
    page(f"{DRAFT}/review/", ITS_AUTHOR),
    get(f"{DRAFT}/problems/", ITS_AUTHOR),
    post(f"{DRAFT}/balance/", ITS_AUTHOR, games=10),
    page(f"{DRAFT}/import/", ITS_AUTHOR),
    post(f"{DRAFT}/import/", ITS_AUTHOR, cells=CELLS),
    get(f"{DRAFT}/import/template.csv", ITS_AUTHOR),
    get(f"{DRAFT}/download/", ITS_AUTHOR),
    post(f"{DRAFT}/copy/", ITS_AUTHOR),
    post(f"{DRAFT}/delete/", ITS_AUTHOR),
    post("/scenarios/{binned_draft}/restore/", ITS_AUTHOR),
    page("/scenarios/{binned_draft}/discard/", ITS_AUTHOR),
    post("/scenarios/{binned_draft}/discard/", ITS_AUTHOR),
]

RECORDS = [
    page("/c/ordering/", ANYONE),
    get("/c/ordering/ground/{ground}.svg", ANYONE),
    get("/c/ordering/stages/{stage}/", ANYONE),
    get("/c/ordering/stages/{stage}/window/?plans=on&window=0+0+900+900", ANYONE),
    page("/c/ordering/stages/{stage}/hex/?hex=E4", ANYONE),
    page("/c/ordering/stages/{stage}/search/?q=unit", ANYONE),
    get("/c/ordering/stages/{stage}/map.png", ANYONE),
    get("/c/ordering/stages/{stage}/preview.png", ANYONE),
    get("/c/ordering/turns/1/preview.png", ANYONE),
    get("/c/ordering/duties/", ANYONE),
    get("/c/ordering/turns/?undone={stage}", ANYONE),
    page("/c/ordering/turns/1/?undone={stage}", ANYONE),
    get("/c/ordering/turns/1/turn.json?undone={stage}", ANYONE),
    page("/c/ordering/log/", ANYONE),
    page("/c/ordering/overview/", ANYONE),
    page("/c/ordering/formations/guards/", ANYONE),
    get("/c/ordering/spreadsheets/ledger.csv", ANYONE),
    page("/c/ordering/rules/", ANYONE),
    page("/c/ordering/calculator/", ANYONE),
    page("/c/ordering/conduct/", MEMBERS),
    get("/c/ordering/thumbnail.svg", ANYONE),
    page("/c/ordering/replay/", ANYONE),
    page("/c/ordering/replay/1-moves/", ANYONE),
    get("/c/ordering/replay/1-results/frame/", ANYONE),
    get("/c/ordering/replay/1-results/sketch.svg", ANYONE),
    get("/c/ordering/replay.gif", ANYONE),
    get("/c/ordering/ending/", ANYONE),
    page("/c/ordering/history/", ANYONE),
]

DRAWN, NOTE = "/c/ordering/annotations", {"kind": "note", "text": "Ford", "color": "red"}
ANNOTATIONS = [
    get("/c/ordering/annotation-layer/", PLAYERS),
    page(f"{DRAWN}/", PLAYERS),
    post(f"{DRAWN}/", PLAYERS, NOTE, points="C4"),
    page(f"{DRAWN}/{{annotation}}/", RED),
    post(f"{DRAWN}/{{annotation}}/", RED, text="Ferry", revision=1),
    post(f"{DRAWN}/{{annotation}}/erase/", RED, revision=1),
    post(f"{DRAWN}/{{erased}}/restore/", RED),
]

MEDALS, CITED = "/c/ordering/medals", {"medal": "valor", "citation": "For the ford"}
PEOPLE = [
    page(f"{MEDALS}/", ANYONE),
    page(f"{MEDALS}/recommend/", COMMANDERS),
    post(f"{MEDALS}/recommend/", COMMANDERS, CITED, person="{comrade}"),
    page(f"{MEDALS}/award/", WEBMASTERS),
    post(f"{MEDALS}/award/", WEBMASTERS, CITED, person="{member}"),
    page(f"{MEDALS}/{{award}}/", ANYONE),
    page(f"{MEDALS}/{{recommendation}}/", {"co"} | WEBMASTERS),
    post(f"{MEDALS}/{{recommendation}}/", WEBMASTERS, CITED, person="{member}"),
    post(f"{MEDALS}/{{recommendation}}/decline/", WEBMASTERS, reason=WHY),
    post(f"{MEDALS}/{{recommendation}}/withdraw/", {"co"}),
    post(f"{MEDALS}/{{award}}/revoke/", WEBMASTERS, reason=WHY),
]

SHEET, DIG = "/c/ordering/orders/{orders}/guards", {"u.{unit}-order": "dig", "u.{unit}-was": "hold"}
REVISION, SHEETS = {"{formation}-revision": 1}, {"sheets": "{formation}"}
ORDERS = [
    get("/c/ordering/orders/", ANYONE),
    page("/c/ordering/orders/{orders}/", ANYONE),
    post("/c/ordering/orders/{orders}/", PLAYERS, text="Hold the line"),
    page(f"{SHEET}/", RED),
    post(f"{SHEET}/", DRAFTERS, DIG),
    page(f"{SHEET}/review/", RED),
    post(f"{SHEET}/review/", SUBMITTERS, revision=1),
    page("/c/ordering/orders/{orders}/armor/", BLUE),
    page("/c/ordering/orders/all/", COMMANDERS),
    page("/c/ordering/orders/all/review/", COMMANDERS),
    # The ally and the enemy are told that the form names none of their sheets.
    post("/c/ordering/orders/all/", COMMANDERS, DIG | REVISION | SHEETS, stage="{orders}"),
    post("/c/ordering/orders/all/review/", COMMANDERS - {"xo"}, REVISION, stage="{orders}"),
    post("/c/ordering/orders/guide/skip/", COMMANDERS),
    get("/c/ordering/sandbox/?stage={first_stage}", ANYONE),
    page("/c/ordering/sandbox/{stage}/", ANYONE),
    ask("/c/ordering/sandbox/{stage}/", ANYONE, download=""),
]

ARRANGING, REPORTED = "/c/arranging/battles/{battles}/D4", "/c/reported/battles/{battles}/D4"
SCHEDULE, ACCOUNT = f"{ARRANGING}/schedule/", {"winner": "draw", "edition": "{edition}"}
BATTLES = [
    page("/c/reported/battles/", ANYONE),
    page(f"{REPORTED}/", ANYONE),
    page(f"{REPORTED}/briefing/", ANYONE),
    get(f"{REPORTED}/briefing/sheet.zip", ANYONE),
    post("/c/picking/battles/{battles}/D4/pick/", COMMANDERS - {"xo"}),
    post(f"{ARRANGING}/waive/", LEADERS, waives="yes"),
    post("/c/unopposed/battles/{battles}/D4/volunteer/", PLAYERS),
    post(f"{ARRANGING}/leader/", LEADERS, player="{comrade}"),
    post(f"{ARRANGING}/players/", LEADERS, do="propose", players=6),
    page(SCHEDULE, MEMBERS),
    post(SCHEDULE, LEADERS, do="propose", time0=SUNDAY),
    ask(SCHEDULE, LEADERS, do="check", time0=SUNDAY),
    post(SCHEDULE, LEADERS, do="offer", time=SUNDAY),
    post(SCHEDULE, LEADERS, do="accept", time=SATURDAY),
    post(SCHEDULE, LEADERS, do="withdraw"),
    ask(SCHEDULE, LEADERS, do="decline"),
    post(SCHEDULE, LEADERS, do="venue", server="Our server"),
    ask(SCHEDULE, LEADERS, {"claim-words": "No one came"}, do="claim"),
    ask(SCHEDULE, LEADERS, {"contest-words": "We came"}, do="contest"),
    ask(SCHEDULE, LEADERS, do="unclaim"),
    post(SCHEDULE, PLAYERS, do="sit", seat="Reserve"),
    ask(SCHEDULE, PLAYERS, do="vacate", seat="Reserve"),
    post(SCHEDULE, DRAFTERS | BLUE | WEBMASTERS, {"write-words": "Good luck"}, do="write"),
    page(f"{REPORTED}/report/", LEADERS),
    post(f"{REPORTED}/report/", LEADERS, ACCOUNT, mission="{attachment}"),
    post(f"{REPORTED}/report/", LEADERS, remove="{own_screenshot}", preview=""),
    post(f"{REPORTED}/accept/", LEADERS, report="{report}"),
    post(f"{REPORTED}/withdraw/", LEADERS),
    post(f"{REPORTED}/unplayed/", LEADERS),
    post(f"{REPORTED}/roll/", LEADERS | WEBMASTERS, fought="{comrade}"),
    get(f"{REPORTED}/screenshots/{{screenshot}}/", MEMBERS),
    post(f"{REPORTED}/report/", LEADERS, file=LOG, log_step="read"),
    get(f"{REPORTED}/report/?log={{own_log}}", LEADERS),
    page(f"{REPORTED}/logs/{{own_log}}/", SUBMITTERS),
    post(f"{REPORTED}/logs/{{own_log}}/", SUBMITTERS, {"swap:": "yes"}),
    get(f"{REPORTED}/logs/{{log}}/file/", MEMBERS),
    get(f"{REPORTED}/logs/{{unreported}}/file/", RED),
    get(f"{REPORTED}/replays/{{log}}/", MEMBERS),
    get(f"{REPORTED}/replays/{{unreported}}/", RED),
]

CHANGE = {"seen": "{seen}", "reason": WHY}
MISSIONS = [
    page(f"{REPORTED}/mission/", MEMBERS),
    post(f"{REPORTED}/mission/", WEBMASTERS, CHANGE, file=MISSION),
    get(f"{REPORTED}/mission/file/", DRAFTERS | BLUE | WEBMASTERS),
    post(f"{ARRANGING}/mission/set-up/", BLUE, set_up=MISSION),
    get(f"{ARRANGING}/mission/set-up/file/", BLUE | WEBMASTERS),
    # This campaign does not play with set-up files.
    post(f"{REPORTED}/mission/set-up/", NO_ONE, set_up=MISSION),
    get(f"{REPORTED}/mission/set-up/file/", NO_ONE),
    post(f"{ARRANGING}/mission/builder/", WEBMASTERS, builder="{member}"),
    page(f"{REPORTED}/mission/use/{{mission}}/", WEBMASTERS),
    post(f"{REPORTED}/mission/use/{{mission}}/", WEBMASTERS, CHANGE, shown="{shown}"),
    page("/c/reported/webmaster/games/", WEBMASTERS),
    post("/c/reported/webmaster/games/", WEBMASTERS, game="dcs"),
    ask(f"{ARRANGING}/game/", LEADERS, game="dcs"),
    get(f"{REPORTED}/mission/generate/", MEMBERS),
    ask(f"{REPORTED}/mission/generate/", WEBMASTERS, seen="{seen}"),
    page(f"{REPORTED}/forces/", WEBMASTERS),
    post(f"{REPORTED}/forces/", WEBMASTERS, CHANGE | {"red-T80": 9, "blue-M1A1": 3}),
    page("/c/reported/missions/", MEMBERS),
    page("/c/reported/missions/new/", WEBMASTERS),
    post("/c/reported/missions/new/", WEBMASTERS, ENTRY, file=MISSION),
    page("/c/reported/missions/{mission}/", WEBMASTERS),
    post("/c/reported/missions/{mission}/", WEBMASTERS, ENTRY, title="Valley"),
    get("/c/reported/missions/{mission}/file/", WEBMASTERS),
    post("/c/reported/missions/{mission}/remove/", WEBMASTERS),
]

MOVES, TURN = "/c/exchanging/battles/{battles}/D4/moves/", File("tata.bte", b"a move")
EXCHANGE = "/api/v1/campaigns/exchanging/stages/{battles}/battles/D4/exchange"
TURN_FILES = [
    page(MOVES, MEMBERS),
    post(MOVES, LEADERS, do="send", move=3, turn_file=TURN),
    ask(MOVES, LEADERS, do="replace", move=2, turn_file=TURN),
    post(MOVES, LEADERS, {"return-move": 2, "return-fault": WHY}, do="return"),
    post(MOVES, LEADERS, do="offer", offer="meet"),
    ask(MOVES, LEADERS, do="agree", offer="end"),
    ask(MOVES, LEADERS, do="drop", offer="end"),
    post(MOVES, LEADERS, do="concede"),
    get(f"{MOVES}files/1/", DRAFTERS | BLUE | WEBMASTERS),
    get(EXCHANGE, MEMBERS),
    upload(f"{EXCHANGE}/files?move=3", LEADERS, TURN.content),
    get(f"{EXCHANGE}/files/1", DRAFTERS | BLUE | WEBMASTERS),
    post(f"{EXCHANGE}/return", LEADERS, move=2, fault=WHY),
    post(f"{EXCHANGE}/offer", LEADERS, offer="end"),
    post(f"{EXCHANGE}/concede", LEADERS, version=None),
]

A_PLAYER = {"role": "player", "formation": "tanks"}
STAFFING = [
    page("/c/ordering/roster/", ANYONE),
    post("/c/ordering/roster/", WEBMASTERS, A_PLAYER, username="stranger"),
    page("/c/ordering/roster/{post}/", WEBMASTERS),
    post("/c/ordering/roster/{post}/swap/", WEBMASTERS, other="{other_post}", reason=WHY),
    post("/c/ordering/roster/{post}/dismiss/", WEBMASTERS, reason=WHY),
    post("/c/ordering/roster/guards/absence/", {"co", "xo"} | WEBMASTERS, absent="yes"),
    page("/c/ordering/formations/guards/take-over/", {"xo"}),
    post("/c/ordering/formations/guards/take-over/", {"xo"}),
    page("/c/ordering/catch-up/", PLAYERS),
    page("/c/ordering/apply/", SIGNED_IN),
    post("/c/ordering/apply/", SIGNED_IN, A_PLAYER),
    page("/c/ordering/applications/", WEBMASTERS),
    post("/c/ordering/applications/{application}/accept/", WEBMASTERS, A_PLAYER),
    post("/c/ordering/applications/{application}/decline/", WEBMASTERS),
    page("/c/ordering/invitations/", WEBMASTERS),
    post("/c/ordering/invitations/", WEBMASTERS, A_PLAYER, after=0),
    post("/c/ordering/invitations/{invitation}/revoke/", WEBMASTERS),
    page("/c/ordering/discord/", COMMANDERS | WEBMASTERS),
    post("/c/ordering/discord/", COMMANDERS & RED, channel="{side}", address=WEBHOOK),
    ask("/c/ordering/discord/", COMMANDERS & RED, channel="{side}", do="test"),
    post("/c/ordering/discord/", COMMANDERS & RED, channel="{side}", do="disconnect"),
    post("/c/ordering/discord/", WEBMASTERS, channel="public", address=WEBHOOK),
]

DESK, ACT = "/c/ordering/webmaster", {"stage": "{stage}", "reason": WHY}
MOVE = {"situation": "{situation}", "unit": "g3", "to": "G4", "confirm": "{move}"}
UMPIRING = [
    post("/c/recruiting/begin/", WEBMASTERS),
    page(f"{DESK}/", WEBMASTERS),
    post(f"{DESK}/", WEBMASTERS, ACT),
    page(f"{DESK}/battles/", WEBMASTERS),
    post(f"{DESK}/battles/", WEBMASTERS, minutes=45),
    page(f"{DESK}/do/extend/", WEBMASTERS),
    post(f"{DESK}/do/pause/", WEBMASTERS, ACT),
    post(f"{DESK}/requests/{{request}}/", WEBMASTERS, verdict="approve"),
    post(f"{DESK}/requests/{{request}}/", WEBMASTERS, verdict="decline", reason=WHY),
    page("/c/ordering/requests/", MEMBERS),
    post("/c/ordering/requests/", MEMBERS, oppose="{request}", reason=WHY),
    page(f"{DESK}/edit/", WEBMASTERS),
    post(f"{DESK}/edit/", WEBMASTERS, ACT | MOVE),
    page(f"{DESK}/rollback/?to={{first_stage}}", WEBMASTERS),
    post(f"{DESK}/rollback/?to={{first_stage}}", WEBMASTERS, ACT, inputs="reopen"),
    page(f"{REPORTED}/ruling/", WEBMASTERS),
    post(f"{REPORTED}/ruling/", WEBMASTERS, ACCOUNT, reason=WHY),
    post("/c/ordering/conduct/{member}/warn/", WEBMASTERS, reason=WHY),
    post("/c/ordering/conduct/{member}/drop/", WEBMASTERS, reason=WHY),
    page("/c/ordering/archive/", WEBMASTERS),
    post("/c/ordering/archive/", WEBMASTERS),
]

CAMPAIGN = "/api/v1/campaigns/ordering"
SHEETS = f"{CAMPAIGN}/stages/{{orders}}/sheets"
FIGHTING = "/api/v1/campaigns/reported/stages/{battles}/battles"
PLANNING = "/api/v1/campaigns/arranging/stages/{battles}/battles/D4"
API = [
    page("/api/", ANYONE),
    get("/api/v1/openapi.json", ANYONE),
    get("/api/v1/", NO_ONE),
    get("/api/v2/", NO_ONE),
    get("/api/v1/me", SIGNED_IN),
    get("/api/v1/campaigns", ANYONE),
    get(CAMPAIGN, ANYONE),
    get(f"{CAMPAIGN}/scenario", ANYONE),
    get(f"{CAMPAIGN}/stages", ANYONE),
    get(f"{CAMPAIGN}/stages/{{stage}}/situation", ANYONE),
    get(f"{CAMPAIGN}/stages/{{stage}}/map.png", ANYONE),
    get(f"{CAMPAIGN}/turns/1", ANYONE),
    get(f"{CAMPAIGN}/log", ANYONE),
    get(SHEETS, ANYONE),
    get(f"{SHEETS}/guards", RED),
    get(f"{SHEETS}/armor", BLUE),
    get(f"{SHEETS}/guards/options", RED),
    patch(f"{SHEETS}/guards", DRAFTERS, revision=1, orders={"{unit}": {"do": "dig"}}),
    post(f"{SHEETS}/guards/computer-draft", DRAFTERS),
    post(f"{SHEETS}/guards/submit", SUBMITTERS, revision=1),
    post(f"{SHEETS}/guards/at-deadline", SUBMITTERS, revision=1),
    post(f"{SHEETS}/armor/at-deadline/cancel", BLUE),
    get(FIGHTING, ANYONE),
    get(f"{FIGHTING}/D4", ANYONE),
    get(f"{FIGHTING}/D4/sheet", ANYONE),
    get(f"{FIGHTING}/D4/sheet.zip", ANYONE),
    put(f"{FIGHTING}/D4/report", LEADERS, **ACCOUNT),
    put(f"{PLANNING}/players", LEADERS, players=6),
    get(f"{PLANNING}/game", MEMBERS),
    ask(f"{PLANNING}/game", LEADERS, game="steel-beasts"),
    get(f"{PLANNING}/schedule", MEMBERS),
    put(f"{PLANNING}/schedule/proposal", LEADERS, times=[SUNDAY]),
    post(f"{PLANNING}/schedule/accept", LEADERS, time=SATURDAY),
    ask(f"{FIGHTING}/D4/schedule/decline", LEADERS, version=None),
    put(f"{PLANNING}/schedule/venue", LEADERS, server="Our server", voice=""),
    post(f"{PLANNING}/seats/take", PLAYERS, seat="Reserve"),
    ask(f"{PLANNING}/seats/free", PLAYERS, seat="Reserve"),
    upload(f"{FIGHTING}/D4/logs", LEADERS, LOG.content),
    get(f"{FIGHTING}/D4/logs/{{own_log}}", SUBMITTERS),
    patch(f"{FIGHTING}/D4/logs/{{own_log}}", SUBMITTERS, answers={"swap:": "yes"}),
    upload(f"{FIGHTING}/D4/replays", LEADERS, b"a replay"),
    get(f"{FIGHTING}/D4/evidence", MEMBERS),
    get(f"{FIGHTING}/D4/evidence/{{log}}", MEMBERS),
    get(f"{CAMPAIGN}/stages/{{stage}}/annotations", PLAYERS),
    put(f"{CAMPAIGN}/annotations/new", PLAYERS, **NOTE, points=["C4"]),
    post(f"{CAMPAIGN}/annotations/{{annotation}}/erase", RED, revision=1),
    get(f"{FIGHTING}/D4/roll", ANYONE),
    patch(f"{FIGHTING}/D4/roll", LEADERS | WEBMASTERS, add=["{comrade}"]),
    get(f"{CAMPAIGN}/medals", ANYONE),
    post(f"{CAMPAIGN}/medals/recommend", COMMANDERS, CITED, person="{comrade}"),
    get("/api/v1/people/{anyone}", ANYONE),
]

DEMO = [
    # A real site has none of these.
    post("/demo/sign-in/", NO_ONE, username="owner"),
    post("/demo/solo/", NO_ONE, scenario="fulda-gap"),
    post("/demo/jump/", NO_ONE),
    post("/demo/battle/", NO_ONE),
]

PARTS = {
    "site": SITE,
    "accounts": ACCOUNTS,
    "links": LINKS,
    "scenarios": SCENARIOS,
    "records": RECORDS,
    "annotations": ANNOTATIONS,
    "people": PEOPLE,
    "orders": ORDERS,
    "battles": BATTLES,
    "missions": MISSIONS,
    "turn files": TURN_FILES,
    "staffing": STAFFING,
    "umpiring": UMPIRING,
    "api": API,
    "demo": DEMO,
}
TABLE = [row for part in PARTS.values() for row in part]
