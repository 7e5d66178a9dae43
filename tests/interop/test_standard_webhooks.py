"""The Standard Webhooks project's own library, unchanged. It needs `standardwebhooks` from PyPI."""
import pytest

from receivers import Receiver

standardwebhooks = pytest.importorskip("standardwebhooks")


def test_it_accepts_what_is_sent_and_nothing_else(make_stack, site):
    stack = make_stack(without=["fetcher"], automator=True)
    receiver, other = Receiver(stack, site), Receiver(stack, site)
    stack.save("https://example.com/moss", title="Moos, 苔 and \"moss\" 🌿")
    stack.cli("webhooks", "test", receiver.id)
    assert {body["type"] for body in receiver.drained()} == {"link.added", "webhook.tested"}

    for request in receiver.requests:
        headers = dict(request.headers)
        assert standardwebhooks.Webhook(receiver.secret).verify(request.body, headers) == request.json
        for secret, body in (other.secret, request.body), (receiver.secret, request.body + b" "):
            with pytest.raises(standardwebhooks.WebhookVerificationError):
                standardwebhooks.Webhook(secret).verify(body, headers)
