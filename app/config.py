"""The server's settings. Each is also a CONCEDE_* environment variable."""

import re
from typing import Self
from urllib.parse import quote, urlsplit

from platformdirs import user_data_path
from pydantic import Field, HttpUrl, SecretStr, field_validator, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


def _default_database() -> str:
    return f"sqlite:///{user_data_path('concede', appauthor=False, ensure_exists=True) / 'concede.db'}"


class Config(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="CONCEDE_", env_ignore_empty=True)

    host: str = "127.0.0.1"
    port: int = Field(8000, ge=0, le=65535)
    workers: int = Field(1, ge=1)
    database_url: str = Field(default_factory=_default_database)
    root_path: str = ""
    public_url: str | None = None
    trusted_proxies: str = "127.0.0.1,::1"
    passphrase: SecretStr | None = None
    rate_limits: bool = True
    discord_api: str = "https://discord.com/api/v10"
    push_services: str = ""  # origins, with commas between them

    @field_validator("root_path")
    @classmethod
    def _one_leading_slash(cls, path: str) -> str:
        return quote(f"/{path.strip('/')}".rstrip("/"), safe="/%")

    @field_validator("public_url")
    @classmethod
    def _as_browsers_write_it(cls, address: str | None) -> str | None:
        try:
            return address and str(HttpUrl(address)).rstrip("/")
        except ValueError:
            raise ValueError("must be a whole address, such as https://example.org/concede") from None

    @field_validator("discord_api")
    @classmethod
    def _with_a_version(cls, address: str) -> str:
        """Without one Discord speaks version 6, whose waits are in milliseconds."""
        return f"{address.rstrip('/')}/v10" if address.rstrip("/") == "https://discord.com/api" else address

    @field_validator("push_services")
    @classmethod
    def _only_origins(cls, listed: str) -> str:
        origins = [one.strip().rstrip("/").lower() for one in listed.split(",") if one.strip()]
        if not all(re.fullmatch(r"https?://[a-z0-9.-]+(:[0-9]{1,5})?", one) for one in origins):
            raise ValueError("must be addresses with no path, such as https://push.example.org")
        return ",".join(origins)

    @model_validator(mode="after")
    def _under_the_public_path(self) -> Self:
        if self.public_url and not self.root_path:
            self.root_path = urlsplit(self.public_url).path
        elif self.public_url and not urlsplit(self.public_url).path:
            self.public_url += self.root_path
        return self
