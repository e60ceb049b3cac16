from django.http import Http404, HttpRequest, HttpResponse


def overview(request: HttpRequest, **kwargs: object) -> HttpResponse:
    raise Http404


def formation(request: HttpRequest, **kwargs: object) -> HttpResponse:
    raise Http404
