from django.http import Http404, HttpRequest, HttpResponse


def rules(request: HttpRequest, **kwargs: object) -> HttpResponse:
    raise Http404


def calculator(request: HttpRequest, **kwargs: object) -> HttpResponse:
    raise Http404
