#!/usr/bin/env python3
"""Print HTML5's named character references, as Python's library has them, as sorted rows of a C table."""
from html.entities import html5

for name, text in sorted(html5.items()):
    escaped = "".join(f"\\x{byte:02x}" for byte in text.encode())
    print(f'{{ "{name}", "{escaped}" }},')
