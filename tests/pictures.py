"""Picture files, made on the spot."""

import io

from PIL import Image


def picture(format="PNG", size=(64, 48), colour="red", mode="RGB", **options):
    return saved(Image.new(mode, size, colour), format, **options)


def saved(image, format, **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def send(campaign, content, by="GM"):
    address = f"/api/campaigns/{campaign.id}/pictures"
    return campaign.client.post(address, files={"file": ("photo.jpg", content)}, headers=campaign.headers(by))


def upload(campaign, content=None, by="GM"):
    """The id of a picture that must be accepted."""
    reply = send(campaign, content or picture(), by)
    assert reply.status_code == 201, reply.text
    return reply.json()["id"]


def fetched(campaign, id, by="GM", **query):
    return Image.open(io.BytesIO(campaign.get(f"/pictures/{id}", by, **query).raise_for_status().content))
