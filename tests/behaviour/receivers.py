"""A program that webhooks are sent to."""
import base64
import hmac
import uuid

from harness import Reply, wait_for


class Receiver:
    """One path of a Site, with a webhook of its own. It answers with `status`, or what that makes of the request."""

    def __init__(self, stack, site, status=204, **settings):
        self.stack, self.site, self.status, self.path = stack, site, status, f"/{uuid.uuid4().hex}"
        self.url = site.add(self.path, self._answer)
        made = stack.stored(stack.api.post("/v1/webhooks", {"url": self.url, **settings})).json
        self.id, self.secret = made["subject_id"], made["secret"]
        self.route = f"/v1/webhooks/{self.id}"

    def _answer(self, request):
        status = self.status(request) if callable(self.status) else self.status
        return Reply(status=status, headers={"Location": self.site.url("/elsewhere")})

    @property
    def requests(self):
        return self.site.hits(self.path)

    @property
    def state(self):
        return self.stack.api.get(self.route).json

    def change(self, **settings):
        assert self.stack.api.patch(self.route, settings).status in (200, 202)
        self.stack.wait_ledger()

    def drained(self):
        """All that it has been sent, once nothing is left to send."""
        self.stack.wait_ledger()
        wait_for(lambda: self.state.get("waiting") == 0, lambda: f"the queue to empty: {self.state}")
        return [request.json for request in self.requests]

    def is_signed(self, request):
        headers = request.headers
        content = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + request.body
        digest = hmac.digest(base64.b64decode(self.secret.removeprefix("whsec_")), content, "sha256")
        return headers["webhook-signature"] == "v1," + base64.b64encode(digest).decode()
