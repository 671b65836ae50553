"""XLSX, ODS and XLS files: `book.Workbook` gives each sheet as a grid, with one scanner for each format."""
