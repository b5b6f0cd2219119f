# The policy of every tenant that has none of its own; see docs/policy.md. A saved change is in force within seconds.
# It knows no tools yet, so every call asks.
version: 1
mode: enforce
