"""Tables on disk, as text or workbooks. Writing and editing are in their own modules, so this stays light."""

from whygrade.sheets.reading import read_sheet, read_table

__all__ = ["read_sheet", "read_table"]
