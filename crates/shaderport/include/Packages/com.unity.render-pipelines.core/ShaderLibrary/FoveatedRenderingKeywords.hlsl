// Declares keywords for headsets only; a desktop has none.
