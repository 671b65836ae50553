"""Faces onto sheets, images and print-shop files. It knows no card data."""
