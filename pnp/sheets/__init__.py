"""Lays Drawings out on Pages: packing, split boards, backs and marks."""
