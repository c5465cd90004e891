"""Response models: how a belief becomes an answer. The config calls them `noise`."""
