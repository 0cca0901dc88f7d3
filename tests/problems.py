def problem(reply):
    """A refusal's status and code, once it is shown to be problem+json with a sentence in it."""
    body = reply.json()
    assert reply.headers["content-type"] == "application/problem+json", reply.text
    assert body["status"] == reply.status_code
    assert body["detail"].endswith(".") and len(body["detail"]) < 1_000, body
    return reply.status_code, body["code"]
