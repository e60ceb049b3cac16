from django.http import Http404, HttpRequest, HttpResponse


def conduct(request: HttpRequest, **kwargs: object) -> HttpResponse:
    raise Http404
