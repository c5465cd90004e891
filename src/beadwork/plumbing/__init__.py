"""What the workflow needs in order to run: where its files are, what it makes, and what is out of date."""
