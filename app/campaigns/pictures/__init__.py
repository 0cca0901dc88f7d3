"""Pictures: taking them in, handing them out and erasing them."""
