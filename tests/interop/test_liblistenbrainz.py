"""ListenBrainz's own client library, unchanged. It needs `liblistenbrainz` from PyPI."""
import pytest

liblistenbrainz = pytest.importorskip("liblistenbrainz")

NOON = 1583064000


def test_it_validates_and_submits(quiet):
    client = liblistenbrainz.ListenBrainz(api_base_url=quiet.url + "/listenbrainz/")
    with pytest.raises(liblistenbrainz.errors.InvalidAuthTokenException):
        client.set_auth_token("wrong")
    client.set_auth_token(quiet.cli("token", "create", "player", "--scope=save").stdout.strip())

    def listen(track, **more):
        return liblistenbrainz.Listen(track_name=track, artist_name="Fern Choir", release_name="Understory",
                                      listening_from="a test", **more)

    assert client.submit_playing_now(listen("Never finished")) == {"status": "ok"}
    assert client.submit_single_listen(listen("Spore", listened_at=NOON)) == {"status": "ok"}
    client.submit_multiple_listens([listen(track, listened_at=NOON) for track in ("Spore", "Frond")])
    with pytest.raises(liblistenbrainz.errors.ListenBrainzAPIException) as refusal:
        client.submit_single_listen(listen("Later", listened_at=NOON * 1000))
    assert (refusal.value.status_code, refusal.value.message) == (400, "payload[0].listened_at: lies in the future")
    quiet.wait_ledger()
    assert quiet.sql("select track, release, client from listens order by track") == [
        ("Frond", "Understory", "a test"), ("Spore", "Understory", "a test")]
