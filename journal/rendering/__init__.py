"""Rendering utilities that pages and maps share: the Jinja environment, image conversion and the disk cache."""

SITE_ROOT_PLACEHOLDER = "<root>"
"""The placeholder for the relative path to the site root, replaced when a page is written. Escaped text cannot contain
it.
"""
