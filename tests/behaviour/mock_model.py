"""A mock of an OpenAI-compatible server, and a library that uses it."""
import itertools

from harness import Reply, Site, wait_for
from mock_json import as_json, dumps

MODEL = "mock-1"
KEY = "sk-test-4f9a1c77e20b4d55"
_serials = itertools.count()


def completion(content, finish_reason="stop", usage=None, **message):
    if not isinstance(content, (str, type(None))):
        content = dumps(content)
    message = {"role": "assistant", "content": content, "refusal": None, "annotations": [], **message}
    usage = {"prompt_tokens": 321, "completion_tokens": 45, "total_tokens": 366,
             "prompt_tokens_details": {"cached_tokens": 0, "audio_tokens": 0},
             "completion_tokens_details": {"reasoning_tokens": 0, "audio_tokens": 0,
                                           "accepted_prediction_tokens": 0, "rejected_prediction_tokens": 0},
             **(usage or {})}
    return as_json({
        "id": "chatcmpl-7Qx1", "object": "chat.completion", "created": 1767225600, "model": MODEL,
        "choices": [{"index": 0, "message": message, "logprobs": None, "finish_reason": finish_reason}],
        "usage": usage, "service_tier": "default", "system_fingerprint": "fp_0a1b2c3d4e"})


def tagged(*tags):
    return completion({"tags": tags, "summary_short": "Short.", "summary_long": "Longer.", "language": "en"})


def error(status, message, headers=None, **fields):
    fields = {"type": "invalid_request_error", "param": None, "code": None, **fields}
    return as_json({"error": {"message": message, **fields}}, status, headers)


def prompt_of(request):
    return "\n".join(message["content"] for message in request.json["messages"])


def article(word, paragraphs=6):
    """A page whose text has `word`, by which the mock knows it."""
    text = "".join(f"<p>Moss number {i} of {word} grows slowly on north walls, where the garden stays damp "
                   f"and the soil is poor, and a patient gardener leaves it alone.</p>"
                   for i in range(paragraphs))
    return f"<title>Moss in the garden</title><article>{text}</article>"


class Library:
    """A stack whose model is `answer`: a Reply, or a function from a Request to one."""

    def __init__(self, make_stack, without=(), **settings):
        self.answer = tagged("moss")
        self.pages = Site()
        self.server = None
        self.start_server()
        settings |= {"url": self.server.url("/v1"), "model": MODEL, "key": KEY}
        variables = {f"LIFESTREAM_LLM_{name.upper()}": str(value) for name, value in settings.items()}
        self.stack = make_stack(variables, without)

    def start_server(self):
        """On the port that it had before, if any."""
        server = Site(port=self.server.port if self.server else 0)
        server.add("/v1/chat/completions", self._reply)
        self.server = server

    def _reply(self, request):
        reply = self.answer(request) if callable(self.answer) else self.answer
        return Reply(reply.body, reply.status, {"Connection": "close", **reply.headers})

    def close(self):
        self.server.close()
        self.pages.close()

    def save(self, word=None, paragraphs=6, **fields):
        serial = next(_serials)
        page = article(word or f"page{serial}x", paragraphs)
        return self.stack.save(self.pages.add(f"/{serial}", page), **fields)

    def calls(self, word):
        return [request for request in self.server.requests if word in prompt_of(request)]

    def events(self, link, event_type):
        rows = self.stack.sql("select payload from events where subject_id = %s and event_type = %s "
                              "order by position", link, event_type)
        return [row.payload for row in rows]

    def result(self, link, by=MODEL):
        """Waits for the link's enrichment by a model_version that begins with `by`."""
        query = "select * from link_metadata where subject_id = %s and starts_with(model_version, %s)"
        return wait_for(lambda: self.stack.sql(query, link, by), f"an enrichment by {by}")[0]

    def failure(self, link):
        query = "select enrich_error from links where subject_id = %s and enrich_error is not null"
        return wait_for(lambda: self.stack.sql(query, link), "the enrichment to fail")[0].enrich_error

    def redo(self, *links):
        answer = self.stack.api.post("/v1/redo", {"task": "enrich", "subject_ids": links})
        assert answer.status in (200, 201, 202), answer

    def settle(self):
        wait_for(lambda: not self.stack.sql("select task from work limit 1"), "all work to be done")

    def status(self):
        return self.stack.api.get("/v1/status").text
