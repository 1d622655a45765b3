closed: v1-2b6aa8c8e2ac38ce01a7c669
