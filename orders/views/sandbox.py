from django.http import Http404, HttpRequest, HttpResponse


def sandbox(request: HttpRequest, **kwargs: object) -> HttpResponse:
    raise Http404
