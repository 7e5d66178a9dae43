"""Each provider's quirks, given only a URL, a model and a key."""
import contextlib
import subprocess

import pytest
from harness import BIN, Reply, clean_environment
from mock_model import Library, as_json, completion, error, prompt_of, tagged

GOOD = tagged("moss")


def format_of(request):
    return request.json.get("response_format", {}).get("type")


def refuses_json_object(request):
    return error(400, "response_format is not supported") if format_of(request) else GOOD


def refuses_json_schema(request):
    return as_json({"detail": [{"msg": "unknown"}]}, 422) if format_of(request) == "json_schema" else GOOD


def needs_the_word_json(request):
    is_fine = format_of(request) == "json_object" and "json" in prompt_of(request).lower()
    return GOOD if is_fine else error(400, "'messages' must contain the word 'json' to use JSON mode")


def openai_reasoning(request):
    body = request.json
    schema = body["response_format"]["json_schema"]["schema"]
    if set(schema["required"]) != set(schema["properties"]) or schema["additionalProperties"] is not False:
        return error(400, "Invalid schema")
    if "max_tokens" in body:
        return error(400, "'max_tokens' is unsupported. Use 'max_completion_tokens'.", param="max_tokens")
    if "temperature" in body:
        return error(400, "Unsupported value", param="temperature")
    return GOOD if body["max_completion_tokens"] > 2000 else completion("", "length")


def ollama(request):
    """It drops the start of what does not fit its default context, and knows only max_tokens."""
    fits = len(prompt_of(request)) / 3 + request.json["max_tokens"] <= 4096
    return completion({"tags": ["moss" if fits else "cut"]}, reasoning='{"tags":["thought"]}')


def llama_cpp(request):
    if len(prompt_of(request)) > 3000:
        return error(400, "the request exceeds the available context size", code=400,
                     type="exceed_context_size_error", n_ctx=1024, n_prompt_tokens=2000)
    return completion('<think>Hm.</think>Here it is: {"tags":["moss","moss"]}')


def vllm(request):
    if any(message["role"] == "system" for message in request.json["messages"]):
        return as_json({"object": "error", "message": "System role not supported"}, 400)
    if len(prompt_of(request)) > 5000:
        return as_json({"object": "error", "message": "'max_tokens' is too large: this model's maximum "
                        "context length is 2048 tokens"}, 400)
    return GOOD


def openrouter(request):
    if format_of(request) == "json_schema":
        return error(200, "Provider returned error", code=400)
    return Reply("\n   \n" + GOOD.body)


def gemini(request):
    if request.json["max_tokens"] > 2000:
        return GOOD
    choice = {"message": {"content": '{"tags":["mo'}, "finish_reason": "length"}
    usage = {"prompt_tokens": 9, "completion_tokens": 5, "total_tokens": 809}
    return as_json({"choices": [choice], "usage": usage})


def anthropic(request):
    """It ignores response_format, so only the prompt can ask for JSON."""
    asked = all(word in prompt_of(request) for word in ("JSON", '"tags"', "summary_short", "summary_long"))
    return completion('```json\n{\n  "tags": ["moss"]\n}\n```' if asked else "This page is about moss.")


@pytest.fixture(scope="module")
def library(make_module_stack):
    with contextlib.closing(Library(make_module_stack, without=["enricher"])) as library:
        yield library


@pytest.fixture(autouse=True)
def enricher(library):
    """A new one for each provider, which has learnt nothing yet."""
    environment = clean_environment(library.stack.settings | library.stack.env)
    with subprocess.Popen([BIN / "lifestream-enricher"], env=environment) as process:
        yield
        process.terminate()
    assert process.returncode == 0


@pytest.mark.parametrize("provider", [
    refuses_json_object, refuses_json_schema, needs_the_word_json,
    openai_reasoning, openrouter, gemini, anthropic, ollama, llama_cpp, vllm,
])
def test_provider_works_and_its_dialect_is_remembered(library, provider):
    library.answer = provider
    long = library.save(paragraphs=200)
    assert library.result(long).tags == ["moss"]
    assert len(library.events(long, "enrichment.completed")) == 1

    word = provider.__name__
    assert library.result(library.save(word)).tags == ["moss"]
    assert len(library.calls(word)) == 1
