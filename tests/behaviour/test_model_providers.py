"""Each provider's quirks, given only a URL, a model and a key."""
import contextlib
import subprocess

import pytest
from harness import BIN, Reply, clean_environment
from mock_json import ODD_VALUES, as_json
from mock_model import Library, completion, error, prompt_of, tagged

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


def gpt_5(request):
    if "max_tokens" not in request.json and request.json["max_completion_tokens"] < 2000:
        return error(400, "Could not finish the message because max_tokens or model output limit was "
                     "reached. Please try again with higher max_tokens.")
    return openai_reasoning(request)


def thinking(request, tokens):
    return GOOD if request.json["max_tokens"] >= tokens else completion(None, "length", reasoning="Hm,")


def vllm_with(context, thoughts):
    def provider(request):
        cap, prompt = request.json["max_tokens"], len(prompt_of(request)) // 4
        if cap + prompt <= context:
            return thinking(request, thoughts)
        return error(400, f"'max_tokens' or 'max_completion_tokens' is too large: {cap}. This model's "
                     f"maximum context length is {context} tokens and your request has {prompt} input tokens "
                     f"({cap} > {context} - {prompt}).", type="BadRequestError", code=400)

    provider.__name__ = f"vllm_{context}_thinking_{thoughts}"
    return provider


def has_a_ceiling(request):
    if request.json["max_tokens"] > 4096:
        return error(400, "`max_tokens` must be at most `4096`", param="max_tokens")
    return thinking(request, 3000)


def writes_odd_values(request):
    usage = {"prompt_tokens": 10**30, "completion_tokens": 2**62, "cost": ODD_VALUES}
    return completion({"scores": ODD_VALUES, "tags": ["moss", *ODD_VALUES]}, usage=usage)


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
    gpt_5, vllm_with(8192, 1500), vllm_with(4096, 3000), has_a_ceiling, writes_odd_values,
])
def test_provider_works_and_its_dialect_is_remembered(library, provider):
    library.answer = provider
    long = library.save(paragraphs=200)
    assert library.result(long).tags == ["moss"]
    assert len(library.events(long, "enrichment.completed")) == 1

    word = provider.__name__
    assert library.result(library.save(word)).tags == ["moss"]
    assert len(library.calls(word)) == 1


def test_a_context_smaller_than_the_usual_cap_is_enough(library):
    library.answer = vllm_with(1024, 0)
    assert library.result(library.save(paragraphs=200)).tags == ["moss"]


def test_a_model_that_never_has_room_enough_is_given_up(library):
    library.answer = vllm_with(4096, 5000)
    assert "token" in library.failure(library.save(paragraphs=200))
