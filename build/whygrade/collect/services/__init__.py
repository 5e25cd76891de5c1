"""One client for each outside service. The only failure that a client raises is `NotChecked`."""
