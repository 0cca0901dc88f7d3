"""Replies to a form that htmx posts, which leaves the browser no POST to repeat on Reload or Back.

What is not marked as a whole page, such as a refusal, is shown inside the form.
"""

from fastapi import Request, Response

from app.web import render


def by_htmx(request: Request) -> bool:
    return "hx-request" in request.headers


def whole_page(response: Response) -> Response:
    response.headers.update({"HX-Retarget": "body", "HX-Reswap": "outerHTML show:top"})
    return response


def redirect(request: Request, to: str) -> Response:
    return Response(headers={"HX-Redirect": to}) if by_htmx(request) else render.redirect(to)
