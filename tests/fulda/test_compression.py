import gzip

import pytest
from django.http import HttpResponse

from fulda.middleware.compression import LARGE, Compression

PAGE = ("<p>Plzeň</p>" * LARGE).encode()


def answer(rf, content=PAGE, accepts="gzip, br"):
    compress = Compression(lambda _: HttpResponse(content, headers={"ETag": '"tag"'}))
    return compress(rf.get("/", headers={"Accept-Encoding": accepts}))


@pytest.mark.parametrize("content", [PAGE, PAGE[:1000]], ids=["large", "small"])
def test_a_page_is_gzip_whose_length_varies_so_as_to_tell_nothing(rf, content):
    responses = [answer(rf, content) for _ in range(10)]
    assert len({len(each.content) for each in responses}) > 1
    for response in responses:
        assert gzip.decompress(response.content) == content
        assert int(response["Content-Length"]) == len(response.content) < len(content) / 4
        headers = [response[name] for name in ("Content-Encoding", "Vary", "ETag")]
        assert headers == ["gzip", "Accept-Encoding", 'W/"tag"']


def test_a_client_that_takes_no_gzip_gets_none(rf):
    response = answer(rf, accepts="identity")
    assert (response.content, response.get("Content-Encoding")) == (PAGE, None)
