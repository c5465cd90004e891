"""Models: how beads become beliefs (rules), and how beliefs become answers (response models)."""
