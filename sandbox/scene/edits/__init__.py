"""Edits as pure functions from a scene to new data for `Document.edit`. They never change what they are given."""
