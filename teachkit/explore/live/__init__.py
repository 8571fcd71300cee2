"""The live-figure mechanism that every explorer shares. It knows no statistics."""
