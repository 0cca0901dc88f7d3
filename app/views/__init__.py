"""What a seat may see and do, and events as sentences. Every secret stops here."""
