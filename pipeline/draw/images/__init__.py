"""Picture files: photos, scans and SVG, fitted in a box and embedded without their metadata."""
