from app import aliases

aliases.install()
