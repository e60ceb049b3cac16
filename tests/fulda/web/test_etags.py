def test_a_page_is_sent_again_only_once_it_has_changed(war):
    client, url = war.client("player"), war.url("campaign:map")
    seen = {"If-None-Match": client.get(url)["ETag"]}
    assert client.get(url, headers=seen).status_code == 304
    war.pass_deadline()
    assert client.get(url, headers=seen).status_code == 200
