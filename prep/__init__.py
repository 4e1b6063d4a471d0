"""Offline work: from a text corpus to a model folder."""
