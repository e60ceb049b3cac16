"""The picture that a link to a public campaign unfolds with: the map as a spectator knows it."""

from http import HTTPStatus

from django.http import Http404, HttpRequest, HttpResponse

from campaign.history.timeline import turns_of
from campaign.maps import drawing
from campaign.models import Stage
from campaign.pages import seated, stage_of
from campaign.permissions import Lookout, Seat
from campaign.refusal import Refused
from wargame.cartography.pictures.poster import FOR_MAIL


@seated
def of_stage(request: HttpRequest, seat: Seat, stage_id: int) -> HttpResponse:
    return _picture(seat, stage_of(seat, stage_id))


@seated
def of_turn(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    """As the turn left it, or as far as the turn has gone."""
    for turn in turns_of(seat.campaign):
        if turn.number == number:
            return _picture(seat, turn.after or turn.stages[-1])
    raise Http404


def _picture(seat: Seat, stage: Stage) -> HttpResponse:
    """The same for whoever asks, since a commander's phone may pass it on with the link."""
    spectator = Lookout(None, seat.campaign, [], None)
    try:
        png = drawing.picture_to_download(spectator, stage, moves=True, supply=False, size=FOR_MAIL)
    except Refused as refusal:
        busy = HTTPStatus.TOO_MANY_REQUESTS
        return HttpResponse(str(refusal), "text/plain", busy, headers={"Retry-After": "5"})
    return HttpResponse(png, content_type="image/png")
