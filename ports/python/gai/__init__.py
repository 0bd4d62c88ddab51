"""A GAI runtime, contract 1. Section numbers refer to docs/spec.md."""
