"""Update rules, noise models, and the models that combine them."""
