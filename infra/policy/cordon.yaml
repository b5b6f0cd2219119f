# The policy of every tenant that has none of its own; see docs/policy.md. A saved change is in force within seconds.
# It knows no tools yet, so any call asks once its run has read something untrusted.
version: 1
mode: enforce
