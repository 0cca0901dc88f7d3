"""The server's settings. Each is also a CONCEDE_* environment variable."""

from platformdirs import user_data_path
from pydantic import Field, field_validator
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
    rate_limits: bool = True
    discord_api: str = "https://discord.com/api"

    @field_validator("root_path")
    @classmethod
    def _one_leading_slash(cls, path: str) -> str:
        return f"/{path.strip('/')}".rstrip("/")
